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


@dataclass(frozen=True)
class Invitation:
    """Makes a file a message from one e-mail address to another (RFC 5546)."""

    organizer: str
    attendee: str
    is_cancellation: bool

    @property
    def method(self) -> str:
        return "CANCEL" if self.is_cancellation else "REQUEST"

    @property
    def media_type(self) -> str:
        """Mail programs act on the file only if its part repeats the method (RFC 6047)."""
        return f"{MEDIA_TYPE}; method={self.method}"


def ics(
    appointments: Iterable[Appointment], *, now: datetime, invitation: Invitation | None = None
) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Balcao//gatte//PT")
    calendar.add("version", "2.0")
    if invitation:
        calendar.add("method", invitation.method)
    for each in appointments:
        event = Event()
        event.add("uid", each.uid)
        event.add("sequence", each.sequence)
        event.add("summary", " ".join(each.title.split()))
        event.add("dtstamp", now.astimezone(UTC))
        event.add("dtstart", each.starts_at.astimezone(UTC))
        event.add("dtend", each.ends_at.astimezone(UTC))
        event.add("status", "CANCELLED" if each.is_cancelled else "CONFIRMED")
        if invitation:
            event.add("organizer", f"mailto:{invitation.organizer}")
            # Nothing reads the organizer's mailbox, so no reply is asked for.
            event.add("attendee", f"mailto:{invitation.attendee}", {"RSVP": "FALSE"})
        calendar.add_component(event)
    return bytes(calendar.to_ical())
