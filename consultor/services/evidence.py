"""The evidence store. Whatever was made from a row follows it when it changes."""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict, Invalid
from balcao.core.models import Author, Message
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.text.normalising import shorten, words
from consultor.models import Evidence, Minutes, Session
from consultor.rules import digests, listening, restating
from consultor.rules.brief import Source, Status
from consultor.rules.items import Nature, Quantity
from consultor.rules.strategy import denials
from consultor.services import briefs, cards, content, deliverables, sessions, upkeep

# What a consultant can set on an item of the case, besides its words, its kind and its quantity.
PARTS = ("subject", "label", "owner", "due")
ABOUT_A_PROBLEM = (Nature.CAUSE, Nature.DECISION, Nature.GOAL)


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


@transaction.atomic
def add(session: Session, values: Mapping[str, Any]) -> Evidence:
    """A consultant adds an item that was missed. `values` has `text` and `kind`."""
    session = sessions.hold(session)
    sessions.check_open(session)
    text, key = _required(values["text"]), digests.of_words(values["text"])
    for other in session.evidence.filter(source=Source.STATEMENT):
        if digests.of_words(other.text) == key:
            raise Conflict(_("The case already has this item."), field="text")
    row = Evidence(session=session, source=Source.STATEMENT.value, key=_free(session, key))
    old = copy(row)
    retype(session, row, Nature(values["kind"]))
    _reword(row, text, _sources(session))
    _set_parts(row, {name: value for name, value in values.items() if value})
    if row.kind == Nature.STEP:
        row.subject = values.get("subject", row.subject)
    store(session, old, row)
    if values.get("about"):
        _link(session, row, values["about"])
    deliverables.follow(session)
    return row


@transaction.atomic
def correct(row: Evidence, changes: Mapping[str, Any]) -> Evidence:
    """A consultant sets `text`, `quote`, `kind`, `quantity`, `position`, `about` or PARTS.

    New words, or a new kind, are read for the parts that are not given.
    """
    session, row = _hold(row)
    changes = {name: value for name, value in changes.items() if value != getattr(row, name)}
    if not changes:
        return row
    if not row.is_said:
        reason = _("Only a fact or the client's words can be corrected.")
        raise Invalid(reason, field=next(iter(changes)))
    old = copy(row)
    if "kind" in changes:
        retype(session, row, Nature(changes["kind"]))
    if "quote" in changes:
        _requote(row, changes["quote"])
    if "text" in changes:
        _reword(row, _required(changes["text"]), _sources(session, row))
    elif "kind" in changes:
        _reread(row)
    _set_parts(row, changes)
    if "text" not in changes and (text := _agreeing(old, row, changes)) != row.text:
        row.text, row.is_corrected = text, True
    store(session, old, row)
    if "about" in changes:
        _link(session, row, changes["about"])
    if "position" in changes:
        _place(session, row, changes["position"])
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
    discard(session, row)
    deliverables.follow(session)


@transaction.atomic
def perform(row: Evidence, move: Move) -> Evidence:
    session, row = _hold(row)
    transitions.make(row, move)
    if row.state == Status.REJECTED:
        upkeep.drop_suggestions(row)
        upkeep.mark_stale(row)
    deliverables.follow(session)
    return row


def discard(session: Session, row: Evidence) -> None:
    """Delete a row, and what rests on it alone. A rival value takes a fact's place.

    The caller holds the lock.
    """
    if row.rival_id:
        row.delete()
    elif heir := row.rivals.last():
        _take_over(session, row, heir)
    else:
        upkeep.mark_stale(row)
        cards.withdraw(row)
        upkeep.drop_hypotheses(row)
        session.analyses.questions().filter(series=row.key).delete()
        row.analyses.all().delete()
        if row.source == Source.FACT and session.context.pop(row.key, None) is not None:
            session.save()
        upkeep.drop(row)


def forget_sector(session: Session) -> None:
    """Remove what another sector suggested, and nobody has taken up. Set the new sector first.

    The caller holds the lock, saves the session, and has the deliverables follow.
    """
    every = {key for adapter in content.adapters() for key in upkeep.stock(adapter)}
    foreign = every - upkeep.stock(content.adapter(session.sector))
    for card in cards.on_board(session).filter(decision=None):
        if card.is_untouched and upkeep.is_among(card.title, foreign):
            card.delete()
    suggested = session.evidence.filter(
        source__in=(Source.HYPOTHESIS, Source.REQUEST, Source.GOAL),
        state__in=(Status.NEEDS_VALIDATION, Status.RECORDED),
    )
    for row in suggested.filter(key__in=foreign):
        upkeep.drop(row)
    if upkeep.is_among(session.open_question, foreign):
        session.open_question = ""


