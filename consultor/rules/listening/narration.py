"""Finding the stretches of a text that narrate a process."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from balcao.core.text.normalising import fold
from consultor.rules.items import Nature, Noted
from consultor.rules.listening import amounts, cues, deadlines, natures, people, steps
from consultor.rules.listening.layout import Sentence
from consultor.rules.listening.spans import Span
from consultor.rules.listening.steps import Step

# With no heading or announcement, fewer actions than this are only a description.
LEAST_STEPS = 3
# How likely to be a step a sentence must be: where a process is expected, and elsewhere.
EXPECTED, UNEXPECTED = 0.02, 0.1

# And the steps of a process that nothing announced, on average.
PROCESS = 0.25

_INVITES = re.compile(r"(?:agora,? )?(?:me|nos) (?:cont|expli|fal|descrev|di[gz]|mostr)\w*[aem] ")

Told = tuple[Sentence, Sequence[Noted]]


def find(sentences: Sequence[Sentence], today: date) -> Iterator[Told]:
    """Each sentence with its steps, which most have none of. An announcement is left out."""
    run: list[tuple[Sentence, list[Step]]] = []
    announced: Span | None = None
    for whole in sentences:
        sentence, title = _announcement(whole)
        if title:
            yield from _settled(run, announced)
            run, announced = [], title
        if sentence is None:
            continue
        is_expected = announced is not None or sentence.section is Nature.STEP
        if found := _steps(sentence, today, is_expected=is_expected or len(run) >= LEAST_STEPS):
            if run and run[-1][0].heading != sentence.heading:
                yield from _settled(run, announced)
                run, announced = [], None
            run.append((sentence, found))
        elif not (run and sentence.span.size < 3 + sentence.is_asked and not sentence.is_listed):
            yield from _settled(run, announced)
            run, announced = [], None if run or sentence.span.size > 3 else announced
            yield sentence, ()
    yield from _settled(run, announced)


def noted(span: Span) -> Noted:
    step = steps.read(span)
    return Noted(Nature.STEP, span.quote, owner=step.owner or "", label=step.label)


def _announcement(sentence: Sentence) -> tuple[Sentence | None, Span | None]:
    span = sentence.span
    colon = span.plain.find(": ")
    title = span.cut(0, colon) if colon > 0 else span
    is_a_topic = colon > 0 and title.size < 5 and sentence.section is not Nature.STEP
    is_a_topic = is_a_topic and _is_a_process(steps.narrated(span.cut(colon)))
    if sentence.cells or not (is_a_topic or steps.announces(title)):
        return sentence, None
    start = span.plain.find(" assim")
    if colon < 0 and start > 0 and span.cut(start + 6).size > 2:
        return replace(sentence, span=span.cut(start + 6)), title
    if colon < 0 and len(steps.narrated(span)) > 2:
        return sentence, title
    rest = span.cut(colon) if colon > 0 else None
    return replace(sentence, span=rest) if rest else None, title


def _steps(sentence: Sentence, today: date, *, is_expected: bool) -> list[Step]:
    span, cells = sentence.span, sentence.cells
    is_elsewhere = sentence.section in (Nature.DECISION, Nature.PROBLEM, Nature.DENIAL)
    is_asked = sentence.is_asked or _INVITES.match(span.plain)
    if is_asked or (is_elsewhere and sentence.is_listed and not is_expected):
        return []
    if cells:
        if sentence.section is not Nature.STEP or "main" not in cells:
            return []
        step = steps.read(cells["main"])
        return [replace(step, span=span, owner=people.called(cells.get("owner")) or step.owner)]
    deadline = deadlines.find(span, today)
    is_routine = sentence.section is Nature.STEP or (
        is_expected and deadline and not re.search(r"ate|prazo|amanha|vem|/", deadline.span.plain)
    )
    is_due = (
        deadline
        and deadline.is_firm
        and not (is_routine and not re.search(r"\d/|\bvai \w+r\b", span.plain))
    )
    if is_due or cues.AGREED.match(span.plain) or _costs(span):
        return []
    found = steps.narrated(span, sentence.speaker)
    is_drawn = len(span.split(steps.ARROW)) > 2 and not is_elsewhere
    if is_drawn or (sentence.section is Nature.STEP and sentence.is_listed):
        return [replace(step, is_action=True, is_sequenced=True) for step in found]
    if not any(step.is_action for step in found):
        return []
    is_plain = all(step.is_action and step.owner and not _complains(step) for step in found)
    return found if is_plain or _likeness(found) > (EXPECTED if is_expected else UNEXPECTED) else []


def _complains(step: Step) -> bool:
    return bool(
        cues.TROUBLE.search(fold(step.label))
        or cues.NEGATION.search(step.span.plain)
        or amounts.find(step.span)
    )


def _likeness(found: Sequence[Step]) -> float:
    return sum(natures.odds(step.span)[Nature.STEP] for step in found) / max(len(found), 1)


def _costs(span: Span) -> bool:
    is_priced = any(each.is_money and each.quantity.period for each in amounts.find(span))
    return is_priced or bool(cues.DISMISSES.search(span.plain))


def _settled(run: Sequence[tuple[Sentence, list[Step]]], announced: Span | None) -> Iterator[Told]:
    is_expected = announced is not None or any(each.section is Nature.STEP for each, _ in run)
    is_a_process = is_expected or _is_a_process([step for _, found in run for step in found])
    owner = ""
    for sentence, found in run:
        is_at_an_edge = sentence is run[-1][0] or (sentence is run[0][0] and not is_expected)
        is_astray = is_at_an_edge and len(found) == 1 and not found[0].is_sequenced
        is_astray = is_astray and (not is_expected or not found[0].owner or _complains(found[0]))
        is_astray = is_astray and not _is_chained(sentence.span, found[0])
        if not is_a_process or (is_astray and natures.odds(sentence.span)[Nature.PROBLEM] > 0.85):
            yield sentence, ()
            continue
        name = steps.process(announced) or steps.process(sentence.heading)
        for step in found:
            own = replace(sentence, span=step.span)
            if not step.is_action and natures.odds(step.span)[Nature.PROBLEM] > 0.6:
                yield own, ()
                continue
            owner = owner if step.owner is None else step.owner
            yield own, [Noted(Nature.STEP, step.span.quote, name, owner=owner, label=step.label)]


def _is_chained(span: Span, step: Step) -> bool:
    """Whether a semicolon ties somebody's plain action to the steps beside it."""
    text = span.source.plain
    around = text[max(span.start - 2, 0) : span.start] + text[span.end : span.end + 1]
    return ";" in around and bool(step.owner) and not _complains(step)


def _is_a_process(found: Sequence[Step]) -> bool:
    actions = [step for step in found if step.is_action]
    is_ordered = any(step.is_sequenced for step in actions)
    if len(actions) < LEAST_STEPS - is_ordered or _likeness(actions) < PROCESS:
        return False
    return is_ordered or len({step.owner for step in actions}) > 1
