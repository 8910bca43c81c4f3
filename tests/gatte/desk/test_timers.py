from datetime import datetime

import pytest
from django.urls import reverse

from balcao.core.jobs.services import sweeps
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services.messages import Draft
from gatte.contacts.services import contacts
from gatte.desk.services import claims, escalations
from gatte.models import Company, Escalation, Ticket
from gatte.tickets.services import slas, tickets
from tests.gatte.chatting import ZONE


def march(day, hour, minute=0):
    return datetime(2027, 3, day, hour, minute, tzinfo=ZONE)


@pytest.fixture
def at(db, time_machine):
    """Stop the clock at a moment of March 2027, and sweep."""

    def move(*moment, sweep=True):
        time_machine.move_to(march(*moment), tick=False)
        if sweep:
            sweeps.run()

    return move


@pytest.fixture
def ticket(chat, at):
    at(8, 10)
    return tickets.create(Ticket(contact=chat.contact, description="PDV", priority="high"))


@pytest.fixture
def waiting(chat, at):
    at(8, 10)
    chat.say("quero falar com um atendente")
    return chat.escalation


@pytest.fixture
def alerts(supervisor, smtp_server):
    supervisor.email = "chefe@example.com"
    supervisor.save()
    return lambda: [mail["Subject"] for mail in smtp_server.received() if "SLA" in mail["Subject"]]


def fresh(record):
    return type(record).objects.get(pk=record.pk)


def test_friday_nights_escalation_is_due_on_monday(chat, at, alerts):
    at(12, 21)
    chat.say("quero falar com um atendente")
    at(15, 8, 14)
    assert alerts() == []
    at(15, 8, 16)
    assert chat.escalation.sla_breached_at == march(15, 8, 15)
    assert len(alerts()) == 1


def test_a_reply_just_before_the_sweep_takes_the_lock_stops_it(waiting, agent, at, monkeypatch):
    hold = contacts.hold

    def reply_first(contact):
        monkeypatch.setattr(contacts, "hold", hold)
        at(8, 10, 14, sweep=False)
        escalations.reply(waiting, agent, Draft("Olá!"))
        at(8, 10, 16, sweep=False)
        hold(contact)

    at(8, 10, 16, sweep=False)
    monkeypatch.setattr(contacts, "hold", reply_first)
    slas.sweep(Ticket)
    slas.sweep(Escalation)
    answered = fresh(waiting)
    assert (answered.first_response_at, answered.sla_breached_at) == (march(8, 10, 14), None)


def test_the_admin_and_the_api_filter_by_sla(ticket, waiting, admin_client, desk, at):
    at(8, 11)
    for name, standing, other in (
        ("ticket", "running", "breached"),
        ("escalation", "breached", "running"),
    ):
        for wanted, count in ((standing, 1), (other, 0)):
            page = admin_client.get(reverse(f"admin:gatte_{name}_changelist"), {"sla": wanted})
            assert page.context["cl"].result_count == count
            rows = desk.get(f"gatte/{name}s/?sla={wanted}").json()["results"]
            assert [bool(row["sla_due_at"]) for row in rows] == [True] * count


def test_a_claim_with_only_a_note_returns_to_the_queue(chat, waiting, agent, at):
    escalations.perform(waiting, Move("claim", agent))
    at(8, 10, 14)
    escalations.reply(waiting, agent, Draft("vendo"), private=True)
    chat.say("alô?")
    assert fresh(waiting).agent == agent
    at(8, 10, 15)
    assert (fresh(waiting).state, fresh(waiting).agent) == (Escalation.State.WAITING, None)
    assert transitions.history(waiting).last().reason == claims.TIMED_OUT


def test_an_answered_claim_times_out_only_after_the_customer_writes(chat, waiting, agent, at):
    escalations.reply(waiting, agent, Draft("Olá!"))
    at(8, 12)
    chat.say("o PDV não abre")
    assert fresh(waiting).agent == agent
    at(8, 12, 15)
    assert fresh(waiting).agent is None


def test_a_transfer_restarts_the_time_out_and_zero_turns_it_off(waiting, agent, supervisor, at):
    escalations.perform(waiting, Move("claim", agent))
    at(8, 10, 10)
    escalations.perform(waiting, Move("transfer", agent, agent=supervisor))
    at(8, 10, 20)
    Company.objects.update(claim_minutes=0)
    at(8, 11)
    assert fresh(waiting).agent == supervisor
