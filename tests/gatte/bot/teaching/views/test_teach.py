import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from gatte.bot.reading.acts import Act
from gatte.bot.teaching import services as teaching
from gatte.bot.teaching.rules.lessons import TEACHABLE
from gatte.bot.teaching.views import teach
from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.states import State
from gatte.models import Article, Example, Miss
from tests.core.console.browsing import Visitor, url
from tests.gatte.chatting import Chat

MISSED = "zureta emborcada"
NO_ARTICLE = "como faço o inventário rotativo?"


@pytest.fixture
def browser(client, supervisor, chat):
    client.force_login(supervisor)
    return client


def listed(browser, **query):
    rows = browser.get(reverse("gatte:teach"), query).context["rows"]
    return [(row.miss.text, row.times, row.reason) for row in rows]


def press(browser, route, miss, **values):
    return browser.post(reverse(f"gatte:teach-{route}"), {"miss": miss.pk, **values}, follow=True)


def test_misses_are_grouped_counted_and_explained(browser, chat):
    chat.say(MISSED, "como funciona o TEF?", "qual a capital da França?", NO_ARTICLE, "???")
    Chat("5541987990001").say("ZURETA EMBORCADA!!")
    assert listed(browser) == [
        ("ZURETA EMBORCADA!!", 2, "Not understood"),
        (NO_ARTICLE, 1, "No good article: Frequent question"),
        ("qual a capital da França?", 1, "Out of scope"),
    ]


def test_every_meaning_is_a_button_and_the_likeliest_come_first(browser, chat):
    chat.say(NO_ARTICLE)
    page = browser.get(reverse("gatte:teach"))
    buttons = re.findall(r'<button[^>]* name="intent" value="(\w+)"', page.text)
    assert sorted(buttons) == sorted(TEACHABLE)
    assert buttons[0] == Intent.FAQ


def test_a_taught_message_is_understood_next_time_without_claude(browser, chat, request):
    chat.say(MISSED)
    page = press(browser, "example", Miss.objects.get(), intent=Intent.OPEN_TICKET)
    assert "The bot now reads" in page.text
    assert "There is nothing to teach" in page.text

    claude = request.getfixturevalue("fake_claude")
    for number, text in enumerate((MISSED, "oi, zureta emborcada aqui", f"{MISSED} hoje")):
        other = Chat(f"554198799000{number}")
        other.say(text)
        assert (other.intent, other.state) == (Intent.OPEN_TICKET, State.TICKET_FLOW_S1)
    assert not claude.requests


def test_what_another_process_teaches_changes_or_deletes_is_seen_at_once(chat):
    def intent(number):
        other = Chat(f"554198799000{number}")
        other.say(MISSED)
        return other.intent

    assert intent(1) == Intent.UNKNOWN
    # Only the row is written: nothing tells this process.
    (example,) = Example.objects.bulk_create([Example(text=MISSED, intent=Intent.OPEN_TICKET)])
    assert intent(2) == Intent.OPEN_TICKET
    example.intent = Intent.CAPTURE_LEAD
    example.save()
    assert intent(3) == Intent.CAPTURE_LEAD
    example.delete()
    assert intent(4) == Intent.UNKNOWN


def test_examples_are_read_again_only_after_an_edit(chat):
    def lookups(text):
        with CaptureQueriesContext(connection) as queries:
            chat.say(text)
        return sum('FROM "gatte_example"' in query["sql"] for query in queries)

    lookups(MISSED)
    Example.objects.create(text="deu pau aqui", intent=Intent.OPEN_TICKET)
    assert [lookups(text) for text in (MISSED, "4", "como funciona o TEF?")] == [1, 0, 0]


def test_no_example_overrides_a_request_for_a_person(chat, supervisor):
    plea = "quero falar com um atendente"
    refused = Visitor(supervisor).add(Example, text=plea, intent=Intent.SMALLTALK.value)
    assert "A fixed rule already reads" in refused.text
    Example.objects.create(text=plea, intent=Intent.SMALLTALK)
    assert teaching.taught().recall(plea) is None
    chat.say(plea)
    assert chat.state == State.HUMAN


