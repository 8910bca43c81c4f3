"""Pachai's replies without a model: a few short sentences, built on the user's own words."""

from collections.abc import Sequence
from itertools import islice, product

from pachai.rules import quotations, recalling, wording
from pachai.rules.situation import Decided, Situation
from pachai.rules.states import Label, Reason, State
from pachai.rules.wording import APOLOGY

__all__ = ["APOLOGY", "confirm", "doubt", "is_resuming", "recall", "reply", "warning"]

RECALLED_LENGTH = 160
CONFIRMED_LENGTH = 400

# The ways to say one sentence of a reply.
Slot = Sequence[str]


def reply(situation: Situation) -> str:
    """The least used wording of each sentence, in a combination that has not been said."""
    said = {part for each in situation.replies for part in each.split("\n\n")}
    slots = [_freshest_first(slot, situation.replies) for slot in _slots(situation)]
    candidates = (
        " ".join(filter(None, (*sentences, tail)))
        for tail in wording.TAILS
        for sentences in product(*slots)
    )
    first = next(candidates)
    return first if first not in said else next((c for c in candidates if c not in said), first)


def confirm(decided: Decided) -> str:
    verdict = recalling.told(decided, CONFIRMED_LENGTH)
    return wording.CONFIRMATION.format(number=decided.number, verdict=verdict)


def recall(situation: Situation) -> str:
    """The product's last verdict, where this reply must recall it and no warning does."""
    if not situation.verdicts or not (situation.is_first_message or is_resuming(situation)):
        return ""
    last = situation.verdicts[-1]
    if last == situation.repeats:
        return ""
    return wording.RECALL.format(number=last.number, verdict=recalling.told(last, RECALLED_LENGTH))


def warning(repeated: Decided) -> str:
    verdict = recalling.told(repeated, RECALLED_LENGTH)
    return wording.REPEATED.format(number=repeated.number, verdict=verdict)


def doubt(situation: Situation, suspected: Label | None) -> str:
    """Asks about a cue that was nearly heard, if it would change the state. Not twice running."""
    state = situation.inference.state
    if suspected is None or state in (State.PAUSED, State.VEREDICT_CHECK):
        return ""
    if suspected is Label.CLOSING and state is State.EXPLORATION:
        return ""
    question = wording.UNSURE[suspected]
    return "" if any(question in last for last in situation.replies[-1:]) else question


def is_resuming(situation: Situation) -> bool:
    return situation.is_return and situation.inference.state is not State.PAUSED


def _slots(situation: Situation) -> list[Slot]:
    recalled = [recall(situation)]
    if not is_resuming(situation):
        return [recalled, *_for_state(situation)]
    topic = quotations.topic(situation, skip=1)
    opening = [wording.WELCOMES, [topic and wording.TOPIC.format(words=topic)], recalled]
    is_checking = situation.inference.state is State.VEREDICT_CHECK
    return [*opening, wording.WHAT_CHANGED, wording.FORM_OFFERS[2:4] if is_checking else [""]]


def _for_state(situation: Situation) -> list[Slot]:
    state, reason = situation.inference.state, situation.inference.reason
    if state is State.PAUSED:
        return [wording.AGREEMENTS, wording.PAUSES, wording.FAREWELLS]
    if reason is Reason.CHECK_CONFIRMED:
        return [wording.AGREEMENTS, wording.FORM_STEPS, wording.FORM_NOTES]
    if state is State.VEREDICT_CHECK:
        echo = _echoes(state, quotations.topic(situation)) or wording.AGREEMENTS
        return [echo, wording.QUESTIONS[state], wording.FORM_OFFERS]
    if reason is Reason.CHECK_DECLINED:
        topic = quotations.topic(situation)
        return [
            wording.STILL_OPEN,
            [topic and wording.TOPIC.format(words=topic)],
            wording.WHAT_IS_MISSING,
        ]
    if state is State.CONVERGENCE and (compared := _comparisons(situation)):
        return [compared, wording.CHOICES]
    caution = [wording.TOO_EARLY if reason is Reason.CLOSING_TOO_EARLY else ""]
    if echo := _echoes(state, _quote(situation, state)):
        return [caution, echo, wording.QUESTIONS[state]]
    is_opening = state is State.EXPLORATION
    return [
        caution,
        wording.LISTENING,
        wording.OPENINGS if is_opening else wording.QUESTIONS[state],
    ]


def _quote(situation: Situation, state: State) -> str:
    """Only an option can be named as the central thread; elsewhere the newest words serve."""
    option = next(quotations.cued(situation, state), "") if state is State.CONVERGENCE else ""
    return option or quotations.latest(situation, state)


def _echoes(state: State, quote: str) -> Slot:
    return [each.format(words=quote) for each in wording.ECHOES[state]] if quote else []


def _comparisons(situation: Situation) -> Slot:
    """The two latest options, unless a reply has just set them side by side."""
    options = list(islice(quotations.cued(situation, State.CONVERGENCE), 2))
    last_reply = situation.replies[-1] if situation.replies else ""
    if len(options) < 2 or all(option in last_reply for option in options):
        return []
    return [each.format(words=options[0], earlier=options[1]) for each in wording.COMPARISONS]


def _freshest_first(slot: Slot, replies: Sequence[str]) -> list[str]:
    def last_use(sentence: str) -> int:
        frame = sentence.partition("“")[0]
        return max((at for at, earlier in enumerate(replies) if frame in earlier), default=-1)

    return sorted(slot, key=last_use)
