import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.core.api.calling import PHONE, Caller, problem


@pytest.fixture
def escalation(gateway, desk):
    turn = gateway.say("quero falar com um atendente").json()
    [waiting] = desk.results("gatte/escalations/", contact=PHONE, state="waiting")
    assert (waiting["conversation"], waiting["transitions"]) == (turn["conversation"], ["claim"])
    return f"gatte/escalations/{waiting['id']}/"


def test_an_agent_claims_replies_and_closes_and_the_customer_rates(gateway, desk, escalation):
    assert desk.move(escalation, "claim").json()["agent"] == "ana"
    sent = [desk.post(f"{escalation}messages/", text="Olá!", id=1) for _ in range(2)]
    assert (sent[0].status_code, sent[0].json()) == (201, sent[1].json())
    assert gateway.results("gatte/messages/", author="agent") == [sent[0].json()]
    assert gateway.say("meu caixa parou").json()["replies"] == []
    assert desk.move(escalation, "close").json()["state"] == "closed"
    gateway.say("5")
    assert desk.get(escalation).json()["rating"] == 5


def test_a_claim_is_its_agents_until_it_is_transferred(desk, other_agent, escalation):
    other = Caller(other_agent)
    desk.move(escalation, "claim")
    assert other.get(escalation).json()["transitions"] == []
    assert problem(other.move(escalation, "claim")) == (409, "name")
    assert problem(other.move(escalation, "close")) == (403,)
    assert problem(other.post(f"{escalation}messages/", text="oi")) == (409,)
    assert problem(desk.move(escalation, "transfer")) == (400, "agent")
    assert desk.move(escalation, "transfer", agent="bruno").json()["agent"] == "bruno"
    assert other.move(escalation, "hand_back").json()["state"] == "handed_back"


def test_a_note_and_its_file_go_to_staff_only(gateway, desk, escalation):
    file = SimpleUploadedFile("log.txt", b"log")
    note = desk.upload(f"{escalation}messages/", text="VIP", private="true", file=file).json()
    assert desk.results("gatte/messages/", author="note") == [note]
    assert "note" not in {row["author"] for row in gateway.results("gatte/messages/")}
    url = note["attachments"][0]["url"]
    assert desk.client.get(url).getvalue() == b"log"
    assert problem(gateway.client.get(url)) == (404,)


def test_the_rating_can_be_edited_but_not_the_agent(desk, escalation):
    assert desk.patch(escalation, rating=4).json()["rating"] == 4
    assert problem(desk.patch(escalation, rating=6)) == (400, "rating")
    assert problem(desk.patch(escalation, agent="ana")) == (400, "agent")


def test_an_agent_takes_a_conversation_over_from_the_bot(gateway, desk):
    conversation = f"gatte/conversations/{gateway.say('oi').json()['conversation']}/"
    assert gateway.get(conversation).json()["transitions"] == []
    assert desk.get(conversation).json()["transitions"] == ["take_over", "close"]
    assert problem(desk.move(conversation, "ask_ticket_name")) == (403,)
    assert desk.move(conversation, "take_over").json()["state"] == "STATE_HUMAN"
    assert desk.results("gatte/escalations/")[0]["agent"] == "ana"