def agree(one: Evidence, other: Evidence) -> bool:
    """Whether two values of a fact are the same, in any spelling."""
    if one.quantity and other.quantity:
        return one.amount == other.amount and len({one.period, other.period} - {""}) <= 1
    return words(one.text) == words(other.text)


def retype(session: Session, row: Evidence, nature: Nature) -> None:
    """Undo what its former kind led to. The caller holds the lock, and then calls `store`."""
    if nature == row.kind:
        return
    if row.source == Source.FACT:
        _unname(session, row)
    if row.pk:
        cards.withdraw(row)
        upkeep.drop_hypotheses(row)
        upkeep.drop_suggestions(row)
        row.supports.remove(*row.supports.filter(source=Source.STATEMENT))
        if nature not in ABOUT_A_PROBLEM:
            row.based_on.clear()
    if nature not in (Nature.DECISION, Nature.STEP):
        row.owner, row.due = "", None
    # A step's subject is its process, and it joins the one that was told last.
    if nature is Nature.STEP:
        last = session.evidence.filter(kind=Nature.STEP).order_by("position").last()
        row.subject = last.subject if last else ""
    elif row.kind == Nature.STEP:
        row.subject = ""
    row.kind = nature.value
    row.position = last_position(session) + 1 if nature is Nature.STEP else 0


def store(session: Session, old: Evidence, row: Evidence) -> None:
    """Save a row that was `old`, and have all but the deliverables follow. Needs the lock."""
    if old.pk and not old.rival_id and _content(old) != _content(row):
        if _is_another(old, row):
            upkeep.drop_hypotheses(row)
        upkeep.restate(old, row)
    row.save()
    if row.source == Source.FACT:
        fact = row.rival or row
        session.context[fact.key] = fact.text
        settled = [each.pk for each in fact.rivals.exclude(pk=row.pk) if agree(fact, each)]
        fact.rivals.filter(pk__in=settled).delete()
    session.save()
    if row.kind == Nature.DECISION:
        cards.decide(row)
    elif row.kind == Nature.DENIAL:
        brief = briefs.read(session)
        for each in session.evidence.filter(state=Status.NEEDS_VALIDATION):
            if denials.rules_out(each.text, brief):
                upkeep.drop(each)


def last_position(session: Session) -> int:
    return session.evidence.aggregate(last=Max("position"))["last"] or 0


def _hold(row: Evidence) -> tuple[Session, Evidence]:
    session = sessions.hold(row.session)
    if fresh := session.evidence.filter(pk=row.pk).first():
        return session, fresh
    raise Conflict(_("This evidence was deleted."))


def _required(text: str) -> str:
    if not text.strip():
        raise Invalid(_("This field is required."), field="text")
    return text.replace("\r\n", "\n").strip()


def _free(session: Session, key: str) -> str:
    return uuid4().hex if session.evidence.filter(key=key).exists() else key


def _sources(session: Session, row: Evidence | None = None) -> list[Minutes | Message]:
    """Where a row's words may stand: in its own source, or for a new one in any."""
    if row:
        return [source] if (source := row.minutes or row.message) else []
    typed = Message.objects.filter(thread=session.thread_id, author=Author.CONTACT)
    return [*session.minutes.all(), *(each for each in typed.reverse() if not each.payload)]


def _quote(row: Evidence, phrase: str, sources: Iterable[Minutes | Message]) -> bool:
    for source in sources:
        if found := restating.find(phrase, source.said):
            row.quote = found[0]
            row.minutes = source if isinstance(source, Minutes) else None
            row.message_id = source.message_id if isinstance(source, Minutes) else source.pk
            return True
    return False


def _reword(row: Evidence, text: str, sources: Iterable[Minutes | Message]) -> None:
    """Words that stand in the source are a quotation. Any others are the consultant's."""
    is_quoted = row.source == Source.STATEMENT and _quote(row, text, sources)
    row.text, row.is_corrected = row.quote if is_quoted else text, not is_quoted
    _reread(row)


