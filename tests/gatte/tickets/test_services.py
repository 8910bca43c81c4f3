import pytest

from balcao.core.errors import Conflict
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from gatte.conversations.rules.states import State
from gatte.models import Ticket
from gatte.tickets.services import tickets
from tests.gatte.chatting import TICKET


@pytest.fixture
def waiting_ticket(chat, agent):
    chat.say(*TICKET)
    ticket = tickets.perform(Ticket.objects.get(), Move("start", agent))
    return tickets.perform(ticket, Move("ask_customer", agent, "Qual é a versão do PDV?"))


def test_the_customer_is_told_of_each_change_and_staff_see_who_made_it(chat, agent):
    chat.say(*TICKET)
    ticket = Ticket.objects.get()
    for name, words in [
        ("start", "em atendimento"),
        ("resolve", "resolvido"),
        ("close", "encerrado"),
    ]:
        tickets.perform(ticket, Move(name, agent))
        assert words in chat.last_received
    assert [(row.target, row.user) for row in transitions.history(ticket)] == [
        ("in_progress", agent),
        ("resolved", agent),
        ("closed", agent),
    ]


def test_a_stale_copy_cannot_transition_again(chat, agent):
    chat.say(*TICKET)
    stale = Ticket.objects.get()
    tickets.perform(stale, Move("start", agent))
    with pytest.raises(Conflict):
        tickets.perform(stale, Move("start", agent))


@pytest.mark.parametrize(
    "said", [["é a 3.2"], ["3"], ["bom dia", "a versão nova, que dá erro ao abrir"]]
)
def test_the_customers_answer_becomes_a_comment(chat, waiting_ticket, said):
    assert "Qual é a versão do PDV?" in chat.last_received
    chat.say(*said)
    waiting_ticket.refresh_from_db()
    assert waiting_ticket.state == "in_progress"
    assert waiting_ticket.comments.get(from_customer=True).text == said[-1]


def test_asking_for_another_ticket_is_no_answer(chat, waiting_ticket):
    chat.say("quero abrir outro chamado")
    assert chat.state is State.TICKET_FLOW_S3


def test_editing_leaves_a_newer_state_alone_and_alerts_on_critical(chat, agent, alerts):
    chat.say(*TICKET)
    stale = Ticket.objects.get()
    tickets.perform(stale, Move("start", agent))
    stale.priority = "critical"
    tickets.edit(stale, ["priority"])
    assert Ticket.objects.get().state == "in_progress"
    assert alerts.get().event == "ticket.critical"
