"""The sample customers' side of the chat."""

from datetime import datetime, timedelta

from django.utils import timezone

from balcao.core.turns.services import samples
from balcao.core.turns.services.messages import Draft
from gatte.company import services as company
from gatte.contacts.services import contacts
from gatte.demo.clock import Clock
from gatte.models import Customer, Demo, Escalation, Lead, Ticket
from gatte.sales.rules import slots
from gatte.sales.services import demos

TYPING_SECONDS = 25


class Person:
    """Someone invented, who writes to the bot."""

    def __init__(self, clock: Clock, number: int, name: str, *customers: Customer) -> None:
        self.clock = clock
        self.name = name
        self.email = f"contato{number}@example.com"
        self.contact = contacts.find_or_create(f"+55 41 95550-01{number:02}", display_name=name)
        self.contact.customers.add(*customers)

    def says(self, *texts: str) -> None:
        for text in texts:
            self.clock.wait(TYPING_SECONDS)
            samples.send(self.contact.thread_id, Draft(text))

    def opens_ticket(self, problem: str, priority: str) -> Ticket:
        self.says("4", self.name, self.email, problem, priority)
        return self.contact.tickets.get()

    def becomes_lead(self, firm: str, interest: str) -> Lead:
        self.says("5", self.name, firm, interest, self.email)
        return self.contact.leads.get()

    def books_demo(self, *, in_days: int, hour: int) -> Demo:
        start = _free_slot(in_days, hour)
        self.says("quero agendar uma demonstração", f"{start:%d/%m/%Y às %H:%M}", "sim")
        return self.contact.demos.get()

    def asks_for_person(self, *texts: str) -> Escalation:
        self.says(*texts)
        return self.contact.escalations.get()


def _free_slot(in_days: int, hour: int) -> datetime:
    """The free time nearest to the one asked for, which may be a weekend or a holiday."""
    now, agenda = timezone.localtime(), demos.agenda()
    wanted = (now + timedelta(days=in_days)).replace(hour=hour, minute=0, second=0, microsecond=0)
    [start] = slots.nearest_free(
        wanted,
        length=agenda.length,
        now=now + timedelta(hours=1),
        hours=company.hours(),
        taken=agenda.taken,
        count=1,
    )
    return timezone.localtime(start)
