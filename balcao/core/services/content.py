"""Starter and demo content. Apps register theirs in `ready()`; each piece loads once."""

from collections.abc import Callable

from django.db import transaction

from balcao.core.models import Milestone

Loader = Callable[[], None]

starters: dict[str, Loader] = {}
demos: dict[str, Loader] = {}


def load_starters() -> None:
    """What a supervisor later edits or deletes stays that way."""
    for name, loader in starters.items():
        once(f"starter:{name}", loader)


def load_demos() -> None:
    for name, loader in demos.items():
        once(f"demo:{name}", loader)


@transaction.atomic
def once(name: str, step: Loader) -> None:
    if Milestone.objects.get_or_create(name=name)[1]:
        step()
