"""What goes into and comes out of a WhatsApp provider, whichever one it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from gatte.contacts.rules import phones
from gatte.conversations.rules.ads import Ad

# Keys in a message's payload. The label of the row or button that was tapped:
CHOICE = "choice"
# It is of a kind that cannot be read.
UNSUPPORTED = "unsupported"
# It reached us too long after it was sent for the bot alone to deal with it.
LATE = "late"
# The company's phone sent it by itself.
AUTOMATIC = "automatic"
# It is a campaign's. Its outbox entry has this key too, and is never sent a second time.
CAMPAIGN = "campaign"


class Malformed(ValueError):
    """A body that is not a webhook at all. A bad item inside one is `Ignored` instead."""


@dataclass(frozen=True, kw_only=True)
class Party:
    """A customer. At least one of `phone` and `user_id` is set."""

    # In E.164, with the ninth digit: a key from `phones.read`.
    phone: str = ""
    user_id: str = ""
    # The address as it was received. Keep it, and pass it as `to` when sending.
    reply_to: str
    name: str = ""

    @property
    def addresses(self) -> tuple[phones.Address, ...]:
        """Every identity that this customer is known by, the phone first."""
        known = {phones.AddressKind.PHONE: self.phone, phones.AddressKind.WHATSAPP: self.user_id}
        return tuple(phones.Address(kind, key) for kind, key in known.items() if key)


class Kind(StrEnum):
    TEXT = "text"
    CHOICE = "choice"
    IMAGE = "image"
    AUDIO = "audio"
    VIDEO = "video"
    DOCUMENT = "document"
    STICKER = "sticker"
    LOCATION = "location"
    CONTACTS = "contacts"
    ORDER = "order"
    # Something was sent that the provider does not pass on, such as a poll.
    UNSUPPORTED = "unsupported"


@dataclass(frozen=True)
class Media:
    """A file that the provider holds."""

    id: str
    content_type: str
    name: str


@dataclass(frozen=True)
class Content:
    kind: Kind
    # What the bot is fed: the text, a caption, a choice's digit or word, a place in words.
    text: str = ""
    media: Media | None = None
    # What the customer saw on the row or button that they chose.
    label: str = ""


@dataclass(frozen=True, kw_only=True)
class _AboutMessage:
    # To compare with `Provider.number`: one Meta app posts all its numbers to one URL.
    number: str
    id: str
    party: Party
    # None when the provider gives no usable time.
    at: datetime | None


@dataclass(frozen=True, kw_only=True)
class Received(_AboutMessage):
    content: Content
    # The message that it quotes, or whose button or row was tapped.
    quoted_id: str = ""
    ad: Ad | None = None
    # Settings of the channel that the webhook gives away.
    settings: Mapping[str, str] = field(default_factory=dict, compare=False)


@dataclass(frozen=True, kw_only=True)
class Echo(_AboutMessage):
    """Sent to `party` from our number: by a person at the phone, unless `id` is one of ours."""

    content: Content


@dataclass(frozen=True, kw_only=True)
class Edited(_AboutMessage):
    """Find the message by `original_id` alone: Evolution can misreport `party` and `from_me`."""

    original_id: str
    # None when the provider could not decrypt it.
    text: str | None
    from_me: bool = False


@dataclass(frozen=True, kw_only=True)
class Deleted(_AboutMessage):
    original_id: str
    from_me: bool = False


class Verdict(StrEnum):
    RETRY = "retry"
    RATE_LIMIT = "rate_limit"
    # Nothing can be sent until someone, or the provider, mends the channel.
    HOLD = "hold"
    FINAL = "final"


@dataclass(frozen=True)
class Failure:
    verdict: Verdict
    # A fixed English sentence for agents, one of `causes.Cause`, fit to be a gettext key.
    cause: str
    # The provider's error code, else the HTTP status.
    code: int | None = None
    # The provider's own words.
    detail: str = ""
    # The 24 hours are over, so a template may still get through.
    window_closed: bool = False


class Tick(StrEnum):
    SENT = "sent"
    DELIVERED = "delivered"
    READ = "read"
    FAILED = "failed"


@dataclass(frozen=True, kw_only=True)
class Status:
    """News of the message `id`, which we sent."""

    number: str
    id: str
    tick: Tick
    at: datetime | None
    failure: Failure | None = None
    # What `Provider.tagged` put on the send.
    tag: str = ""


@dataclass(frozen=True, kw_only=True)
class IdentityChanged:
    """The customer known as `old` has a new phone or user id."""

    number: str
    id: str
    old: Party
    new: Party
    at: datetime | None


@dataclass(frozen=True)
class Preference:
    """The customer turned the company's offers off, or on again, in WhatsApp itself."""

    number: str
    party: Party
    wants_offers: bool


@dataclass(frozen=True)
class Connection:
    """The number was linked to WhatsApp, or lost its link."""

    number: str
    failure: Failure | None


@dataclass(frozen=True)
class Ignored:
    reason: str
    number: str = ""


Event = (
    Received
    | Echo
    | Edited
    | Deleted
    | Status
    | IdentityChanged
    | Connection
    | Preference
    | Ignored
)


@dataclass(frozen=True)
class Request:
    """An HTTP request, ready to go. Redirects must not be followed: the headers hold a token."""

    method: str
    url: str
    headers: Mapping[str, str] = field(repr=False)
    body: bytes | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Located(Request):
    """The request for a file, with what the provider says of its bytes."""

    sha256: str = ""
    size: int | None = None


@dataclass(frozen=True)
class Quote:
    """The message that a send answers."""

    id: str
    text: str
    is_ours: bool


@dataclass(frozen=True)
class Fitting:
    """How a file goes: as this type, after being drawn again if it is a picture that must be."""

    content_type: str
    is_redrawn: bool = False


@dataclass(frozen=True)
class File:
    name: str
    content_type: str
    data: bytes = field(repr=False)
