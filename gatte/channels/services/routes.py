"""Which channel reaches a contact, and for how long it takes free text."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core.db import sql
from balcao.core.errors import Conflict, Invalid
from gatte import statements
from gatte.channels.models import WINDOW, Channel, Route
from gatte.channels.rules.causes import Cause
from gatte.channels.services import connections
from gatte.contacts.models import Contact
from gatte.contacts.rules import phones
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
    def cause(self) -> Cause:
        """Why it is closed."""
        return Cause.WINDOW_CLOSED if self.closes_at else Cause.NEVER_WROTE

    @property
    def reopen_template(self) -> str:
        return self.channel.provider.template_name(Purpose.REOPEN)


def outward(thread_id: int, *, is_answer: bool = False) -> Route | Cause | None:
    """How a message to a contact goes, or why it cannot. None when it is left to a gateway.

    That is the channel which staff chose, until the contact writes again; else the way that
    their latest message came, as it always is for the bot's answer; else the only channel.
    """
    known = sql.records(Route, statements.ROUTES_OF_THREAD, thread_id)
    origin, latest = _latest(thread_id)
    chosen = [] if is_answer else [each for each in known if each.chosen_after == latest]
    for route in chosen or known:
        label = f"{Channel.PREFIX}{route.channel_id}"
        # With no message at all, someone wrote to them first from the company's phone.
        fits = chosen or not latest or origin == label
        if fits and (channel := connections.channels().get(label)):
            route.channel = channel
            return route
    if latest and not origin.startswith(Channel.PREFIX):
        return None
    contact = Contact.objects.filter(thread_id=thread_id).first()
    if not (possible := options(contact) if contact else []):
        return Cause.NO_CHANNEL if latest else None
    return possible[0] if len(possible) == 1 else Cause.NOT_CHOSEN


def options(contact: Contact) -> list[Route]:
    """One for each active channel that can reach a contact. Those not yet used are unsaved."""
    if not (active := connections.all_active()):
        return []
    known = {route.channel_id: route for route in contact.routes.all()}
    own = contact.identities.filter(kind=phones.AddressKind.PHONE).order_by("pk")
    phone = own.values_list("key", flat=True).first() or ""
    possible = []
    for channel in active:
        route = known.get(channel.pk) or Route(
            contact=contact, address=phone if channel.is_remote else ""
        )
        route.channel = channel
        possible.append(route)
    return [route for route in possible if route.address]


def choose(contact: Contact, channel_id: int) -> Route:
    """Write by this channel from now on. The caller holds the contact's lock."""
    route = next((each for each in options(contact) if each.channel_id == channel_id), None)
    if route is None:
        raise Invalid(_("Choose an active channel that can reach this contact."), field="channel")
    contact.routes.update(chosen_after=None)
    route.chosen_after = _latest(contact.thread_id)[1]
    route.save()
    return route


def remember(contact: Contact, channel: Channel, address: str, heard_at: datetime | None) -> None:
    """The caller holds the contact's lock."""
    sql.change(statements.REMEMBER_ROUTE, contact.pk, channel.pk, address, heard_at)


def window(contact: Contact) -> Window | None:
    """None when no window applies to this contact."""
    route = outward(contact.thread_id)
    return window_of(route) if isinstance(route, Route) else None


def window_of(route: Route) -> Window | None:
    if not route.channel.provider.has_window:
        return None
    return Window(route.channel, route.heard_at + WINDOW if route.heard_at else None)


def require_way(contact: Contact) -> Route | None:
    """As `outward`, but raises Conflict unless free text can go."""
    route = outward(contact.thread_id)
    if route is Cause.NOT_CHOSEN:
        raise choice_needed()
    if isinstance(route, Cause):
        raise Conflict(_(route.value))
    if route and (found := window_of(route)) and not found.is_open:
        raise Conflict(_(found.cause.value))
    return route


def choice_needed() -> Conflict:
    names = ", ".join(f"{channel} (#{channel.pk})" for channel in connections.writing_first())
    told = _("Choose the channel to write by: %(names)s.")
    return Conflict(told % {"names": names}, field="channel")


def _latest(thread_id: int) -> tuple[str, int]:
    """The origin and the id of the contact's latest message. The id is 0 with none."""
    origin, message_id = next(iter(sql.rows(statements.LATEST_ORIGIN, thread_id)), ("", 0))
    return origin, message_id
