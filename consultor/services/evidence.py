"""The evidence store. Whatever was made from a row follows it when it changes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict, Invalid
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.text.normalising import shorten, words
from consultor.models import Card, Deliverable, Evidence, Minutes, Session
from consultor.rules import digests, listening
from consultor.rules.brief import Fact, Learned, Source, Status
from consultor.rules.catalog import Adapter
from consultor.rules.items import Attached, Correction, Nature, Noted
from consultor.rules.kinds import Kind
from consultor.services import cards, content, deliverables, sessions

# What a consultant can set on an item of the case.
EDITABLE = ("text", "kind", "subject", "label", "owner", "due")
SAID = (Source.FACT, Source.STATEMENT)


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
        row, is_new = session.evidence.get_or_create(
            source=Source.FACT.value, key=fact.key, defaults={"label": fact.label}
        )
        if is_new or words(row.text) != words(fact.value):
            row.kind, row.message_id, row.minutes = Nature.FACT, message_id, None
            row.text = row.quote = changed[fact.key] = fact.value
            row.quantity = listening.reread(fact.value, Nature.FACT, timezone.localdate()).quantity
            _changed(session, row)
    return changed


@transaction.atomic
def correct(row: Evidence, changes: Mapping[str, Any]) -> Evidence:
    """A consultant sets some of EDITABLE. New words, or a new kind, are read for the rest."""
    session, row = _hold(row)
    if row.source not in SAID:
        raise Invalid(_("Only a fact or the client's words can be corrected."), field="text")
    text, kind = changes.get("text", row.text).strip(), changes.get("kind", row.kind)
    if not text:
        raise Invalid(_("This field is required."), field="text")
    given = {name: changes[name] for name in EDITABLE[2:] if name in changes}
    given = {name: value for name, value in given.items() if value != getattr(row, name)}
    if (text, kind) == (row.text, row.kind) and not given:
        return row
    if text != row.text:
        row.text, row.is_corrected = text, True
        _reread(row, kind)
    elif kind != row.kind:
        _reread(row, kind)
    _retype(session, row, Nature(kind))
    for name, value in given.items():
        setattr(row, name, value)
    _changed(session, row)
    deliverables.follow(session)
    return row


@transaction.atomic
def settle(row: Evidence) -> Evidence:
    """Of a fact's rival values, keep this one. Returns the fact."""
    session, row = _hold(row)
    fact = row.rival or row
    if row.rival:
        _take_over(session, fact, row)
    fact.rivals.all().delete()
    deliverables.follow(session)
    return fact


@transaction.atomic
def delete(row: Evidence) -> None:
    session, row = _hold(row)
    if row.source == Source.COMPUTED:
        row.analyses.all().delete()
    discard(session, row)
    deliverables.follow(session)


@transaction.atomic
def perform(row: Evidence, move: Move) -> Evidence:
    session, row = _hold(row)
    transitions.make(row, move)
    if row.state == Status.REJECTED:
        mark_stale(row)
    deliverables.follow(session)
    return row


def discard(session: Session, row: Evidence) -> None:
    """Delete a row, and the open hypotheses that rest on it alone. The caller holds the lock."""
    if heir := row.rivals.last():
        _take_over(session, row, heir)
        return
    mark_stale(row)
    _drop_hypotheses(row)
    cards.withdraw(row)
    if row.source == Source.FACT and session.context.pop(row.key, None) is not None:
        session.save()
    row.delete()


def forget_sector(session: Session) -> None:
    """Remove what another sector suggested, and nobody has taken up. Set the new sector first.

    The caller holds the lock, saves the session, and has the deliverables follow.
    """
    every = {text for adapter in content.adapters() for text in _stock(adapter)}
    foreign = every - _stock(content.adapter(session.sector))
    suggested = session.evidence.filter(
        source__in=(Source.HYPOTHESIS, Source.REQUEST, Source.GOAL),
        state__in=(Status.NEEDS_VALIDATION, Status.RECORDED),
    )
    gone = {row.pk for row in suggested if row.key in foreign}
    untouched = session.cards.filter(edited=[], state=Card.State.TODO, decision=None)
    for card in untouched.filter(removed_at=None).prefetch_related("evidence"):
        behind = {row.pk for row in card.evidence.all()}
        if card.key in foreign or (behind and behind <= gone):
            card.delete()
    for row in suggested.filter(pk__in=gone):
        discard(session, row)
    if digests.of_words(session.open_question) in foreign:
        session.open_question = ""
    drop_empty_memos(session)


def drop_empty_memos(session: Session) -> None:
    """A memo goes with the last evidence that it reports, unless someone edited or approved it."""
    standing = set(session.evidence.values_list("pk", flat=True))
    memos = session.deliverables.filter(type=Kind.MEMO).exclude(state=Deliverable.State.APPROVED)
    for memo in memos.exclude(versions__engine=""):
        if (reported := memo.as_order.evidence) and standing.isdisjoint(reported):
            memo.delete()


def _stock(adapter: Adapter) -> set[str]:
    """The keys of all that an adapter can put in a session."""
    texts = [
        *(text for cause in adapter.causes for text in (cause.statement, cause.objective)),
        *(remedy.title for cause in adapter.causes for remedy in cause.remedies),
        *(kpi.name for kpi in adapter.kpis),
        *(question.text for question in adapter.questions),
    ]
    return {digests.of_words(text) for text in texts}


