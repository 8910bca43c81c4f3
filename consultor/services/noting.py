"""Saving what a turn heard: new items, second values for a fact, and corrections."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from django.utils import timezone

from balcao.core.text.normalising import shorten, words
from consultor.models import Evidence, Minutes, Session
from consultor.rules import digests, listening
from consultor.rules.brief import Fact, Learned, Source
from consultor.rules.items import Attached, Correction, Nature, Noted
from consultor.services import evidence


@dataclass
class Saved:
    """What became of one message's items, for its reply."""

    added: list[Evidence] = field(default_factory=list)
    # Second values for a fact. Each names the standing one in `rival`.
    conflicts: list[Evidence] = field(default_factory=list)
    # Each with its wording before.
    corrected: list[tuple[str, Evidence]] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)
    # What the API shows as the turn's `context`.
    context: dict[str, Any] = field(default_factory=dict)


def learn(session: Session, learned: Learned, message_id: int | None) -> Saved:
    """Save what a message said. The caller holds the lock, and has the deliverables follow."""
    saved = Saved()
    if learned.company and not session.company:
        saved.context["company"] = session.company = learned.company
    for correction in learned.corrections:
        _apply(session, correction, message_id, saved)
    files = {each.name: _keep(session, each, message_id) for each in learned.files}
    rows = [_note(session, each, message_id, files.get(each.file), saved) for each in learned.items]
    stored = session.evidence.filter(kind=Nature.PROBLEM)
    problems = {digests.of_words(row.quote): row for row in stored}
    for change in learned.corrections:
        explained = problems.get(digests.of_words(change.to.about)) if change.to else None
        if explained and (cause := session.evidence.filter(pk=change.item).first()):
            cause.based_on.set([explained])
    for noted, row in zip(learned.items, rows, strict=True):
        problem = problems.get(digests.of_words(noted.about))
        if problem and problem != row:
            row.based_on.add(problem)
    session.save()
    return saved


def save_facts(session: Session, facts: Iterable[Fact], message_id: int | None) -> dict[str, str]:
    """A program's facts replace the stored ones. Returns the news. The caller holds the lock."""
    changed = {}
    for fact in facts:
        row = session.evidence.filter(source=Source.FACT, key=fact.key).first() or Evidence(
            session=session, source=Source.FACT.value, key=fact.key, label=fact.label
        )
        if row.pk is None or words(row.text) != words(fact.value):
            old = copy(row)
            row.kind, row.message_id, row.minutes = Nature.FACT, message_id, None
            row.text = row.quote = changed[fact.key] = fact.value
            row.quantity = listening.reread(fact.value, Nature.FACT, timezone.localdate()).quantity
            row.is_corrected = False
            evidence.store(session, old, row)
    return changed


def _keep(session: Session, file: Attached, message_id: int | None) -> Minutes:
    return session.minutes.create(name=file.name, text=file.text, message_id=message_id)


def _note(
    session: Session, noted: Noted, message_id: int | None, minutes: Minutes | None, saved: Saved
) -> Evidence:
    source = Source.FACT if noted.key else Source.STATEMENT
    key = noted.key[:64] or digests.of_words(noted.quote)
    standing = session.evidence.filter(source=source, key=key).first()
    if standing and not noted.key:
        return standing
    row = Evidence(session=session, source=source.value, key=key, rival=standing)
    _fill(row, noted, message_id, minutes)
    if standing:
        row.key = uuid4().hex
        for known in (standing, *standing.rivals.all()):
            if evidence.agree(known, row):
                return known
    if noted.nature is Nature.STEP:
        row.position = evidence.last_position(session) + 1
    row.save()
    (saved.conflicts if standing else saved.added).append(row)
    if not noted.key:
        saved.context.setdefault("statements", []).append(row.text)
    elif not standing:
        saved.context[key] = session.context[key] = row.text
    return row


def _fill(row: Evidence, noted: Noted, message_id: int | None, minutes: Minutes | None) -> None:
    row.kind, row.quote = noted.nature.value, noted.quote
    row.text = noted.text if row.source == Source.FACT else noted.quote
    row.subject, row.label = shorten(noted.subject, 120), shorten(noted.label, 200)
    row.owner, row.due, row.quantity = shorten(noted.owner, 120), noted.due, noted.quantity
    row.domain, row.message_id, row.minutes = noted.domain or "", message_id, minutes


def _apply(session: Session, correction: Correction, message_id: int | None, saved: Saved) -> None:
    row, noted = session.evidence.filter(pk=correction.item).first(), correction.to
    if row is None:
        return
    if noted is None:
        saved.deleted.append(str(row))
        evidence.discard(session, row)
        return
    if not row.is_said:
        return
    if noted.nature is Nature.FACT:
        row = row.rival or row
        row.rivals.all().delete()
    old = copy(row)
    evidence.retype(session, row, noted.nature)
    kept = copy(row)
    _fill(row, noted, message_id, None)
    row.text = correction.text or row.text
    row.is_corrected = bool(correction.text)
    if row.source == Source.FACT:
        row.label = old.label
    # The same words keep their source, and are as much a quotation as they were.
    if row.text in (old.text, kept.text) or (noted.quote == old.quote and not correction.text):
        for name in ("text", "quote", "message_id", "minutes", "is_corrected"):
            setattr(row, name, getattr(kept, name))
    evidence.store(session, old, row)
    saved.corrected.append((str(old), row))
    if row.source == Source.FACT:
        saved.context[row.key] = row.text
