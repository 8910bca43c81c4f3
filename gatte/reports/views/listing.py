"""The records behind a figure. They are picked as the figure's were, so the two always agree."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils import formats
from django.utils.translation import gettext as _

from balcao.core.console import links, pages
from balcao.core.console.pages import StaffRequest
from gatte.conversations.models import Conversation
from gatte.desk.models import Escalation
from gatte.reports.rules import Period, Pile
from gatte.reports.services import bot, desk
from gatte.reports.services.desk import Deadline, Kind
from gatte.reports.views import bot_cards, page
from gatte.teams.models import Label, Team
from gatte.tickets.models import Ticket

PER_PAGE = 100
SEE = ("gatte.view_conversation", "gatte.view_escalation", "gatte.view_ticket")
CASES = (
    *("kind", "day", "team", "label", "agent", "priority"),
    *("sla", "answered", "rated", "rating"),
)
# What a query may start from, and the facets by which it may narrow that.
PILES: dict[str, tuple[Callable[[Period], Pile], Sequence[str]]] = {
    "conversations": (bot.conversations, ("day", "closed", "ending")),
    "opened": (lambda period: desk.work(period).opened, CASES),
    "ended": (lambda period: desk.work(period).ended, CASES),
}


@dataclass(frozen=True)
class Line:
    url: str
    who: str
    what: str
    began: datetime
    state: str
    team: Team | None = None
    agent: User | None = None
    labels: Sequence[Label] = ()


@pages.page(page.VIEW, *SEE)
def show(request: StaffRequest) -> HttpResponse:
    period, source = page.period_form(request).period, request.GET.get("of", "conversations")
    if period is None or source not in PILES:
        raise Http404
    read, facets = PILES[source]
    asked = {facet: request.GET[facet] for facet in facets if facet in request.GET}
    pile = read(period)
    for facet, value in asked.items():
        pile = pile.where(facet, value)
    newest_first = sorted(pile.rows, key=lambda row: (row.began, row.pk), reverse=True)
    shown = Paginator(newest_first, PER_PAGE).get_page(request.GET.get("page"))
    lines = _conversations if source == "conversations" else _cases
    context = {
        "title": _title(source, asked.get("kind")),
        "period": period,
        "criteria": list(_criteria(asked)) if pile else [],
        "page": shown,
        "lines": list(lines(list(shown))),
    }
    return pages.show(request, "gatte/reports/counted.html", context)


def _title(source: str, kind: str | None) -> str:
    titles: dict[tuple[str, str | None], str] = {
        ("opened", None): _("Escalations and tickets opened"),
        ("opened", Kind.ESCALATION): _("Escalations opened"),
        ("opened", Kind.TICKET): _("Tickets opened"),
        ("ended", None): _("Escalations and tickets ended"),
        ("ended", Kind.ESCALATION): _("Escalations ended"),
        ("ended", Kind.TICKET): _("Tickets resolved"),
    }
    return titles.get((source, kind), _("Conversations"))


def _criteria(asked: Mapping[str, str]) -> Iterator[str]:
    """In words. Each value is one that some record has."""
    names: dict[str, Mapping[Any, Any]] = {
        "closed": {"True": _("Closed conversations")},
        "ending": bot_cards.endings(),
        "priority": dict(Ticket.Priority.choices),
        "sla": {
            Deadline.MET: _("SLA met"),
            Deadline.BREACHED: _("SLA breached"),
            Deadline.RUNNING: _("Still in time"),
        },
        "answered": {"True": _("Had a reply")},
        "rated": {"True": _("Has a rating")},
        "team": {"None": _("No team")},
    }
    records: dict[str, Any] = {"team": Team, "label": Label, "agent": User}
    for facet, value in asked.items():
        if name := names.get(facet, {}).get(value):
            yield str(name)
        elif value == str(None):
            continue
        elif facet == "day":
            yield formats.date_format(date.fromisoformat(value))
        elif facet == "rating":
            yield f"{_('Rating')} {value}"
        elif facet in records:
            for record in records[facet].objects.filter(pk=value):
                yield (record.get_full_name() if facet == "agent" else "") or str(record)


def _conversations(rows: Sequence[bot.Talk]) -> Iterator[Line]:
    ids, endings = [UUID(str(row.pk)) for row in rows], bot_cards.endings()
    found = Conversation.objects.select_related("contact").in_bulk(ids)
    for pk, row in zip(ids, rows, strict=True):
        if each := found.get(pk):
            state = endings[row.ending] if row.closed else each.get_state_display()
            yield Line(links.to_record(each), str(each.contact), "", each.created_at, state)


def _cases(rows: Sequence[desk.Case]) -> Iterator[Line]:
    found: dict[Kind, dict[int, Any]] = {
        kind: model.objects.select_related("contact", "team", holder)
        .prefetch_related("labels")
        .in_bulk([row.pk for row in rows if row.kind is kind])
        for kind, model, holder in (
            (Kind.ESCALATION, Escalation, "agent"),
            (Kind.TICKET, Ticket, "assignee"),
        )
    }
    for row in rows:
        if not (each := found[row.kind].get(row.pk)):
            continue
        if row.kind is Kind.TICKET:
            who = str(each.contact or each.name or each.protocol)
            what, agent = f"{each.protocol} · {each.description}", each.assignee
        else:
            who, what, agent = str(each.contact), each.reason, each.agent
        url, state = reverse(f"gatte:{row.kind}", args=[row.pk]), each.get_state_display()
        yield Line(url, who, what, each.created_at, state, each.team, agent, each.labels.all())
