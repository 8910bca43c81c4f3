from datetime import timedelta

import pytest
from django.urls import reverse

from gatte.channels.rules.causes import Cause
from gatte.channels.services import arrivals
from tests.core.turns.views.polling import HTMX, OpenPage
from tests.gatte.chatting import Chat

PERSON = "quero falar com um atendente"
TOO_LATE = timedelta(hours=24, minutes=1)


@pytest.fixture
def desk(client, agent, clock, settings):
    settings.LANGUAGE_CODE = "en"
    client.force_login(agent)
    return client


def page_of(desk, line):
    return OpenPage(desk, reverse("gatte:escalation", args=[line.escalation.pk]))


def press(desk, contact, action, **fields):
    return desk.post(reverse(f"gatte:contact-{action}", args=[contact.pk]), fields, headers=HTMX)


def test_a_poll_brings_a_new_tick_once(line, desk, agent):
    line.say(PERSON)
    line.reply(agent, "Olá")
    page = page_of(desk, line)
    assert "is-read" not in page.text
    line.receive(line.fake.status(line.fake.sent[-1].id, "read"))
    assert "is-read" in page.poll()
    assert page.poll() is None


def test_a_failure_shows_its_cause_and_a_second_retry_sends_nothing(line, desk, agent):
    line.say(PERSON)
    line.fake.refuses(times=1)
    message = line.reply(agent, "Olá")
    page = page_of(desk, line)
    assert Cause.UNDELIVERABLE in page.text
    presses = [press(desk, line.contact, "retry", message=message.pk) for _ in range(2)]
    line.deliver()
    assert [each.status_code for each in presses] == [204, 409]
    assert line.fake.texts.count("Olá") == 1
    assert Cause.UNDELIVERABLE not in page.poll()


def test_only_a_contacts_own_sent_message_can_be_retried(meta, desk):
    meta.say("oi")
    contact, other = meta.contact, Chat("someone-else")
    other.say("oi")
    assert press(desk, other.contact, "retry", message=meta.replies[0].pk).status_code == 404
    assert press(desk, contact, "retry", message=meta.said_by("contact")[0].pk).status_code == 404


def test_the_inbox_opens_when_the_last_message_is_only_a_voice_note(line, desk):
    line.say(PERSON)
    line.hear(line.fake.voice())
    assert "<audio" in page_of(desk, line).text


def test_a_file_that_is_fetched_after_its_message_is_shown_comes_with_a_poll(line, desk):
    line.say(PERSON)
    line.post(line.fake.voice())
    arrivals.handle(line.channel.pk)
    page = page_of(desk, line)
    assert "<audio" not in page.text
    line.work()
    assert "<audio" in page.poll()


def test_only_meta_counts_down(line, desk):
    line.say(PERSON)
    line.wait(timedelta(hours=23))
    assert ("for 60 min more" in page_of(desk, line).text) == (line.fake.kind == "meta")


def test_outside_the_window_a_template_is_offered_and_a_retry_is_not(meta, desk, agent):
    meta.say(PERSON)
    meta.fake.refuses(times=1)
    message = meta.reply(agent, "Olá")
    meta.wait(TOO_LATE)
    page = page_of(desk, meta)
    assert "Send the template" not in page.text
    assert "/retry/" not in page.text
    assert press(desk, meta.contact, "retry", message=message.pk).status_code == 409

    meta.configure(reopen_template="retomar")
    assert "Send the template" in page.poll()
    for _ in range(2):
        assert press(desk, meta.contact, "reopen", after=message.pk).status_code == 204
    meta.deliver()
    assert [sent.kind for sent in meta.fake.sent].count("template") == 1
    assert "once the customer answers the template" in page.poll()
    meta.say("pode falar")
    assert "WhatsApp takes replies" in page.poll()


def test_a_template_claims_a_contact_whom_nobody_has(meta, desk, agent):
    meta.say("oi")
    meta.wait(TOO_LATE)
    assert press(desk, meta.contact, "reopen", after=1).status_code == 409
    assert meta.escalation is None
    meta.configure(reopen_template="retomar")
    press(desk, meta.contact, "reopen", after=1)
    assert meta.escalation.agent == agent
