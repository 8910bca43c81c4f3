"""Which channel reaches a contact, and for how long it takes free text."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext

from balcao.core.db import sql
from balcao.core.errors import Conflict
from gatte import statements
from gatte.channels.models import WINDOW, Channel, Route
from gatte.channels.rules.causes import Cause
from gatte.channels.services import connections
from gatte.contacts.models import Contact
from gatte.conversations.rules.notices import Purpose


@dataclass(frozen=True)
class Window:
    """Meta's 24 hours after a contact's latest message."""

    channel: Channel
    # None for a contact who has never written.
    closes_at: datetime | None

    @property
    def is_open(self) -> bool:
        return self.closes_at is not None and self.closes_at > timezone.now()

    @property
    def reopen_template(self) -> str:
        return self.channel.provider.template_name(Purpose.REOPEN)


def current(thread_id: int) -> Route | None:
    """The way that the contact's latest message came, unless that was the API."""
    known = sql.records(Route, statements.ROUTES_OF_THREAD, thread_id)
    if not known:
        return None
    # With no message at all, someone wrote to them first from the company's phone.
    heard = sql.rows(statements.LATEST_ORIGIN, thread_id)
    for route in known:
        label = f"{Channel.PREFIX}{route.channel_id}"
        if (not heard or heard[0][0] == label) and (channel := connections.channels().get(label)):
            route.channel = channel
            return route
    return None


def remember(contact: Contact, channel: Channel, address: str, heard_at: datetime | None) -> None:
    """The caller holds the contact's lock."""
    sql.change(statements.REMEMBER_ROUTE, contact.pk, channel.pk, address, heard_at)


def window(contact: Contact) -> Window | None:
    """None when no window applies to this contact."""
    route = current(contact.thread_id)
    return window_of(route) if route else None


def window_of(route: Route) -> Window | None:
    if not route.channel.provider.has_window:
        return None
    return Window(route.channel, route.heard_at + WINDOW if route.heard_at else None)


def require_open_window(contact: Contact) -> None:
    found = window(contact)
    if found and not found.is_open:
        raise Conflict(gettext(Cause.WINDOW_CLOSED.value))
