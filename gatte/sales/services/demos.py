"""Booking, never two at once on a calendar."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from balcao.core.errors import Conflict, Invalid
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.text import dates
from gatte.company import services as company
from gatte.company.models import Company
from gatte.company.rules.texts import Text
from gatte.contacts.services import contacts
from gatte.conversations import services as conversations
from gatte.sales.models import Calendar, Demo
from gatte.sales.rules import slots
from gatte.sales.rules.slots import Agenda, Obstacle
from gatte.sales.services import calendars, events, leads, reminders

REFUSALS = {
    Obstacle.PAST: _("That time has passed."),
    Obstacle.HOLIDAY: _("That day is a holiday."),
    Obstacle.CLOSED: _("The booking does not fit inside the opening hours."),
    Obstacle.TAKEN: _("That time is already booked."),
    Obstacle.TOO_FAR: _("That date is too far ahead."),
}
# What the contact is told when staff make each transition.
NOTICES = {Demo.State.SCHEDULED: Text.DEMO_MOVED, Demo.State.CANCELLED: Text.DEMO_CANCELLED}
SLOT = ("starts_at", "calendar")


def ahead() -> QuerySet[Demo]:
    """What is scheduled and has not ended, on every calendar, soonest first."""
    booked = Demo.objects.filter(state=Demo.State.SCHEDULED, ends_at__gt=timezone.now())
    return booked.select_related("calendar").order_by("starts_at", "pk")


def agenda(calendar: Calendar | None = None, *, without: Demo | None = None) -> Agenda:
    booked = ahead().filter(calendar=calendar)
    if without is not None and without.pk:
        booked = booked.exclude(pk=without.pk)
    length = calendar.length if calendar else timedelta(minutes=company.current().demo_minutes)
    # Offers on the half hour would leave gaps between bookings of 20 or 40 minutes.
    step = length if calendar and length % slots.STEP else slots.STEP
    taken = list(booked.values_list("starts_at", "ends_at"))
    return Agenda(length, taken, calendars.hours(calendar), step)


def check_slot(demo: Demo, starts_at: datetime) -> datetime:
    """Return when the demo would end, or raise with the reason that it cannot start then."""
    free = agenda(demo.calendar, without=demo)
    obstacle = slots.obstacle(
        starts_at, length=free.length, now=timezone.now(), hours=free.hours, taken=free.taken
    )
    if obstacle is not None:
        refusal = Conflict if obstacle is Obstacle.TAKEN else Invalid
        raise refusal(REFUSALS[obstacle], field="starts_at")
    return starts_at + free.length


@transaction.atomic
def book(demo: Demo) -> Demo:
    """Save a new demo."""
    contacts.hold(demo.contact)
    demo.ends_at = _reserve(demo, demo.starts_at)
    if demo.contact and demo.lead is None:
        demo.lead = leads.open_for(demo.contact).first()
    demo.save()
    reminders.schedule(demo)
    events.demo_booked(demo)
    return demo


@transaction.atomic
def perform(demo: Demo, move: Move) -> Demo:
    return _perform(_lock(demo), move)


@transaction.atomic
def edit(edited: Demo, fields: Collection[str], user: User) -> None:
    """Save some fields. Another time or calendar reschedules it."""
    _lock(edited)
    edited.save(update_fields=[name for name in fields if name not in SLOT])
    if not (moved := [name for name in SLOT if name in fields]):
        return
    demo = _lock(edited)
    # Rescheduling any other booking would also change its state, which an edit never does.
    if demo.state != Demo.State.SCHEDULED:
        raise Conflict(
            _("This booking is not scheduled. Use the transition “reschedule”."), field=moved[0]
        )
    if "calendar" in moved:
        demo.calendar = edited.calendar
    starts_at = edited.starts_at if "starts_at" in moved else demo.starts_at
    _perform(demo, Move(Demo.reschedule.__name__, user, starts_at=starts_at))


def _lock(demo: Demo) -> Demo:
    contacts.hold(demo.contact)
    return Demo.objects.select_for_update().get(pk=demo.pk)


def _perform(demo: Demo, move: Move) -> Demo:
    transitions.check(demo, move)
    if move.name == demo.reschedule.__name__ and move.starts_at:
        transitions.make(demo, move, move.starts_at, _reserve(demo, move.starts_at))
    else:
        transitions.make(demo, move)
    reminders.schedule(demo)
    events.demo_changed(demo)
    # Without a user it was the contact's own request, and the turn's reply tells them.
    if move.user and demo.contact and (notice := NOTICES.get(demo.state)):
        when = dates.spell(timezone.localtime(demo.starts_at))
        told = company.wording().booking(notice, demo.calendar_name, when=when)
        conversations.notify(demo.contact, told)
    return demo


def _reserve(demo: Demo, starts_at: datetime) -> datetime:
    # The unique constraint stops equal starts; this lock also stops 14:00 beside 14:30.
    Company.objects.select_for_update(no_key=True).get()
    return check_slot(demo, starts_at)
