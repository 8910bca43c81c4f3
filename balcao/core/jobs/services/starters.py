"""Starter and demo content. Each piece loads once."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction

from balcao.core import registry
from balcao.core.jobs.models import Milestone

Loader = Callable[[], None]


@dataclass(frozen=True)
class Starter:
    """What every new installation begins with."""

    name: str
    load: Loader


@dataclass(frozen=True)
class Sample:
    """Sample work, for `up --demo`."""

    name: str
    load: Loader


def load_starters() -> None:
    """What a supervisor later edits or deletes stays that way."""
    for starter in registry.of(Starter):
        once(f"starter:{starter.name}", starter.load)


def load_demos() -> None:
    for sample in registry.of(Sample):
        once(f"demo:{sample.name}", sample.load)


@transaction.atomic
def once(name: str, step: Loader) -> None:
    if Milestone.objects.get_or_create(name=name)[1]:
        step()
