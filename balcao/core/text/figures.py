"""Checking that a model's text holds no figure that its sources do not.

A figure is a number with its kind, so "18 lojas" is no ground for "R$ 18".
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from balcao.core.text import spelt_numbers
from balcao.core.text.normalising import fold

MONEY, PERCENT, CLOCK, MINUTES, DAYS, MONTHS = "R$", "%", ":", "min", "d", "m"
# A number that does not say what it measures or counts, as in "erro 539".
BARE = ""

# How a unit is written, its kind, and its worth in that kind.
_UNITS = {
    r"r\$|reais|real|brl": (MONEY, 1),
    r"us\$|usd|dolar(?:es)?": ("US$", 1),
    r"€|euros?": ("€", 1),
    r"%|por ?cento": (PERCENT, 1),
    r"segundos?|seg": ("s", 1),
    r"minutos?|mins?": (MINUTES, 1),
    r"horas?|hrs?|hs?": (MINUTES, 60),
    r"dias?": (DAYS, 1),
    r"semanas?": (DAYS, 7),
    r"mes(?:es)?": (MONTHS, 1),
    r"anos?": (MONTHS, 12),
    r"x|vezes|parcelas": ("x", 1),
    r"kg|quilos?": ("kg", 1),
    r"km|quilometros?": ("km", 1),
    r"mb|megas?": ("MB", 1),
    r"gb|gigas?": ("GB", 1),
}
_SCALES = {"k": 10**3, "mil": 10**3}
_SCALES |= dict.fromkeys(("mi", "milhao", "milhoes"), 10**6)
_SCALES |= dict.fromkeys(("bi", "bilhao", "bilhoes"), 10**9)
_MEASURES = frozenset(kind for kind, _ in _UNITS.values()) | {CLOCK}

_NUMBER = r"\d{1,3}(?:\.\d{3})+(?:,\d+)?(?!\d)|\d+(?:[.,]\d+)?"
_FIGURE = re.compile(
    r"(?P<hour>\d{1,2})(?P<mark>[:h])(?P<minute>[0-5]\d)(?!\d)(?::\d\d)?"
    r"|(?:(?P<currency>r\$|us\$|€) ?)?"
    rf"(?:(?P<digits>{_NUMBER})(?: \([a-z ]{{2,60}}\))?|(?P<spelt>{spelt_numbers.PATTERN}))"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)})\b(?: de)?)?"
    rf"(?: ?(?P<unit>{'|'.join(_UNITS)})(?![a-z$]))?"
)
_THOUSANDS = re.compile(r"\.(?=\d{3}(?!\d))")
_LIST_MARKER = re.compile(r"^[ \t*]*\d{1,2}[.)]\**\s", re.MULTILINE)
_EMPHASIS = re.compile(r"[*_~]")
_COUNTED = re.compile(
    r" (?!(?:[dn]?[ao]s|aos|pel[ao]s|mais|mas|menos|pois|apos|antes|depois)\b)"
    r"([a-z]+s)\b(?: ([a-z]{3,}s)\b)?"
)
_RANGE = re.compile(r" ?[-\u2013] ?| (?:a|as|ate|ou) ")
_AT_A_TIME = re.compile(r"\b(?:as|das|pelas) $")
_FOR_A_WHILE = re.compile(
    r"\b(?:em|em ate|por|levam?|duram?|(?:prazo|dentro)(?: e)? de(?: ate)?) $"
)
_AT_A_PRICE = re.compile(r"\b(?:custam?|(?:preco|mensalidade)(?::| e| de| e de)) $")
# "Um minuto, por favor" and "mil desculpas" state nothing.
_IDIOM = re.compile(r"uma?(?: (?:segundo|minuto|hora|dia))?|mil")
_NEARBY = 40


@dataclass(frozen=True)
class _Figure:
    number: Decimal
    # Each thing that it may mean: an amount, and a measure or the noun that it counts.
    readings: frozenset[tuple[Decimal, str]]
    # Folded, if it is written in words.
    spelling: str = ""

    @property
    def kinds(self) -> set[str]:
        return {kind for _, kind in self.readings}


def numbers(text: str) -> set[Decimal]:
    """The values in a Brazilian text, so that "1.500,00" and "1500" are the same."""
    return set(map(_decimal, re.findall(_NUMBER, text)))


def amounts(text: str) -> set[Decimal]:
    """The same with their scale, in digits or in words: "12 mil" and "doze mil" are 12000."""
    return {figure.number for figure in _figures(text)}


def unsupported(text: str, source: str, *, loosely: bool = False) -> set[Decimal]:
    """The numbers of the figures in `text` that `source` lacks. A list's numbering is no figure.

    `loosely` is for a source of people's short answers. There "18" may be a margin of 18%,
    and "12 caminhões" may be called "12 veículos".
    """
    known: defaultdict[Decimal, set[str]] = defaultdict(set)
    written = numbers(source)
    for figure in _figures(source):
        written.add(figure.number)
        for amount, kind in figure.readings:
            known[amount].add(kind)

    def holds(amount: Decimal, kind: str) -> bool:
        kinds = known[amount]
        if kind == BARE:
            return amount in written
        if kind in _MEASURES:
            return kind in kinds
        return kind in kinds or BARE in kinds or (loosely and bool(kinds - _MEASURES))

    return {
        figure.number
        for figure in _figures(_LIST_MARKER.sub("", text))
        if _is_claim(figure, loosely)
        and not any(holds(*reading) for reading in figure.readings)
        and not (loosely and BARE in known[figure.number])
    }


def _is_claim(figure: _Figure, loosely: bool) -> bool:
    """Prose is full of small numbers in words ("duas coisas") that are no fact about anyone."""
    if not figure.spelling:
        return True
    weighty = {MONEY, PERCENT} if loosely else _MEASURES
    is_weighty = figure.number > 20 or not weighty.isdisjoint(figure.kinds)
    return is_weighty and not _IDIOM.fullmatch(figure.spelling)


def _decimal(digits: str) -> Decimal:
    return Decimal(_THOUSANDS.sub("", digits).replace(",", "."))


def _figures(text: str) -> Iterator[_Figure]:
    for line in text.splitlines():
        found = list(_FIGURE.finditer(fold(_EMPHASIS.sub("", line))))
        for at, match in enumerate(found):
            if match["hour"]:
                yield _time(match)
                continue
            # The ends of a range share what only one of them says: "de 5 a 10 dias", "R$ 5 a 10".
            others = [each for each in found[at + 1 : at + 2] if _is_range(match, each)]
            others += [each for each in found[max(at - 1, 0) : at] if _is_range(each, match)]
            yield _amount(match, others[0] if others else match)


def _before(match: re.Match[str]) -> str:
    return match.string[max(match.start() - _NEARBY, 0) : match.start()]


def _plain(match: re.Match[str]) -> Decimal:
    digits = match["digits"]
    return _decimal(digits) if digits else Decimal(spelt_numbers.value(match["spelt"]))


def _is_range(low: re.Match[str], high: re.Match[str]) -> bool:
    gap = low.string[low.end() : high.start()]
    is_joined = _RANGE.fullmatch(gap) or (gap == " e " and _before(low).endswith("entre "))
    return bool(is_joined and not (low["hour"] or high["hour"]) and _plain(low) < _plain(high))


def _time(match: re.Match[str]) -> _Figure:
    minutes = Decimal(int(match["hour"]) * 60 + int(match["minute"]))
    kinds = _hours(match) if match["mark"] == "h" else {CLOCK}
    return _Figure(Decimal(match["hour"]), frozenset((minutes, kind) for kind in kinds))


def _hours(match: re.Match[str]) -> set[str]:
    """Opening "às 8h" is no ground for a delivery "em 8 horas"."""
    if _AT_A_TIME.search(_before(match)):
        return {CLOCK}
    return {MINUTES} if _FOR_A_WHILE.search(_before(match)) else {CLOCK, MINUTES}


def _amount(match: re.Match[str], other_end: re.Match[str]) -> _Figure:
    number = _plain(match)
    is_low_end = other_end.start() > match.start() and not match["unit"]
    if scale := match["scale"] or (is_low_end and other_end["scale"]):
        number *= _SCALES[scale]
    counted = _COUNTED.match(match.string, match.end())
    unit = match["currency"] or match["unit"]
    if not (unit or counted):
        unit = other_end["currency"] or (is_low_end and other_end["unit"])
    if unit:
        kind, worth = next(each for name, each in _UNITS.items() if re.fullmatch(name, unit))
        kinds = _hours(match) if (kind, worth) == (MINUTES, 60) else {kind}
        readings = {(number * worth, kind) for kind in kinds}
    elif counted:
        readings = {(number, noun) for noun in counted.groups() if noun}
    elif _AT_A_PRICE.search(_before(match)):
        readings = {(number, MONEY)}
    else:
        readings = {(number, BARE)}
        if re.search(r",\d\d$", match[0]):
            readings.add((number, MONEY))
        if _AT_A_TIME.search(_before(match)):
            readings.add((number * 60, CLOCK))
    return _Figure(number, frozenset(readings), match[0] if match["spelt"] else "")
