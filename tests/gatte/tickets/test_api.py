import pytest

from balcao.core.records.services.transitions import Move
from gatte.models import Contact, Ticket
from gatte.tickets.api import Tickets
from gatte.tickets.services import tickets
from tests.core.api.calling import PHONE, problem

ROUTE = "gatte/tickets/"


@pytest.fixture
def ticket(desk):
    response = desk.post(ROUTE, contact=PHONE, description="PDV travou", email=None, priority=None)
    assert response.status_code == 201
    return f"{ROUTE}{response.json()['id']}/"


def test_a_new_ticket_is_found_by_its_contact_and_its_protocol(desk, ticket):
    read = desk.get(ticket).json()
    assert (read["state"], read["priority"], read["transitions"]) == ("open", "medium", ["start"])
    assert desk.results(ROUTE, contact="(41) 98799-1234") == [read]
    assert desk.results(ROUTE, protocol=read["protocol"].lower()) == [read]
    assert desk.results(ROUTE, state="closed") == desk.results(ROUTE, contact="nobody") == []


def test_a_transition_answers_with_the_record_and_tells_the_customer(desk, ticket):
    started = desk.move(ticket, "start").json()
    assert (started["state"], started["assignee"]) == ("in_progress", "ana")
    assert started["protocol"] in desk.results("gatte/messages/")[-1]["text"]


def test_an_illegal_transition_is_a_409_and_an_unknown_one_a_400(desk, ticket):
    assert problem(desk.move(ticket, "close")) == (409, "name")
    assert problem(desk.move(ticket, "delete")) == (400, "name")


def test_the_state_cannot_be_written(desk, ticket):
    assert problem(desk.patch(ticket, state="closed")) == (400, "state")
    assert problem(desk.post(ROUTE, description="x", state="closed")) == (400, "state")


def test_a_record_can_be_sent_back_as_it_was_read(desk):
    made = desk.post(
        ROUTE, contact=PHONE, contact_type="id", description="x", assignee="ana"
    ).json()
    edited = {**made, "priority": "high"}
    saved = desk.send("PUT", f"{ROUTE}{made['id']}/", edited).json()
    assert saved["sla_due_at"] < made["sla_due_at"]
    assert saved == {**edited, "sla_due_at": saved["sla_due_at"]}
    assert Contact.objects.count() == 1


def test_an_edit_keeps_a_state_that_changed_meanwhile(desk, ticket, monkeypatch):
    stale = Ticket.objects.get()
    tickets.perform(stale, Move("start", desk.user))
    monkeypatch.setattr(Tickets, "get_object", lambda view: stale)
    edited = desk.patch(ticket, priority="high").json()
    assert (edited["priority"], edited["state"]) == ("high", "in_progress")
    assert edited["assignee"] == "ana"


def test_an_assignee_is_an_agent_named_by_username_or_id(desk, ticket, other_agent, gateway):
    assert desk.patch(ticket, assignee=other_agent.pk).json()["assignee"] == "bruno"
    assert desk.patch(ticket, assignee=None).json()["assignee"] is None
    for name in ("nobody", "gateway", 10**30):
        assert problem(desk.patch(ticket, assignee=name)) == (400, "assignee")


def test_only_a_public_comment_reaches_the_customer(desk, ticket):
    assert desk.post(f"{ticket}comments/", text="ver o log").status_code == 201
    desk.post(f"{ticket}comments/", text="já corrigimos", public=True)
    comments = desk.results(f"{ticket}comments/")
    assert [(row["user"], row["public"]) for row in comments] == [("ana", False), ("ana", True)]
    [told] = desk.results("gatte/messages/")
    assert "já corrigimos" in told["text"]
