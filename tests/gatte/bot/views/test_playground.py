import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from balcao.core.jobs.services import starters
from balcao.core.models import Attachment, Author, Message, Thread
from balcao.core.turns.services import turns
from balcao.core.turns.services.messages import Draft
from gatte.bot.views import playground
from gatte.conversations import labels
from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.memory import Slot
from gatte.desk.services import escalations
from gatte.models import Contact, Demo, Escalation, Example, Lead
from tests.core.console.browsing import Visitor
from tests.core.turns.views.polling import OpenPage
from tests.gatte.chatting import LEAD

PAGE = reverse("gatte:playground")


def say(client, *texts, **fields):
    for text in texts:
        response = client.post(reverse("gatte:playground-say"), {"text": text, **fields})
        assert response.status_code == 204


def test_looking_at_the_playground_makes_no_contact(desk):
    assert OpenPage(desk, PAGE).poll() is None
    assert not Contact.objects.exists()


def test_a_message_posted_twice_gets_one_answer(desk):
    page = OpenPage(desk, PAGE)
    say(desk, "oi", "oi", id="d1")
    assert "<strong>1</strong>" in page.poll()
    assert Message.objects.filter(author=Author.BOT).count() == 1


def test_an_answer_explains_itself(desk):
    starters.load_starters()
    say(desk, "quais são os planos?")
    article = Message.objects.latest("pk").turn.trace["articles"][0]["title"]
    text = desk.get(PAGE).text
    for fact in ("Local engine", "About plans", "Confidence", article, "Idle → Free conversation"):
        assert fact in text


def test_every_intent_and_field_has_a_label():
    assert (set(labels.INTENTS), set(labels.FIELDS)) == (
        set(Intent),
        set(Slot) - {Slot.CODE, Slot.WHEN, Slot.CONFIRMATION},
    )


def test_a_picture_shows_and_the_page_says_that_the_bot_is_answering(desk, monkeypatch):
    monkeypatch.setattr(playground, "WAIT_SECONDS", 0)
    say(desk, "", file=SimpleUploadedFile("tela.png", b"png", "image/png"))
    page = OpenPage(desk, PAGE)
    address = reverse("console:attachment", args=[Attachment.objects.get().public_id])
    assert f'<img src="{address}"' in page.text
    assert "The bot is answering" in page.text
    turns.take(Contact.objects.get().thread_id)
    news = page.poll()
    assert "from-bot" in news
    assert "The bot is answering" not in news


def test_an_agents_reply_shows_and_a_note_does_not(desk, other_agent):
    say(desk, "quero falar com um atendente")
    page = OpenPage(desk, PAGE)
    escalations.reply(Escalation.objects.get(), other_agent, Draft("Pois não?"))
    escalations.reply(Escalation.objects.get(), other_agent, Draft("é um teste"), private=True)
    news = page.poll()
    assert "Pois não?" in news
    assert "é um teste" not in news


def test_each_user_has_a_contact_of_their_own(desk, other_agent):
    say(desk, "mensagem da ana")
    desk.force_login(other_agent)
    assert "mensagem da ana" not in desk.get(PAGE).text


@pytest.mark.parametrize("is_claimed", [False, True])
def test_starting_again_frees_the_queue_and_the_agenda(desk, other_agent, is_claimed):
    say(desk, "quero agendar uma demonstração", "amanhã às 14h", "sim", "quero um atendente")
    if is_claimed:
        escalations.reply(Escalation.objects.get(), other_agent, Draft("Pois não?"))
    for _ in range(2):
        desk.post(reverse("gatte:playground-restart"))
    assert "data-message" not in desk.get(PAGE).text
    assert [model for model in (Contact, Demo, Escalation, Thread) if model.objects.exists()] == []


def test_starting_again_keeps_what_was_taught_and_forgets_the_rest(desk):
    for _ in range(2):
        say(desk, *LEAD)
        contact = Contact.objects.get()
        Example.objects.update_or_create(text="zureta", defaults={"contact": contact})
        desk.post(reverse("gatte:playground-restart"))
    assert not Lead.objects.exists()
    assert Example.objects.get().contact is None


def test_nothing_from_the_playground_reaches_another_system(desk, agent, webhook_receiver):
    webhook_receiver.subscribe("lead.saved", "escalation.opened", "message.created")
    say(desk, *LEAD, "quero falar com um atendente")
    assert "never sent" in Visitor(agent).list(Lead).act("send_to_crm", Lead.objects.get()).text
    assert webhook_receiver.received() == []
