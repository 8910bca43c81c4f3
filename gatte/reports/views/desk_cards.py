"""The reports on the people at the desk."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from gatte.reports.rules import Pile, Spread, ratio, spread
from gatte.reports.services.desk import Deadline, Kind
from gatte.reports.views import display
from gatte.reports.views.display import Card, Column, Figure, Shape, counts, percent, piles, total
from gatte.tickets.models import Ticket

GRADES = (5, 4, 3, 2, 1)
# A chart whose longest time is above this is drawn in hours.
LONGEST_IN_MINUTES = timedelta(hours=3)


def first_response(opened: Pile) -> Card:
    definition = _(
        "Business time from asking for a person, or opening a ticket, to the first reply from "
        "staff. It covers those opened in the period that have had one."
    )
    return _times("response", _("First response time"), definition, opened.by("answered")[True])


def resolution(ended: Pile) -> Card:
    definition = _(
        "Business time from opening to the end, for escalations ended and tickets resolved in "
        "the period. It includes time spent waiting for the customer."
    )
    return _times("resolution", _("Resolution time"), definition, ended)


def deadlines(opened: Pile) -> Card:
    kinds, overall = opened.by("kind"), opened.by("sla")
    priorities = kinds[Kind.TICKET].by("priority")
    found = {_("Escalations"): kinds[Kind.ESCALATION].by("sla")} | {
        _("Tickets: %(priority)s") % {"priority": label}: priorities[level].by("sla")
        for level, label in reversed(Ticket.Priority.choices)
    }
    met, breached, running = ([row[outcome] for row in found.values()] for outcome in Deadline)
    breaches = overall[Deadline.BREACHED]
    decided = len(overall[Deadline.MET]) + len(breaches)
    return Card(
        "sla",
        _("SLA breaches"),
        _(
            "Escalations opened in the period that missed the deadline for a first reply, and "
            "tickets that missed the one for resolution. The share leaves out those still in time."
        ),
        has_data=bool(decided or any(running)),
        shape=Shape.STACKS,
        heading=_("Deadline"),
        labels=list(found),
        columns=[
            piles(_("Met"), met),
            piles(_("Breached"), breached, "bad"),
            piles(_("Still in time"), running, "neutral"),
        ],
        figures=[
            total(_("Breaches"), breaches),
            Figure(_("Share breached"), percent(ratio(len(breaches), decided))),
        ],
    )


def ratings(ended: Pile) -> Card:
    rated = ended.by("rated")[True]
    found = rated.by("rating")
    return Card(
        "ratings",
        _("Ratings"),
        _("The grades, from 1 to 5, that customers gave to escalations closed in the period."),
        has_data=bool(rated),
        shape=Shape.BARS,
        heading=_("Rating"),
        labels=[ngettext("%(n)s star", "%(n)s stars", n) % {"n": n} for n in GRADES],
        columns=[piles(_("Ratings"), [found[grade] for grade in GRADES])],
        figures=[
            Figure(_("Mean rating"), mean_rating(rated)),
            total(_("Ratings"), rated),
        ],
    )


def agents(ended: Pile, replies: Counter[int | None] | None) -> Card:
    """A reply has no team or label, so a report on one has no `replies`."""
    kinds = ended.by("kind")
    chats, tickets = kinds[Kind.ESCALATION].by("agent"), kinds[Kind.TICKET].by("agent")
    named = {*chats, *tickets, *(replies or ())} - {None}
    found = list(User.objects.filter(pk__in=named).order_by("username"))
    columns = [
        piles(_("Escalations ended"), [chats[user.pk] for user in found], "second"),
        piles(_("Tickets resolved"), [tickets[user.pk] for user in found], "third"),
        Column(_("Mean rating"), [mean_rating(chats[user.pk]) for user in found]),
    ]
    if replies is not None:
        columns.insert(2, counts(_("Replies"), [replies[user.pk] for user in found], None))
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
        labels=[user.get_full_name() or user.get_username() for user in found],
        columns=columns,
        shows_table=True,
    )


def mean_rating(ended: Pile) -> str | None:
    grades = [case.rating for case in ended.rows if case.rating is not None]
    return display.decimal(ratio(sum(grades), len(grades)))


def measured(pile: Pile, time: str) -> Spread:
    """`time` is "response" or "resolution"."""
    return spread([length for case in pile.rows if (length := getattr(case, time)) is not None])


def _times(name: str, title: str, definition: str, pile: Pile) -> Card:
    kinds = pile.by("kind")
    found = {_("Escalations"): kinds[Kind.ESCALATION], _("Tickets"): kinds[Kind.TICKET]}
    spreads = [measured(each, name) for each in found.values()]
    medians = [each.median for each in spreads]
    ninetieths = [each.ninetieth for each in spreads]
    in_hours = any(span and span > LONGEST_IN_MINUTES for span in ninetieths)
    unit = timedelta(hours=1) if in_hours else timedelta(minutes=1)

    def column(heading: str, spans: Sequence[timedelta | None], colour: str) -> Column:
        points = [None if span is None else span / unit for span in spans]
        return Column(heading, [display.duration(span) for span in spans], points, colour)

    return Card(
        name,
        title,
        definition,
        has_data=bool(pile),
        shape=Shape.BARS,
        heading=_("Kind"),
        labels=list(found),
        columns=[
            column(_("Median"), medians, "main"),
            column(_("9 in 10 within"), ninetieths, "neutral"),
            piles(_("Measured"), list(found.values()), None),
        ],
        figures=[
            Figure(_("%(kind)s, median") % {"kind": kind}, display.duration(median))
            for kind, median in zip(found, medians, strict=True)
        ],
        unit=_("business hours") if in_hours else _("business minutes"),
    )
