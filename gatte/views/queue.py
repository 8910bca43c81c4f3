"""The open escalations, in the order that agents should take them."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery, TextChoices
from django.db.models.functions import Left
from django.utils.translation import gettext_lazy as _

from balcao.core.console.pages import StaffRequest
from balcao.core.models import Author, Message
from gatte.models import Escalation

PAGE_SIZE = 25
PREVIEW_CHARACTERS = 120


class Tab(TextChoices):
    WAITING = "waiting", _("Waiting")
    MINE = "mine", _("Mine")
    ALL = "all", _("All")


@dataclass(frozen=True)
class TabCount:
    tab: Tab
    count: int


def under(tab: Tab, user: User) -> QuerySet[Escalation]:
    """Complaints first, then whoever asked first."""
    return (
        Escalation.objects.filter(_condition(tab, user), ended_at=None)
        .select_related("contact", "agent")
        .alias(is_routine=Q(complaint__isnull=True))
        .order_by("is_routine", "created_at", "pk")
    )


def context(request: StaffRequest, default: Tab = Tab.WAITING) -> dict[str, Any]:
    """What gatte/inbox/queue.html shows."""
    asked = request.GET.get("tab", "")
    tab = Tab(asked) if asked in Tab.values else default
    counts = Escalation.objects.filter(ended_at=None).aggregate(
        **{each.value: Count("pk", filter=_condition(each, request.user)) for each in Tab}
    )
    last = Message.objects.filter(
        thread=OuterRef("contact__thread"), author__in=(Author.CONTACT, Author.AGENT)
    ).order_by("-pk")[:1]
    rows = under(tab, request.user).annotate(
        last_text=Left(Subquery(last.values("text")), PREVIEW_CHARACTERS),
        last_author=Subquery(last.values("author")),
    )
    return {
        "tab": tab,
        "tabs": [TabCount(each, counts[each]) for each in Tab],
        "queue": Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page")),
    }


def tab_of(escalation: Escalation, user: User) -> Tab:
    if escalation.state != Escalation.State.CLAIMED:
        return Tab.WAITING
    return Tab.MINE if escalation.agent == user else Tab.ALL


def _condition(tab: Tab, user: User) -> Q:
    return {
        Tab.WAITING: Q(state=Escalation.State.WAITING),
        Tab.MINE: Q(agent=user),
        Tab.ALL: Q(ended_at=None),
    }[tab]
