"""Reading one message, and the minutes attached to it."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import groupby

from balcao.core.text.normalising import words
from consultor.rules.brief import Brief, Learned
from consultor.rules.catalog import Adapter
from consultor.rules.items import Attached, Correction, Nature, Noted
from consultor.rules.listening import (
    acts,
    answers,
    corrections,
    deadlines,
    facts,
    identity,
    layout,
    querying,
    rearranging,
    statements,
    trades,
)
from consultor.rules.listening.acts import Said
from consultor.rules.listening.heard import Act, Heard, Part
from consultor.rules.listening.spans import Span, whole

MOST_ITEMS = 120
# Past the limit, the kinds at the end are the first to go.
_KEPT_FIRST = (
    Nature.PROBLEM,
    Nature.DECISION,
    Nature.DENIAL,
    Nature.CAUSE,
    Nature.DOUBT,
    Nature.GOAL,
    Nature.STEP,
    Nature.FACT,
)


@dataclass
class _Text:
    """The message, or one file."""

    name: str
    page: layout.Page
    said: list[Said]
    items: list[Noted] = field(default_factory=list)

    @property
    def told(self) -> list[layout.Sentence]:
        return [each.sentence for each in self.said if each.act is Act.STATEMENT]

    def day(self, today: date) -> date:
        """The meeting's, where its heading or its first sentence gives one."""
        opening = [
            each.span
            for each in self.page.sentences[:1]
            if each.span.plain.startswith(("aos ", "ao ", "no dia", "reuniao", "em "))
        ]
        heads = [each for each in self.page.front[:8] if not each.plain.startswith("proxim")]
        return next(
            filter(None, (deadlines.meeting(each, today) for each in (*heads, *opening))), today
        )


def hear(
    text: str, brief: Brief, adapters: Sequence[Adapter], files: Sequence[Attached] = ()
) -> Heard:
    page = layout.read(whole(text))
    message = _Text("", page, acts.read(page, brief.today))
    is_chat = not acts.is_minutes(page)
    if is_chat:
        _query(message, brief)
    changes, unclear = _amend(message, brief) if is_chat else ([], [])
    if is_chat:
        _rearrange(message, brief)
    texts = [message, *map(_attached, files)]

    front = [span for each in texts for span in each.page.front]
    told = [sentence.span for each in texts for sentence in each.told if not sentence.is_asked]
    asked = [each.sentence.span for each in message.said if each.act is Act.REQUEST]
    company = identity.company(front, told)
    trade = identity.trade([*told[:60], *front, *asked], adapters)
    described = trade.words.text if trade else ""
    names = f"{brief.company} {company} {brief.facts.get(facts.TRADE, '')} {described}"
    revenue = next((it.quantity for it in brief.said(Nature.FACT) if it.key == facts.REVENUE), None)
    firm = facts.Firm({word for word in words(names) if len(word) > 2}, revenue)
    known = [item.quote for item in brief.said(Nature.PROBLEM)]
    for each in texts:
        is_here = trade and each.told and trade.words.source is each.told[0].span.source
        introduction = trade.words if trade and is_here else None
        each.items = statements.read(each.told, each.day(brief.today), firm, known, introduction)
        if introduction and facts.TRADE not in brief.facts:
            value = introduction.text
            each.items.insert(
                0,
                Noted(
                    Nature.FACT, introduction.quote, label="Atividade", key=facts.TRADE, value=value
                ),
            )
    if trade and is_chat and (change := corrections.of_trade(trade.words, trade.sentence, brief)):
        changes.append(change)
    if trade:
        # "Não é transportadora, é distribuidora" denies no cause.
        message.items = [
            it
            for it in message.items
            if it.nature not in (Nature.DENIAL, Nature.DOUBT) or not trades.is_disowned(it.quote)
        ]
    if is_chat and not changes and not unclear:
        _answer(message, brief)

    items = _unique([replace(item, file=each.name) for each in texts for item in each.items])
    kept = set(sorted(items, key=_rank)[:MOST_ITEMS])
    parts = _parts(message, is_named=bool(company or trade))
    return Heard(
        tuple(parts or ([Part(text.strip(), Act.CHAT)] if text.strip() else [])),
        Learned(
            company, tuple(item for item in items if item in kept), tuple(changes), tuple(files)
        ),
        identity.guess(trade, company, front, [*told, *asked], adapters),
        tuple(unclear),
        len(items) - len(kept),
    )


def _attached(file: Attached) -> _Text:
    page = layout.read(whole(file.text))
    return _Text(file.name, page, [Said(Act.STATEMENT, each) for each in page.sentences])


def _query(message: _Text, brief: Brief) -> None:
    starts = [sentence.span.start for sentence in message.page.sentences]
    sentences = groupby(message.said, lambda said: bisect(starts, said.sentence.span.start))
    said: list[Said] = []
    for _, parts in sentences:
        # What follows "Calote?" is its writer's own answer.
        is_a_reply = said and said[-1].act is Act.STATEMENT and said[-1].sentence.is_asked
        said += parts if is_a_reply else querying.as_one_query([*parts], brief)
    message.said = said