def _requote(row: Evidence, quote: str) -> None:
    if not _quote(row, quote, _sources(row.session, row)):
        reason = _("A quotation must stand in its source. To reword the item, change its text.")
        raise Invalid(reason, field="quote")
    if row.source == Source.STATEMENT:
        row.text, row.is_corrected = row.quote, False
        _reread(row)


def _reread(row: Evidence) -> None:
    noted = listening.reread(row.text, Nature(row.kind), timezone.localdate(row.created_at))
    row.quantity = noted.quantity
    if row.source != Source.FACT:
        row.label, row.domain = shorten(noted.label, 200), noted.domain or row.domain
        if row.kind != Nature.STEP:
            row.subject = row.subject or shorten(noted.subject, 120)
        row.owner, row.due = shorten(noted.owner, 120) or row.owner, noted.due or row.due


def _set_parts(row: Evidence, values: Mapping[str, Any]) -> None:
    cards.check_due(values.get("due"))
    for name in values.keys() & {*PARTS, "quantity"}:
        setattr(row, name, values[name])


def _agreeing(old: Evidence, row: Evidence, changes: Mapping[str, Any]) -> str:
    """The row's text, with the parts that were set by hand in place of the old ones."""
    text = row.text
    quantity: Quantity | None = changes.get("quantity")
    if quantity and old.amount is not None and old.amount != quantity.amount:
        text = restating.with_amount(text, old.amount, quantity.amount) or ""
        if not text:
            reason = _("The text states the old amount in words. Correct the text too.")
            raise Invalid(reason, field="quantity")
    if row.source == Source.STATEMENT and changes.get("label"):
        text = restating.swap(text, old.label, row.label)
    return restating.with_owner(text, old.owner, row.owner) if "owner" in changes else text


def _unname(session: Session, row: Evidence) -> None:
    """Only a fact has a name in the context. Its newest rival value inherits the name."""
    key, heir = row.key, row.rivals.last()
    is_quoted = not row.is_corrected and row.quote != row.text
    row.text, row.is_corrected = row.quote if is_quoted else str(row), not is_quoted
    row.source, row.key = Source.STATEMENT.value, _free(session, digests.of_words(row.quote))
    row.label, row.rival = "", None
    session.evidence.filter(pk=row.pk).update(source=row.source, key=row.key)
    session.context.pop(key, None)
    if heir:
        row.rivals.update(rival=heir)
        heir.key, heir.rival, session.context[key] = key, None, heir.text
        heir.save()


def _content(row: Evidence) -> list[object]:
    return [getattr(row, name) for name in ("text", "kind", "quantity", *PARTS)]


def _is_another(old: Evidence, row: Evidence) -> bool:
    """Whether so little is left of its words that what they suggested no longer follows."""
    before, after = ({word for word in words(e.text) if word.isalpha()} for e in (old, row))
    return 2 * len(before & after) < min(len(before), len(after))


def _take_over(session: Session, fact: Evidence, rival: Evidence) -> None:
    """The fact keeps its id, so that whatever cites it follows."""
    old = copy(fact)
    for name in ("text", "quote", "quantity", "message_id", "minutes", "is_corrected"):
        setattr(fact, name, getattr(rival, name))
    rival.delete()
    store(session, old, fact)


def _link(session: Session, row: Evidence, problem: int | None) -> None:
    found = list(session.evidence.filter(kind=Nature.PROBLEM, pk=problem or 0))
    if problem and not (found and row.kind in ABOUT_A_PROBLEM):
        reason = _("Only a cause, a decision or a goal can be about one of the case's problems.")
        raise Invalid(reason, field="about")
    for card in session.cards.filter(decision=row):
        card.evidence.remove(*row.based_on.all())
        card.evidence.add(*found)
    row.based_on.set(found)
    upkeep.retract([row])


def _place(session: Session, step: Evidence, position: int) -> None:
    """The step takes the place of the one at `position`, and those between make room."""
    if step.kind != Nature.STEP:
        raise Invalid(_("Only a process step has a position."), field="position")
    steps = session.evidence.filter(kind=Nature.STEP).order_by("position", "pk")
    others = [each for each in steps if each != step]
    goes_after = position > step.position
    others.insert(sum(each.position < position + goes_after for each in others), step)
    for number, each in enumerate(others, 1):
        each.position = number
    Evidence.objects.bulk_update(others, ["position"])
    upkeep.retract([step])
