"""The stretches of time that a question names, before the sheet gives them a year."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from balcao.core.text import spelt_numbers
from balcao.core.text.dates import MONTHS
from balcao.core.text.normalising import fold
from consultor.rules.analyses import literals
from consultor.rules.queries import periods
from consultor.rules.queries.reading.vocabulary.words import Word
from consultor.rules.queries.spec import Grain, Period

# Stands for a year that was not said. It has a 29 February.
NO_YEAR = 1904
_ENGLISH = "january february march april may june july august september october november december"
MONTH_NAMES = {
    name: number
    for names in (map(fold, MONTHS), _ENGLISH.split())
    for number, full in enumerate(names, 1)
    for name in (full, full[:3])
}
_GRAINS = {
    "dia": Grain.DAY,
    "day": Grain.DAY,
    "sem": Grain.SEMESTER,
    "sema": Grain.WEEK,
    "wee": Grain.WEEK,
    "mes": Grain.MONTH,
    "mon": Grain.MONTH,
    "t": Grain.QUARTER,
    "q": Grain.QUARTER,
    "s": Grain.SEMESTER,
    "ano": Grain.YEAR,
    "yea": Grain.YEAR,
}
# Without their last letter, which gives the gender.
ORDINALS = {
    "primeir": 1,
    "segund": 2,
    "terceir": 3,
    "quart": 4,
    "firs": 1,
    "secon": 2,
    "thir": 3,
    "fourt": 4,
}
_PARTS = {
    "month": "|".join(sorted(MONTH_NAMES, key=len, reverse=True)),
    "year": r"(?:19|20)\d\d",
    "of_year": r"(?: (?:de |do ano de |of |/ |- )?(?P<year>(?:19|20)\d\d)| (?:/|de) (?P<short>\d\d)"
    r"| (?:d[eo] |no )?(?P<last_year>ano passado)| (?P<this_year>[dn]es[st]e ano))?",
    "unit": r"dias?|semanas?|mes(?:es)?|trimestres?|semestres?|anos?|days?|weeks?|months?"
    r"|quarters?|years?",
    "part": r"trimestres?|trim|tri|semestres?|sem|quarter",
    "nth": r"[1-4](?: o)?|primeiro|segundo|terceiro|quarto|first|second|third|fourth",
    "count": rf"\d{{1,3}}|{spelt_numbers.PATTERN}",
    "link": r"(?:e|a|ao|ate|para|pra|pro|x|vs|versus|contra|com|ou)(?: o| do| no| dia)?",
}


@dataclass(frozen=True)
class Stretch:
    start: date
    end: date
    # What it is made of, so that the one before it is known.
    grain: Grain
    # It was counted from today, so its dates are said back.
    is_relative: bool = False
    # "Último mês" may count from the end of the data, which "mês passado" does not.
    is_latest: bool = False
    # "O mês anterior" and "o mesmo período do ano passado" count from the other period.
    is_previous: bool = False
    is_following: bool = False
    is_year_before: bool = False

    @property
    def has_year(self) -> bool:
        return self.end.year != NO_YEAR

    @property
    def length(self) -> int:
        return periods.number(self.grain, self.end) - periods.number(self.grain, self.start) + 1

    @property
    def period(self) -> Period:
        return Period(start=self.start, end=self.end)

    @property
    def before(self) -> "Stretch":
        return self.moved(-self.length)

    def through(self, last: "Stretch") -> "Stretch":
        """From this to that. An end with no year takes it from the other."""
        first, year = self, self.end.year if self.has_year else last.end.year
        if not self.has_year:
            first = self.in_year(year - (self.in_year(year).start > last.end))
        elif not last.has_year:
            last = last.in_year(year + (last.in_year(year).end < self.start))
        return Stretch(
            first.start, last.end, first.grain if first.grain is last.grain else Grain.DAY
        )

    def moved(self, steps: int) -> "Stretch":
        first = periods.number(self.grain, self.start) + steps
        whole = of(self.grain, first, self.length)
        return replace(self, start=whole.start, end=whole.end)

    def in_year(self, year: int) -> "Stretch":
        start, end = (
            _in_year(day, day.year - self.end.year + year) for day in (self.start, self.end)
        )
        if self.grain in periods.MONTHS_IN:
            end = periods.days(Grain.MONTH, periods.number(Grain.MONTH, end))[1]
        return replace(self, start=start, end=end)


def of(grain: Grain, first: int, length: int = 1) -> Stretch:
    return Stretch(periods.days(grain, first)[0], periods.days(grain, first + length - 1)[1], grain)


def between(start: date, end: date) -> Stretch:
    """In the largest units that fill it."""
    for grain in (Grain.YEAR, Grain.SEMESTER, Grain.QUARTER, Grain.MONTH):
        first, last = (periods.days(grain, periods.number(grain, day)) for day in (start, end))
        if (first[0], last[1]) == (start, end):
            return Stretch(start, end, grain)
    return Stretch(start, end, Grain.DAY)


def find(said: Sequence[Word], today: date) -> Iterator[tuple[int, int, Stretch]]:
    """Each with the positions of its first word and of the one after its last."""
    line = " ".join(word.plain for word in said)
    for pattern, read in _FORMS:
        for match in pattern.finditer(line):
            try:
                stretch = read(match, today)
            except (ValueError, OverflowError):
                continue
            if stretch:
                start = line.count(" ", 0, match.start())
                yield start, start + match[0].count(" ") + 1, stretch
    # In "o primeiro semestre com o segundo", the last word leaves out its unit.
    for match in _ELIDED.finditer(line):
        if stretch := _part(match, today):
            start = line.count(" ", 0, match.start("nth"))
            yield start, line.count(" ", 0, match.end()) + 1, stretch


def _in_year(day: date, year: int) -> date:
    return date(year, day.month, 1) + timedelta(days=min(day.day, 28 if day.month == 2 else 31) - 1)


def _grain(unit: str) -> Grain:
    return next(_GRAINS[key] for key in (unit[:4], unit[:3], unit[:1]) if key in _GRAINS)


def _count(text: str | None) -> int:
    return 1 if not text else int(text) if text.isdigit() else spelt_numbers.value(text)


def _year(match: re.Match[str], today: date) -> int:
    found = match.groupdict()
    if found.get("last_year") or found.get("this_year"):
        return today.year - bool(found["last_year"])
    return 2000 + int(found["short"]) if found.get("short") else int(found.get("year") or NO_YEAR)


def _written(match: re.Match[str], today: date) -> Stretch | None:
    days = literals.period(match["written"])
    return between(*days) if days else None


def _two_numbers(match: re.Match[str], today: date) -> Stretch:
    """15/03 is a day, and 03/25 a month."""
    first, second = int(match[1]), int(match[2])
    if second > 12:
        return of(Grain.MONTH, periods.number(Grain.MONTH, date(2000 + second, first, 1)))
    return Stretch(*(date(NO_YEAR, second, first),) * 2, Grain.DAY)


def _month(match: re.Match[str], today: date) -> Stretch | None:
    name, year = match["name"], _year(match, today)
    if name in {"dez", "ago", "may"} and year == NO_YEAR:
        is_led = re.search(
            r"\b(?:em|de|a|ate|e|x|vs|com|pra|para) $", match.string[: match.start()]
        )
        if not is_led or re.match(r" (?:mil|\w+[^v]s)\b", match.string[match.end() :]):
            return None
    number = int(name) if name.isdigit() else MONTH_NAMES[name]
    return of(Grain.MONTH, periods.number(Grain.MONTH, date(year, number, 1)))


def _day(match: re.Match[str], today: date) -> Stretch:
    day = date(_year(match, today), MONTH_NAMES[match["name"]], int(match["day"]))
    return Stretch(day, day, Grain.DAY)


def _part(match: re.Match[str], today: date) -> Stretch | None:
    grain, nth = _grain(match["unit"]), match["nth"]
    count = 12 // periods.MONTHS_IN[grain]
    place = count if nth == "ultimo" else int(nth[0]) if nth[0].isdigit() else ORDINALS[nth[:-1]]
    year = _year(match, today)
    if place > count or (nth == "ultimo" and year == NO_YEAR):
        return None
    return of(grain, year * count + place - 1)


def _fortnight(match: re.Match[str], today: date) -> Stretch | None:
    month = _month(match, today)
    if month is None:
        return None
    if match["nth"][0] in "1p":
        return Stretch(month.start, month.start.replace(day=15), Grain.DAY)
    return Stretch(month.start.replace(day=16), month.end, Grain.DAY)


def _months_of_year(match: re.Match[str], today: date) -> Stretch | None:
    count, year = _count(match["count"]), _year(match, today)
    is_first = match["end"] == "primeiros"
    if not 0 < count <= 12 or (year == NO_YEAR and not is_first):
        return None
    return of(Grain.MONTH, year * 12 + (0 if is_first else 12 - count), count)


def _last(match: re.Match[str], today: date) -> Stretch | None:
    """Whole periods, so "the last 3 months" stop before this one. Days count today."""
    grain, count = _grain(match["unit"]), _count(match.groupdict().get("count"))
    first = periods.number(grain, today) - count + (grain is Grain.DAY)
    return replace(of(grain, first, count), is_relative=True, is_latest=True) if count else None


def _next(match: re.Match[str], today: date) -> Stretch | None:
    grain, count = _grain(match["unit"]), _count(match.groupdict().get("count"))
    first = periods.number(grain, today) + (grain is not Grain.DAY)
    return replace(of(grain, first, count), is_relative=True) if count else None


def _from_today(steps: int, **flags: bool) -> Callable[[re.Match[str], date], Stretch]:
    def read(match: re.Match[str], today: date) -> Stretch:
        grain = _grain(match.groupdict().get("unit") or "dia")
        found = of(grain, periods.number(grain, today) + steps)
        return replace(found, is_relative=True, **flags)  # type: ignore[arg-type]

    return read


def _pattern(source: str) -> re.Pattern[str]:
    source = re.sub(r"(?<!\?P)<(\w+)>", lambda part: f"(?:{_PARTS[part[1]]})", source)
    return re.compile(rf"(?<!\S)(?:{source})(?!\S)")


_ELIDED = _pattern(r"(?P<unit><part>) (?:\w+ ){1,4}?[adn]?o (?P<nth><nth>)(?! o| <part>)<of_year>")
_FORMS: tuple[tuple[re.Pattern[str], Callable[[re.Match[str], date], Stretch | None]], ...] = tuple(
    (_pattern(source), read)
    for source, read in (
        (r"(?:dia |mes )?(?P<written>\d+[/-]\d+[/-]\d+|\d\d?/\d{4}|\d{4}-\d\d)", _written),
        (r"(?:(?:ano|exercicio) (?:de )?)?(?P<written><year>)", _written),
        (r"(?:dia )?(\d\d?)/(\d\d?)", _two_numbers),
        (r"(?:mes (?:de )?|meses de )?(?P<name><month>)<of_year>", _month),
        (r"mes (?P<name>\d\d?)<of_year>", _month),
        (r"(?:dia )?(?P<day>\d\d?)(?: o)? (?:de |/ )?(?P<name><month>)<of_year>", _day),
        (
            r"(?:dias? )?(?P<day>\d\d?)(?: o)?(?= <link> \d\d? de (?P<name><month>)<of_year>)",
            _day,
        ),
        (r"(?P<nth><nth>|ultimo) (?P<unit><part>)(?: do ano(?! passado| de))?<of_year>", _part),
        (r"(?P<nth><nth>)(?= <link> <nth> (?P<unit><part>))", _part),
        (r"(?P<unit>[qts]) (?P<nth>[1-4])<of_year>", _part),
        (r"(?P<nth>[1-4]) (?P<unit>[ts])(?: (?P<short>\d\d)| (?:de )?(?P<year><year>))?", _part),
        (
            r"(?P<nth>[12](?: a)?|primeira|segunda) quinzena de (?P<name><month>)<of_year>",
            _fortnight,
        ),
        (
            r"(?P<end>primeiros|ultimos) (?P<count><count>) meses(?: do ano(?! pas))?<of_year>",
            _months_of_year,
        ),
        (r"(?P<count><count>) (?P<end>primeiros|ultimos) meses<of_year>", _months_of_year),
        (
            r"(?:ultim[oa]s?|last|past) (?:(?P<count><count>) )?(?P<unit><unit>)(?! da semana)",
            _last,
        ),
        (r"(?P<count><count>) ultim[oa]s (?P<unit><unit>)", _last),
        (r"(?:proxim[oa]s?|next) (?:(?P<count><count>) )?(?P<unit><unit>)", _next),
        (r"(?P<count><count>) proxim[oa]s (?P<unit><unit>)", _next),
        (r"(?P<unit><unit>) que vem", _next),
        (r"(?P<unit><unit>) seguinte", _from_today(1, is_following=True)),
        (r"(?:[dn]?es[st][ea]|this) (?P<unit><unit>)", _from_today(0)),
        (r"(?P<unit><unit>) (?:atual|corrente)", _from_today(0)),
        (r"(?P<unit><unit>) passad[oa]", _from_today(-1)),
        (r"(?P<unit><unit>) retrasad[oa]", _from_today(-2)),
        (r"(?:(?P<unit><unit>)|periodo) anterior", _from_today(-1, is_previous=True)),
        (
            r"mesm[oa] (?:periodo|epoca|<unit>) d[oe] (?P<unit>ano) (?:passado|anterior)",
            _from_today(-1, is_year_before=True),
        ),
        (r"hoje|today", _from_today(0)),
        (r"ontem|yesterday", _from_today(-1)),
        (r"anteontem", _from_today(-2)),
        (r"amanha|tomorrow", _from_today(1)),
    )
)
