"""What one message of the user's says, whatever came before it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from pachai.rules import closing_cues, option_cues, pain_cues, pause_cues, vague_cues
from pachai.rules.sentences import Hit, Sentence, split
from pachai.rules.states import Cue, State


@dataclass(frozen=True)
class Reading:
    # The phrases that score, and how many sentences have them, by state.
    cues: list[Cue]
    sentences: Counter[State]
    pause: list[Cue]
    closing: list[Cue]
    agreement: list[Cue]


def read(text: str, place: int) -> Reading:
    def cues(state: State, hits: Iterable[Hit]) -> list[Cue]:
        spans = sorted({hit.span for hit in hits})
        return [Cue(state, place, start, end, text[start:end]) for start, end in spans]

    sentences = split(text)
    scoring = [cues(*found) for sentence in sentences for found in _scoring(sentence) if found[1]]
    return Reading(
        cues=[cue for group in scoring for cue in group],
        sentences=Counter(group[0].state for group in scoring),
        pause=cues(State.PAUSED, pause_cues.find(sentences)),
        closing=cues(State.VEREDICT_CHECK, closing_cues.find(sentences)),
        agreement=cues(State.VEREDICT_CHECK, closing_cues.agreement(sentences)),
    )


def _scoring(sentence: Sentence) -> list[tuple[State, list[Hit]]]:
    # Solutions mention the pain, so a sentence with an option scores for nothing else.
    if options := option_cues.find(sentence):
        return [(State.CONVERGENCE, options)]
    return [
        (State.CLARIFICATION, pain_cues.find(sentence)),
        (State.EXPLORATION, vague_cues.find(sentence)),
    ]
