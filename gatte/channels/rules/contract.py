"""What a WhatsApp provider does, as values in and values out. The caller does the I/O."""

from collections.abc import Mapping
from typing import Protocol

from gatte.channels.rules.values import Account, Event, Failure, File, Media, Request, Template


class Provider(Protocol):
    """Implemented by `meta.Meta(account)` and `evolution.Evolution(account)`.

    `to` is a `Party.reply_to`, or a phone in E.164.
    """

    account: Account
    # Whether only templates may be sent 24 hours after the customer's last message.
    has_window: bool

    def authentic(self, body: bytes, headers: Mapping[str, str]) -> bool:
        """Whether a webhook comes from the provider. Never true with an empty secret."""

    def handshake(self, query: Mapping[str, str]) -> str | None:
        """The plain text that answers a subscription's GET, or None to refuse it."""

    def fit_to_store(self, body: bytes) -> str:
        """The body as ASCII JSON with no secrets, which `parse` also reads. Raises `Malformed`."""

    def parse(self, body: bytes | str) -> list[Event]:
        """One event for each item, in the body's order. Raises `Malformed`."""

    def text(self, to: str, text: str, *, interactive: bool = True) -> list[Request]:
        """The messages that carry a Markdown text, to send in order.

        The same arguments give the same parts, so a retry can skip those already sent.
        With `interactive`, a bot's options become a list or buttons where they fit.
        """

    def upload(self, file: File) -> Request | None:
        """What must precede `media`, if anything. `uploaded_id` reads its answer."""

    def uploaded_id(self, answer: bytes) -> str | None: ...

    def media(
        self, to: str, file: File, *, uploaded_id: str = "", caption: str = ""
    ) -> list[Request]:
        """The file, then its caption as text if the file cannot carry it."""

    def template(self, to: str, template: Template) -> Request | None:
        """None when the provider has no templates."""

    def typing(self, message_id: str) -> Request | None:
        """Shows "typing" to that message's sender until we answer. None when it cannot."""

    def sent_id(self, answer: bytes) -> str | None:
        """The id that statuses and echoes name, from a 2xx answer to a send."""

    def check(self) -> Request:
        """A request that tests the connection and sends nothing."""

    def checked(self, answer: bytes) -> str | Failure:
        """From a 2xx answer to `check`: the connected number's name, or what is wrong."""

    def download(self, media: Media) -> Request:
        """The first request for a customer's file. `downloaded` reads its answer."""

    def downloaded(self, media: Media, answer: bytes) -> File | Request | Failure:
        """The file, or one more request, whose answer is the file's bytes."""

    def failure(self, status: int | None, answer: bytes = b"") -> Failure:
        """What an answer other than 2xx means. `status` is None when no answer came."""

    def may_receive_token(self, url: str) -> bool:
        """True only for the configured base URL, and the provider's own hosts over HTTPS."""
