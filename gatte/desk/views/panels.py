"""The queue and tickets, on the home page."""

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from balcao.core.console import links
from balcao.core.console.home import ROWS, Panel, Row
from balcao.core.templatetags.console import age
from gatte.desk.models import Escalation
from gatte.desk.views import queue
from gatte.desk.views.needs import Needs
from gatte.desk.views.queue import Tab
from gatte.tickets.models import URGENCY, Ticket


def needing(user: User) -> Panel | None:
    needs = Needs(user)
    if not needs.count:
        return None
    return Panel(
        _("Needs you"),
        "notifications",
        needs.count,
        [Row(need.who, need.why, need.url) for need in needs.listed[:ROWS]],
        url=f"{reverse('gatte:inbox')}?for=me",
        link_text=_("Open the inbox"),
        needs_attention=True,
    )


def waiting(user: User) -> Panel:
    found = queue.under(Tab.WAITING, user)
    rows = _escalation_rows(found)
    return Panel(
        _("Waiting for an agent"),
        "inbox",
        found.count(),
        rows,
        note=_("Nobody is waiting. Customers who ask for a person show here."),
        url=f"{reverse('gatte:inbox')}?tab={Tab.WAITING}",
        link_text=_("Open the inbox"),
        needs_attention=bool(rows),
    )


def claimed(user: User) -> Panel:
    found = queue.under(Tab.MINE, user)
    return Panel(
        _("Your conversations"),
        "forum",
        found.count(),
        _escalation_rows(found),
        note=_("Claim a conversation in the inbox to answer it."),
        url=f"{reverse('gatte:inbox')}?tab={Tab.MINE}",
        link_text=_("Open the inbox"),
    )


def tickets(user: User) -> Panel:
    found = Ticket.objects.filter(
        Ticket.RUNNING, Q(assignee=user) | Q(queue.open_to(user), assignee=None), snoozed_at=None
    )
    rows = [
        Row(
            ticket.description,
            ticket.get_priority_display(),
            reverse("gatte:ticket", args=[ticket.pk]),
        )
        for ticket in found.order_by(URGENCY.desc(), "pk")[:ROWS]
    ]
    return Panel(
        _("Tickets, yours or unassigned"),
        "confirmation_number",
        found.count(),
        rows,
        note=_("No ticket needs you. To see one arrive, open it in the playground."),
        url=links.to_list(Ticket),
        link_text=_("See the tickets"),
    )


def _escalation_rows(escalations: QuerySet[Escalation]) -> list[Row]:
    return [
        Row(
            str(escalation.contact),
            _("Formal complaint") if escalation.complaint_id else age(escalation.created_at),
            reverse("gatte:escalation", args=[escalation.pk]),
        )
        for escalation in escalations[:ROWS]
    ]
