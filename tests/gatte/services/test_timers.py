from datetime import datetime

import pytest
from django.urls import reverse

from balcao.core.jobs.services import sweeps
from balcao.core.models import Message
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services.messages import Draft
from gatte.models import Company, Demo, Escalation, Ticket
from gatte.services import claims, contacts, demos, escalations, slas, tickets
from tests.core.api.calling import desk
from tests.gatte.chatting import ZONE

__all__ = ["desk"]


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


def reprioritise(ticket, priority):
    ticket.priority = priority
    tickets.edit(ticket, ["priority"])


def test_an_sla_crosses_a_holiday_and_a_weekend_and_is_breached_once(at, alerts):
    at(25, 15)  # The next day is Good Friday.
    ticket = tickets.create(Ticket(description="PDV", priority="high"))
    assert ticket.sla_due_at == march(29, 13)
    at(29, 13)
    assert fresh(ticket).sla_breached_at is None
    at(29, 14)
    at(29, 15)
    assert fresh(ticket).sla_breached_at == march(29, 13)
    assert alerts() == [f"SLA vencido: chamado {ticket.protocol}"]


def test_the_clock_stops_until_the_customer_answers(chat, ticket, agent, at):
    tickets.perform(ticket, Move("start", agent))
    at(8, 13)
    assert tickets.perform(ticket, Move("ask_customer", agent, "Qual versão?")).sla_due_at is None
    at(11, 9)
    chat.say("a versão é a 4.2")
    ticket = fresh(ticket)
    assert (ticket.sla_due_at, ticket.sla_breached_at) == (march(11, 14), None)
    assert ticket.first_response_at == march(8, 13)


def test_a_new_priority_keeps_the_time_used_and_hides_no_breach(ticket, at):
    at(8, 12)
    reprioritise(ticket, "critical")
    assert fresh(ticket).sla_due_at == march(8, 14)
    at(8, 15, sweep=False)
    reprioritise(ticket, "low")
    assert (fresh(ticket).sla_due_at, ticket.sla_breached_at) == (march(12, 10), march(8, 14))


def test_a_resolved_ticket_is_never_breached_and_reopening_starts_again(ticket, agent, at):
    for name in ("start", "resolve"):
        tickets.perform(ticket, Move(name, agent))
    at(15, 8)
    Company.objects.update(sla_high_hours=3)
    ticket = tickets.perform(ticket, Move("reopen", agent))
    assert (ticket.sla_due_at, ticket.sla_breached_at) == (march(15, 11), None)


def test_resolving_late_is_a_breach_before_any_sweep(ticket, agent, at):
    tickets.perform(ticket, Move("start", agent))
    at(9, 9, sweep=False)
    assert tickets.perform(ticket, Move("resolve", agent)).sla_breached_at == march(8, 18)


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
    slas.sweep()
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


def reminders():
    return Message.objects.filter(text__startswith="Lembrete").count()


def test_a_demo_is_reminded_once_and_again_after_a_move(chat, at):
    demo = demos.book(Demo(contact=chat.contact, starts_at=march(9, 14)))
    for moment, count in (((9, 11, 59), 0), ((9, 12), 1), ((9, 13), 1)):
        at(*moment)
        assert reminders() == count
    demos.perform(demo, Move("reschedule", starts_at=march(10, 16)))
    at(10, 14)
    assert reminders() == 2
    assert "16h" in chat.last_received


def test_no_reminder_is_sent_when_cancelled_booked_late_or_already_begun(chat, at):
    def book(*moment):
        return demos.book(Demo(contact=chat.contact, starts_at=march(*moment)))

    book(8, 11)
    demos.perform(book(8, 15), Move("cancel"))
    book(9, 10)
    for moment in ((8, 10, 30), (8, 14), (9, 10, 5)):
        at(*moment)
    assert reminders() == 0
