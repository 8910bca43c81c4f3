"""The inbox's search. It reaches ended records too, and lists the newest first.

Its results are cached for the polls that follow, which search only what has happened since.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.core.cache import cache
from django.db.models import Max, Model, Q, QuerySet
from django.utils import timezone

from balcao.core.db.searches import containing, united
from balcao.core.models import Author, Message, VoiceNote
from gatte.contacts.models import Contact
from gatte.contacts.services import search
from gatte.desk.models import Escalation
from gatte.tickets.models import Ticket
from gatte.tickets.rules import protocols

# An edit by staff adds no row, so an open search learns of it only by starting again.
START_AGAIN_AFTER = timedelta(minutes=5)
# On PostgreSQL, a row can be committed after some with higher ids.
OVERLAP = 50


@dataclass(frozen=True)
class _Position:
    """How far the history had got."""

    newest: Mapping[type[Model], int]
    # The threads with a voice note whose transcript is still to come.
    listening: frozenset[int]

    @classmethod
    def now(cls) -> "_Position":
        models: list[type[Model]] = [Message, Contact, Escalation, Ticket]
        return cls(
            {m: m._default_manager.aggregate(id=Max("pk", default=0))["id"] for m in models},
            frozenset(VoiceNote.unfinished().values_list("thread", flat=True)),
        )

    def since(self, model: type[Model]) -> QuerySet[Any]:
        return model._default_manager.filter(pk__gt=self.newest[model] - OVERLAP)

    def active(self) -> QuerySet[Contact]:
        """The contacts with news."""
        news = Q(thread__in=self.since(Message).values("thread")) | Q(thread__in=self.listening)
        news |= Q(pk__in=self.since(Contact))
        for model in (Escalation, Ticket):
            news |= Q(pk__in=self.since(model).values("contact"))
        return Contact.objects.filter(united(Contact, news))


@dataclass(frozen=True)
class _Results:
    began: datetime
    position: _Position
    ids: dict[type[Model], list[int]]


def results(term: str, *, is_poll: bool) -> dict[type[Model], list[int]]:
    """The ids of the contacts, escalations and tickets that match, highest first."""
    key = f"gatte.search.{hashlib.sha256(term.encode()).hexdigest()}"
    now, position = timezone.now(), _Position.now()
    kept: _Results | None = cache.get(key) if is_poll else None
    if kept and kept.began + START_AGAIN_AFTER <= now:
        kept = None
    if kept and kept.position == position:
        return kept.ids
    ids: dict[type[Model], list[int]] = {}
    for find in (contacts, escalations, tickets):
        rows = find(term, kept.position if kept else None)
        earlier = kept.ids[rows.model] if kept else []
        ids[rows.model] = sorted({*earlier, *rows.values_list("pk", flat=True)}, reverse=True)
    found = _Results(kept.began if kept else now, position, ids)
    cache.set(key, found, START_AGAIN_AFTER.total_seconds())
    return found.ids


def contacts(term: str, after: _Position | None = None) -> QuerySet[Contact]:
    matches = containing(term, "name", "display_name", "email", "company", "address")
    matches |= search.by_address(term, "pk")
    if after:
        return after.active().filter(matches)
    return Contact.objects.filter(united(Contact, matches))


def escalations(term: str, after: _Position | None = None) -> QuerySet[Escalation]:
    # The bot's menu is in every conversation, and would match them all.
    said = Message.objects.exclude(author=Author.BOT).filter(containing(term, "text", "transcript"))
    if after:
        said = said.filter(thread__in=after.active().values("thread"))
    matches = Q(contact__in=contacts(term, after)) | Q(contact__thread__in=said.values("thread"))
    return Escalation.objects.filter(united(Escalation, matches))


def tickets(term: str, after: _Position | None = None) -> QuerySet[Ticket]:
    matches = containing(term, "protocol", "description", "name", "email", "customer__name")
    matches |= Q(protocol=protocols.find_bare(term) or term)
    if after:
        matches = Q(pk__in=after.since(Ticket).filter(matches))
    return Ticket.objects.filter(united(Ticket, matches | Q(contact__in=contacts(term, after))))
