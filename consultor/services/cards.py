"""The board. A plan never undoes what a person did to it."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict, Invalid
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.text.normalising import shorten
from consultor.models import Card, Evidence, Session
from consultor.models.board import TRANSITION_INTO
from consultor.rules import actions, digests
from consultor.services import sessions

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
    values = {"title": title, "owner": decision.owner, "due": decision.due}
    card = session.cards.filter(decision=decision).first()
    if card is None:
        card = _titled(session, title)
        if card and card.decision_id:
            # Two people can have the same task.
            values["title"] = shorten(f"{title} ({decision.owner or decision.pk})", 200)
            card = _titled(session, values["title"])
    if card is None:
        card = _add(session, values, decision=decision)
        card.evidence.set([decision, *decision.based_on.all()])
        return card, True
    card.decision, card.is_stale = decision, False
    card.evidence.add(decision)
    news = {f: v for f, v in values.items() if f not in card.edited and not card.removed_at}
    return card, _change(card, news, None)


def withdraw(decision: Evidence) -> None:
    """A decision's card goes with it, unless someone worked on it. The caller holds the lock."""
    own = Card.objects.filter(decision=decision)
    own.filter(edited=[], state=Card.State.TODO).delete()
    own.update(decision=None, is_stale=True)


@transaction.atomic
def add(session: Session, user: User, values: Mapping[str, Any]) -> Card:
    """`values` holds some of EDITABLE, the title among them."""
    session = sessions.hold_quietly(session)
    _check_title(values.get("title", ""))
    card = _titled(session, values["title"])
    if card and not card.removed_at and _same_title(card, values["title"]):
        raise Conflict(_("The board already has a card with this title."), field="title")
    if card:
        # The title was a removed or renamed card's, which now gives it up.
        card.key = digests.of_value(card.pk)
        card.save(update_fields=["key"])
    return _add(session, values, edited=[field for field, value in values.items() if value])


@transaction.atomic
def edit(card: Card, user: User, values: Mapping[str, Any]) -> Card:
    card = _lock(card)
    _check_title(values.get("title", card.title))
    card.is_stale = False
    _change(card, values, user)
    return card


@transaction.atomic
def remove(card: Card) -> None:
    card = _lock(card)
    card.removed_at = timezone.now()
    card.save(update_fields=["removed_at"])


@transaction.atomic
def perform(card: Card, move: Move) -> Card:
    card = _lock(card)
    card.position = _last_position(card.session) + 1
    transitions.make(card, move)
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
    return card


def _lock(card: Card) -> Card:
    fresh = on_board(sessions.hold_quietly(card.session)).filter(pk=card.pk).first()
    if fresh is None:
        raise Conflict(_("This card was removed."))
    return fresh


def _titled(session: Session, title: str) -> Card | None:
    """The card that has this title now, or else the one that had it first."""
    cards = list(session.cards.all())
    current = (card for card in cards if not card.removed_at and _same_title(card, title))
    once = (c for c in cards if c.key == digests.of_words(title) or _same_title(c, title))
    return next(current, None) or next(once, None)


def _same_title(card: Card, title: str) -> bool:
    return digests.of_words(card.title) == digests.of_words(title)


def _check_title(title: str) -> None:
    if not title.strip():
        raise Invalid(_("A card needs a title."), field="title")


def _add(session: Session, values: Mapping[str, Any], **more: Any) -> Card:
    key, position = digests.of_words(values["title"]), _last_position(session) + 1
    return session.cards.create(key=key, position=position, **values, **more)


def _last_position(session: Session) -> int:
    return session.cards.aggregate(last=Max("position"))["last"] or 0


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
