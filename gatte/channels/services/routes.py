"""Which channel reaches a contact, and for how long it takes free text."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext

from balcao.core.errors import Conflict
from balcao.core.models import Author, Message
from gatte.channels.models import WINDOW, Channel, Route
from gatte.channels.rules.causes import Cause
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
    known = Route.objects.filter(contact__thread_id=thread_id).select_related("channel")
    by_origin = {route.channel.label: route for route in known}
    if not by_origin:
        return None
    heard = Message.objects.filter(thread_id=thread_id, author=Author.CONTACT).order_by("-pk")
    origin = heard.values_list("origin", flat=True).first()
    # With no message at all, someone wrote to them first from the company's phone.
    return next(iter(by_origin.values())) if origin is None else by_origin.get(origin)


def remember(contact: Contact, channel: Channel, address: str, heard_at: datetime | None) -> None:
    """The caller holds the contact's lock."""
    route = Route.objects.filter(contact=contact, channel=channel).first()
    if route is None:
        Route.objects.create(contact=contact, channel=channel, address=address, heard_at=heard_at)
    elif heard_at and (route.heard_at is None or heard_at >= route.heard_at):
        route.address, route.heard_at = address, heard_at
        route.save(update_fields=["address", "heard_at"])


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
