"""The evidence store. Whatever cites a changed fact or a rejected hypothesis goes stale."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from balcao.core.errors import Invalid
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.text.normalising import words
from consultor.models import Card, Deliverable, Evidence, Session
from consultor.rules import digests
from consultor.rules.brief import Fact, Learned, Source, Status
from consultor.services import sessions


def record(
    session: Session, source: Source, text: str, *, about: str = "", **details: Any
) -> tuple[Evidence, bool]:
    """Add a row, unless there is one `about` the same thing, which is its text by default.

    Returns the row and whether it is new. The caller holds the session's lock.
    """
    state = Status.NEEDS_VALIDATION if source is Source.HYPOTHESIS else Status.RECORDED
    return session.evidence.get_or_create(
        source=source.value,
        key=digests.of_words(about or text),
        defaults={"text": text, "state": state.value, **details},
    )


def learn(session: Session, learned: Learned, message_id: int | None) -> dict[str, Any]:
    """Save what a message said, and return what was news. The caller holds the lock."""
    news: dict[str, Any] = {}
    # Once set, only a person changes these: "vendo para uma padaria" names no new sector.
    for field in ("company", "sector"):
        if getattr(learned, field) and not getattr(session, field):
            news[field] = getattr(learned, field)
            setattr(session, field, news[field])
    news |= save_facts(session, learned.facts, message_id)
    for said in learned.statements:
        domain = said.domain or ""
        if record(session, Source.STATEMENT, said.text, domain=domain, message_id=message_id)[1]:
            news.setdefault("statements", []).append(said.text)
    session.save()
    return news


def save_facts(session: Session, facts: Iterable[Fact], message_id: int | None) -> dict[str, str]:
    """Returns those that are new or changed. The caller holds the lock."""
    changed = {}
    for fact in facts:
        row, is_new = session.evidence.get_or_create(
            source=Source.FACT.value,
            key=fact.key,
            defaults={"label": fact.label, "text": fact.value, "message_id": message_id},
        )
        if not is_new and words(row.text) == words(fact.value):
            continue
        if not is_new:
            _reword(row, fact.value, message_id)
        changed[fact.key] = session.context[fact.key] = fact.value
    if changed:
        session.save()
    return changed


@transaction.atomic
def correct(row: Evidence, text: str) -> Evidence:
    """A consultant corrects a fact, or what the client is recorded as saying."""
    session, text = sessions.hold(row.session), text.strip()
    row = session.evidence.get(pk=row.pk)
    if row.source not in (Source.FACT, Source.STATEMENT):
        raise Invalid(_("Only a fact or the client's words can be corrected."), field="text")
    if not text:
        raise Invalid(_("This field is required."), field="text")
    if text != row.text:
        _reword(row, text, None)
        if row.source == Source.FACT:
            session.context[row.key] = text
            session.save()
    return row


@transaction.atomic
def perform(row: Evidence, move: Move) -> Evidence:
    row = sessions.hold(row.session).evidence.get(pk=row.pk)
    transitions.make(row, move)
    if row.state == Status.REJECTED:
        mark_stale(row)
    return row


def _reword(row: Evidence, text: str, message_id: int | None) -> None:
    row.text, row.message_id = text, message_id
    row.save()
    mark_stale(row)


def mark_stale(row: Evidence) -> None:
    affected = [row, *row.supports.all()]
    Deliverable.objects.filter(evidence__in=affected).update(is_stale=True)
    Card.objects.filter(evidence__in=affected).update(is_stale=True)
