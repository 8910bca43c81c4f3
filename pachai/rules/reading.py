"""What one message of the user's counts for, whatever came before it."""

from collections import Counter
from dataclasses import dataclass

from pachai.rules import closing_cues
from pachai.rules.sentences import split
from pachai.rules.states import Cue, Label, Said, State

SCORING = {
    Label.VAGUE: State.EXPLORATION,
    Label.PAIN: State.CLARIFICATION,
    Label.OPTION: State.CONVERGENCE,
}
REQUESTS = frozenset({Label.RECALL, Label.SUMMARY})


@dataclass(frozen=True)
class Reading:
    # The phrases that score, and how many sentences have them, by state.
    cues: list[Cue]
    sentences: Counter[State]
    pause: list[Cue]
    closing: list[Cue]
    agreement: list[Cue]


def read(said: Said, place: int) -> Reading:
    def cue(state: State, start: int, end: int) -> Cue:
        return Cue(state, place, start, end, said.content[start:end])

    def signal(label: Label, state: State) -> list[Cue]:
        return [cue(state, mark.start, mark.end) for mark in said.marks if mark.label is label]

    scoring = [(SCORING[mark.label], mark) for mark in said.marks if mark.label in SCORING]
    agreeing = closing_cues.agreement(split(said.content))
    return Reading(
        cues=[cue(state, mark.start, mark.end) for state, mark in scoring],
        sentences=Counter(state for state, _ in {(s, mark.sentence) for s, mark in scoring}),
        pause=signal(Label.PAUSE, State.PAUSED),
        closing=signal(Label.CLOSING, State.VEREDICT_CHECK),
        agreement=[cue(State.VEREDICT_CHECK, *hit.span) for hit in agreeing],
    )


def is_aside(said: Said) -> bool:
    """Whether it asks for verdicts or a summary, and has no cue besides."""
    return bool(said.marks) and all(mark.label in REQUESTS for mark in said.marks)
