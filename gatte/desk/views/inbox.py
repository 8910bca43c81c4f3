"""The inbox's pages: the queue, and beside it a conversation, a ticket or a contact."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_htmx.http import HttpResponseClientRedirect

from balcao.core.accounts.services import roles
from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.models import Message
from balcao.core.records.services import transitions
from balcao.core.turns.views import live
from gatte.contacts.models import Contact
from gatte.contacts.services import contacts
from gatte.conversations import services as conversations
from gatte.desk.models import VIEW as VIEW
from gatte.desk.models import WORK, Escalation, Transfer
from gatte.desk.services import actions, canned, claims, escalations
from gatte.desk.views import delivery, dossier, queue, searching
from gatte.desk.views.needs import Needs
from gatte.desk.views.queue import Kind
from gatte.teams.models import Team
from gatte.teams.services import alerts, routing
from gatte.tickets.models import CHANGE, Ticket

# As the help lists them. A control takes one with `aria-keyshortcuts`.
SHORTCUTS = (
    ("Alt+J", gettext_lazy("Next in the queue")),
    ("Alt+K", gettext_lazy("Previous in the queue")),
    ("Alt+B", gettext_lazy("Search")),
    ("Alt+A", gettext_lazy("Claim, take over, or start the ticket")),
    ("Alt+R", gettext_lazy("Reply")),
    ("Alt+P", gettext_lazy("Private note")),
    ("Enter", gettext_lazy("Send")),
    ("Shift+Enter", gettext_lazy("Add a line")),
    ("/", gettext_lazy("Canned replies")),
    ("@", gettext_lazy("Mention a colleague, in a note")),
    ("Alt+S", gettext_lazy("Suggest a reply")),
    ("Alt+M", gettext_lazy("Summarise")),
    ("Alt+T", gettext_lazy("Transfer")),
    ("Alt+O", gettext_lazy("Open a ticket")),
    ("Alt+L", gettext_lazy("Labels")),
    ("Alt+Z", gettext_lazy("Snooze")),
    ("Alt+N", gettext_lazy("What needs you")),
    ("Alt+X", gettext_lazy("Close, or resolve the ticket")),
    ("Alt+V", gettext_lazy("Write to a contact")),
    ("Alt+H", gettext_lazy("Show this help")),
)

READ = "gatte.view_conversation"
QUEUE = {"queue": "gatte/desk/queue.html", "bell": "gatte/desk/bell.html"}
# Where the usual moves have their buttons; the others share a menu. A move never follows another
# into the same place, where a second tap would make it.
IN_THE_NOTICE = {Escalation: ["claim"], Ticket: ["start", "close"]}
IN_THE_HEADING = {Escalation: ["close"], Ticket: ["resolve"]}
# The composer makes this one.
ASK = Ticket.ask_customer.__name__


@pages.page(VIEW)
def queue_alone(request: StaffRequest) -> HttpResponse:
    # Work that is routed never waits, and its holder would open on an empty list.
    tab = queue.Tab.MINE if routing.serves(request.user) else queue.Tab.WAITING
    context = _shell(request) | queue.context(request, tab)
    return live.show(request, "gatte/desk/page.html", context, regions=QUEUE)


@pages.page(VIEW, READ)
def conversation(request: StaffRequest, pk: int) -> HttpResponse:
    escalation = get_object_or_404(
        Escalation.objects.select_related("contact", "agent", "complaint", "team"), pk=pk
    )
    context = {
        "escalation": escalation,
        "successor": escalations.open_for(escalation.contact) if escalation.ended_at else None,
        "can_reopen": actions.can_reopen(escalation, request.user),
        "can_sort": not escalation.ended_at and claims.is_open_to(escalation, request.user),
        "collected": dossier.answers(escalation.collected),
        "colleagues": _staff(WORK).exclude(pk=escalation.agent_id or 0),
        **queue.context(request, queue.tab_of(escalation, escalation.agent, request.user)),
        **_moves(escalation, request.user),
    }
    return _show(request, "escalation", escalation.contact, context)


@pages.page(VIEW, READ, "gatte.view_contact")
def contact(request: StaffRequest, pk: int) -> HttpResponse:
    """A contact whom no agent has. Once one does, the page gives way to the escalation's."""
    found = Contact.objects.filter(pk=pk).first() or contacts.successor(pk)
    if found is None:
        raise Http404
    if (escalation := escalations.open_for(found)) or found.pk != pk:
        page, record = ("gatte:escalation", escalation) if escalation else ("gatte:contact", found)
        # With the search that led here, and its hit.
        asked = {name: value for name, value in request.GET.items() if name in searching.KEPT}
        address = reverse(page, args=[record.pk], query=asked)
        return HttpResponseClientRedirect(address) if request.htmx else redirect(address)
    context = {
        "conversation": conversations.current(found),
        "collected": dossier.answers(dossier.collected(found)),
        **queue.context(request, kind=Kind.CONTACTS),
    }
    return _show(request, "contact", found, context)


