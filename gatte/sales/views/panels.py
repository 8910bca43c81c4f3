"""Leads and demos on the home page."""

from django.contrib.auth.models import User
from django.db.models import Q
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from balcao.core.console import links
from balcao.core.console.home import ROWS, Panel, Row
from gatte.sales.models import OPEN_LEAD, Demo, Lead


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
