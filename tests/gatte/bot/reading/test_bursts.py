from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from gatte.bot.reading import bursts, classifiers
from gatte.conversations.rules.memory import Expectation, Kind, Memory, Offer
from gatte.conversations.rules.states import State
from tests.gatte.chatting import NOW

PAUSE = timedelta(seconds=2)
PIECES = st.builds(
    bursts.Piece,
    st.sampled_from(["", "oi", "4", "sim", "menu", "alta", "a nota não sai"]),
    st.integers(0, 60).map(lambda seconds: NOW + timedelta(seconds=seconds)),
    st.booleans(),
)


@given(st.lists(PIECES, min_size=1, max_size=25), st.sampled_from(State))
def test_a_turn_always_comes_and_never_swallows_a_digit_or_a_tap(pieces, state):
    size, due_at = bursts.gather(pieces, state, Memory(), PAUSE, classifiers.current())
    assert 1 <= size <= min(len(pieces), bursts.MOST_MESSAGES)
    assert due_at <= max(piece.arrived_at for piece in pieces) + PAUSE
    assert size == 1 or not any(each.is_choice or each.text == "4" for each in pieces[:size])


def test_the_answer_to_an_offer_does_not_wait():
    pieces = [bursts.Piece("sim", NOW)]
    assert bursts.gather(
        pieces,
        State.AI_FREE,
        Memory(asked=Expectation(kind=Kind.OFFER, subject=Offer.PERSON)),
        PAUSE,
        classifiers.current(),
    ) == (1, NOW)
    assert bursts.gather(pieces, State.AI_FREE, Memory(), PAUSE, classifiers.current()) == (
        1,
        NOW + PAUSE,
    )