def mark_stale(row: Evidence) -> None:
    affected = [row, *row.supports.filter(source=Source.HYPOTHESIS)]
    Deliverable.objects.filter(evidence__in=affected).update(is_stale=True)
    Card.objects.filter(evidence__in=affected).update(is_stale=True)


def _hold(row: Evidence) -> tuple[Session, Evidence]:
    session = sessions.hold(row.session)
    if fresh := session.evidence.filter(pk=row.pk).first():
        return session, fresh
    raise Conflict(_("This evidence was deleted."))


def _keep(session: Session, file: Attached, message_id: int | None) -> Minutes:
    return session.minutes.create(name=file.name, text=file.text, message_id=message_id)


def _note(
    session: Session, noted: Noted, message_id: int | None, minutes: Minutes | None, saved: Saved
) -> Evidence:
    source = Source.FACT if noted.key else Source.STATEMENT
    rows = session.evidence.filter(source=source)
    key = noted.key or digests.of_words(noted.quote)
    standing = rows.filter(key=key).first()
    if standing and (not noted.key or _says(standing, noted)):
        return standing
    if standing:
        key = digests.of_words(f"{noted.key} {noted.value}")
        if known := next((each for each in standing.rivals.all() if _says(each, noted)), None):
            return known
    row = Evidence(session=session, source=source.value, key=key, rival=standing)
    _fill(row, noted, message_id, minutes)
    if noted.nature is Nature.STEP:
        row.position = (session.evidence.aggregate(last=Max("position"))["last"] or 0) + 1
    row.save()
    (saved.conflicts if standing else saved.added).append(row)
    if not noted.key:
        saved.context.setdefault("statements", []).append(row.text)
    elif not standing:
        saved.context[key] = session.context[key] = row.text
    return row


def _says(row: Evidence, noted: Noted) -> bool:
    """Whether a fact has this value already, in any spelling."""
    known, heard = row.quantity, noted.quantity
    if known and heard:
        periods = {known.period, heard.period} - {None}
        return known.amount == heard.amount and len(periods) <= 1
    return words(row.text) == words(noted.value)


def _fill(row: Evidence, noted: Noted, message_id: int | None, minutes: Minutes | None) -> None:
    row.kind, row.quote, row.text = noted.nature.value, noted.quote, noted.text
    row.subject, row.label = shorten(noted.subject, 120), shorten(noted.label, 200)
    row.owner, row.due, row.quantity = shorten(noted.owner, 120), noted.due, noted.quantity
    row.domain, row.message_id, row.minutes = noted.domain or "", message_id, minutes


def _apply(session: Session, correction: Correction, message_id: int | None, saved: Saved) -> None:
    row = session.evidence.filter(pk=correction.item).first()
    if row is None:
        return
    before, noted = str(row), correction.to
    if noted is None:
        discard(session, row)
        saved.deleted.append(before)
        return
    row = row.rival or row
    row.rivals.all().delete()
    _retype(session, row, noted.nature)
    label = row.label
    _fill(row, noted, message_id, None)
    if row.source == Source.FACT:
        row.label = label
    row.text, row.is_corrected = correction.text or noted.text, bool(correction.text)
    _changed(session, row)
    saved.corrected.append((before, row))
    if row.source == Source.FACT:
        saved.context[row.key] = row.text


def _reread(row: Evidence, kind: str) -> None:
    noted = listening.reread(row.text, Nature(kind), timezone.localdate(row.created_at))
    row.quantity = noted.quantity
    if row.source != Source.FACT:
        row.label = shorten(noted.label, 200)
        row.owner, row.due = shorten(noted.owner, 120) or row.owner, noted.due or row.due


def _retype(session: Session, row: Evidence, nature: Nature) -> None:
    if nature == row.kind:
        return
    if row.source == Source.FACT:
        # Only a fact has a name in the context, and rival values.
        session.context.pop(row.key, None)
        row.rivals.all().delete()
        row.text, row.label, row.rival = str(row), "", None
        row.source, row.key = Source.STATEMENT.value, digests.of_value(row.pk)
    if row.kind in (Nature.PROBLEM, Nature.CAUSE):
        _drop_hypotheses(row)
    cards.withdraw(row)
    row.kind = nature.value


def _changed(session: Session, row: Evidence) -> None:
    row.save()
    if row.source == Source.FACT and not row.rival:
        session.context[row.key] = row.text
    session.save()
    mark_stale(row)
    if row.kind == Nature.DECISION:
        cards.decide(row)


def _take_over(session: Session, fact: Evidence, rival: Evidence) -> None:
    """The fact keeps its id, so that whatever cites it follows."""
    for name in ("text", "quote", "quantity", "message_id", "minutes", "is_corrected"):
        setattr(fact, name, getattr(rival, name))
    rival.delete()
    _changed(session, fact)


def _drop_hypotheses(row: Evidence) -> None:
    for hypothesis in row.supports.filter(source=Source.HYPOTHESIS, state=Status.NEEDS_VALIDATION):
        if hypothesis.based_on.count() == 1:
            mark_stale(hypothesis)
            hypothesis.delete()
