"""What a kind of channel does, as values in and values out. The caller does the I/O.

A kind is a folder beside this module, whose `provider.py` names its class `PROVIDER`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar, Self

from django import forms
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from gatte.channels.rules import causes
from gatte.channels.rules.causes import Cause
from gatte.channels.rules.templates import Filled, Template
from gatte.channels.rules.values import (
    Event,
    Failure,
    File,
    Fitting,
    Located,
    Media,
    Quote,
    Request,
)
from gatte.conversations.rules.notices import Notice, Purpose

# A secret travels in a header, and the error for a bad header would quote it.
FIT_FOR_A_HEADER = RegexValidator(r"\A[!-~]*\Z", _("Use no spaces or accents."))


@dataclass(frozen=True)
class Setting:
    label: StrOrPromise
    hint: StrOrPromise = ""
    longest: int = 200
    validators: Sequence[Callable[[str], None]] = ()
    is_secret: bool = False
    # None for one that must be given.
    default: str | None = None
    # The secret that goes to this address, and so must be given again when it changes.
    receives: str = ""

    def field(self) -> Any:
        """Declares it in a provider."""
        return field(default=self.default or "", repr=not self.is_secret, metadata={"is": self})

    def form_field(self, **options: Any) -> forms.CharField:
        required = self.default is None or bool(self.default)
        rules = {"required": required, "max_length": self.longest, "validators": self.validators}
        return forms.CharField(**{**rules, **options})


@dataclass(frozen=True)
class Provider(ABC):
    """One channel. Its fields are its settings, under their names in the API."""

    label: ClassVar[StrOrPromise]
    # Its place among the kinds on offer, and what is said of it there.
    position: ClassVar[int] = 100
    summary: ClassVar[StrOrPromise]
    # Where its webhook URL, or its line for a site, goes.
    instructions: ClassVar[StrOrPromise]
    # Whether only templates may be sent 24 hours after the customer's last message.
    has_window: ClassVar[bool] = False

    @classmethod
    @cache
    def settings(cls) -> dict[str, Setting]:
        return {each.name: each.metadata["is"] for each in fields(cls)}

    @classmethod
    def of(cls, stored: Mapping[str, str]) -> Self:
        return cls(**{name: stored[name] for name in cls.settings() if name in stored})

    @property
    @abstractmethod
    def number(self) -> str:
        """What tells it from others of its kind, and what its webhooks call it."""

    def fitting(self, file: File) -> Fitting | Cause:
        """How a file can go, or why it cannot."""
        return Fitting(file.content_type)

    @property
    def language(self) -> str:
        """That of the templates which its settings name."""
        return ""

    def templates(self, cursor: str) -> Request | Failure:
        """The request for a page of templates. `listed` reads its answer."""
        return causes.failure(Cause.NO_TEMPLATES)

    def template_name(self, purpose: Purpose) -> str:
        return ""


@dataclass(frozen=True)
class Remote(Provider):
    """A number on another server, which posts webhooks and can write to any phone.

    `to` is a `Party.reply_to`, or a phone in E.164.
    """

    needs_https: ClassVar[bool] = False

    @property
    def signer(self) -> object:
        """Equal among the numbers for which one webhook may speak."""
        return self

    # Receiving

    @abstractmethod
    def authentic(self, body: bytes, headers: Mapping[str, str]) -> bool:
        """Whether a webhook comes from the provider. Never true with an empty secret."""

    def handshake(self, query: Mapping[str, str]) -> str | None:
        """The plain text that answers a subscription's GET, or None to refuse it."""
        return None

    @abstractmethod
    def fit_to_store(self, body: bytes) -> str:
        """The body as ASCII JSON with no secrets, which `parse` also reads. Raises `Malformed`."""

    @abstractmethod
    def parse(self, body: bytes | str) -> list[Event]:
        """One event for each item, in the body's order. Raises `Malformed`."""

    @abstractmethod
    def download(self, media: Media) -> Request:
        """The first request for a customer's file. `downloaded` reads its answer."""

    @abstractmethod
    def downloaded(self, media: Media, answer: bytes) -> File | Located | Failure:
        """The file, or one more request, whose answer is the file's bytes."""

    # Sending

    @abstractmethod
    def text(self, to: str, text: str, *, interactive: bool = True) -> list[Request]:
        """The messages that carry a text in WhatsApp's markup, to send in order.

        The same arguments give the same parts, so a retry can skip those already sent.
        With `interactive`, a bot's options become a list or buttons where they fit.
        """

    def upload(self, file: File) -> Request | None:
        """What must precede `media`, if anything. `uploaded_id` reads its answer."""
        return None

    def uploaded_id(self, answer: bytes) -> str | None:
        return None

    @abstractmethod
    def media(
        self, to: str, file: File, *, uploaded_id: str = "", caption: str = ""
    ) -> list[Request]:
        """The file, then its caption as text if the file cannot carry it."""

    def quoting(self, send: Request, to: str, quote: Quote) -> Request:
        """The same send, shown as an answer to an earlier message."""
        return send

    def listed(self, answer: bytes) -> tuple[list[Template], str]:
        """The approved ones, and the next page's cursor if there is one."""
        return [], ""

    def template_for(self, notice: Notice) -> Filled | None:
        """None when it has no template for this notice."""
        return None

    def template(
        self, to: str, filled: Filled, file: File | None = None, uploaded_id: str = ""
    ) -> Request | None:
        """None when it sends no templates. `file` is the header's."""
        return None

    def typing(self, message_id: str) -> Request | None:
        """Shows "typing" to that message's sender until we answer. None when it cannot."""
        return None

    def tagged(self, send: Request, tag: str) -> Request | None:
        """The same send, with a tag that its statuses repeat. None when they cannot."""
        return None

    @abstractmethod
    def sent_id(self, answer: bytes) -> str | None:
        """The id that statuses and echoes name, from a 2xx answer to a send."""

    # The connection

    @abstractmethod
    def check(self) -> Request:
        """A request that tests the connection and sends nothing."""

    @abstractmethod
    def checked(self, answer: bytes) -> str | Failure:
        """From a 2xx answer to `check`: the connected number's name, or what is wrong."""

    @abstractmethod
    def failure(self, status: int | None, answer: bytes = b"") -> Failure:
        """What an answer other than 2xx means. `status` is None when no answer came."""

    @abstractmethod
    def may_receive_token(self, url: str) -> bool:
        """True only for the configured base URL, and the provider's own hosts over HTTPS."""


@cache
def kinds() -> dict[str, type[Provider]]:
    """By the name of their folders."""
    names = (file.parent.name for file in Path(__file__).parent.glob("*/provider.py"))
    found = {name: import_module(f"{__package__}.{name}.provider").PROVIDER for name in names}
    return dict(sorted(found.items(), key=lambda kind: (kind[1].position, kind[0])))


def choices() -> list[tuple[str, StrOrPromise]]:
    return [(name, kind.label) for name, kind in kinds().items()]


def public_settings() -> set[str]:
    """The names that no kind keeps a secret under. Any other is stored encrypted."""
    declared = [each for kind in kinds().values() for each in kind.settings().items()]
    return {name for name, _ in declared} - {name for name, each in declared if each.is_secret}
