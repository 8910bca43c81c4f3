"""Numbers as a result stores them, and as a Brazilian reads them."""

from datetime import date
from decimal import ROUND_HALF_UP, Context, Decimal

from consultor.rules.analyses.spec import Unit

NOT_DEFINED = "não definido"
_WIDE = Context(prec=80, rounding=ROUND_HALF_UP)
_SWAP = str.maketrans(",.", ".,")


def rounded(value: Decimal | int, places: int) -> Decimal:
    result = Decimal(value).quantize(Decimal(1).scaleb(-places), context=_WIDE)
    # A small loss rounds to minus zero.
    return result if result else abs(result)


def stored(value: Decimal | int, unit: Unit) -> str:
    """Money to the cent; anything else to six places, without trailing zeros."""
    if unit is Unit.MONEY:
        return f"{rounded(value, 2):f}"
    return f"{rounded(value, 6):f}".rstrip("0").rstrip(".")


def number(value: Decimal | int, places: int = 2) -> str:
    text = f"{rounded(value, places):,f}"
    return (text.rstrip("0").rstrip(".") if places else text).translate(_SWAP)


def money(value: Decimal | int) -> str:
    cents = rounded(value, 2)
    return f"{'-' if cents < 0 else ''}R$ " + f"{cents.copy_abs():,f}".translate(_SWAP)


def percent(value: Decimal | int) -> str:
    return f"{number(value * 100, 1)}%"


def day(value: date) -> str:
    return f"{value:%d/%m/%Y}"


def counted(count: int, one: str, many: str) -> str:
    return f"{number(count)} {one if count == 1 else many}"


def shown(value: str | Decimal | int | None, unit: Unit) -> str:
    """A figure or a cell of a result, for people."""
    if value is None:
        return NOT_DEFINED
    if unit is Unit.TEXT:
        return str(value)
    amount = Decimal(value)
    if unit is Unit.MONEY:
        return money(amount)
    if unit is Unit.RATE:
        return percent(amount)
    if unit is Unit.DAYS:
        return f"{number(amount, 1)} {'dia' if rounded(amount, 1) == 1 else 'dias'}"
    if unit is Unit.HOURS:
        return f"{number(amount)} h"
    return number(amount, 2 if abs(amount) >= 1 else 4)
