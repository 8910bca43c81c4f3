"""Nothing that a customer says to an agent is lost."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from balcao.core.models import Message, OutboxEntry
from balcao.core.records.services.transitions import Move
from gatte.conversations.rules.states import State
from gatte.desk.services import escalations
from gatte.models import Escalation, Ticket
from gatte.tickets.services import tickets
from tests.gatte.chatting import TICKET

pytestmark = pytest.mark.usefixtures("either_way")


@pytest.fixture
def ticket(chat, agent):
    chat.say(*TICKET)
    return tickets.perform(Ticket.objects.get(), Move("start", agent))


@pytest.fixture
def two(chat, agent, ticket):
    other = tickets.create(Ticket(contact=chat.contact, description="A balança não pesa"))
    tickets.perform(other, Move("start", agent))
    tickets.perform(ticket, Move("ask_customer", agent, "Qual a versão?"))
    tickets.perform(other, Move("ask_customer", agent, "Qual a marca?"))
    return ticket, other


def told(ticket):
    return [each.text for each in ticket.comments.filter(from_customer=True)]


def state(ticket):
    return Ticket.objects.get(pk=ticket.pk).state


def close_a_chat(chat, agent):
    chat.say("quero um atendente")
    for name in ("claim", "close"):
        escalations.perform(chat.escalation, Move(name, agent))


@pytest.mark.parametrize("hours", [0, 30])
@pytest.mark.parametrize("answer", ["é a 4.2", "LC Web 4.2", "não sei, onde eu vejo?", "2"])
def test_an_answer_to_a_reply_is_a_comment_and_tells_the_agent(
    chat, agent, ticket, settings, clock, answer, hours
):
    settings.EMAIL_URL = "memorymail://"
    type(agent).objects.update(email="ana@example.com")
    tickets.comment(ticket, agent, "Qual a versão?", public=True)
    clock.shift(timedelta(hours=hours))
    assert chat.say(answer).startswith("Obrigado! Anotei")
    assert told(ticket) == [answer]
    assert OutboxEntry.objects.get(event="ticket.answered").payload["to"] == ["ana@example.com"]


def test_a_new_problem_days_after_a_reply_asks_what_it_is_about(chat, agent, ticket, clock):
    tickets.comment(ticket, agent, "Estamos analisando.", public=True)
    clock.shift(timedelta(days=2))
    assert "Um assunto novo" in chat.say("a impressora parou de imprimir")
    chat.say("2", "2")
    assert (told(ticket), Ticket.objects.latest("pk").description) == (
        [],
        "a impressora parou de imprimir",
    )


def test_more_detail_and_a_photo_just_after_the_protocol_join_the_ticket(chat):
    chat.say(*TICKET, "começou depois da atualização de ontem", "ok", "e acontece nos dois caixas")
    chat.say("", files=[SimpleUploadedFile("tela.png", b"png", "image/png")])
    ticket = Ticket.objects.get()
    assert told(ticket) == ["começou depois da atualização de ontem", "e acontece nos dois caixas"]
    assert ticket.attachments.count() == 1


@pytest.mark.parametrize(
    "text",
    ["não resolveu, continua fechando", "ainda tá dando o mesmo erro", "quero reabrir o chamado"],
)
def test_a_resolution_that_did_not_hold_reopens_the_ticket(chat, agent, ticket, text):
    tickets.perform(ticket, Move("resolve", agent))
    assert "Reabri" in chat.say(text)
    assert (state(ticket), told(ticket), Ticket.objects.count()) == ("open", [text], 1)


def test_thanks_for_a_resolution_leaves_it_resolved(chat, agent, ticket):
    tickets.perform(ticket, Move("resolve", agent))
    chat.say("obrigado, funcionou")
    assert state(ticket) == "resolved"


def test_with_two_tickets_waiting_the_protocol_tells_which(chat, two):
    first, second = two
    assert "Qual a marca?" in chat.say(f"{first.protocol} é a 4.2")
    chat.say("é Toledo")
    assert (told(first), told(second)) == ([f"{first.protocol} é a 4.2"], ["é Toledo"])


def test_with_two_tickets_waiting_a_quote_tells_which(chat, two):
    chat.say("é a 4.2", quoting=Message.objects.get(text__contains="Qual a versão?"))
    assert [told(each) for each in two] == [["é a 4.2"], []]


def test_with_two_tickets_waiting_the_bot_asks_which_and_holds_the_words(chat, two):
    reply = chat.say("é a 4.2")
    assert reply.index(two[1].protocol) < reply.index(two[0].protocol)
    chat.say("atualizei ontem", "2")
    assert [told(each) for each in two] == [["é a 4.2\natualizei ontem"], []]
    assert [state(each) for each in two] == ["in_progress", "waiting_customer"]


def test_an_answer_that_fits_a_form_and_a_ticket_asks_which(chat, agent, ticket):
    chat.say("4", "a balança não pesa")
    tickets.perform(ticket, Move("ask_customer", agent, "Em quantos caixas?"))
    assert ticket.protocol in chat.say("2")
    chat.say("1")
    assert (told(ticket), chat.state) == (["2"], State.TICKET_FLOW_S4)


def test_a_ticket_that_asks_after_a_chat_closed_gets_the_digit(chat, agent, ticket):
    close_a_chat(chat, agent)
    tickets.perform(ticket, Move("ask_customer", agent, "Em quantos caixas?"))
    chat.say("1")
    assert (told(ticket), Escalation.objects.get().rating) == (["1"], None)


def test_a_chat_that_closes_after_a_ticket_asked_gets_the_digit(chat, agent, ticket):
    tickets.perform(ticket, Move("ask_customer", agent, "Em quantos caixas?"))
    close_a_chat(chat, agent)
    chat.say("1")
    assert (told(ticket), Escalation.objects.get().rating) == ([], 1)


def test_a_moment_and_then_the_answer_are_both_kept(chat, agent, ticket):
    tickets.perform(ticket, Move("ask_customer", agent, "Em quantos caixas?"))
    chat.say("um momento")
    assert state(ticket) == "waiting_customer"
    chat.say("3")
    assert (state(ticket), told(ticket)) == ("in_progress", ["um momento", "3"])


@pytest.mark.parametrize(
    ("said", "grade", "comment"),
    [
        (["muito bom, a Ana resolveu", "5"], 5, "muito bom, a Ana resolveu"),
        (["5 foi ótima"], 5, "5 foi ótima"),
        (["demorou demais, dou 2"], 2, "demorou demais, dou 2"),
        (["5", "4"], 4, ""),
        (["3", "opa errei era 5"], 5, ""),
        (["pessimo, nao resolveu nada", "1"], 1, "pessimo, nao resolveu nada"),
        (["1", "errei, é 5"], 5, ""),
    ],
)
def test_a_rating_keeps_its_comment_and_can_be_corrected(chat, agent, said, grade, comment):
    close_a_chat(chat, agent)
    chat.say(*said)
    assert Escalation.objects.values_list("rating", "rating_comment").get() == (grade, comment)
    assert chat.state is State.CLOSED


def test_words_that_were_given_to_no_ticket_are_owned_up_to(chat, two):
    assert "não entrou em nenhum chamado" in chat.say("é a 4.2", "quais são os planos?")


def test_an_answer_to_a_reply_on_a_resolved_ticket_is_kept_and_reopens_nothing(chat, agent, ticket):
    tickets.perform(ticket, Move("resolve", agent))
    tickets.comment(ticket, agent, "Qual era a versão?", public=True)
    chat.say("era a 4.2")
    assert (state(ticket), told(ticket)) == ("resolved", ["era a 4.2"])


def test_a_relapse_after_thanks_reopens_and_not_having_tried_does_not(chat, agent, ticket):
    tickets.perform(ticket, Move("resolve", agent))
    chat.say("ainda nao testei", "obrigado")
    assert state(ticket) == "resolved"
    chat.say("ih parou de novo")
    assert state(ticket) == "open"


@pytest.mark.parametrize("answer", ["no menu inicial", "inicio", "acho q é a ultima"])
def test_an_answer_that_sounds_like_a_command_reaches_the_ticket(chat, agent, ticket, answer):
    tickets.perform(ticket, Move("ask_customer", agent, "Em qual tela?"))
    chat.say(answer)
    assert told(ticket) == [answer]


def test_a_ticket_can_be_chosen_by_its_subject(chat, two):
    chat.say("é Toledo", "o da balança")
    assert [told(each) for each in two] == [[], ["é Toledo"]]
