"""A release's records open whole, and its conversations go on from where they stopped."""

from datetime import datetime

import pytest

from tests.running import eventually

pytestmark = pytest.mark.slow

# What the scripts in records/ had typed, or would have typed next.
NAME, EMAIL, PROBLEM = "Rita Alves", "rita@example.com", "O caixa trava ao fechar o turno"
COMPANY, INTEREST = "Mercado Alves", "controle de estoque"


def records(product, route, contact):
    return product.get(f"gatte/{route}/", contact=contact).json["results"]


def replies(turn):
    return [reply["text"] for reply in turn["replies"]]


def assert_has_the_ticket(product, contact):
    [ticket] = records(product, "tickets", contact)
    assert (ticket["name"], ticket["email"], ticket["priority"]) == (NAME, EMAIL, "high")
    assert PROBLEM in ticket["description"]
    return ticket


def test_the_release_left_rows_in_every_table_and_files(old):
    assert [table for table, rows in old.contents.tables.items() if not rows] == []
    assert {"gatte_ticket", "consultor_session", "pachai_verdict"} < old.contents.tables.keys()
    assert any(name.startswith("files/") for name in old.contents.files)


def test_every_row_column_and_file_keeps_its_value(old, upgraded):
    assert old.contents.lost_in(upgraded.contents) == []


def test_no_file_keeps_a_webhooks_secret_in_the_clear(old, product):
    secrets = [row["secret"].encode() for row in old.contents.tables["core_webhookendpoint"]]
    files = [file.read_bytes() for file in product.data.iterdir() if file.is_file()]
    assert (product.data / "encryption_key").exists()
    assert [secret for secret in secrets if any(secret in file for file in files)] == []


@pytest.mark.parametrize(
    ("role", "allowed", "forbidden"),
    [
        ("gateway", "gatte/messages/", "gatte/tickets/"),
        ("agent", "gatte/tickets/", "gatte/channels/"),
        ("supervisor", "gatte/channels/", "consultor/sessions/"),
        ("consultant", "consultor/sessions/", "pachai/products/"),
        ("product", "pachai/products/", "gatte/messages/"),
    ],
)
def test_an_old_key_keeps_its_role(old, product, role, allowed, forbidden):
    key = old.facts["keys"][role]
    assert product.get(allowed, key=key).json["results"]
    assert product.get(forbidden, key=key).status == 403


@pytest.mark.parametrize(
    ("step", "given"), [("name", 0), ("email", 1), ("description", 2), ("priority", 3)]
)
def test_a_ticket_form_goes_on(product, step, given):
    product.say(f"ticket-{step}", *[NAME, EMAIL, PROBLEM, "alta"][given:])
    assert_has_the_ticket(product, f"ticket-{step}")


def test_what_was_said_before_is_searched(product):
    found = product.get("gatte/search/", q="turno caixa", contact="ticket-photo").json["results"]
    assert "message" in [each["kind"] for each in found]


def test_a_photo_sent_in_the_form_reaches_the_ticket(product):
    product.say("ticket-photo", "alta")
    [photo] = assert_has_the_ticket(product, "ticket-photo")["attachments"]
    assert photo["name"] == "tela.png"


@pytest.mark.parametrize(
    ("step", "given"), [("name", 0), ("company", 1), ("interest", 2), ("email", 3)]
)
def test_a_lead_form_goes_on(product, step, given):
    answers = {"name": NAME, "company": COMPANY, "interest": INTEREST, "email": EMAIL}
    product.say(f"lead-{step}", *list(answers.values())[given:])
    [lead] = records(product, "leads", f"lead-{step}")
    assert {field: lead[field] for field in answers} == answers


@pytest.mark.parametrize(
    ("contact", "rest"),
    [("demo-confirmation", ["sim"]), ("demo-slots", ["2", "sim"]), ("demo-day", ["11h", "sim"])],
)
def test_a_demo_is_booked_for_the_time_under_discussion(old, product, contact, rest):
    product.say(contact, *rest)
    [demo] = records(product, "demos", contact)
    expected = old.facts["slots"][contact]
    assert datetime.fromisoformat(demo["starts_at"]) == datetime.fromisoformat(expected)


def test_an_offer_of_a_person_can_be_taken(product):
    assert product.say("offered-person", "sim")["state"] == "STATE_HUMAN"
    assert len(records(product, "escalations", "offered-person")) == 1


def test_an_offer_of_a_demo_can_be_taken(product):
    assert product.say("offered-demo", "sim")["state"] == "STATE_DEMO_FLOW_S1"


def test_a_deferred_question_is_answered_when_the_form_ends(old, product):
    turn = product.say("deferred", "alta")
    assert_has_the_ticket(product, "deferred")
    assert old.facts["articles"]["o que é sangria"] in "\n".join(replies(turn))


def test_a_queued_code_is_sent_and_verifies_the_contact(old, upgraded, product):
    code = old.facts["code"]
    eventually(lambda: [each for each in upgraded.mail if code in each.get_body().get_content()])
    assert "Balança integrada" in "\n".join(replies(product.say("code", code)))
    [customer] = product.get("gatte/customers/", name=COMPANY).json["results"]
    assert customer["contacts"] == ["code"]


def test_a_waiting_ticket_takes_the_answer_to_its_question(product):
    product.say("asked", "A versão é a 4.2")
    [ticket] = records(product, "tickets", "asked")
    comments = product.get(f"gatte/tickets/{ticket['id']}/comments/").json["results"]
    assert (ticket["state"], comments[-1]["text"]) == ("in_progress", "A versão é a 4.2")


def test_a_pending_turn_is_answered(old, product):
    turn = product.finished({"id": old.facts["pending"]})
    assert turn["status"] == "done"
    assert turn["ticket"]["id"] == assert_has_the_ticket(product, "pending")["id"]


@pytest.mark.parametrize("option", "123")
def test_a_menu_option_sends_what_it_sent(old, product, option):
    assert replies(product.say(f"newcomer-{option}", "oi", option)) == old.facts["menu"][option]


def test_a_reworded_text_is_still_used(product):
    assert "guarda esta conversa por cinco anos" in "\n".join(replies(product.say("greeter", "oi")))


def test_a_taught_example_still_holds(product):
    turn = product.post("gatte/parse/", {"text": "deu xabu"}).json
    assert turn["intent"] == "INTENT_OPEN_TICKET"


def test_articles_are_found_by_the_questions_that_found_them(old, product):
    asked = old.facts["articles"]
    assert len(asked) > 50
    missed = [
        question
        for number, (question, answer) in enumerate(asked.items())
        if answer not in "\n".join(replies(product.say(f"asker-{number}", question)))
    ]
    assert missed == []
