"""What the company says unasked, which outside WhatsApp's window takes a template."""

from enum import StrEnum

from pydantic import BaseModel

_KEY = "notice"


class Purpose(StrEnum):
    TICKET = "ticket"
    DEMO = "demo"
    BOOKING = "booking"
    REOPEN = "reopen"


class Notice(BaseModel):
    purpose: Purpose
    # The template's variables, in order.
    parameters: tuple[str, ...] = ()
    # Where it goes when WhatsApp will not take it.
    email: str = ""

    def as_payload(self) -> dict[str, object]:
        return {_KEY: self.model_dump(mode="json")}


def read(payload: object) -> Notice | None:
    """The notice in a message's payload."""
    if isinstance(payload, dict) and _KEY in payload:
        return Notice.model_validate(payload[_KEY])
    return None
