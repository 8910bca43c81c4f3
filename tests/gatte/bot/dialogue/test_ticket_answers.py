import pytest

from balcao.core.records.services.transitions import Move
from balcao.core.turns.services.messages import Draft
from gatte.conversations.rules.states import State
from gatte.desk.services import escalations
from gatte.models import Ticket
from gatte.tickets.services import tickets
from tests.gatte.chatting import TICKET

pytestmark = pytest.mark.usefixtures("either_way")

ANSWER = "é a Epson TM-T20"


@pytest.fixture
def ask(chat, agent):
    chat.say(*TICKET)
    ticket = tickets.perform(Ticket.objects.get(), Move("start", agent))
    return lambda: tickets.perform(ticket, Move("ask_customer", agent, "Qual é a impressora?"))


def outcome():
    ticket = Ticket.objects.get()
    answers = ticket.comments.filter(from_customer=True).order_by("pk")
    return ticket.state, [comment.text for comment in answers]


@pytest.mark.parametrize("is_claimed", [False, True])
def test_a_customer_who_is_with_a_person_still_answers_the_ticket(chat, ask, agent, is_claimed):
    chat.say("9")
    if is_claimed:
        escalations.perform(chat.escalation, Move("claim", agent))
    ask()
    assert chat.say(ANSWER) is None
    assert outcome() == ("in_progress", [ANSWER])


def test_asking_for_a_person_is_no_answer_but_what_follows_is(chat, ask):
    ask()
    chat.say("quero um atendente", "cadê o atendente, quero falar com um humano", ANSWER)
    assert outcome() == ("in_progress", [ANSWER])


def test_a_reply_to_what_an_agent_said_afterwards_leaves_the_ticket_waiting(chat, ask, agent):
    chat.say("9")
    ask()
    escalations.reply(chat.escalation, agent, Draft("É sobre o boleto?"))
    chat.say("isso")
    assert outcome() == ("waiting_customer", [])


def test_an_answer_in_two_messages_reaches_the_ticket_whole(chat, ask):
    ask()
    chat.say(ANSWER, "e o cabo é USB", "quero abrir outro chamado")
    assert outcome() == ("in_progress", [ANSWER, "e o cabo é USB"])
    assert chat.state is State.TICKET_FLOW_S3
