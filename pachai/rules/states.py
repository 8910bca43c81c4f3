"""The states of a discussion, and the values that inference takes and gives."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class State(StrEnum):
    EXPLORATION = "exploration"
    CLARIFICATION = "clarification"
    CONVERGENCE = "convergence"
    VEREDICT_CHECK = "veredict_check"
    PAUSED = "paused"


# For each state, the states that can lead to it.
SOURCES = {
    target: tuple(
        source
        for source in State
        if source is not target and (source, target) != (State.EXPLORATION, State.VEREDICT_CHECK)
    )
    for target in State
}


class Label(StrEnum):
    """What a sentence does."""

    VAGUE = "vague"
    PAIN = "pain"
    OPTION = "option"
    CLOSING = "closing"
    PAUSE = "pause"
    # Two requests, which speak for no state.
    RECALL = "recall"
    SUMMARY = "summary"
    OTHER = "other"


class Mark(NamedTuple):
    """The words of a message that earned a label: a plain phrase, or else the whole sentence."""

    label: Label
    # The sentence's place in the message, from 0.
    sentence: int
    start: int
    end: int


@dataclass(frozen=True)
class Said:
    # Only "user" counts.
    role: str
    content: str
    # Empty until it has been heard.
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class Cue:
    """A phrase that speaks for a state."""

    state: State
    # The message's place in the history, and the phrase's in that message.
    message: int
    start: int
    end: int
    phrase: str


@dataclass(frozen=True)
class Inference:
    state: State
    # For exploration, clarification and convergence.
    scores: Mapping[State, float]
    evidence: tuple[Cue, ...]
    # The state before the latest message, skipping pauses.
    previous: State
    # Which rule settled it, for the "why this state" panel.
    reason: "Reason"


class Reason(StrEnum):
    TOO_EARLY = "too_early"
    NO_CUE = "no_cue"
    HIGHEST_SCORE = "highest_score"
    NEEDS_TWO_SENTENCES = "needs_two_sentences"
    CLOSING_SIGNAL = "closing_signal"
    CLOSING_TOO_EARLY = "closing_too_early"
    CHECK_CONFIRMED = "check_confirmed"
    CHECK_DECLINED = "check_declined"
    PAUSE_ASKED = "pause_asked"
