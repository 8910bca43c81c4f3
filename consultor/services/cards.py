"""The board. A plan never undoes what a person did to it."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict, Invalid
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.text.normalising import shorten, words
from consultor.models import Card, Evidence, Session
from consultor.models.board import TRANSITION_INTO
from consultor.rules import actions, digests, due
from consultor.services import deliverables, sessions, tracking

EDITABLE = ("title", "description", "owner", "due")


def on_board(session: Session) -> QuerySet[Card]:
    return session.cards.filter(removed_at=None)


def plan(session: Session, planned: actions.Card, evidence: Sequence[int]) -> bool:
    """Add or update a plan's card, and say whether anything changed. The caller holds the lock."""
    values = {field: value for field in EDITABLE if (value := getattr(planned, field))}
    card = _titled(session, planned.title)
    if card is None:
        card = _add(session, values, due_as_given=planned.due_as_given)
        card.evidence.set(evidence)
        return True
    if card.removed_at:
        return False
    if planned.due_as_given == card.due_as_given:
        values.pop("due", None)
    card.due_as_given = planned.due_as_given or card.due_as_given
    return _change(
        card, {f: v for f, v in values.items() if f not in (*card.edited, "title")}, None
    )


def decide(decision: Evidence) -> tuple[Card, bool]:
    """The card of a decision, and whether anything changed. The caller holds the lock."""
    session, title = decision.session, shorten(decision.label or decision.text, 200)
    card = session.cards.filter(decision=decision).first()
    # Two people can have the same task.
    for each in (title, *(f"{shorten(title, 160)} ({tag})" for tag in _tags(decision))):
        holder = _holder(session, each)
        if holder in (None, card) or (card is None and _is_same_task(holder, decision)):
            title, card = each, card or holder
            break
    values = {"title": title, "owner": decision.owner, "due": decision.due}
    if card is None:
        card = _add(session, values, decision=decision)
        card.evidence.set([decision, *decision.based_on.all()])
        return card, True
    if card.decision_id != decision.pk:
        values = {field: value for field, value in values.items() if value}
    card.decision, card.is_stale = decision, False
    card.evidence.add(decision)
    news = {f: v for f, v in values.items() if f not in card.edited and not card.removed_at}
    return card, _change(card, news, None)


def withdraw(decision: Evidence) -> None:
    """A decision's card goes with it, unless someone worked on it. The caller holds the lock."""
    own = Card.objects.filter(decision=decision)
    if (card := own.first()) and card.is_untouched:
        card.delete()
    own.update(decision=None, is_stale=True)


@transaction.atomic
def add(session: Session, user: User, values: Mapping[str, Any]) -> Card:
    """`values` holds some of EDITABLE, the title among them, and perhaps a `measure`."""
    session = sessions.hold_quietly(session)
    _check(session, {"title": "", **values})
    plain = {field: value for field, value in values.items() if field in EDITABLE}
    card = _add(session, plain, edited=[field for field, value in plain.items() if value])
    if values.get("measure"):
        _measure(card, values["measure"], user)
    deliverables.follow(session)
    return card


@transaction.atomic
def edit(card: Card, user: User, values: Mapping[str, Any]) -> Card:
    """A `measure` is a `tracking.Choice`, or None to have none."""
    card = _lock(card)
    _check(card.session, {f: v for f, v in values.items() if v != getattr(card, f)}, card)
    card.is_stale = False
    _change(card, values, user)
    if "measure" in values:
        _measure(card, values["measure"], user)
    deliverables.follow(card.session)
    return card


@transaction.atomic
def remove(card: Card) -> None:
    card = _lock(card)
    card.removed_at = timezone.now()
    card.save(update_fields=["removed_at"])
    deliverables.follow(card.session)


@transaction.atomic
def perform(card: Card, move: Move) -> Card:
    card = _lock(card)
    card.position = _last_position(card.session) + 1
    transitions.make(card, move)
    deliverables.follow(card.session)
    return card


