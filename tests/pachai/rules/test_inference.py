from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pachai.rules.inference import infer, parse
from pachai.rules.states import Reason, Said, State
from pachai.services import hearing
from tests.pachai.samples import heard

PAIN = ["Estamos perdendo cliente", "o atraso afeta o caixa", "Não consigo vender"]
OPTION = ["E se a gente cobrasse antes", "talvez um plano anual", "Podia testar um cupom"]
VAGUE = ["sei lá", "Ainda está meio nebuloso"]
PLAIN = ["ok", "voltei", "tenho uma transportadora", "o cliente quer pausar a assinatura"]
CLOSING = ["pra mim tá decidido", "Resumindo, vai ser o anual"]
PAUSE = ["depois a gente continua", "Vamos pausar"]
REQUESTS = ["resume até aqui", "o que a gente decidiu sobre o problema do atraso?"]
NO_PAUSE = [*PAIN, *OPTION, *VAGUE, *PLAIN, *CLOSING, "sim", "não", "não vamos pausar agora"]

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
any_message = st.sampled_from(NO_PAUSE + PAUSE)
histories = st.lists(any_message, max_size=10)


def after(*messages):
    return infer(heard(*messages))


@seeded
@given(histories, st.sampled_from(CLOSING))
def test_exploration_never_leads_straight_to_the_check_even_through_a_pause(messages, closing):
    messages = [*messages, closing]
    states = [after(*messages[:length]).state for length in range(len(messages) + 1)]
    path = [state for state in states if state is not State.PAUSED]
    assert (State.EXPLORATION, State.VEREDICT_CHECK) not in pairwise(path)


@seeded
@given(
    st.lists(st.sampled_from(PLAIN + VAGUE + CLOSING + PAUSE), max_size=6),
    st.lists(st.sampled_from(PAIN + OPTION), min_size=1, max_size=4).map(", ".join),
    st.integers(0, 6),
)
def test_one_sentence_never_gives_clarification_or_convergence(messages, sentence, place):
    found = after(*messages[:place], sentence, *messages[place:])
    assert found.state in {State.EXPLORATION, State.PAUSED}


@seeded
@given(histories, any_message)
def test_the_state_is_paused_exactly_when_the_latest_message_asks(messages, latest):
    assert (after(*messages, latest).state is State.PAUSED) == (latest in PAUSE)


@seeded
@given(st.lists(st.builds(Said, st.sampled_from(["user", "assistant"]), any_message), max_size=12))
def test_the_assistants_words_never_count(history):
    history = hearing.heard(history)
    found, alone = infer(history), infer([said for said in history if said.role == "user"])
    assert (found.state, found.scores, found.reason) == (alone.state, alone.scores, alone.reason)
    assert all(history[cue.message].role == "user" for cue in found.evidence)


@seeded
@given(st.lists(st.sampled_from(PLAIN + OPTION), min_size=3, max_size=12), st.data())
def test_the_last_three_messages_weigh_three_times_as_much(others, data):
    def score(place):
        return after(*others[:place], PAIN[0], *others[place:]).scores[State.CLARIFICATION]

    older = len(others) - 2
    assert score(data.draw(st.integers(older, len(others)))) == 3
    assert score(data.draw(st.integers(0, older - 1))) == pytest.approx(min(1, 3 / older))


@seeded
@given(st.lists(st.lists(st.text(max_size=8) | any_message, max_size=4).map(" ".join), max_size=4))
def test_evidence_points_into_the_text_as_typed(messages):
    for cue in after(*messages).evidence:
        assert messages[cue.message][cue.start : cue.end] == cue.phrase != ""


@seeded
@given(histories)
def test_the_string_wrapper_agrees_with_the_function(messages):
    history = parse("\n".join(f"user: {message}" for message in messages))
    assert infer(hearing.heard(history)) == after(*messages)


@seeded
@given(histories, st.sampled_from(REQUESTS), histories)
def test_a_request_moves_nothing_then_or_later(before, request, later):
    found, without = after(*before, request, *later), after(*before, *later)
    assert (found.state, found.scores) == (without.state, without.scores)


@pytest.mark.parametrize(
    ("messages", "state", "reason"),
    [
        ([], State.EXPLORATION, Reason.TOO_EARLY),
        ([". ".join(PAIN)], State.EXPLORATION, Reason.TOO_EARLY),
        (["oi", ". ".join(PAIN)], State.CLARIFICATION, Reason.HIGHEST_SCORE),
        (["oi", PAIN[0]], State.EXPLORATION, Reason.NEEDS_TWO_SENTENCES),
        ([*PAIN, "ok", "ok", "ok", "ok"], State.CLARIFICATION, Reason.NO_CUE),
        ([*PAIN * 20, *OPTION[:2]], State.CLARIFICATION, Reason.HIGHEST_SCORE),
        ([*PAIN * 20, *OPTION], State.CONVERGENCE, Reason.HIGHEST_SCORE),
        ([". ".join(PAIN), VAGUE[0]], State.EXPLORATION, Reason.HIGHEST_SCORE),
        (["oi", CLOSING[0]], State.EXPLORATION, Reason.CLOSING_TOO_EARLY),
        ([*OPTION, PAUSE[0], CLOSING[0]], State.VEREDICT_CHECK, Reason.CLOSING_SIGNAL),
        ([*OPTION, CLOSING[0], "Sim!"], State.VEREDICT_CHECK, Reason.CHECK_CONFIRMED),
        ([*OPTION, CLOSING[0], "sim, mas não agora"], State.CONVERGENCE, Reason.CHECK_DECLINED),
        ([*PAIN, CLOSING[0], "não"], State.CLARIFICATION, Reason.CHECK_DECLINED),
        ([*PAIN, "sim"], State.CLARIFICATION, Reason.NO_CUE),
        ([PAUSE[0]], State.PAUSED, Reason.PAUSE_ASKED),
        ([*PAIN, f"{CLOSING[0]}. {PAUSE[0]}"], State.PAUSED, Reason.PAUSE_ASKED),
        ([*PAIN, *PAUSE, "voltei"], State.CLARIFICATION, Reason.NO_CUE),
    ],
)
def test_each_rule_settles_the_state_and_names_itself(messages, state, reason):
    found = after(*messages)
    assert (found.state, found.reason) == (state, reason)


def test_the_previous_state_skips_pauses():
    assert after(*PAIN, *PAUSE, "voltei").previous is State.CLARIFICATION


def test_a_sentence_with_an_option_scores_for_nothing_else():
    assert after("sei lá, talvez isso resolva o problema").scores == {
        State.EXPLORATION: 0,
        State.CLARIFICATION: 0,
        State.CONVERGENCE: 3,
    }


def test_parsing_reads_labels_in_any_case_and_messages_of_several_lines():
    assert parse("oi\r\nPACHAI: Olá\n Usuário : a dor\nmeta: 10\nAssistant:\nsei") == [
        Said("user", "oi"),
        Said("assistant", "Olá"),
        Said("user", "a dor\nmeta: 10"),
        Said("assistant", "sei"),
    ]
