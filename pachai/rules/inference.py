"""The state of a discussion, found by replaying what the user said."""

import re
from collections import Counter, deque
from collections.abc import Sequence

from balcao.core.text.normalising import fold
from pachai.rules.reading import Reading, is_aside, read
from pachai.rules.states import Cue, Inference, Reason, Said, State

# In the order that wins a tie.
SCORED = (State.EXPLORATION, State.CLARIFICATION, State.CONVERGENCE)
MIN_MESSAGES = 2
MIN_SENTENCES = 2
RECENT_MESSAGES = 3
RECENT_POINTS = 3
# However many older messages there are, together they weigh as this many.
OLDER_MESSAGES = 3

ROLES = {
    "user": "user",
    "usuario": "user",
    "usuaria": "user",
    "assistant": "assistant",
    "assistente": "assistant",
    "pachai": "assistant",
    "system": "system",
}
_LABELLED = re.compile(r"\s*([^\s:]{1,12})[ \t]*:(.*)", re.DOTALL)


def infer(history: Sequence[Said]) -> Inference:
    """Its messages have been heard. One that only asks Pachai for something is passed over."""
    replay = _Replay()
    for place, said in enumerate(history):
        if said.role == "user" and not is_aside(said):
            replay.hear(read(said, place))
    evidence = sorted([*replay.cues, *replay.signal], key=lambda cue: (cue.message, cue.start))
    return Inference(
        replay.state, replay.tally.scores(), tuple(evidence), replay.previous, replay.reason
    )


def parse(history: str) -> list[Said]:
    """Read "user: …" and "assistant: …" lines. A message runs until the next label."""
    messages: list[tuple[str, list[str]]] = [("user", [])]
    for line in history.splitlines():
        match = _LABELLED.match(line)
        if match and (role := ROLES.get(fold(match[1]))):
            messages.append((role, [match[2]]))
        else:
            messages[-1][1].append(line)
    texts = ((role, "\n".join(lines).strip()) for role, lines in messages)
    return [Said(role, text) for role, text in texts if text]


class _Tally:
    """Running totals, so that each message costs the same however long the past is."""

    def __init__(self) -> None:
        self.messages = 0
        self._sentences: Counter[State] = Counter()
        self._recent: deque[set[State]] = deque()
        self._older: Counter[State] = Counter()

    def add(self, reading: Reading) -> None:
        self.messages += 1
        self._sentences.update(reading.sentences)
        self._recent.append(set(reading.sentences))
        if len(self._recent) > RECENT_MESSAGES:
            self._older.update(self._recent.popleft())

    def scores(self) -> dict[State, float]:
        older = max(self.messages - RECENT_MESSAGES, OLDER_MESSAGES)
        return {
            state: RECENT_POINTS * sum(state in states for states in self._recent)
            + self._older[state] * OLDER_MESSAGES / older
            for state in SCORED
        }

    def leader(self) -> tuple[State, Reason]:
        scores = self.scores()
        eligible = [
            state
            for state in SCORED
            if state is State.EXPLORATION or self._sentences[state] >= MIN_SENTENCES
        ]
        winner = max(eligible, key=scores.__getitem__)
        is_highest = winner is max(SCORED, key=scores.__getitem__)
        return winner, Reason.HIGHEST_SCORE if is_highest else Reason.NEEDS_TWO_SENTENCES


class _Replay:
    def __init__(self) -> None:
        self.tally = _Tally()
        self.state = self.previous = State.EXPLORATION
        self.reason = Reason.TOO_EARLY
        self.cues: list[Cue] = []
        # The latest message's request to pause, closing signal or yes.
        self.signal: list[Cue] = []
        # Where the conversation stands beneath a check or a pause.
        self._conversation = State.EXPLORATION

    def hear(self, reading: Reading) -> None:
        if self.state is not State.PAUSED:
            self.previous = self.state
        self.tally.add(reading)
        self.cues += reading.cues
        self.signal = reading.pause or reading.closing
        self.state, self.reason = self._next(reading)
        if self.reason is Reason.CHECK_CONFIRMED:
            self.signal = reading.agreement
        if self.state in SCORED:
            self._conversation = self.state

    def _next(self, reading: Reading) -> tuple[State, Reason]:
        if reading.pause:
            return State.PAUSED, Reason.PAUSE_ASKED
        if self.tally.messages < MIN_MESSAGES:
            return State.EXPLORATION, Reason.TOO_EARLY
        if reading.closing and self.previous is not State.EXPLORATION:
            return State.VEREDICT_CHECK, Reason.CLOSING_SIGNAL
        state, reason = self.tally.leader() if reading.cues else (self._conversation, Reason.NO_CUE)
        if self.previous is State.VEREDICT_CHECK:
            if reading.agreement:
                return State.VEREDICT_CHECK, Reason.CHECK_CONFIRMED
            return state, Reason.CHECK_DECLINED
        return state, Reason.CLOSING_TOO_EARLY if reading.closing else reason
