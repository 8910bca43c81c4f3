"""No sequence of messages crashes a turn, makes an illegal move or hides the way to a person."""

from datetime import timedelta
from itertools import count

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from balcao.core.jobs.services import sweeps
from balcao.core.models import TransitionLog, Turn
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from gatte.conversations.rules.states import DONE, SOURCES, State
from gatte.desk.services import escalations
from tests.gatte.chatting import LEAD, TICKET, Chat

PHRASES = [
    *"0123456789",
    *TICKET[1:4],
    *LEAD[1:],
    *["oi", "menu", "voltar", "cancelar", "sim", "não", "obrigado", "👍", "???"],
    *["amanhã", "14h", "amanhã 14h", "sexta 9h30", "domingo", "31/02", "31/12/9999 23:59"],
    *["errei o email", "corrigir nome", "errei o email, é a@b.com", "BR-1234567890"],
    *["remarcar a demonstração", "cancelar a demonstração", "quais os planos?", "meus chamados"],
    *["abrir chamado e saber do certificado", "atendente", "vou abrir uma reclamação no procon"],
]
# Beginnings of flows, so that random messages also land deep inside them.
RUNS = [flow[:n] for flow in (TICKET, LEAD, ("7", "quinta 15h", "sim")) for n in range(2, 6)]

steps = st.one_of(
    st.sampled_from(PHRASES).map(lambda text: ("say", [text])),
    st.sampled_from(PHRASES).map(lambda text: ("say", [text])),
    st.sampled_from(RUNS).map(lambda run: ("say", run)),
    st.text(min_size=1, max_size=30).map(lambda text: ("say", [text])),
    st.sampled_from(["claim", "release", "hand_back", "close"]).map(lambda name: ("agent", name)),
    st.just(("wait", timedelta(hours=5))),
)
addresses = count()


@settings(max_examples=30, suppress_health_check=list(HealthCheck))
@given(st.lists(steps, min_size=4, max_size=14))
def test_any_sequence_is_answered_legally_and_can_reach_a_person(chat, agent, clock, sequence):
    chat = Chat(f"contact-{next(addresses)}")
    for kind, value in sequence:
        if kind == "wait":
            clock.shift(value)
            sweeps.run()
        elif kind == "say":
            for text in value:
                reply = chat.say(text)
                assert (chat.turn.status, chat.turn.attempts) == (Turn.Status.DONE, 1)
                assert chat.state not in DONE
                assert reply or chat.state in (State.HUMAN, State.CLOSED)
        elif chat.escalation and value in [
            t.name for t in transitions.open_to(chat.escalation, agent)
        ]:
            escalations.perform(chat.escalation, Move(value, agent))

    chat.say("quero falar com um atendente")
    assert chat.state is State.HUMAN
    assert chat.escalation.conversation == chat.conversation
    moves = TransitionLog.objects.filter(record_type="gatte.conversation")
    for source, target in moves.values_list("source", "target").distinct():
        assert source in SOURCES[State(target)]
