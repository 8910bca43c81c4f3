"""Periods by number and by name. Those of one grain are numbered in a row, so they subtract."""

from calendar import monthrange
from datetime import date, timedelta

from balcao.core.text.dates import MONTHS, WEEKDAYS
from consultor.rules.analyses.wording import day
from consultor.rules.queries.spec import Grain, Period

EPOCH = date(1970, 1, 1)
# 1 January 1970 was a Thursday, and a week starts on Monday.
WEEK_SHIFT = 3
MONTHS_IN = {Grain.MONTH: 1, Grain.QUARTER: 3, Grain.SEMESTER: 6, Grain.YEAR: 12}
# These come round again, so they have no first day and make no series.
CYCLES = frozenset({Grain.WEEKDAY, Grain.HOUR})
NOUNS = {
    Grain.DAY: ("dia", "dias"),
    Grain.WEEK: ("semana", "semanas"),
    Grain.MONTH: ("mês", "meses"),
    Grain.QUARTER: ("trimestre", "trimestres"),
    Grain.SEMESTER: ("semestre", "semestres"),
    Grain.YEAR: ("ano", "anos"),
    Grain.WEEKDAY: ("dia da semana", "dias da semana"),
    Grain.HOUR: ("hora", "horas"),
}


def number(grain: Grain, when: date) -> int:
    if grain in MONTHS_IN:
        return (when.year * 12 + when.month - 1) // MONTHS_IN[grain]
    days = (when - EPOCH).days
    return (days + WEEK_SHIFT) // 7 if grain is Grain.WEEK else days


def days(grain: Grain, number: int) -> tuple[date, date]:
    """The first and the last."""
    if grain in MONTHS_IN:
        year, before = divmod(number * MONTHS_IN[grain], 12)
        month = before + MONTHS_IN[grain]
        return date(year, before + 1, 1), date(year, month, monthrange(year, month)[1])
    if grain is Grain.WEEK:
        monday = EPOCH + timedelta(days=number * 7 - WEEK_SHIFT)
        return monday, monday + timedelta(days=6)
    return (EPOCH + timedelta(days=number),) * 2


def label(grain: Grain, number: int) -> str:
    """Short, for a table or an axis."""
    if grain is Grain.WEEKDAY:
        return WEEKDAYS[number - 1]
    if grain is Grain.HOUR:
        return f"{number:02}h"
    first = days(grain, number)[0]
    if grain is Grain.MONTH:
        return f"{MONTHS[first.month - 1][:3]}/{first.year}"
    if grain is Grain.YEAR:
        return str(first.year)
    if grain in MONTHS_IN:
        return f"{first.month // MONTHS_IN[grain] + 1}º {NOUNS[grain][0][:3]}/{first.year}"
    return f"semana de {day(first)}" if grain is Grain.WEEK else day(first)


def name(period: Period) -> str:
    """As people say it: "março de 2025", "2024", "janeiro a maio de 2025"."""
    start, end = period.start, period.end
    if not start or not end:
        return f"desde {day(start)}" if start else f"até {day(end)}" if end else "todo o período"
    if start == end:
        return day(start)
    if start.day != 1 or end.day != monthrange(end.year, end.month)[1]:
        return f"{day(start)} a {day(end)}"
    first, last = MONTHS[start.month - 1], f"{MONTHS[end.month - 1]} de {end.year}"
    if (start.month, end.month) == (1, 12):
        return str(end.year) if start.year == end.year else f"{start.year} a {end.year}"
    if start.year != end.year:
        return f"{first} de {start.year} a {last}"
    return last if start.month == end.month else f"{first} a {last}"


def during(period: Period) -> str:
    """The name with its preposition."""
    text = name(period)
    if bool(period.start) != bool(period.end):
        return text
    return f"de {text}" if " a " in text else f"em {text}"
