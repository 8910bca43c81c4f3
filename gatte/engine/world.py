"""The facts for one decision, read from the database when first asked for."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

# In Python 3.11 the standard library's has one lock for all instances, and so for all turns.
from django.utils.functional import cached_property

from balcao.core import prepared
from balcao.core.models import Author, Message, Turn
from balcao.core.services import mail, messages
from gatte.engine import reading, writing
from gatte.models import Contact, Conversation, Customer, Demo, Escalation, Ticket
from gatte.rules import protocols
from gatte.rules.business_hours import BusinessHours
from gatte.rules.dialogue import world
from gatte.rules.dialogue.memory import Field
from gatte.rules.intents import MISSES, Intent, Understanding
from gatte.rules.knowledge import Entry
from gatte.rules.lessons import Lessons
from gatte.rules.texts import Wording
from gatte.rules.tickets import UNRESOLVED, TicketState
from gatte.services import (
    company,
    contacts,
    conversations,
    demos,
    escalations,
    knowledge,
    teaching,
    tickets,
    verifications,
)

CONTEXT_MESSAGES = 6
MOST_FAQ_TITLES = 8


class DatabaseWorld:
    def __init__(
        self, contact: Contact, conversation: Conversation | None, message_id: int | None
    ) -> None:
        self.contact = contact
        self.conversation = conversation
        self._message_id = message_id
        # What the decision drew on, for the turn's record.
        self.engine = Turn.Engine.LOCAL
        self.articles: list[Entry] = []
        # The questions that found no answer, each with what it was taken for.
        self.missed: dict[str, Intent] = {}

    @cached_property
    def wording(self) -> Wording:
        return company.wording()

    @cached_property
    def hours(self) -> BusinessHours:
        return company.hours()

    @cached_property
    def known(self) -> Mapping[Field, str]:
        return contacts.details(self.contact)

    @cached_property
    def place(self) -> world.Place | None:
        escalation = escalations.open_for(self.contact)
        if escalation is None:
            return None
        complaint = escalation.complaint.protocol if escalation.complaint else ""
        return world.Place(escalation.state == Escalation.State.CLAIMED, complaint)

    @cached_property
    def awaits_rating(self) -> bool:
        return bool(self.conversation and conversations.awaiting_rating(self.conversation))

    @cached_property
    def question(self) -> world.Question | None:
        asked = _questions.all(self.contact.pk)
        # A message that arrived before the question was asked is no answer to it.
        if self._message_id is not None:
            asked = [each for each in asked if each[1] < self._message_id]
        found = next(iter(asked), None)
        if found is None:
            return None
        said_since = Message.objects.filter(
            thread_id=self.contact.thread_id, pk__gt=found[1], author__in=(Author.BOT, Author.AGENT)
        )
        return world.Question(found[0], is_latest=not said_since.exists())

    @cached_property
    def _demo(self) -> Demo | None:
        return demos.upcoming(self.contact)

    @property
    def booked_demo(self) -> datetime | None:
        return timezone.localtime(self._demo.starts_at) if self._demo else None

    @cached_property
    def agenda(self) -> world.Agenda:
        return demos.agenda(without=self._demo)

    @cached_property
    def accounts(self) -> Sequence[world.Account]:
        customers = self.contact.customers.prefetch_related("services", "certificates")
        return [_account(customer) for customer in customers.order_by("name")]

    @property
    def had_privacy_notice(self) -> bool:
        return self.contact.privacy_notice_at is not None

    @property
    def can_send_mail(self) -> bool:
        return mail.is_configured()

    @property
    def asked_for_code(self) -> bool:
        return verifications.has_asked(self.contact)

    @property
    def may_ask_for_code(self) -> bool:
        return verifications.may_ask(self.contact)

    def opened_by(self, code: str) -> world.Account | None:
        customer = verifications.opened_by(self.contact, code)
        return _account(customer) if customer else None

    def ticket(self, protocol: str) -> world.TicketFacts | None:
        found = tickets.visible_to(self.contact).filter(protocol=protocol).first()
        return _facts(found) if found else None

    def open_tickets(self) -> Sequence[world.TicketFacts]:
        found = tickets.visible_to(self.contact).filter(state__in=UNRESOLVED)
        return [_facts(ticket) for ticket in found.order_by("-pk")]

    def latest_ticket(self) -> world.TicketFacts | None:
        found = tickets.visible_to(self.contact).order_by("-pk").first()
        return _facts(found) if found else None

    def new_protocol(self) -> str:
        return protocols.generate()

    @cached_property
    def _lessons(self) -> Lessons:
        return teaching.taught()

    def understand(self, text: str) -> Understanding:
        found, engine = reading.understand(text, self._context, self._lessons)
        if engine is Turn.Engine.CLAUDE:
            self.engine = engine
        return found

    def glance(self, text: str) -> Understanding:
        return reading.understand_locally(text, self._lessons)

    def answer(self, question: str, topic: Intent) -> str | None:
        written = self._from_articles(question, topic)
        # What a supervisor has declared out of scope is no longer news to them.
        if written is None and not (topic in MISSES and self._lessons.recall(question)):
            self.missed[question] = topic
        return written

    def _from_articles(self, question: str, topic: Intent) -> str | None:
        found = knowledge.library().answering(question, topic)
        if not found:
            return None
        written = writing.answer(question or found[0].title, found, self.contact, self._context)
        if written is None:
            self.articles.append(found[0])
            return company.fill(found[0].body)
        self.engine = Turn.Engine.CLAUDE
        self.articles += found
        return None if written == writing.NO_ANSWER else written

    def faq_titles(self) -> Sequence[str]:
        return [entry.title for entry in knowledge.library().on(Intent.FAQ)[:MOST_FAQ_TITLES]]

    def smalltalk(self, text: str) -> str | None:
        written = writing.smalltalk(text, self.contact, self._context)
        if written is not None:
            self.engine = Turn.Engine.CLAUDE
        return written

    def _context(self) -> list[Message]:
        if self.conversation is None:
            return []
        return messages.recent(
            self.conversation.pk, before=self._message_id, limit=CONTEXT_MESSAGES
        )


@prepared.Query
def _questions(contact_id: int) -> QuerySet[Ticket, tuple[str, int]]:
    """The protocol and the message of each question that awaits an answer, latest first."""
    waiting = Ticket.objects.filter(contact=contact_id, state=Ticket.State.WAITING_CUSTOMER)
    asked = waiting.exclude(question=None).order_by("-question_id")
    return asked.values_list("protocol", "question_id")


def _account(customer: Customer) -> world.Account:
    return world.Account(
        customer.name,
        customer.document,
        [service.name for service in customer.services.all() if service.is_active],
        [world.CertificateFacts(c.name, c.expires_on) for c in customer.certificates.all()],
    )


def _facts(ticket: Ticket) -> world.TicketFacts:
    opened = timezone.localdate(ticket.created_at)
    return world.TicketFacts(ticket.protocol, TicketState(ticket.state), ticket.description, opened)