@transaction.atomic
def drop(
    card: Card, user: User, column: str, *, before: int | None = None, after: int | None = None
) -> Card:
    """Put a card in a column, beside a neighbour named by id, or else last.

    A neighbour, unlike an index, means the same in a filtered view and after someone else's drag.
    """
    card = _lock(card)
    if column not in TRANSITION_INTO:
        raise Invalid(_("There is no such column."), field="state")
    if card.state != column:
        transitions.make(card, Move(TRANSITION_INTO[column], user))
    others = list(on_board(card.session).filter(state=column).exclude(pk=card.pk))
    ids = [other.pk for other in others]
    index = (
        ids.index(before) if before in ids else ids.index(after) + 1 if after in ids else len(ids)
    )
    others.insert(index, card)
    for position, each in enumerate(others):
        each.position = position
    Card.objects.bulk_update(others, ["position"])
    deliverables.follow(card.session)
    return card


def check_due(day: date | None) -> None:
    if day and day.year not in due.YEARS:
        limits = {"first": due.YEARS[0], "last": due.YEARS[-1]}
        raise Invalid(_("Choose a date between %(first)s and %(last)s.") % limits, field="due")


def _lock(card: Card) -> Card:
    fresh = on_board(sessions.hold_quietly(card.session)).filter(pk=card.pk).first()
    if fresh is None:
        raise Conflict(_("This card was removed."))
    return fresh


def _holder(session: Session, title: str) -> Card | None:
    return next((card for card in on_board(session) if _same_title(card, title)), None)


def _titled(session: Session, title: str) -> Card | None:
    """The card that has this title now, or else the one that had it first."""
    key = digests.of_words(title)
    once = (card for card in session.cards.all() if card.key == key or _same_title(card, title))
    return _holder(session, title) or next(once, None)


def _same_title(card: Card, title: str) -> bool:
    return digests.of_words(card.title) == digests.of_words(title)


def _tags(decision: Evidence) -> list[str]:
    return [*filter(None, [shorten(decision.owner, 30)]), str(decision.pk)]


def _is_same_task(card: Card | None, decision: Evidence) -> bool:
    other = card and card.decision
    return not other or words(other.owner) == words(decision.owner)


def _check(session: Session, values: Mapping[str, Any], card: Card | None = None) -> None:
    check_due(values.get("due"))
    if "title" not in values:
        return
    if not values["title"].strip():
        raise Invalid(_("A card needs a title."), field="title")
    if _holder(session, values["title"]) not in (None, card):
        raise Conflict(_("The board already has a card with this title."), field="title")


def _add(session: Session, values: Mapping[str, Any], **more: Any) -> Card:
    key, position = digests.of_words(values["title"]), _last_position(session) + 1
    # The title may have been a removed or renamed card's, which now gives it up.
    session.cards.filter(key=key).update(key=uuid4().hex)
    return session.cards.create(key=key, position=position, **values, **more)


def _last_position(session: Session) -> int:
    return session.cards.aggregate(last=Max("position"))["last"] or 0


def _measure(card: Card, choice: tracking.Choice | None, user: User) -> None:
    measure, baseline = tracking.chosen(card.session, choice) if choice else (None, None)
    stored = measure.model_dump(mode="json") if measure else {}
    if (stored, baseline) == (card.measure, card.baseline):
        return
    before = _told(card)
    card.measure, card.baseline, card.edited = stored, baseline, sorted({*card.edited, "measure"})
    card.save()
    card.edits.create(user=user, field="measure", before=before, after=_told(card))


def _told(card: Card) -> str:
    """For its history, which keeps no figure of a file that may later be deleted."""
    if not card.measure:
        return ""
    measure = card.as_measure
    start = f", base em {card.baseline.dataset}" if card.baseline else ""
    return f"{measure.label}{start}, meta {measure.typed_target}"


def _change(card: Card, values: Mapping[str, Any], user: User | None) -> bool:
    changed = [field for field in EDITABLE if values.get(field, old := getattr(card, field)) != old]
    for field in changed:
        before, after = getattr(card, field), values[field]
        card.edits.create(user=user, field=field, before=str(before or ""), after=str(after or ""))
        setattr(card, field, after)
    if user:
        card.edited = sorted({*card.edited, *changed})
    card.save()
    return bool(changed)
