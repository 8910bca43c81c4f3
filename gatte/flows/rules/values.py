"""The values that a flow's texts and conditions can name, and how each is written and compared."""

import datetime as dt
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import Any

from balcao.core.text import dates
from balcao.core.text.normalising import fold, shorten, storable
from gatte.contacts.rules import custom_values, phones, taxpayer_ids
from gatte.flows.rules.definition import Ask, Condition, Type

PATH = re.compile(r"[^\W\d]\w*(?:\.[\w-]+)*")
PLACEHOLDER = re.compile(rf"\{{({PATH.pattern})\}}")
YES, NO = "true", "false"
NOT_GIVEN = "não informado"
LONGEST_FIELD = 2000

Plain = str | int | float | bool | None


class Missing(LookupError):
    """A reply lacks a field, or holds something there that the step cannot use."""


@dataclass(frozen=True)
class Value:
    # As another system gets it.
    plain: Plain
    # As a customer reads it.
    shown: str

    @property
    def is_present(self) -> bool:
        return self.plain not in (None, "")


# Raises Missing.
Values = Callable[[str], Value]


def named(template: Any) -> Iterator[str]:
    """The placeholders in a text, or anywhere in a request's body."""
    if isinstance(template, str):
        yield from PLACEHOLDER.findall(template)
    elif isinstance(template, dict | list):
        for each in template.values() if isinstance(template, dict) else template:
            yield from named(each)


def fill(template: str, values: Values) -> str:
    def shown(found: re.Match[str]) -> str:
        value = values(found[1])
        is_price = template[: found.start()].rstrip(" *").endswith("R$")
        is_number = isinstance(value.plain, int | float) and not isinstance(value.plain, bool)
        return _price(Decimal(str(value.plain))) if is_price and is_number else value.shown

    # One pass, so that braces in a value are never filled in.
    return PLACEHOLDER.sub(shown, template)


def of_answer(ask: Ask, stored: str) -> Value:
    if not stored:
        return Value(None, NOT_GIVEN)
    match ask.type:
        case Type.YES_NO:
            return of_plain(stored == YES)
        case Type.NUMBER:
            number = Decimal(stored)
            plain = int(number) if number == int(number) else float(number)
            return Value(plain, stored.replace(".", ","))
        case Type.DOCUMENT:
            return Value(stored, taxpayer_ids.display(stored))
        case Type.PHONE:
            return Value(stored, phones.display(phones.read(stored)))
        case Type.DATE:
            return Value(stored, f"{dt.date.fromisoformat(stored):%d/%m/%Y}")
        case Type.DATETIME:
            return Value(stored, dates.spell(dt.datetime.fromisoformat(stored)))
    return Value(stored, stored)


def of_plain(plain: Plain) -> Value:
    if isinstance(plain, bool):
        return Value(plain, "sim" if plain else "não")
    return Value(plain, NOT_GIVEN if plain in (None, "") else custom_values.written(plain))


def picked(reply: Any, path: str) -> Any:
    """A field of a reply, small enough to remember. Of a list or an object, only `[is_full]`."""
    for name in filter(None, path.split(".")):
        if isinstance(reply, dict) and name in reply:
            reply = reply[name]
        elif isinstance(reply, list) and name.isdecimal() and int(name) < len(reply):
            reply = reply[int(name)]
        else:
            raise Missing(path)
    if isinstance(reply, dict | list):
        return [bool(reply)]
    return shorten(storable(reply), LONGEST_FIELD) if isinstance(reply, str) else reply


def holds(condition: Condition, value: Value) -> bool:
    """A comparison. Raises Missing for a value of another kind, where neither branch is true."""
    if not value.is_present:
        return False
    if isinstance(condition.equals, bool):
        if (truth := custom_values.yes_or_no(value.plain)) is None:
            raise Missing(condition.value)
        return truth == condition.equals
    if condition.equals is not None:
        return _equal(value, condition.equals)
    if (number := _number(value.plain)) is None:
        raise Missing(condition.value)
    least, most = _number(condition.more_than), _number(condition.less_than)
    return (least is None or number > least) and (most is None or number < most)


def _price(amount: Decimal) -> str:
    """With its cents, and never rounded."""
    whole, _, cents = f"{amount:,f}".partition(".")
    return f"{whole.replace(',', '.')},{cents.ljust(2, '0')}"


def _equal(value: Value, wanted: str | int | float) -> bool:
    if isinstance(value.plain, bool):
        return value.plain == custom_values.yes_or_no(wanted)
    is_text = isinstance(value.plain, str) and isinstance(wanted, str)
    if not is_text and (number := _number(wanted)) is not None:
        return _number(value.plain) == number
    return fold(str(wanted)) in (fold(str(value.plain).strip()), fold(value.shown))


def _number(plain: Plain) -> Decimal | None:
    if plain is None or isinstance(plain, bool):
        return None
    with suppress(InvalidOperation):
        return number if (number := Decimal(str(plain))).is_finite() else None
    return _number(custom_values.number(plain))
