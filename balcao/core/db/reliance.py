"""Records that something refers to with no foreign key, and that must therefore stay."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Model

from balcao.core import registry
from balcao.core.errors import Conflict


@dataclass(frozen=True)
class Reliance:
    # Tells staff how it relies on a record. Empty if it does not.
    on: Callable[[Model], str]


def why_it_stays(record: Model) -> str:
    return next(filter(None, (each.on(record) for each in registry.of(Reliance))), "")


def refuse_deleting(record: Model) -> None:
    if why := why_it_stays(record):
        raise Conflict(why)