def _amend(message: _Text, brief: Brief) -> tuple[list[Correction], list[str]]:
    """Marks the sentences that correct something, each as one part."""
    changes: list[Correction] = []
    unclear: list[str] = []
    apology: Span | None = None
    for sentence in message.page.sentences:
        span = apology.through(sentence.span) if apology else sentence.span
        is_last = sentence is message.page.sentences[-1]
        if not apology and not is_last and corrections.is_an_apology(span):
            apology = span
            continue
        inside = [
            each for each in message.said if span.start <= each.sentence.span.start < span.end
        ]
        # In "na verdade são 15, refaz o diagnóstico" the request stands.
        if (
            len(inside) > 1
            and inside[-1].act in (Act.REQUEST, Act.QUESTION)
            and acts.names_work(inside[-1].sentence.span)
        ):
            span = span.through(inside[-2].sentence.span)
            inside.pop()
        apology = None
        amended = (
            corrections.read(span, brief) if inside and inside[0].act is not Act.QUESTION else None
        )
        if amended is None:
            continue
        at = message.said.index(inside[0])
        message.said[at : at + len(inside)] = [Said(Act.CORRECTION, replace(sentence, span=span))]
        changes += amended.corrections
        unclear += [] if amended.corrections else [span.text]
    return changes, unclear


def _rearrange(message: _Text, brief: Brief) -> None:
    """What moves a check-in or a card is one request, with the reason that it gives."""
    for span in rearranging.requests(message.page.sentences, brief):
        spans = [each.sentence.span for each in message.said]
        inside = [at for at, it in enumerate(spans) if it.start < span.end and span.start < it.end]
        acted = {message.said[at].act for at in inside}
        if Act.STATEMENT not in acted or Act.CORRECTION in acted:
            continue
        first = message.said[inside[0]]
        news = first.sentence.span.cut(0, max(span.start - first.sentence.span.start, 0))
        kept = [
            (first.act, part) for part in [news.cut(0, len(news.plain.removesuffix(" e")))] if part
        ]
        message.said[inside[0] : inside[-1] + 1] = [
            Said(act, replace(first.sentence, span=part))
            for act, part in (*kept, (Act.REQUEST, span))
        ]


def _answer(message: _Text, brief: Brief) -> None:
    question = answers.open_question(brief)
    if question is None or not message.said:
        return
    first = message.said[0].sentence
    is_yes_or_no = answers.is_closed(question) and first.span.plain.split()[0].strip(",") in (
        "sim",
        "nao",
        "tem",
    )
    said = (
        message.said[0]
        if is_yes_or_no and message.said[0].act is Act.ASSENT
        else next((each for each in message.said if each.act is Act.STATEMENT), None)
    )
    if said is None:
        return
    if said.act is Act.ASSENT:
        whole_sentence = message.page.sentences[0]
        inside = [
            each for each in message.said if each.sentence.span.end <= whole_sentence.span.end
        ]
        if all(each.act in (Act.ASSENT, Act.STATEMENT) for each in inside):
            said = Said(Act.STATEMENT, whole_sentence)
            message.said[: len(inside)] = [said]
    if not any(item.key == question.fact for item in message.items):
        noted = answers.answer(said.sentence.span, question, message.items)
        if noted is None:
            return
        others = [
            item
            for item in message.items
            if item.quote not in noted.quote or answers.says_more(item)
        ]
        message.items = [noted, *others]
    message.said[message.said.index(said)] = Said(Act.ANSWER, said.sentence)


def _parts(message: _Text, *, is_named: bool) -> list[Part]:
    """A statement that gave nothing was only chat. Minutes are one statement."""
    parts: list[tuple[Act, Span]] = []
    is_minutes = acts.is_minutes(message.page)
    for said in message.said:
        act, span = said.act, said.sentence.span
        if act is Act.STATEMENT and not is_minutes and not is_named:
            gave = any(
                item.quote in span.quote or span.quote in item.quote for item in message.items
            )
            act = act if gave else Act.CHAT
        if parts and is_minutes and parts[-1][0] is act is Act.STATEMENT:
            span = parts.pop()[1].through(span)
        parts.append((act, span))
    if not parts and message.page.front:
        parts = [
            (
                Act.STATEMENT if is_named else Act.CHAT,
                message.page.front[0].through(message.page.front[-1]),
            )
        ]
    return [Part(span.quote, act) for act, span in parts]


def _unique(items: Sequence[Noted]) -> list[Noted]:
    found: dict[tuple[str, ...], Noted] = {}
    for item in items:
        if words(item.quote):
            found.setdefault((item.key, *words(item.text)), item)
    return list(found.values())


def _rank(item: Noted) -> tuple[bool, int, bool]:
    return (
        item.key not in (facts.REVENUE, facts.STAFF, facts.TRADE),
        _KEPT_FIRST.index(item.nature),
        item.quantity is None,
    )
