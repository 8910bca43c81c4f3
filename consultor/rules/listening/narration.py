"""Finding the stretches of a text that narrate a process."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from consultor.rules.items import Nature, Noted
from consultor.rules.listening import amounts, cues, deadlines, natures, people, steps
from consultor.rules.listening.layout import Sentence
from consultor.rules.listening.spans import Span
from consultor.rules.listening.steps import Step

# With no heading or announcement, fewer actions than this are only a description.
LEAST_STEPS = 3
# How likely to be a step a sentence must be: where a process is expected, and elsewhere.
EXPECTED, UNEXPECTED = 0.02, 0.1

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
        elif not (run and (sentence.is_asked or sentence.span.size < 3)):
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
    if sentence.cells or not steps.announces(title):
        return sentence, None
    if colon < 0 and len(steps.narrated(span)) > 2:
        start = span.plain.find(" assim")
        return replace(sentence, span=span.cut(start + 6) if start > 0 else span), title
    rest = span.cut(colon) if colon > 0 else None
    return replace(sentence, span=rest) if rest else None, title


def _steps(sentence: Sentence, today: date, *, is_expected: bool) -> list[Step]:
    span, cells = sentence.span, sentence.cells
    if sentence.is_asked or (sentence.section is Nature.DECISION and sentence.is_listed):
        return []
    if cells:
        if sentence.section is not Nature.STEP or "main" not in cells:
            return []
        step = steps.read(cells["main"])
        return [replace(step, span=span, owner=people.called(cells.get("owner")) or step.owner)]
    found = steps.narrated(span, sentence.speaker)
    is_drawn = len(span.split(steps.ARROW)) > 2
    if is_drawn or (sentence.section is Nature.STEP and sentence.is_listed and not _costs(span)):
        return [replace(step, is_action=True, is_sequenced=True) for step in found]
    deadline = deadlines.find(span, today)
    is_decided = (deadline and deadline.is_firm and not is_expected) or cues.AGREED.match(
        span.plain
    )
    if not any(step.is_action for step in found) or is_decided or _costs(span):
        return []
    likely = sum(natures.odds(step.span)[Nature.STEP] for step in found) / len(found)
    return found if likely > (EXPECTED if is_expected else UNEXPECTED) else []


def _costs(span: Span) -> bool:
    is_priced = any(each.is_money and each.quantity.period for each in amounts.find(span))
    return is_priced or bool(cues.DISMISSES.search(span.plain))


def _settled(run: Sequence[tuple[Sentence, list[Step]]], announced: Span | None) -> Iterator[Told]:
    actions = [step for _, found in run for step in found if step.is_action]
    is_expected = announced is not None or any(each.section is Nature.STEP for each, _ in run)
    is_ordered = any(step.is_sequenced for step in actions)
    troubled = sum(bool(cues.TROUBLE.search(step.span.plain)) for step in actions)
    is_long = len(actions) >= LEAST_STEPS - is_ordered and troubled * 2 < len(actions)
    is_headed = (
        run and run[0][0].section in (Nature.DECISION, Nature.PROBLEM) and run[0][0].is_listed
    )
    is_a_process = is_expected or (
        is_long and not is_headed and (is_ordered or len({s.owner for s in actions}) > 1)
    )
    owner = ""
    for sentence, found in run:
        if not is_a_process:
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
