import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from balcao.core.accounts.services.roles import Role
from balcao.core.models import Author, Message
from balcao.core.records.services.transitions import Move
from gatte.conversations.rules.states import State
from gatte.desk.services import escalations
from gatte.desk.views import queue
from gatte.models import Customer, Escalation
from tests.core.turns.views.polling import HTMX, OpenPage
from tests.gatte.chatting import TICKET, Chat

PERSON = "quero falar com um atendente"
COMPLAINT = "quero registrar uma reclamação formal"
INBOX = reverse("gatte:inbox")


@pytest.fixture
def escalation(chat):
    chat.say(PERSON)
    return chat.escalation


def asks(address, text=PERSON):
    chat = Chat(address)
    chat.say(text)
    return chat.escalation


def url(escalation, name="escalation"):
    return reverse(f"gatte:{name}", args=[escalation.pk])


def reply(client, escalation, text, **fields):
    return client.post(url(escalation, "escalation-reply"), {"text": text, **fields}, headers=HTMX)


def move(client, escalation, name, **fields):
    posted = {"name": name, "seen": Message.objects.latest("pk").pk, **fields}
    return client.post(url(escalation, "escalation-move"), posted, headers=HTMX)


def listed(client, **query):
    return list(client.get(INBOX, query).context["queue"])


def state_of(escalation):
    return Escalation.objects.get(pk=escalation.pk).state


def test_complaints_come_first_and_then_the_oldest(desk):
    first, second, complaint = asks("a"), asks("b"), asks("c", COMPLAINT)
    assert listed(desk) == [complaint, first, second]


def test_each_tab_lists_its_own_open_escalations(desk, agent, other_agent):
    waiting, mine, theirs, ended = (asks(address) for address in "abcd")
    for escalation, user in ((mine, agent), (theirs, other_agent), (ended, agent)):
        escalations.perform(escalation, Move("claim", user))
    escalations.perform(ended, Move("close", agent))
    assert listed(desk, tab="waiting") == listed(desk, tab="nonsense") == [waiting]
    assert listed(desk, tab="mine") == [mine]
    assert listed(desk, tab="all") == [waiting, mine, theirs]


def test_the_queue_is_paginated(desk, monkeypatch):
    monkeypatch.setattr(queue, "PAGE_SIZE", 2)
    waiting = [asks(address) for address in "abc"]
    assert listed(desk, page="x") == waiting[:2]
    assert listed(desk, page=2) == listed(desk, page=99) == waiting[2:]


def test_more_rows_and_messages_take_no_more_queries(desk, chat, escalation):
    def queries():
        with CaptureQueriesContext(connection) as made:
            desk.get(url(escalation))
            desk.get(reverse("admin:index"))
        return len(made)

    chat.say("menu", *TICKET)
    queries()  # The first look also loads the channels, which are then kept.
    few = queries()
    chat.say("4", "a impressora fiscal parou de imprimir", "1")
    reply(desk, escalation, "nota", mode="note")
    asks("b"), asks("c", COMPLAINT)
    assert queries() == few


def test_a_poll_is_empty_until_someone_joins_the_queue(desk):
    page = OpenPage(desk, INBOX)
    assert "Nobody is waiting" in page.text
    assert page.poll() is None
    assert url(asks("a")) in page.poll()
    assert page.poll() is None


def test_a_poll_brings_a_new_message_once(desk, chat, escalation):
    page = OpenPage(desk, url(escalation))
    assert page.poll() is None
    chat.say("alguém aí?")
    news = page.poll()
    assert news.count("data-message") == 1
    assert "alguém aí?" in news
    assert page.poll() is None


def test_the_transcript_spans_the_contacts_conversations(desk, chat, clock):
    chat.say("bom dia de ontem")
    clock.shift(5 * 3600)
    chat.say(PERSON)
    text = desk.get(url(chat.escalation)).text
    assert text.index("bom dia de ontem") < text.index("New conversation")


def test_the_dossier_holds_what_is_known_of_the_contact(desk, chat):
    chat.contact.customers.add(Customer.objects.create(name="Padaria Sol", document="1"))
    chat.say(*TICKET, "5", "Mercado Lima", COMPLAINT)
    dossier = desk.get(url(chat.escalation)).context["live"]["dossier"]
    for known in ("Marina Souza", "(41) 98799-1234", "Padaria Sol", "What the bot collected"):
        assert known in dossier
    assert [ticket.protocol in dossier for ticket in chat.contact.tickets.all()] == [True, True]


