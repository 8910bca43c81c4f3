"""The reports on the people at the desk."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from gatte.reports.rules import Period, Spread, ratio
from gatte.reports.services import desk
from gatte.reports.views import display
from gatte.reports.views.display import Card, Column, Figure, Shape, counts, number, percent
from gatte.tickets.models import Ticket

GRADES = (5, 4, 3, 2, 1)
# A chart whose longest time is above this is drawn in hours.
LONGEST_IN_MINUTES = timedelta(hours=3)


def first_response(times: desk.Times) -> Card:
    definition = _(
        "Business time from asking for a person, or opening a ticket, to the first reply from "
        "staff. It covers those opened in the period that have had one."
    )
    spreads = {_("Escalations"): times.escalation_response, _("Tickets"): times.ticket_response}
    return _times("response", _("First response time"), definition, spreads)


def resolution(times: desk.Times) -> Card:
    definition = _(
        "Business time from opening to the end, for escalations ended and tickets resolved in "
        "the period. It includes time spent waiting for the customer."
    )
    spreads = {_("Escalations"): times.escalation_resolution, _("Tickets"): times.ticket_resolution}
    return _times("resolution", _("Resolution time"), definition, spreads)


def deadlines(period: Period) -> Card:
    found = {_("Escalations"): desk.reply_deadlines(period)} | {
        _("Tickets: %(priority)s") % {"priority": Ticket.Priority(level).label}: row
        for level, row in desk.ticket_deadlines(period).items()
    }
    met = [row.met for row in found.values()]
    breached = [row.breached for row in found.values()]
    running = [row.running for row in found.values()]
    decided = sum(met) + sum(breached)
    return Card(
        "sla",
        _("SLA breaches"),
        _(
            "Escalations opened in the period that missed the deadline for a first reply, and "
            "tickets that missed the one for resolution. The share leaves out those still in time."
        ),
        has_data=bool(decided or sum(running)),
        shape=Shape.STACKS,
        heading=_("Deadline"),
        labels=list(found),
        columns=[
            counts(_("Met"), met),
            counts(_("Breached"), breached, "bad"),
            counts(_("Still in time"), running, "neutral"),
        ],
        figures=[
            Figure(_("Breaches"), number(sum(breached))),
            Figure(_("Share breached"), percent(ratio(sum(breached), decided))),
        ],
    )


def ratings(period: Period) -> Card:
    found = desk.ratings(period)
    mean = ratio(sum(grade * times for grade, times in found.items()), found.total())
    return Card(
        "ratings",
        _("Ratings"),
        _("The grades, from 1 to 5, that customers gave to escalations closed in the period."),
        has_data=bool(found),
        shape=Shape.BARS,
        heading=_("Rating"),
        labels=[ngettext("%(n)s star", "%(n)s stars", n) % {"n": n} for n in GRADES],
        columns=[counts(_("Ratings"), [found[grade] for grade in GRADES])],
        figures=[
            Figure(_("Mean rating"), display.decimal(mean)),
            Figure(_("Ratings"), number(found.total())),
        ],
    )


def agents(period: Period) -> Card:
    found = desk.agents(period)
    return Card(
        "agents",
        _("Per agent"),
        _(
            "Replies that each sent in the period, without private notes. An ended escalation and "
            "its rating go to whoever held it last, and a resolved ticket to its assignee."
        ),
        has_data=bool(found),
        shape=Shape.BARS,
        heading=_("Agent"),
        labels=[row.agent.get_full_name() or row.agent.get_username() for row in found],
        columns=[
            counts(_("Escalations ended"), [row.escalations for row in found], "second"),
            counts(_("Tickets resolved"), [row.tickets for row in found], "third"),
            counts(_("Replies"), [row.replies for row in found], None),
            Column(_("Mean rating"), [display.decimal(row.rating) for row in found]),
        ],
        shows_table=True,
    )


def _times(name: str, title: str, definition: str, spreads: Mapping[str, Spread]) -> Card:
    medians = [spread.median for spread in spreads.values()]
    ninetieths = [spread.ninetieth for spread in spreads.values()]
    in_hours = any(span and span > LONGEST_IN_MINUTES for span in ninetieths)
    unit = timedelta(hours=1) if in_hours else timedelta(minutes=1)

    def column(heading: str, spans: Sequence[timedelta | None], colour: str) -> Column:
        points = [None if span is None else span / unit for span in spans]
        return Column(heading, [display.duration(span) for span in spans], points, colour)

    return Card(
        name,
        title,
        definition,
        has_data=any(spread.count for spread in spreads.values()),
        shape=Shape.BARS,
        heading=_("Kind"),
        labels=list(spreads),
        columns=[
            column(_("Median"), medians, "main"),
            column(_("9 in 10 within"), ninetieths, "neutral"),
            counts(_("Measured"), [spread.count for spread in spreads.values()], None),
        ],
        figures=[
            Figure(_("%(kind)s, median") % {"kind": kind}, display.duration(spread.median))
            for kind, spread in spreads.items()
        ],
        unit=_("business hours") if in_hours else _("business minutes"),
    )
