"""gatte's panels on the home page."""

from django.contrib.auth.models import User
from django.db.models import Case, Q, QuerySet, When
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from balcao.core.console import links
from balcao.core.console.home import ROWS, Panel, Row
from balcao.core.templatetags.console import age
from gatte.desk.models import Escalation
from gatte.desk.views import queue
from gatte.desk.views.queue import Tab
from gatte.sales.models import OPEN_LEAD, Demo, Lead
from gatte.tickets.models import Ticket


def waiting(user: User) -> Panel:
    found = queue.under(Tab.WAITING, user)
    rows = _escalation_rows(found)
    return Panel(
        _("Waiting for an agent"),
        "inbox",
        found.count(),
        rows,
        note=_("Nobody is waiting. Customers who ask for a person show here."),
        url=reverse("gatte:inbox"),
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
        Q(assignee=user) | Q(assignee=None), state__in=(Ticket.State.OPEN, Ticket.State.IN_PROGRESS)
    )
    urgency = Case(*(When(priority=value, then=rank) for rank, value in enumerate(Ticket.Priority)))
    rows = [
        Row(
            ticket.description,
            ticket.get_priority_display(),
            reverse("gatte:ticket", args=[ticket.pk]),
        )
        for ticket in found.order_by(urgency.desc(), "pk")[:ROWS]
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


def leads(user: User) -> Panel:
    found = Lead.objects.filter(Q(owner=user) | Q(owner=None), state__in=OPEN_LEAD)
    rows = [
        Row(str(lead), lead.get_state_display(), links.to_record(lead))
        for lead in found.order_by("pk")[:ROWS]
    ]
    return Panel(
        _("Leads, yours or unassigned"),
        "trending_up",
        found.count(),
        rows,
        note=_("People who ask the bot for sales show here, for you to contact."),
        url=links.to_list(Lead),
        link_text=_("See the leads"),
    )


def demos(user: User) -> Panel:
    found = Demo.objects.filter(state=Demo.State.SCHEDULED, ends_at__gt=timezone.now())
    rows = [
        Row(
            str(demo.lead or demo.contact or _("Demo")),
            formats.date_format(timezone.localtime(demo.starts_at), "SHORT_DATETIME_FORMAT"),
            links.to_record(demo),
        )
        for demo in found.select_related("lead", "contact").order_by("starts_at")[:ROWS]
    ]
    return Panel(
        _("Next demos"),
        "event",
        found.count(),
        rows,
        note=_("None is booked. Customers book by chat, or you can add one."),
        url=reverse("gatte:agenda"),
        link_text=_("Open the agenda"),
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
