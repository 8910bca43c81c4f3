"""Why a conversation is in its state, and the states that it went through."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from balcao.core.records.services import transitions
from pachai.models import Conversation
from pachai.rules.states import Cue, Reason, State
from pachai.services import conversations, verdicts
from pachai.views import labels

SCORED = (State.EXPLORATION, State.CLARIFICATION, State.CONVERGENCE)
SHOWN_MESSAGES = 20
SHOWN_STEPS = 50


@dataclass(frozen=True)
class Piece:
    text: str
    # Empty between the marked phrases.
    state: str = ""

    @property
    def label(self) -> str:
        return labels.state(self.state)


@dataclass(frozen=True)
class Quote:
    pieces: list[Piece]

    @property
    def states(self) -> list[str]:
        """What the colours of its marks stand for."""
        return list(dict.fromkeys(piece.label for piece in self.pieces if piece.state))


@dataclass(frozen=True)
class Score:
    state: str
    label: str
    points: str
    # Of the highest score.
    percent: int


@dataclass(frozen=True)
class Why:
    rule: str
    scores: list[Score]
    # The latest messages that have a cue, newest first.
    quotes: list[Quote]
    earlier_quotes: int


@dataclass(frozen=True)
class Step:
    state: str
    label: str
    cause: str
    at: datetime


def why(conversation: Conversation) -> Why:
    explanation = conversations.explain(conversation)
    found = explanation.inference
    is_after_verdict = not explanation.messages and conversation.verdicts.exists()
    points = {state: found.scores.get(state, 0) for state in SCORED}
    highest = max(points.values()) or 1
    cues = defaultdict(list)
    for cue in found.evidence:
        cues[cue.message].append(cue)
    shown = sorted(cues, reverse=True)[:SHOWN_MESSAGES]
    rule = labels.RULES[verdicts.REASON if is_after_verdict else found.reason]
    leaders = [state for state, score in points.items() if score == highest]
    is_tie = found.reason is Reason.HIGHEST_SCORE and len(leaders) > 1
    return Why(
        rule=str(labels.TIE if is_tie else rule),
        scores=[
            Score(state, labels.state(state), labels.points(score), round(100 * score / highest))
            for state, score in points.items()
        ],
        quotes=[Quote([*marked(explanation.messages[at].text, cues[at])]) for at in shown],
        earlier_quotes=len(cues) - len(shown),
    )


def marked(text: str, cues: Iterable[Cue]) -> Iterator[Piece]:
    """The whole text, in order. Where phrases overlap, the first keeps what they share."""
    done = 0
    for cue in sorted(cues, key=lambda cue: (cue.start, -cue.end)):
        if cue.start > done:
            yield Piece(text[done : cue.start])
        if cue.end > done:
            yield Piece(text[max(cue.start, done) : cue.end], cue.state)
            done = cue.end
    if text[done:]:
        yield Piece(text[done:])


def path(conversation: Conversation) -> list[Step]:
    """The latest steps, oldest first."""
    changes = list(transitions.history(conversation).reverse()[:SHOWN_STEPS])[::-1]
    steps = [_step(change.target, change.reason, change.created_at) for change in changes]
    if len(steps) < SHOWN_STEPS:
        steps.insert(0, _step(State.EXPLORATION, Reason.TOO_EARLY, conversation.created_at))
    return steps


def _step(state: str, reason: str, at: datetime) -> Step:
    return Step(state, labels.state(state), str(labels.CAUSES.get(reason, "")), at)
