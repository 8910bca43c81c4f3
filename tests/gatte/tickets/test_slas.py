from datetime import datetime

import pytest

from balcao.core.jobs.services import sweeps
from balcao.core.records.services.transitions import Move
from gatte.models import Company, Ticket
from gatte.tickets.services import tickets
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
