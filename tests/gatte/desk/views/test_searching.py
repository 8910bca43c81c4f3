"""A search that is left open."""

import pytest
from django.core.files.base import ContentFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from balcao.core.models import Author, Message, VoiceNote
from gatte.desk.services import escalations
from gatte.desk.views import queue, searching
from gatte.models import Contact, Ticket
from gatte.tickets.services import tickets
from tests.core.turns.views.polling import OpenPage
from tests.gatte.chatting import Chat

PERSON = "quero falar com um atendente"
INBOX = reverse("gatte:inbox")


@pytest.fixture(autouse=True)
def no_overlap(chat, monkeypatch):
    """Otherwise a history as short as these is all news."""
    monkeypatch.setattr(searching, "OVERLAP", 0)


def link(record):
    return f'"{reverse(f"gatte:{record._meta.model_name}", args=[record.pk])}?'


def test_a_poll_with_no_news_searches_nothing(desk, chat):
    chat.say(PERSON, "a balança trava")
    page = OpenPage(desk, INBOX, q="balanca")
    assert link(chat.escalation) in page.text
    with CaptureQueriesContext(connection) as queries:
        assert page.poll() is None
    assert [each["sql"] for each in queries if "LIKE" in each["sql"]] == []


def test_a_poll_adds_a_new_match_and_keeps_the_old(desk, chat):
    chat.say(PERSON, "a balança trava")
    other = Chat("other")
    other.say(PERSON)
    page = OpenPage(desk, INBOX, q="balanca")
    other.say("e a minha balança também")
    news = page.poll()
    assert news.index(link(other.escalation)) < news.index(link(chat.escalation))


def test_a_poll_finds_new_records_of_a_contact_who_said_nothing_new(desk, chat):
    chat.say("oi")
    Contact.objects.update(name="Zuleica")
    pages = [OpenPage(desk, INBOX, q="zuleica", kind=kind) for kind in ("tickets", "conversations")]
    ticket = tickets.create(Ticket(contact=chat.contact, description="Ligou"))
    assert link(ticket) in pages[0].poll()
    escalation = escalations.reach(chat.contact)
    assert link(escalation) in pages[1].poll()


def test_a_poll_finds_a_transcript_that_comes_after_its_message(desk, chat, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    chat.say(PERSON)
    message = Message.objects.filter(author=Author.CONTACT).get()
    audio = message.attachments.create(file=ContentFile(b"", "a.ogg"), size=0)
    VoiceNote.objects.create(attachment=audio, thread=message.thread, due_at=timezone.now())
    page = OpenPage(desk, INBOX, q="balanca")
    Message.objects.filter(pk=message.pk).update(transcript="a balança trava")
    VoiceNote.objects.update(due_at=None)
    assert link(chat.escalation) in page.poll()


def test_an_edit_shows_in_a_new_search_at_once_and_in_an_open_one_later(desk, chat, clock):
    chat.say(PERSON)
    page = OpenPage(desk, INBOX, q="zuleica")
    OpenPage(desk, INBOX, q="quaresma")
    Contact.objects.update(name="Zuleica Quaresma")
    assert link(chat.escalation) in OpenPage(desk, INBOX, q="quaresma").text
    clock.shift(searching.START_AGAIN_AFTER)
    assert link(chat.escalation) in page.poll()


def test_results_come_in_pages_newest_first(desk, monkeypatch):
    monkeypatch.setattr(queue, "PAGE_SIZE", 2)
    made = [tickets.create(Ticket(description="A balança trava")) for _ in range(3)]
    asked = {"q": "balanca", "kind": "tickets"}
    pages = [list(desk.get(INBOX, {**asked, "page": n}).context["queue"]) for n in (1, 2)]
    assert pages == [[made[2], made[1]], [made[0]]]
