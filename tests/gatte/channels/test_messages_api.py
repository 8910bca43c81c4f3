import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from balcao.core.models import Message
from balcao.core.turns.services import turns
from gatte.company.rules.texts import Text
from gatte.models import BotText, Company, Contact, Ticket
from tests.core.api.calling import PHONE, problem
from tests.gatte.chatting import TICKET

ROUTE = "gatte/messages/"


def test_a_waiting_caller_gets_the_finished_turn(gateway):
    response = gateway.say("oi")
    turn = response.json()
    assert response.status_code == 200
    assert (turn["status"], turn["state"], turn["engine"]) == ("done", "STATE_MENU", "local")
    assert len(turn["replies"]) == 1
    assert gateway.get(f"turns/{turn['id']}/").json() == turn


def test_without_waiting_the_turn_is_pending_and_is_read_later(gateway):
    response = gateway.post(ROUTE, contact=PHONE, text="quero abrir um chamado")
    turn = response.json()
    assert (response.status_code, turn["status"], turn["replies"]) == (202, "pending", [])
    assert gateway.get(f"turns/{turn['id']}/").json()["intent"] is None
    turns.take(Contact.objects.get().thread_id)
    assert gateway.client.get(response["Location"]).json()["intent"] == "INTENT_OPEN_TICKET"


def test_the_turn_that_opens_a_ticket_names_it(gateway):
    *_, last = [gateway.say(text).json() for text in ("oi", *TICKET)]
    ticket = Ticket.objects.get()
    assert last["ticket"] == {"id": ticket.pk, "protocol": ticket.protocol}
    assert last["intent"] is None


def test_a_repeated_id_returns_the_first_turn_and_other_text_is_a_conflict(gateway):
    first = gateway.say("oi", id=7).json()
    assert gateway.say("oi", "(41) 98799-1234", id="7").json() == first
    assert problem(gateway.say("tchau", id=7)) == (409, "id")
    assert Message.objects.count() == 2


def test_a_numeric_contact_and_null_options_are_accepted(gateway):
    assert gateway.say("oi", int(PHONE), id=None, name=None, contact_type=None).status_code == 200
    assert Contact.objects.get().address == PHONE


@pytest.mark.parametrize("text", ["", " \n", "\x00", "\ud800", None, True, ["oi"], "a" * 16_001])
def test_unusable_text_is_refused_and_stores_nothing(gateway, text):
    assert problem(gateway.say(text)) == (400, "text")
    assert not Contact.objects.exists()


def test_unstorable_characters_are_dropped(gateway):
    assert gateway.say("o\x00i\ud800", "a\x00b", id="\udfff1", name="A\x00").status_code == 200
    first = gateway.results(ROUTE)[0]
    assert (first["contact"], first["text"]) == ("ab", "oi")


def test_a_file_needs_no_text_and_is_listed(gateway):
    file = SimpleUploadedFile("erro.png", b"image", "image/png")
    assert gateway.upload(ROUTE, contact=PHONE, file=file).status_code == 202
    [attachment] = gateway.results(ROUTE)[0]["attachments"]
    assert (attachment["name"], attachment["size"]) == ("erro.png", 5)


def test_polling_with_after_misses_nothing(gateway):
    for text in ("oi", "1", "2"):
        gateway.say(text)
    seen = []
    while page := gateway.results(ROUTE, after=seen[-1]["id"] if seen else "", limit=4):
        seen += page
    assert [message["author"] for message in seen] == ["contact", "bot"] * 3
    assert gateway.results(ROUTE, after=10**30) == []
    assert problem(gateway.get(ROUTE, after="x")) == (400, "after")


@pytest.mark.parametrize(
    ("posted", "query"),
    [
        ({"contact": PHONE}, "(41) 8799-1234"),
        ({"contact": PHONE}, "+55 41 98799-1234"),
        ({"contact": "+351912345678"}, "+351%20912345678"),
        ({"contact": "+351912345678"}, "%2B351912345678"),
        ({"contact": "ana+loja@example.com"}, "ana+loja@example.com"),
        ({"contact": PHONE, "contact_type": "id"}, PHONE),
    ],
)
def test_the_contact_filter_takes_what_posting_takes(gateway, posted, query):
    gateway.post(ROUTE, text="oi", **posted)
    gateway.post(ROUTE, text="oi", contact="someone-else")
    assert [row["contact"] for row in gateway.results(f"{ROUTE}?contact={query}")] == [
        posted["contact"]
    ]


def test_an_id_and_a_phone_with_the_same_digits_are_two_contacts(gateway):
    gateway.post(ROUTE, contact=PHONE, text="phone")
    gateway.post(ROUTE, contact=PHONE, text="id", contact_type="id")
    assert [row["text"] for row in gateway.results(ROUTE, contact=PHONE)] == ["phone"]
    assert [row["text"] for row in gateway.results(ROUTE, contact=PHONE, contact_type="id")] == [
        "id"
    ]
    assert gateway.results(ROUTE, contact="nobody") == []


def test_a_contact_is_limited_but_a_repeat_is_neither_counted_nor_refused(gateway, settings):
    settings.CONTACT_MESSAGES_PER_MINUTE = 2
    assert [gateway.say("oi", id=id).status_code for id in "aaab"] == [200] * 4
    refused = gateway.say("oi", id="c")
    assert problem(refused) == (429,)
    assert 1 <= int(refused["Retry-After"]) <= 60
    assert gateway.say("oi", id="a").status_code == 200
    assert gateway.say("oi", "someone-else").status_code == 200


def test_an_edit_shows_in_the_very_next_reply(gateway):
    gateway.say("oi")
    Company.objects.update(name="Loja Azul")
    BotText.objects.filter(key=Text.MENU.name).update(text="Aqui é a {company}.")
    assert "Aqui é a Loja Azul." in gateway.say("menu").json()["replies"][0]["text"]