def test_a_reply_claims_the_customer_and_is_sent_once(desk, chat, escalation, agent):
    for _ in range(2):
        assert reply(desk, escalation, "Olá!\r\nTudo bem?", id="d1").status_code == 204
    assert Message.objects.get(author=Author.AGENT).text == "Olá!\nTudo bem?"
    assert chat.escalation.agent == agent


def test_a_note_neither_reaches_nor_claims_the_customer(desk, chat, escalation):
    reply(desk, escalation, "cliente antigo", mode="note")
    assert Message.objects.latest("pk").author == Author.NOTE
    assert chat.escalation.agent is None


@pytest.mark.parametrize(
    ("text", "file", "reason"),
    [
        ("  ", b"", "empty"),
        ("x" * 51, b"", "at most 50 characters"),
        ("a\0b", b"", "Null"),
        ("oi", b"x" * 11, "A file can have at most"),
    ],
)
def test_a_bad_draft_is_refused_with_its_reason(desk, escalation, settings, text, file, reason):
    settings.MAX_MESSAGE_CHARACTERS, settings.MAX_UPLOAD_BYTES = 50, 10
    files = {"file": SimpleUploadedFile("a.txt", file)} if file else {}
    response = reply(desk, escalation, text, **files)
    assert response.status_code == 400
    assert reason in response.text
    assert not Message.objects.filter(author=Author.AGENT).exists()


def test_anothers_claim_is_refused_by_name(desk, escalation, other_agent):
    escalations.perform(escalation, Move("claim", other_agent))
    for response in (move(desk, escalation, "claim"), reply(desk, escalation, "oi")):
        assert (response.status_code, response.text) == (
            409,
            "bruno has claimed this conversation.",
        )
    assert move(desk, escalation, "close").status_code == 403
    assert 'id="move-' not in desk.get(url(escalation)).text


@pytest.mark.parametrize(
    ("name", "state", "conversation"),
    [
        ("release", "waiting", State.HUMAN),
        ("hand_back", "handed_back", State.MENU),
        ("close", "closed", State.CLOSED),
    ],
)
def test_an_agent_lets_go_of_a_claim(desk, chat, escalation, name, state, conversation):
    assert f"move-{name}" not in desk.get(url(escalation)).text
    move(desk, escalation, "claim")
    assert f"move-{name}" in desk.get(url(escalation)).text
    assert move(desk, escalation, name).status_code == 204
    assert (state_of(escalation), chat.state) == (state, conversation)


def test_a_transfer_goes_to_an_agent_only(desk, chat, escalation, other_agent, make_user):
    move(desk, escalation, "claim")
    assert list(desk.get(url(escalation)).context["colleagues"]) == [other_agent]
    for wrong in ("", "x", "9" * 30, make_user("carla", Role.CONSULTANT).pk):
        assert move(desk, escalation, "transfer", agent=wrong).status_code == 400
    move(desk, escalation, "transfer", agent=other_agent.pk)
    assert chat.escalation.agent == other_agent


@pytest.mark.parametrize("ending", ["close", "hand_back"])
def test_ending_over_an_unseen_message_warns_until_it_is_seen(desk, chat, escalation, ending):
    move(desk, escalation, "claim")
    page = OpenPage(desk, url(escalation))
    chat.say("espera, tem mais uma coisa")
    warning = move(desk, escalation, ending, seen=page.last_message)
    assert (warning.status_code, state_of(escalation)) == (409, "claimed")
    assert "written again" in warning.text
    page.poll()
    assert move(desk, escalation, ending, seen=page.last_message).status_code == 204


@pytest.mark.parametrize("after", ["", "-1", "x", "9" * 40])
def test_a_bad_cursor_is_no_error(desk, escalation, after):
    page = OpenPage(desk, url(escalation), before=after)
    page.query["after"] = after
    assert PERSON in page.poll()


def test_every_route_needs_a_login_a_role_and_its_method(client, escalation, make_user, agent):
    reads = [INBOX, url(escalation), reverse("gatte:playground")]
    writes = [url(escalation, "escalation-reply"), url(escalation, "escalation-move")]
    writes += [reverse("gatte:playground-say"), reverse("gatte:playground-restart")]

    def statuses(**options):
        return {client.get(each, **options).status_code for each in reads} | {
            client.post(each, **options).status_code for each in writes
        }

    assert statuses() == {302}
    assert statuses(headers=HTMX) == {401}
    client.force_login(make_user("gil", Role.GATEWAY))
    assert statuses() == {403}
    client.force_login(agent)
    assert {client.get(each).status_code for each in writes} == {405}
