"""The inbox's list: escalations and tickets in the order to take them, and contacts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import (
    Exists,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    TextChoices,
)
from django.db.models.functions import Coalesce, Left
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from balcao.core.console.pages import StaffRequest
from balcao.core.models import Author, Message
from gatte.contacts.models import Contact
from gatte.conversations.models import Conversation
from gatte.desk.models import Escalation, ReadMark, SavedFilter
from gatte.desk.services import escalations
from gatte.desk.views import searching
from gatte.desk.views.narrowing import Narrowing
from gatte.teams.models import Agent, Label, Queued, Team
from gatte.tickets.models import Comment, Ticket
from gatte.tickets.services import tickets

PAGE_SIZE = 25
PREVIEW_CHARACTERS = 120
EVERYTHING = Narrowing()


class Kind(TextChoices):
    CONVERSATIONS = "conversations", _("Conversations")
    TICKETS = "tickets", _("Tickets")
    CONTACTS = "contacts", _("Contacts")


class Tab(TextChoices):
    WAITING = "waiting", _("Waiting")
    MINE = "mine", _("Mine")
    ALL = "all", pgettext_lazy("in the queue", "All")
    # It shows apart from the others, and only while something is snoozed.
    SNOOZED = "snoozed", _("Snoozed")


@dataclass(frozen=True)
class Counted:
    choice: Kind | Tab
    count: int


def open_to(user: User) -> Q:
    """A member's queues are their teams' and the common one. Anyone else works them all."""
    own = Team.objects.filter(members=user)
    return Q(team=None) | Q(team__in=own) | Q(~Exists(own))


def under(tab: Tab, user: User, narrowing: Narrowing = EVERYTHING) -> QuerySet[Escalation]:
    rows = escalations.unended().select_related("contact", "agent")
    return _in_tab(rows, "agent", tab, user, narrowing)


def tickets_under(tab: Tab, user: User, narrowing: Narrowing = EVERYTHING) -> QuerySet[Ticket]:
    return _in_tab(tickets.unresolved(), "assignee", tab, user, narrowing)


def context(
    request: StaffRequest, tab: Tab = Tab.WAITING, kind: Kind = Kind.CONVERSATIONS
) -> dict[str, Any]:
    """What gatte/inbox/queue.html shows. The query string overrides `tab` and `kind`."""
    user, asked = request.user, request.GET
    kinds = [each for each in Kind if user.has_perm(_LISTS[each].permission)]
    kind = next((each for each in kinds if each == asked.get("kind")), kind)
    tab = next((each for each in Tab if each == asked.get("tab")), tab)
    if found := searching.context(request):
        return {"kind": kind, "tab": tab, **found}

    narrowing, shown = Narrowing.read(asked), _LISTS[kind]
    counts = [Counted(each, _LISTS[each].under(Tab.ALL, user, narrowing).count()) for each in kinds]
    described = shown.describe(shown.under(tab, user, narrowing), user)
    page = Paginator(described, PAGE_SIZE).get_page(asked.get("page"))
    has_tabs = kind != Kind.CONTACTS
    tabs = [Counted(each, shown.under(each, user, narrowing).count()) for each in Tab if has_tabs]
    place = {"kind": kind, "tab": tab}
    return {
        "kind": kind,
        "kinds": counts,
        "tab": tab,
        "tabs": [each for each in tabs if each.choice != Tab.SNOOZED],
        "snoozed": sum(each.count for each in tabs if each.choice == Tab.SNOOZED),
        "place": urlencode([*place.items(), *narrowing.parameters]),
        "queue": page,
        "narrowing": narrowing,
        **_bar(user),
    }


def tab_of(record: Queued, holder: User | None, user: User) -> Tab:
    if record.snoozed_at:
        return Tab.SNOOZED
    if holder is None:
        return Tab.WAITING
    return Tab.MINE if holder == user else Tab.ALL


def _in_tab(
    rows: QuerySet[Any], holder: str, tab: Tab, user: User, narrowing: Narrowing
) -> QuerySet[Any]:
    queues = Q() if narrowing.has_team else open_to(user)
    held = {Tab.WAITING: Q(queues, **{holder: None}), Tab.MINE: Q(**{holder: user})}
    return narrowing.apply(rows.filter(held.get(tab, Q()), snoozed_at__isnull=tab != Tab.SNOOZED))


def _bar(user: User) -> dict[str, Any]:
    """With no teams, labels or saved filters, the inbox shows none of it."""
    is_member = Team.objects.filter(members=user).exists()
    saved = list(SavedFilter.objects.filter(user=user))
    return {
        "is_member": is_member,
        "is_away": is_member and Agent.objects.filter(user=user, available=False).exists(),
        "saved_filters": saved,
        "can_narrow": is_member or saved or Team.objects.exists() or Label.objects.exists(),
    }


def with_marks(rows: QuerySet[Escalation], user: User) -> QuerySet[Any]:
    heard = Message.objects.filter(thread=OuterRef("contact__thread"), author=Author.CONTACT)
    mark = ReadMark.objects.filter(user=user, contact=OuterRef("contact"))
    return rows.annotate(
        heard=Coalesce(Subquery(heard.order_by("-pk").values("pk")[:1]), 0),
        seen=Coalesce(Subquery(mark.values("seen")), 0),
    )


def with_preview(rows: QuerySet[Any], thread: str) -> QuerySet[Any]:
    last = Message.objects.filter(
        thread=OuterRef(thread), author__in=(Author.CONTACT, Author.AGENT)
    ).order_by("-pk")[:1]
    previewed: QuerySet[Any] = rows.annotate(
        last_text=Left(Subquery(last.values_list(Message.WORDS)), PREVIEW_CHARACTERS),
        last_author=Subquery(last.values("author")),
        last_at=Subquery(last.values("created_at")),
    )
    return previewed


def _describe_escalations(rows: QuerySet[Escalation], user: User) -> QuerySet[Any]:
    marked = with_marks(rows.select_related("contact", "agent", "team"), user)
    return with_preview(marked.prefetch_related("labels"), "contact__thread")


def _describe_tickets(rows: QuerySet[Ticket], user: User) -> QuerySet[Any]:
    last = Comment.objects.filter(ticket=OuterRef("pk")).order_by("-pk")[:1]
    rows = rows.select_related("contact", "assignee", "team").prefetch_related("labels")
    return rows.annotate(is_answered=Subquery(last.values("from_customer")))


def _with_the_bot(tab: Tab, user: User, narrowing: Narrowing) -> QuerySet[Contact]:
    # Not those whom a campaign or a notice has only written to.
    said = Message.objects.filter(conversation=OuterRef("pk")).exclude(author=Author.BOT)
    talking = Conversation.objects.filter(Exists(said), closed_at=None)
    return (
        Contact.objects.filter(pk__in=talking.values("contact"))
        .exclude(pk__in=Escalation.objects.filter(ended_at=None).values("contact"))
        .alias(expiry=Subquery(talking.filter(contact=OuterRef("pk")).values("expires_at")))
        .order_by("-expiry", "-pk")
    )


@dataclass(frozen=True)
class _List:
    permission: str
    under: Callable[[Tab, User, Narrowing], QuerySet[Any]]
    # Adds what a row shows, which a count does not need.
    describe: Callable[[QuerySet[Any], User], QuerySet[Any]]


_LISTS = {
    Kind.CONVERSATIONS: _List("gatte.view_escalation", under, _describe_escalations),
    Kind.TICKETS: _List("gatte.view_ticket", tickets_under, _describe_tickets),
    Kind.CONTACTS: _List(
        "gatte.view_contact",
        _with_the_bot,
        lambda rows, user: with_preview(rows, "thread"),
    ),
}
