"""Changing a record's `state`, with the log row in the same transaction.

A transition's `custom` holds its `label`, and the detail of a Move that it `needs` or `takes`.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _
from django_fsm import Transition

from balcao.core.errors import Conflict, Forbidden, Invalid
from balcao.core.records.models import TransitionLog

# django-fsm adds its methods to a model at run time, where no type can describe them.
Machine = Any


@dataclass(frozen=True)
class Move:
    """A request for a transition. With no user, an assistant or a timer is asking."""

    name: str
    user: User | None = None
    reason: str = ""
    agent: User | None = None
    starts_at: datetime | None = None


def open_to(record: Machine, user: User) -> list[Transition]:
    """What this user may do to the record now."""
    return sorted(record.get_available_user_state_transitions(user), key=_declared_order)


def check(record: Machine, move: Move) -> None:
    """Raise unless the transition exists, is legal now, is the user's to make and is complete."""
    known = {each.name for each in record.get_all_state_transitions()}
    if move.name not in known:
        raise Invalid(
            _("There is no transition called “%(name)s”. Choose from: %(known)s.")
            % {"name": move.name, "known": ", ".join(sorted(known))},
            field="name",
        )
    legal = (each for each in record.get_available_state_transitions() if each.name == move.name)
    found = next(legal, None)
    if found is None:
        raise Conflict(
            _("That is not possible while the state is “%(state)s”.")
            % {"state": record.get_state_display()},
            field="name",
        )
    if move.user is not None and not found.has_perm(record, move.user):
        raise Forbidden(_("You may not do that to this record."))
    if (needed := found.custom.get("needs")) and not getattr(move, needed):
        raise Invalid(_("This field is required."), field=needed)


def make(record: Machine, move: Move, *arguments: Any) -> None:
    """Check, make, save and log one transition. The caller holds the lock and a fresh copy."""
    check(record, move)
    entry = advance(record, move, *arguments)
    record.save()
    entry.save()


def advance(record: Machine, move: Move, *arguments: Any) -> TransitionLog:
    """Make a transition in memory. The caller saves the record and the returned log row."""
    source = record.state
    getattr(record, move.name)(*arguments)
    return TransitionLog(
        record_type=record._meta.label_lower,
        record_id=str(record.pk),
        name=move.name,
        source=source,
        target=record.state,
        user=move.user,
        reason=move.reason,
    )


def history(record: Model) -> QuerySet[TransitionLog]:
    rows = TransitionLog.objects.filter(
        record_type=record._meta.label_lower, record_id=str(record.pk)
    )
    return rows.select_related("user").order_by("pk")


def _declared_order(transition: Transition) -> int:
    return int(transition.method.__code__.co_firstlineno)
