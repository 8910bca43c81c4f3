"""The facts for one decision, read from the database when first asked for."""

import hashlib
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

# In Python 3.11 the standard library's has one lock for all instances, and so for all turns.
from django.utils.functional import cached_property

from balcao.core.db import sql
from balcao.core.delivery.services import mail
from balcao.core.llm import claude
from balcao.core.models import Attachment
from balcao.core.retrieval.values import Found, Hit
from balcao.core.text.normalising import shorten
from balcao.core.turns.services import messages
from balcao.core.turns.services.assistants import Stale
from gatte import statements
from gatte.bot import scene
from gatte.bot.knowledge import services as knowledge
from gatte.bot.knowledge.values import Entry
from gatte.bot.reading import classifiers
from gatte.bot.reading.matching import Matcher
from gatte.bot.reading.wishes import Classifiers
from gatte.bot.services import matching, questions, subjects, writing
from gatte.bot.teaching import services as teaching
from gatte.bot.teaching.rules.lessons import Lessons
from gatte.campaigns.services import answers
from gatte.channels.services import typing
from gatte.company import services as company
from gatte.company.models import Company
from gatte.company.rules.business_hours import BusinessHours
from gatte.company.rules.texts import Wording
from gatte.contacts.models import Certificate, Contact, Customer, Service
from gatte.contacts.rules import codes
from gatte.contacts.services import contacts, verifications
from gatte.conversations.models import Conversation
from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.memory import Draft, Expectation, Memory, Slot
from gatte.conversations.rules.states import State
from gatte.desk.models import Escalation
from gatte.desk.services import escalations
from gatte.flows.rules.definition import Call
from gatte.flows.rules.program import Bot, Flow
from gatte.flows.rules.requests import Request
from gatte.flows.rules.values import Missing
from gatte.flows.services import fields, files, lookups, versions
from gatte.sales.models import Demo
from gatte.sales.rules import slots
from gatte.sales.services import calendars, demos
from gatte.teams.models import Team
from gatte.teams.services import routing, teams
from gatte.tickets.models import Ticket
from gatte.tickets.rules import protocols
from gatte.tickets.rules.states import UNRESOLVED, TicketState
from gatte.tickets.services import tickets

EARLIER_MESSAGES = 6
EARLIER_CHARACTERS = 500
MOST_FAQ_TITLES = 8