@pages.page(VIEW, "gatte.view_ticket")
def ticket(request: StaffRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Ticket.objects.select_related("contact", "assignee", "team"), pk=pk)
    states = dict(Ticket.State.choices)
    entries: list[dict[str, Any]] = [
        *(
            {"at": each.created_at, "comment": each}
            for each in found.comments.select_related("user")
        ),
        *(
            {"at": each.message.created_at, "file": each}
            for each in found.attachments.select_related("message__user").order_by("pk")
        ),
        *(
            {"at": each.created_at, "move": each, "state": states.get(each.target, each.target)}
            for each in transitions.history(found)
        ),
    ]
    if found.contact:
        delivery.mark_entries(found.contact, entries)
    context = {
        "ticket": found,
        "subtitle": found.protocol,
        "entries": sorted(entries, key=lambda entry: entry["at"]),
        "can_sort": not found.resolved_at and request.user.has_perm(CHANGE),
        "colleagues": _staff(CHANGE),
        "priorities": Ticket.Priority.choices,
        **queue.context(request, queue.tab_of(found, found.assignee, request.user), Kind.TICKETS),
        **_moves(found, request.user),
    }
    return _show(request, "ticket", found.contact, context, found)


def _show(
    request: StaffRequest,
    folder: str,
    contact: Contact | None,
    context: dict[str, Any],
    ticket: Ticket | None = None,
) -> HttpResponse:
    parts = ("heading", "notice", "comments") if ticket else ("heading", "notice")
    regions = {part: f"gatte/desk/{folder}/{part}.html" for part in parts}
    shared = {
        **_shell(request, contact, ticket),
        "subtitle": str(contact),
        "is_open": True,
        "teams": Team.objects.all(),
        "mentionable": alerts.readers().exclude(pk=request.user.pk),
        # Lazy, because a poll does not show them.
        "canned": SimpleLazyObject(
            lambda: list(canned.filled(request.user, contact, ticket).items())
        ),
        **dossier.own_fields(contact, ticket),
        **dossier.context(contact),
    }
    said = Message.objects.filter(thread_id=contact.thread_id) if contact and not ticket else None
    if contact and not ticket:
        shared |= delivery.context(contact)
        shared["transfers"] = (
            Transfer.objects.filter(escalation__contact=contact)
            .select_related("by", "agent", "team")
            .order_by("pk")
        )
        regions |= {**delivery.REGIONS, "transfers": "gatte/desk/transfers.html"}
    return live.show(
        request,
        f"gatte/desk/{folder}/page.html",
        shared | context,
        regions=QUEUE | regions | {"dossier": "gatte/desk/dossier.html"},
        transcript=said,
    )


def _shell(
    request: StaffRequest, contact: Contact | None = None, ticket: Ticket | None = None
) -> dict[str, Any]:
    needs = Needs(request.user)
    subject = (None, ticket.pk) if ticket else (contact.pk if contact else None, None)
    return {
        "title": _("Inbox"),
        "shortcuts": SHORTCUTS,
        "needs": needs,
        "shows_needs": request.GET.get("for") == "me",
        "last_alert": needs.last_alert(*subject),
    }


def _moves(record: Escalation | Ticket, user: User) -> dict[str, Any]:
    moves = transitions.open_to(record, user)
    notice, heading = IN_THE_NOTICE[type(record)], IN_THE_HEADING[type(record)]
    return {
        "record": record,
        "next_moves": [move for move in moves if move.name in notice],
        "main_moves": [move for move in moves if move.name in heading],
        "other_moves": [move for move in moves if move.name not in (*notice, *heading, ASK)],
    }


def _staff(permission: str) -> QuerySet[User]:
    return roles.holders(permission).filter(is_staff=True).order_by("first_name", "username")