def test_what_is_taught_as_out_of_scope_stays_off_the_list(browser, chat):
    chat.say(MISSED)
    press(browser, "example", Miss.objects.get(), intent=Intent.OUT_OF_SCOPE)
    chat.say(MISSED)
    assert (chat.intent, listed(browser)) == (Intent.OUT_OF_SCOPE, [])


def test_an_article_starts_from_the_question_and_then_answers_it(browser, chat, supervisor):
    chat.say(NO_ARTICLE)
    address = f"{url(Article, 'add')}?miss={Miss.objects.get().pk}"
    assert address in browser.get(reverse("gatte:teach")).text
    filled = browser.get(address).context["adminform"].form.initial
    assert filled == {"title": NO_ARTICLE, "questions": NO_ARTICLE, "topic": Intent.FAQ}

    written = {"body": "Conte um corredor por dia.", "position": 10, "is_published": "on"}
    assert browser.post(address, filled | written).url == reverse("gatte:teach")
    assert listed(browser) == []
    assert "Conte um corredor por dia." in chat.say(NO_ARTICLE)


def test_dismissing_clears_the_group_and_a_second_click_is_explained(browser, chat):
    chat.say(MISSED, MISSED.upper(), "xablau")
    miss = Miss.objects.earliest("pk")
    assert "valid choice" in press(browser, "example", miss, intent=Intent.UNKNOWN).text
    press(browser, "dismiss", miss)
    assert listed(browser) == [("xablau", 1, "Not understood")]
    assert "already dealt with" in press(browser, "example", miss, intent=Intent.FAQ).text
    assert not Example.objects.exists()


def test_the_list_is_paginated_escaped_and_takes_the_same_queries(browser, chat, monkeypatch):
    def queries():
        with CaptureQueriesContext(connection) as made:
            listed(browser)
        return len(made)

    monkeypatch.setattr(teach, "PAGE_SIZE", 2)
    chat.say(MISSED)
    queries()
    before, message_id = queries(), Miss.objects.get().message_id
    for text in ("xablau", "<script>alert(1)</script>"):
        teaching.record_miss(chat.contact, message_id, text, Intent.UNKNOWN)
    assert queries() == before
    assert listed(browser, page=2) == [(MISSED, 1, "Not understood")]
    assert "&lt;script&gt;alert" in browser.get(reverse("gatte:teach")).text


def test_deleting_a_contact_takes_their_misses_and_examples(browser, chat):
    chat.say(MISSED, "xablau")
    press(browser, "example", Miss.objects.earliest("pk"), intent=Intent.OPEN_TICKET)
    chat.contact.delete()
    assert not Miss.objects.exists()
    assert teaching.taught().recall(MISSED) is None


def test_the_admin_adds_and_edits_examples_and_refuses_repeats(chat, supervisor):
    chat.say(MISSED)
    sonia = Visitor(supervisor)
    sonia.add(Example, text=MISSED, intent=Intent.OPEN_TICKET.value)
    assert not Miss.objects.exists()
    repeat = sonia.add(Example, text=f"a {MISSED}!", intent=Intent.FAQ.value)
    assert "already an example" in repeat.text
    sonia.open(Example.objects.get()).submit(text="kit zumbi")
    assert teaching.taught().recall("Kit Zumbi").act is Act.PROBLEM
    assert "Open a ticket" in sonia.list(Example, intent=Intent.OPEN_TICKET.value).text


def test_an_example_reads_other_wordings_until_it_goes(chat):
    example = Example.objects.create(text="kit zumbi", intent=Intent.CAPTURE_LEAD)
    chat.say("oi", "o kit zumbi pra ontem")
    assert chat.intent == Intent.CAPTURE_LEAD
    example.delete()
    chat.say("cancelar", "o kit zumbi pra ontem")
    assert chat.intent != Intent.CAPTURE_LEAD
