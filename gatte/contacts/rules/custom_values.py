"""The values of a firm's own fields: as people and programs write them, and as JSON stores them."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal

from balcao.core.text.normalising import fold, storable, words

Value = str | int | float | bool

LONGEST_TEXT = 500
LONGEST_KEY = 40
# JSON's numbers and a spreadsheet's are exact up to here.
MOST_DIGITS = 15

_PLAIN = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_BRAZILIAN = re.compile(r"-?(?:[0-9]+|[1-9][0-9]{0,2}(?:\.[0-9]{3})+)(?:,[0-9]+)?")
_YEAR, _PART = "(19[0-9]{2}|2[0-9]{3})", "([0-9]{1,2})"
_DAY = re.compile(f"{_YEAR}-{_PART}-{_PART}|{_PART}/{_PART}/{_YEAR}")
_ANSWERS = {
    **dict.fromkeys(("true", "yes", "sim", "1"), True),
    **dict.fromkeys(("false", "no", "nao", "0"), False),
}


def text(given: object) -> str | None:
    """As each reader here, it gives None for what is not such a value."""
    if not isinstance(given, str | int | float) or isinstance(given, bool):
        return None
    line = " ".join(storable(str(given)).split())
    return line if len(line) <= LONGEST_TEXT else None


def number(given: object) -> int | float | None:
    """A text such as "1.500" is refused: it is one number in Brazil, and another in JSON."""
    readings = set()
    if isinstance(given, int | float) and not isinstance(given, bool):
        readings.add(Decimal(str(given)))
    elif isinstance(given, str):
        if _PLAIN.fullmatch(typed := given.strip()):
            readings.add(Decimal(typed))
        if _BRAZILIAN.fullmatch(typed):
            readings.add(Decimal(typed.replace(".", "").replace(",", ".")))
    if len(readings) != 1 or not (found := readings.pop()).is_finite():
        return None
    if (
        abs(found.adjusted()) >= MOST_DIGITS
        or len(found.normalize().as_tuple().digits) > MOST_DIGITS
    ):
        return None
    return int(found) if found == int(found) else float(found)


def day(given: object) -> str | None:
    with suppress(ValueError):
        if found := _DAY.fullmatch(str(given).strip()):
            parts = found.group(1, 2, 3) if found[1] else found.group(6, 5, 4)
            return date(*map(int, parts)).isoformat()
    return None


def choice(given: object, options: Sequence[str]) -> str | None:
    typed = text(given)
    return next((each for each in options if typed and fold(each) == fold(typed)), None)


def yes_or_no(given: object) -> bool | None:
    return _ANSWERS.get(fold(str(given)))


def written(value: Value) -> str:
    """A number has a decimal comma, so that it reads back the same."""
    return f"{Decimal(str(value)):f}".replace(".", ",") if isinstance(value, float) else str(value)


def texts(values: Mapping[str, Value]) -> list[str]:
    """Those that mean something without their field's name."""
    return [written(value) for value in values.values() if not isinstance(value, bool)]


def as_date(value: Value) -> date | None:
    return date.fromisoformat(found) if (found := day(value)) else None


def key_for(name: str, taken: Collection[str]) -> str:
    """It starts with a letter, since a database reads a number in a path as a list's index."""
    stem = "_".join(words(name))[: LONGEST_KEY - 10].strip("_")
    if not stem[:1].isalpha():
        stem = f"campo_{stem}".strip("_")
    numbered = (f"{stem}_{n}" for n in range(2, len(taken) + 2))
    return next(key for key in (stem, *numbered) if key not in taken)
