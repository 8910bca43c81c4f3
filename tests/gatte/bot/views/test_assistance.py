import pytest

from balcao.core.models import Message
from tests.gatte.chatting import TICKET
from tests.gatte.desk.views.test_actions import post
from tests.gatte.desk.views.test_inbox import PERSON, reply


@pytest.fixture
def contact(desk, chat):
    chat.say(*TICKET[:3], PERSON, "qual a diferença entre o certificado A1 e o A3?", "alguém aí?")
    reply(desk, chat.escalation, "cliente devendo 950 reais", mode="note")
    return chat.contact


def test_without_claude_the_advice_is_an_article_and_the_records(desk, contact):
    written = Message.objects.count()
    suggestion = post(desk, contact, "contact-suggest").context["suggestion"]
    assert "A3" in suggestion.text
    summary = post(desk, contact, "contact-summarise").text
    for fact in ("marina@padaria.com.br", PERSON, "cliente devendo"):
        assert fact in summary
    assert Message.objects.count() == written


def test_a_tickets_notes_reach_its_summary_only(desk, contact, fake_claude):
    ticket = contact.tickets.create(description="A balança parou")
    post(desk, ticket, "ticket-comment", text="trocar o cabo", mode="note")
    post(desk, contact, "contact-suggest", ticket=ticket.pk)
    assert "trocar o cabo" in post(desk, contact, "contact-summarise", ticket=ticket.pk).text
    assert ["trocar o cabo" in str(request) for request in fake_claude.requests] == [False, True]


def test_with_no_article_nothing_is_suggested(desk, chat):
    chat.say("9")
    assert "No article answers" in post(desk, chat.contact, "contact-suggest").text


def test_claude_sees_notes_for_a_summary_but_not_for_a_reply(desk, contact, fake_claude):
    written = Message.objects.count()
    fake_claude.says("O A1 é um <b>arquivo</b>.")
    fake_claude.says("Deve 950 reais.")
    assert "O A1 é um &lt;b&gt;" in post(desk, contact, "contact-suggest").text
    assert "Deve 950 reais." in post(desk, contact, "contact-summarise").text
    assert ["devendo" in str(request) for request in fake_claude.requests] == [False, True]
    assert Message.objects.count() == written


@pytest.mark.parametrize("route", ["contact-suggest", "contact-summarise"])
@pytest.mark.parametrize("invented", ["Custa R$ 487,00.", "Veja www.exemplo.test"])
def test_an_invented_figure_or_link_gives_way_to_the_local_advice(
    desk, contact, fake_claude, route, invented
):
    fake_claude.says(invented)
    text = post(desk, contact, route).text
    assert len(fake_claude.requests) == 1
    assert invented not in text
    assert "Claude" not in text
