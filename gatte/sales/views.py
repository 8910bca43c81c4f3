"""A week of bookings, as a page and as calendar files, and the panels on the home page."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from balcao.core.console import links, pages
from balcao.core.console.home import ROWS, Panel, Row
from balcao.core.console.pages import StaffRequest
from balcao.core.turns.views import live
from gatte.sales.models import OPEN_LEAD, Calendar, Demo, Lead
from gatte.sales.rules.calendars import MEDIA_TYPE
from gatte.sales.services import agenda, calendars
from gatte.sales.services.demos import ahead

VIEW = "gatte.view_demo"
WEEK = timedelta(days=7)
YEARS = range(2000, 2100)


@dataclass(frozen=True)
class Day:
    date: date
    demos: list[Demo]
    holiday: str | None
    is_open: bool


@pages.page(VIEW)
def week(request: StaffRequest) -> HttpResponse:
    monday, chosen = _monday(request), _calendar(request)
    every = list(Calendar.objects.prefetch_related("hours"))
    weeks = [calendars.hours(each) for each in ([chosen] if chosen else [None, *every])]
    booked = list(_in_week(monday, chosen))
    demos = [demo for demo in booked if demo.state != Demo.State.CANCELLED]
    days = [
        Day(
            day,
            [demo for demo in demos if timezone.localdate(demo.starts_at) == day],
            weeks[0].holiday(day),
            any(hours.openings(day) for hours in weeks),
        )
        for day in (monday + timedelta(days=offset) for offset in range(WEEK.days))
    ]
    context = {
        "title": _("Agenda"),
        "calendars": every,
        "chosen": chosen,
        "days": days,
        "has_demos": bool(demos),
        "has_file": bool(booked),
        "today": timezone.localdate(),
        "monday": monday,
        "sunday": days[-1].date,
        "previous": monday - WEEK,
        "next": monday + WEEK,
    }
    regions = {"week": "gatte/sales/week.html"}
    return live.show(request, "gatte/sales/agenda.html", context, regions=regions)


@pages.page(VIEW)
def week_file(request: HttpRequest) -> HttpResponse:
    """Cancelled bookings are in it, so that importing it again takes them off a calendar."""
    monday = _monday(request)
    return _file(agenda.ics(_in_week(monday, _calendar(request))), f"agenda-{monday}.ics")


@pages.page(VIEW)
def demo_file(request: HttpRequest, pk: int) -> HttpResponse:
    return _file(agenda.ics([get_object_or_404(Demo, pk=pk)]), f"agenda-{pk}.ics")


def _monday(request: HttpRequest) -> date:
    """Of the week with the day that was asked for, or else of this week."""
    try:
        day = date.fromisoformat(request.GET.get("week", ""))
    except ValueError:
        day = timezone.localdate()
    if day.year not in YEARS:
        day = timezone.localdate()
    return day - timedelta(days=day.weekday())


def _calendar(request: HttpRequest) -> Calendar | None:
    """None stands for them all."""
    return Calendar.numbered(request.GET.get("calendar", ""))


def _in_week(monday: date, calendar: Calendar | None) -> QuerySet[Demo]:
    start = timezone.make_aware(datetime.combine(monday, time.min))
    demos = Demo.objects.filter(starts_at__gte=start, starts_at__lt=start + WEEK)
    if calendar:
        demos = demos.filter(calendar=calendar)
    return demos.select_related("lead", "contact", "host", "calendar").order_by("starts_at", "pk")


def _file(content: bytes, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, f"{MEDIA_TYPE}; charset=utf-8", headers=headers)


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
    found = ahead()
    rows = [
        Row(
            " · ".join(str(each) for each in (demo.lead or demo.contact, demo.calendar) if each)
            or _("Demo"),
            formats.date_format(timezone.localtime(demo.starts_at), "SHORT_DATETIME_FORMAT"),
            links.to_record(demo),
        )
        for demo in found.select_related("lead", "contact")[:ROWS]
    ]
    return Panel(
        _("Next bookings"),
        "event",
        found.count(),
        rows,
        note=_("None is booked. Customers book by chat, or you can add one."),
        url=reverse("gatte:agenda"),
        link_text=_("Open the agenda"),
    )
