"""The items of one text while it is read. Later sentences may add to them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from consultor.rules.items import Nature, Noted
from consultor.rules.listening import (
    amounts,
    cues,
    decisions,
    facts,
    judging,
)
from consultor.rules.listening.grouping import Grouper
from consultor.rules.listening.layout import Sentence
from consultor.rules.listening.spans import Span

# In characters, for a problem with the sentences that add to it.
LONGEST_QUOTE = 420


@dataclass
class Draft:
    nature: Nature
    span: Span
    sentence: Sentence
    about: "Draft | None" = None
    task: decisions.Task | None = None
    # Named facts and steps are complete as soon as they are heard.
    ready: Sequence[Noted] = ()
    # The words for the problem that a cause is said to explain.
    effect: str = ""
    # A bare "não" with its question, which the classifier cannot read.
    is_a_reply: bool = False


@dataclass
class Drafts:
    today: date
    firm: facts.Firm
    # The sentence that says what the firm is.
    introduction: Span | None
    # The client's people, in a transcript.
    speakers: Sequence[str]
    # The text has small talk and background among its news.
    is_long: bool
    items: list[Draft] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.grouper = Grouper(self.judge, self.firm, self.introduction)

    def add(self, nature: Nature, span: Span, sentence: Sentence) -> Draft:
        draft = Draft(nature, span, sentence)
        if nature is Nature.DECISION:
            others = set(self.speakers) - {sentence.speaker}
            listener = others.pop() if len(others) == 1 else ""
            draft.task = decisions.read(span, self.today, sentence.speaker, listener)
        elif nature is Nature.CAUSE:
            draft.about = self.last(Nature.PROBLEM, sentence, reach=4)
        elif nature in (Nature.FACT, Nature.PROBLEM):
            is_a_fact = nature is Nature.FACT or facts.runs_at_a_loss(span)
            draft.ready = facts.stated(span, self.firm, is_a_fact=is_a_fact)
        self.items.append(draft)
        return draft

    def cause(self, cause: Span, sentence: Sentence) -> None:
        draft = self.add(Nature.CAUSE, cause, sentence)
        problem = draft.about
        if problem and amounts.has_money(cause) and not amounts.has_money(problem.span):
            self.extend(problem, cause)

    def last(self, nature: Nature, sentence: Sentence, *, reach: int) -> Draft | None:
        """The latest item, causes aside, if it is of this kind and a few lines back at most."""
        last = next((d for d in reversed(self.items[-6:]) if d.nature is not Nature.CAUSE), None)
        is_near = last is not None and sentence.line - last.sentence.line <= reach
        return last if last and is_near and last.nature is nature else None

    def extend(self, draft: Draft, span: Span) -> bool:
        longer = draft.span.through(span)
        gap = span.source.plain[draft.span.end : span.start]
        if fits := 0 < len(longer) <= LONGEST_QUOTE and not re.search(r"\d\.\d+\W*$", gap):
            draft.span = longer
        return fits

    def judge(self, span: Span, sentence: Sentence) -> tuple[Nature | None, float]:
        last = next((d for d in reversed(self.items[-4:]) if d.nature is not Nature.CAUSE), None)
        if self.grouper.introduces(span) and not (
            cues.TROUBLE.search(span.plain) or cues.NEGATION.search(span.plain)
        ):
            return Nature.FACT, 1
        reach = 2 if sentence.speaker else 1
        is_near = last and sentence.line - last.sentence.line <= reach
        is_alike = last and is_near and last.sentence.heading == sentence.heading
        return judging.judge(
            span,
            sentence,
            self.today,
            self.firm,
            last.nature if last and is_alike else None,
            is_in_minutes=self.is_long,
        )
