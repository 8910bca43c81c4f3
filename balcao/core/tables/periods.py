"""The month that a column's header names, as in "jan/25" or "2025 - Janeiro - Previsto"."""

import re
from dataclasses import dataclass

from balcao.core.tables.dates import CENTURY_PIVOT, MONTHS
from balcao.core.tables.grid import NATIVE

YEAR = re.compile(r"(?<![\d/.,-])(?:19|20)\d\d(?![\d/]|[.,-]\d)")

_NAMES = "|".join(sorted(MONTHS, key=len, reverse=True))
# A whole date stands for its month only on the first day, or at the end.
_DAY = r"(?:0?1|2[89]|3[01])"
_FORMS = tuple(
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?<![^\W\d_])(?:(?<!\d)0?1[-/ ])?(?P<month>{_NAMES})(?![^\W\d_])\.?"
        r"(?:(?:[-/_ .']| de )?(?P<year>(?:19|20)\d\d|\d\d)(?!\d))?",
        rf"(?<![\d/-])(?P<year>(?:19|20)\d\d)[-/.](?P<month>\d\d?)(?:[-/.]{_DAY}(?: 00:00:00)?)?"
        r"(?![\d/-])",
        rf"(?<![\d/.-])(?:{_DAY}[-/.])?(?P<month>\d\d?)[-/.](?P<year>(?:19|20)\d\d)(?![\d/,-])",
        rf"(?<![\d/])(?:{_DAY}/)?(?P<month>\d\d)/(?P<year>[2-4]\d)(?![\d/])",
    )
)


@dataclass(frozen=True)
class Period:
    """`year` is 0 where the header has none. `rest` is what else it says."""

    year: int
    month: int
    name: str
    rest: str


def of(header: str) -> Period | None:
    header = header.removeprefix(NATIVE)
    found = next(filter(None, (form.search(header) for form in _FORMS)), None)
    if not found:
        return None
    written = found["month"]
    month = int(written if written.isdigit() else MONTHS.get(written.lower(), 0))
    year, rest = found["year"] or "", f"{header[: found.start()]} {header[found.end() :]}"
    if apart := YEAR.search(rest):
        year, rest = year or apart[0], rest.replace(apart[0], " ", 1)
    if len(year) == 2:
        year = ("20" if int(year) < CENTURY_PIVOT else "19") + year
    rest = re.sub(r"\(\s*\)", "", " ".join(rest.split())).strip(" -–_/:.")
    rest = re.sub(r"(?i)^(ano|de|em)$| (de|em)$", "", rest)
    return Period(int(year or 0), month, written, rest) if 1 <= month <= 12 else None


def is_year(cell: str) -> bool:
    return YEAR.fullmatch(cell.removeprefix(NATIVE)) is not None
