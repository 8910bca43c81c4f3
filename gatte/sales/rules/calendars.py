"""Appointments as an iCalendar file."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from icalendar import Calendar, Event

MEDIA_TYPE = "text/calendar"


@dataclass(frozen=True)
class Appointment:
    # A calendar replaces the appointment that has the same uid and a lower sequence.
    uid: str
    sequence: int
    title: str
    starts_at: datetime
    ends_at: datetime
    is_cancelled: bool = False


def ics(appointments: Iterable[Appointment], *, now: datetime, organizer: str = "") -> bytes:
    """With an organizer's e-mail, the file is a message that publishes or cancels them."""
    listed = list(appointments)
    calendar = Calendar()
    calendar.add("prodid", "-//Balcao//gatte//PT")
    calendar.add("version", "2.0")
    if organizer:
        calendar.add("method", "CANCEL" if all(each.is_cancelled for each in listed) else "PUBLISH")
    for each in listed:
        event = Event()
        event.add("uid", each.uid)
        event.add("sequence", each.sequence)
        event.add("summary", " ".join(each.title.split()))
        event.add("dtstamp", now.astimezone(UTC))
        event.add("dtstart", each.starts_at.astimezone(UTC))
        event.add("dtend", each.ends_at.astimezone(UTC))
        event.add("status", "CANCELLED" if each.is_cancelled else "CONFIRMED")
        if organizer:
            event.add("organizer", f"mailto:{organizer}")
        calendar.add_component(event)
    return bytes(calendar.to_ical())
