"""Numbers, dates and flags as people type them in a parameter or a filter."""

import re
from datetime import date, timedelta
from decimal import Decimal

from balcao.core.text.normalising import fold

YES = frozenset({"sim", "s", "yes", "y", "true", "verdadeiro", "1", "x"})
NO = frozenset({"nao", "n", "no", "false", "falso", "0"})

_NUMBER = re.compile(r"([+-]?)(?:r?\$)?([+-]?)([0-9.,]{1,24})(%|mil|k|mi|milhao|milhoes)?")
_FACTORS: dict[str, Decimal] = {
    "": Decimal(1),
    "%": Decimal("0.01"),
    **dict.fromkeys(("mil", "k"), Decimal(1000)),
    **dict.fromkeys(("mi", "milhao", "milhoes"), Decimal(1_000_000)),
}
# Tried in order, so what both conventions can read is read as pt-BR.
_FORMS = (
    (re.compile(r"([1-9]\d{0,2}(\.\d{3})+|\d+)(,\d+)?|,\d+"), str.maketrans({".": "", ",": "."})),
    (re.compile(r"([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d+)?|\.\d+"), str.maketrans({",": ""})),
)
_AMBIGUOUS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,])")
_PERIODS = (
    re.compile(r"(?P<year>\d{4})(-(?P<month>\d\d?)(-(?P<day>\d\d?))?)?"),
    re.compile(r"((?P<day>\d\d?)[/.-])?(?P<month>\d\d?)[/.-](?P<year>\d{4})"),
    re.compile(r"(?P<day>\d\d?)/(?P<month>\d\d?)/(?P<year>\d\d)"),
)


def number(text: str) -> Decimal | None:
    """Reads `1.234,56`, `1234.56`, `R$ 10 mil`, `(500)` and `12%`, which is 0.12."""
    compact = fold(text).replace(" ", "").replace("−", "-")
    if compact.startswith("(") and compact.endswith(")"):
        compact = f"-{compact[1:-1]}"
    match = _NUMBER.fullmatch(compact)
    if not match or (match[1] and match[2]):
        return None
    for form, plain in _FORMS:
        if form.fullmatch(match[3]):
            return (
                Decimal(match[1] + match[2] + match[3].translate(plain)) * _FACTORS[match[4] or ""]
            )
    return None


def is_ambiguous(text: str) -> bool:
    """Whether an English reader would see another number, as in `3.000`."""
    return bool(_AMBIGUOUS.search(text))


def period(text: str) -> tuple[date, date] | None:
    """The first and last days of a year, a month or a single day."""
    for form in _PERIODS:
        if match := form.fullmatch(text.strip()):
            year = int(match["year"]) + (2000 if len(match["year"]) == 2 else 0)
            try:
                first = date(year, int(match["month"] or 1), int(match["day"] or 1))
                if match["day"]:
                    return first, first
                if match["month"]:
                    return first, (first + timedelta(days=31)).replace(day=1) - timedelta(days=1)
                return first, date(year, 12, 31)
            except (ValueError, OverflowError):
                return None
    return None


def flag(text: str) -> bool | None:
    folded = fold(text)
    return folded in YES if folded in YES | NO else None


def pairs(text: str) -> list[tuple[str, str]]:
    """The items of `a=b; c=d`, or of one such pair a line. An item without `=` has no value."""
    items = (item.strip() for item in re.split(r"[;\n]", text))
    split = (item.rsplit("=", 1) if "=" in item else (item, "") for item in items if item)
    return [(name.strip(), value.strip()) for name, value in split]
