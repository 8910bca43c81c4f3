"""The inbox's list: escalations and tickets in the order to take them, and contacts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.core.paginator import Page, Paginator
from django.db.models import (
    Case,
    Count,
    F,
    Max,
    Model,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    TextChoices,
    When,
)
from django.db.models.functions import Coalesce, Left
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from balcao.core.console.pages import StaffRequest
from balcao.core.models import Author, Message
from balcao.core.text.normalising import storable
from balcao.core.turns.views import live
from gatte.contacts.models import Contact
from gatte.conversations.models import Conversation
from gatte.desk.models import Escalation, ReadMark
from gatte.desk.views import searching
from gatte.tickets.models import Comment, Ticket
from gatte.tickets.rules.states import UNRESOLVED

PAGE_SIZE = 25
PREVIEW_CHARACTERS = 120
SEARCH_CHARACTERS = 100


class Kind(TextChoices):
    CONVERSATIONS = "conversations", _("Conversations")
    TICKETS = "tickets", _("Tickets")
    CONTACTS = "contacts", _("Contacts")


class Tab(TextChoices):
    WAITING = "waiting", _("Waiting")
    MINE = "mine", _("Mine")
    ALL = "all", pgettext_lazy("in the queue", "All")


@dataclass(frozen=True)
class Counted:
    choice: Kind | Tab
    count: int


def under(tab: Tab, user: User) -> QuerySet[Escalation]:
    """Complaints first, then by the deadline for a first reply, then whoever asked first."""
    held = {Tab.WAITING: Q(state=Escalation.State.WAITING), Tab.MINE: Q(agent=user)}
    return (
        Escalation.objects.filter(held.get(tab, Q()), ended_at=None)
        .select_related("contact", "agent")
        .alias(
            is_routine=Q(complaint__isnull=True),
            due=Case(When(first_response_at=None, then="sla_due_at")),
        )
        .order_by("is_routine", F("due").asc(nulls_last=True), "created_at", "pk")
    )


def tickets_under(tab: Tab, user: User) -> QuerySet[Ticket]:
    """By priority and then deadline. Those that wait for the customer come last."""
    held = {Tab.WAITING: Q(assignee=None), Tab.MINE: Q(assignee=user)}
    urgency = Case(*(When(priority=value, then=rank) for rank, value in enumerate(Ticket.Priority)))
    return (
        Ticket.objects.filter(held.get(tab, Q()), state__in=UNRESOLVED)
        .alias(is_paused=Q(state=Ticket.State.WAITING_CUSTOMER))
        .order_by("is_paused", urgency.desc(), F("sla_due_at").asc(nulls_last=True), "pk")
    )


def context(
    request: StaffRequest, tab: Tab = Tab.WAITING, kind: Kind = Kind.CONVERSATIONS
) -> dict[str, Any]:
    """What gatte/inbox/queue.html shows. The query string overrides `tab` and `kind`."""
    user, asked = request.user, request.GET
    kinds = [each for each in Kind if user.has_perm(_LISTS[each].permission)]
    kind = next((each for each in kinds if each == asked.get("kind")), kind)
    tab = next((each for each in Tab if each == asked.get("tab")), tab)
    term = storable(asked.get("q", "")).strip()[:SEARCH_CHARACTERS]

    shown = _LISTS[kind]
    if term:
        found = searching.results(term, is_poll=request.htmx.trigger == live.POLLER)
        counts = [Counted(each, len(found[_LISTS[each].model])) for each in kinds]
        page: Page[Any] = Paginator(found[shown.model], PAGE_SIZE).get_page(asked.get("page"))
        rows = shown.model._default_manager.filter(pk__in=page.object_list).order_by("-pk")
        page.object_list = shown.describe(rows, user)
    else:
        counts = [Counted(each, _LISTS[each].under(Tab.ALL, user).count()) for each in kinds]
        described = shown.describe(shown.under(tab, user), user)
        page = Paginator(described, PAGE_SIZE).get_page(asked.get("page"))
    has_tabs = kind != Kind.CONTACTS and not term
    return {
        "kind": kind,
        "kinds": counts,
        "tab": tab,
        "tabs": [Counted(each, shown.under(each, user).count()) for each in Tab if has_tabs],
        "term": term,
        "place": urlencode({"kind": kind, "tab": tab, **({"q": term} if term else {})}),
        "queue": page,
        "unread": _unread(user),
    }


def tab_of(holder: User | None, user: User) -> Tab:
    if holder is None:
        return Tab.WAITING
    return Tab.MINE if holder == user else Tab.ALL


def _unread(user: User) -> dict[str, int]:
    """How many conversations, waiting or this user's, have news, and the newest message's id."""
    own = Escalation.objects.filter(Q(agent=user) | Q(agent=None), ended_at=None)
    news = _with_marks(own, user).filter(heard__gt=F("seen"))
    return news.aggregate(count=Count("pk"), newest=Max("heard", default=0))


def _with_marks(rows: QuerySet[Escalation], user: User) -> QuerySet[Any]:
    heard = Message.objects.filter(thread=OuterRef("contact__thread"), author=Author.CONTACT)
    mark = ReadMark.objects.filter(user=user, contact=OuterRef("contact"))
    return rows.annotate(
        heard=Coalesce(Subquery(heard.order_by("-pk").values("pk")[:1]), 0),
        seen=Coalesce(Subquery(mark.values("seen")), 0),
    )


def _with_preview(rows: QuerySet[Any], thread: str) -> QuerySet[Any]:
    last = Message.objects.filter(
        thread=OuterRef(thread), author__in=(Author.CONTACT, Author.AGENT)
    ).order_by("-pk")[:1]
    previewed: QuerySet[Any] = rows.annotate(
        last_text=Left(Subquery(last.values_list(Message.WORDS)), PREVIEW_CHARACTERS),
        last_author=Subquery(last.values("author")),
    )
    return previewed


def _describe_escalations(rows: QuerySet[Escalation], user: User) -> QuerySet[Any]:
    marked = _with_marks(rows.select_related("contact", "agent"), user)
    return _with_preview(marked, "contact__thread")


def _describe_tickets(rows: QuerySet[Ticket], user: User) -> QuerySet[Any]:
    last = Comment.objects.filter(ticket=OuterRef("pk")).order_by("-pk")[:1]
    return rows.select_related("contact", "assignee").annotate(
        is_answered=Subquery(last.values("from_customer"))
    )


def _with_the_bot(tab: Tab, user: User) -> QuerySet[Contact]:
    talking = Conversation.objects.filter(closed_at=None)
    return (
        Contact.objects.filter(pk__in=talking.values("contact"))
        .exclude(pk__in=Escalation.objects.filter(ended_at=None).values("contact"))
        .alias(expiry=Subquery(talking.filter(contact=OuterRef("pk")).values("expires_at")))
        .order_by("-expiry", "-pk")
    )


@dataclass(frozen=True)
class _List:
    permission: str
    under: Callable[[Tab, User], QuerySet[Any]]
    model: type[Model]
    # Adds what a row shows, which a count does not need.
    describe: Callable[[QuerySet[Any], User], QuerySet[Any]]


_LISTS = {
    Kind.CONVERSATIONS: _List("gatte.view_escalation", under, Escalation, _describe_escalations),
    Kind.TICKETS: _List("gatte.view_ticket", tickets_under, Ticket, _describe_tickets),
    Kind.CONTACTS: _List(
        "gatte.view_contact",
        _with_the_bot,
        Contact,
        lambda rows, user: _with_preview(rows, "thread"),
    ),
}
