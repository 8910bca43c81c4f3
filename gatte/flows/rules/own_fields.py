"""Which answers go in a record's own fields, and how each is written there and read back."""

import datetime as dt
from collections.abc import Iterator
from contextlib import suppress
from zoneinfo import ZoneInfo

from balcao.core.text.normalising import shorten
from gatte.contacts.rules import custom_values, phones, taxpayer_ids
from gatte.contacts.rules.custom_values import Value
from gatte.conversations.rules.memory import KEPT, Slot
from gatte.flows.rules import values
from gatte.flows.rules.definition import Ask, OpenTicket, SaveLead, Type
from gatte.flows.rules.program import Flow

# The answers that have a column of their own on each kind of record.
OF_A_TICKET = (Slot.NAME, Slot.EMAIL, Slot.DESCRIPTION, Slot.PRIORITY)
OF_A_LEAD = (Slot.NAME, Slot.EMAIL, Slot.COMPANY, Slot.INTEREST)
_COLUMNS = {"ticket": OF_A_TICKET, "lead": OF_A_LEAD, "contact": KEPT}
RECORDS = tuple(_COLUMNS)

TEXT = "text"
_KINDS = {Type.NUMBER: "number", Type.DATE: "date", Type.CHOICE: "choice", Type.YES_NO: "boolean"}
_MOMENT = "%d/%m/%Y %H:%M"


def asks(flow: Flow, record: str) -> Iterator[Ask]:
    """Those that fill a field on this kind of record. A file stays with the completed flow."""
    makes = {"ticket": flow.has(OpenTicket), "lead": flow.has(SaveLead)}
    for slot, ask in flow.asks.items():
        has_a_place = ask.type is Type.FILE or flow.roles.get(slot) in _COLUMNS[record]
        if makes.get(record, ask.keep) and not has_a_place and slot not in flow.picks:
            yield ask


def kind(ask: Ask) -> str:
    return _KINDS.get(ask.type, TEXT)


def new_keys(ask: Ask) -> tuple[str, str]:
    """For its field. The second serves when the first is a field of another kind."""
    return ask.ask, f"{ask.ask[:30]}_{kind(ask)}"


def keys(ask: Ask, flow: Flow) -> list[str]:
    """That its field may have, in order. The firm may have made one with the same name."""
    named = (custom_values.key_for(name, ()) for name in (ask.ask, ask.title))
    return [*new_keys(ask), *(key for key in named if key not in flow.asks)]


def written(ask: Ask, answer: str, *, as_text: bool) -> Value:
    value = values.of_answer(ask, answer)
    if ask.type is Type.DATETIME:
        return dt.datetime.fromisoformat(answer).strftime(_MOMENT)
    if value.plain is not None and (not as_text or ask.type in (Type.DOCUMENT, Type.PHONE)):
        return value.plain
    return shorten(value.shown, custom_values.LONGEST_TEXT)


def read(ask: Ask, held: Value, zone: ZoneInfo) -> str | None:
    """As a draft stores it. None for what no longer answers the question: staff can edit it."""
    match ask.type:
        case Type.NUMBER:
            number = custom_values.number(held)
            return None if number is None else custom_values.written(number).replace(",", ".")
        case Type.YES_NO:
            truth = custom_values.yes_or_no(held)
            return None if truth is None else values.YES if truth else values.NO
        case Type.DATE:
            return custom_values.day(held)
        case Type.CHOICE:
            return custom_values.choice(held, ask.options)
        case Type.DOCUMENT:
            return taxpayer_ids.read(str(held))
        case Type.PHONE:
            address = phones.read(str(held))
            return address.key if address.kind is phones.AddressKind.PHONE else None
        case Type.DATETIME:
            with suppress(ValueError):
                return dt.datetime.strptime(str(held), _MOMENT).replace(tzinfo=zone).isoformat()
            return None
    return str(held)
