"""The inbox's search, and one that is left open."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from balcao.core.models import Author, Message, VoiceNote
from balcao.core.records.services.transitions import Move
from gatte.desk.services import escalations
from gatte.desk.views import searching
from gatte.models import Contact, Ticket
from gatte.search.services import finding
from gatte.tickets.services import tickets
from tests.core.turns.views.polling import OpenPage
from tests.gatte.chatting import Chat

PERSON = "quero falar com um atendente"
INBOX = reverse("gatte:inbox")


def rows(desk, **asked):
    return desk.get(INBOX, asked).context["found"]["rows"]


def test_a_contact_is_one_row_that_leads_to_each_of_their_matches(desk, chat, agent):
    chat.say(PERSON, "a balança trava")
    for move in ("claim", "hand_back"):
        escalations.perform(chat.escalation, Move(move, agent))
    chat.say(PERSON, "<b>a balança</b> de novo")
    (row,) = rows(desk, q="balanca")
    assert row.has_more
    assert "&lt;b&gt;a <mark>balança</mark>" in desk.get(INBOX, {"q": "balanca"}).text
    _newest, oldest = rows(desk, q="balanca", of=chat.contact.pk)
    opened = desk.get(oldest.url, follow=True)
    assert opened.context["escalation"] == chat.escalation
    assert opened.wsgi_request.GET["at"] == str(oldest.result.hit.id)


def test_a_ticket_and_its_comments_are_one_row(desk, ticket, agent):
    tickets.comment(ticket, agent, "o PDV voltou")
    assert [row.ticket for row in rows(desk, q="pdv")] == [ticket]
    assert rows(desk, q="pdv", **{"in": "messages"}) == []


def test_a_poll_with_no_news_searches_nothing(desk, chat):
    chat.say("a balança trava")
    page = OpenPage(desk, INBOX, q="balanca")
    with CaptureQueriesContext(connection) as queries:
        assert page.poll() is None
    assert not [each for each in queries if "balanca" in each["sql"]]


def test_a_poll_adds_a_new_match_and_a_transcript_that_comes_later(desk, chat):
    chat.speak("bom dia")
    VoiceNote.objects.update(due_at=timezone.now())
    page = OpenPage(desk, INBOX, q="balanca")
    Chat("other").say("a minha balança trava")
    assert "a minha <mark>" in page.poll()
    chat.contact.thread.messages.filter(author=Author.CONTACT).update(transcript="outra balança")
    VoiceNote.objects.update(due_at=None)
    assert "outra <mark>" in page.poll()


def test_an_edit_shows_in_a_new_search_at_once_and_in_an_open_one_later(desk, chat, clock):
    page = OpenPage(desk, INBOX, q="zuleica")
    OpenPage(desk, INBOX, q="quaresma")
    Contact.objects.update(name="Zuleica Quaresma")
    assert "<mark>" in OpenPage(desk, INBOX, q="quaresma").text
    clock.shift(searching.KEEP_SECONDS + 1)
    assert "<mark>" in page.poll()


def test_results_come_in_pages_newest_first_and_say_where_they_stop(desk, monkeypatch):
    monkeypatch.setattr(searching, "PAGE_SIZE", 2)
    made = [tickets.create(Ticket(description="A balança trava")) for _ in range(3)]
    pages = [[row.ticket for row in rows(desk, q="balanca", page=n)] for n in (1, 2, 10**17)]
    assert pages == [[made[2], made[1]], [made[0]], []]
    monkeypatch.setattr(finding, "MOST_HITS", 2)
    assert "older matches" in desk.get(INBOX, {"q": "balanca"}).text


def test_the_list_of_conversations_finds_words_in_any_order(chat, ana):
    chat.say("a impressora não imprime cupom")
    assert ana.list(Ticket, q="%*").rows == ana.list(type(chat.conversation), q="%*").rows == []
    found = ana.list(type(chat.conversation), q="cupom impressora").rows
    assert [each.pk for each in found] == [Message.objects.earliest("pk").conversation]
