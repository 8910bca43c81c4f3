from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from gatte.rules import bursts
from gatte.rules.dialogue.memory import Memory, Offer
from gatte.rules.states import State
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
    size, due_at = bursts.gather(pieces, state, Memory(), PAUSE)
    assert 1 <= size <= min(len(pieces), bursts.MOST_MESSAGES)
    assert due_at <= max(piece.arrived_at for piece in pieces) + PAUSE
    assert size == 1 or not any(each.is_choice or each.text == "4" for each in pieces[:size])


def test_the_answer_to_an_offer_does_not_wait():
    pieces = [bursts.Piece("sim", NOW)]
    assert bursts.gather(pieces, State.AI_FREE, Memory(offer=Offer.PERSON), PAUSE) == (1, NOW)
    assert bursts.gather(pieces, State.AI_FREE, Memory(), PAUSE) == (1, NOW + PAUSE)