class DatabaseScene:
    def __init__(
        self, contact: Contact, conversation: Conversation | None, message_id: int | None
    ) -> None:
        self.contact = contact
        self.conversation = conversation
        self.state = State(conversation.state) if conversation else State.IDLE
        self.memory = Memory.model_validate(conversation.memory if conversation else {})
        self.now = timezone.localtime()
        self.claude_wrote = False
        self._message_id = message_id
        self._found: dict[str, Found] = {}
        self._entries: dict[int, Entry | None] = {}
        self._is_typing = False
        # The id of the campaign's message that this one quotes.
        self.quoted_campaign: int | None = None
        self._agendas: dict[tuple[str, int | None], slots.Agenda] = {}

    @cached_property
    def bot(self) -> Bot:
        return versions.current()

    def flow_of(self, draft: Draft) -> Flow:
        bot = self.bot if self.bot.version == draft.version else versions.with_id(draft.version)
        if bot is None or (flow := bot.flow(draft.flow)) is None:
            raise LookupError(f"Version {draft.version} has no flow {draft.flow}.")
        return flow

    @cached_property
    def run(self) -> str:
        return str(self._message_id or uuid4().hex[:12])

    def kept(self, flow: Flow) -> Mapping[str, str]:
        return fields.kept(self.contact, flow) if self.contact.custom_fields else {}

    def look_up(self, call: Call, request: Request, occasion: str) -> Any:
        if self._message_id is None:
            # A message that is not stored yet may never be, and must leave no trace elsewhere.
            raise Stale
        self.show_typing()
        named = f"{self.contact.pk}/{self.contact.created_at.isoformat()}/{occasion}/{request!r}"
        try:
            return lookups.ask(call.call, request, hashlib.sha256(named.encode()).hexdigest()[:32])
        except lookups.Failed as error:
            if call.optional and isinstance(error, lookups.NotFound):
                return None
            raise Missing(call.call) from error

    def has_file(self, name: str) -> bool:
        return files.named(name) is not None

    @cached_property
    def phone(self) -> str | None:
        return contacts.phone(self.contact) if self.contact.pk else None

    @cached_property
    def classifiers(self) -> Classifiers:
        return classifiers.current()

    @cached_property
    def lessons(self) -> Lessons:
        return teaching.taught()

    @cached_property
    def matcher(self) -> Matcher | None:
        return matching.matcher(self.bot, self.classifiers)

    @cached_property
    def wording(self) -> Wording:
        return company.wording()

    @cached_property
    def hours(self) -> BusinessHours:
        return company.hours()

    @cached_property
    def known(self) -> Mapping[Slot, str]:
        return {Slot(name): value for name, value in contacts.details(self.contact).items()}

    @cached_property
    def _dealings(self) -> set[str]:
        """Most contacts have none, which spares them several slower queries."""
        since = timezone.now() - answers.ANSWERABLE_FOR
        return {kind for (kind,) in sql.rows(statements.DEALINGS, *[self.contact.pk] * 4, since)}

    @property
    def campaign(self) -> answers.Received | None:
        """One that they got lately, or that they quote."""
        return self.last_campaign if self.quoted_campaign or "campaign" in self._dealings else None

    @cached_property
    def last_campaign(self) -> answers.Received | None:
        return answers.latest(self.contact, before=self._message_id, quoted=self.quoted_campaign)

    @cached_property
    def place(self) -> scene.Place | None:
        escalation = escalations.open_for(self.contact) if "staff" in self._dealings else None
        if escalation is None:
            return None
        complaint = escalation.complaint.protocol if escalation.complaint else ""
        return scene.Place(escalation.state == Escalation.State.CLAIMED, complaint)

    def desk(self, asked: str, *, is_complaint: bool, team: str = "") -> scene.Desk:
        queued = escalations.open_for(self.contact) if self.place else None
        found = (queued.team if queued else None) or (Team.called(team) if team else None)
        found = found or subjects.team_for_chat(self.conversation, asked, is_complaint=is_complaint)
        return scene.Desk(
            found.pk if found else None, teams.hours(found), routing.is_automatic(found)
        )

    @cached_property
    def asked_by_staff(self) -> Sequence[Expectation]:
        if "staff" not in self._dealings:
            return []
        return questions.standing(self.contact, self.conversation, before=self._message_id)

    @cached_property
    def _booked(self) -> list[Demo]:
        return list(demos.ahead().filter(contact=self.contact)) if "demo" in self._dealings else []

    @cached_property
    def bookings(self) -> Sequence[scene.Booking]:
        return [
            scene.Booking(each.pk, timezone.localtime(each.starts_at), each.calendar_name)
            for each in self._booked
        ]

    @property
    def booked_demo(self) -> datetime | None:
        return self.bookings[0].starts_at if self.bookings else None

    def agenda(self, calendar: str, moved: int | None) -> slots.Agenda:
        if (calendar, moved) not in self._agendas:
            found = calendars.named(calendar) if calendar else None
            if calendar and found is None:
                raise Missing(calendar)
            own = next((each for each in self._booked if each.pk == moved), None)
            self._agendas[calendar, moved] = demos.agenda(found, without=own)
        return self._agendas[calendar, moved]

    @cached_property
    def accounts(self) -> Sequence[scene.Account]:
        customers = self.contact.customers.prefetch_related("services", "certificates")
        return [_account(customer) for customer in customers.order_by("name")]

    def keeps(self, records: Intent) -> bool:
        model = Certificate if records is Intent.QUERY_CERTIFICATE else Service
        return company.current().kind in ("", Company.Kind.RESELLER) or model.objects.exists()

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

    def opened_by(self, code: str) -> scene.Account | None:
        customer = verifications.opened_by(self.contact, code)
        return _account(customer) if customer else None

    def ticket(self, protocol: str) -> scene.TicketFacts | None:
        found = self._tickets.filter(protocol=protocol).first()
        return _facts(found) if found else None

    def open_tickets(self) -> Sequence[scene.TicketFacts]:
        found = self._tickets.filter(state__in=UNRESOLVED)
        return [_facts(ticket) for ticket in found.order_by("-pk")]

    def latest_ticket(self) -> scene.TicketFacts | None:
        found = self._tickets.order_by("-pk").first()
        return _facts(found) if found else None

    def new_protocol(self) -> str:
        return protocols.generate()

    def search(self, question: str) -> Found:
        if question not in self._found:
            self._found[question] = knowledge.search(question)
        return self._found[question]

    def article(self, article_id: int) -> Entry | None:
        if article_id not in self._entries:
            # The reader goes on to ask about the other hits.
            wanted = {article_id, *(hit.key for each in self._found.values() for hit in each.hits)}
            self._entries |= dict.fromkeys(wanted) | knowledge.entries(wanted)
        return self._entries[article_id]

    def passage(self, article_id: int, question: str) -> Entry | None:
        return knowledge.entry(article_id, question)

    def on_menu(self, option: int) -> Entry | None:
        return knowledge.on_menu(option)

    def faq_titles(self) -> Sequence[str]:
        return [entry.title for entry in knowledge.frequent(MOST_FAQ_TITLES)]

    def write(self, question: str, hits: Sequence[Hit]) -> scene.Written:
        """With no question, the article was chosen, and goes as it is written."""
        is_claudes = question and self._may_write()
        if is_claudes and (written := writing.answer(question, hits, self.contact, self.earlier)):
            self.claude_wrote = True
            return written
        return scene.Written(company.fill(hits[0].passage), (hits[0],))

    def smalltalk(self, text: str) -> str | None:
        written = writing.smalltalk(text, self.contact, self.earlier) if self._may_write() else None
        self.claude_wrote |= written is not None
        return written

    @cached_property
    def earlier(self) -> list[dict[str, str]]:
        """The recent messages for Claude, without anything that could be a verification code."""
        if self.conversation is None:
            return []
        said = messages.recent(
            self.conversation.pk, before=self._message_id, limit=EARLIER_MESSAGES
        )
        return [
            {"author": each.author, "text": shorten(codes.hide(each.said), EARLIER_CHARACTERS)}
            for each in said
        ]

    def images(self, message: scene.Heard) -> tuple[bytes, ...]:
        pictures = [file.id for file in message.files if file.is_image]
        stored = Attachment.objects.filter(pk__in=pictures).order_by("pk") if pictures else ()
        return tuple(Path(each.file.path).read_bytes() for each in stored)

    def show_typing(self) -> None:
        if not self._is_typing:
            self._is_typing = True
            typing.show(self._message_id)

    def _may_write(self) -> bool:
        if is_available := claude.available(settings.CLAUDE_MIDDLE_MODEL):
            self.show_typing()
        return is_available

    @property
    def _tickets(self) -> QuerySet[Ticket]:
        return tickets.visible_to(self.contact) if self.contact.pk else Ticket.objects.none()


def _account(customer: Customer) -> scene.Account:
    return scene.Account(
        customer.name,
        customer.document,
        [service.name for service in customer.services.all() if service.is_active],
        [scene.CertificateFacts(c.name, c.expires_on) for c in customer.certificates.all()],
    )


def _facts(ticket: Ticket) -> scene.TicketFacts:
    opened = timezone.localdate(ticket.created_at)
    return scene.TicketFacts(ticket.protocol, TicketState(ticket.state), ticket.description, opened)
