"""A question's period, and the one that it is compared with."""

from datetime import date, timedelta
from itertools import pairwise

from consultor.rules.queries.reading.matching.marks import CHANGES, RANKS, Is, Mark
from consultor.rules.queries.reading.steps import calendars, dating
from consultor.rules.queries.reading.steps.state import Reading, use
from consultor.rules.queries.reading.vocabulary import periods
from consultor.rules.queries.reading.vocabulary.periods import Stretch
from consultor.rules.queries.spec import Grain, Period

_DAY = timedelta(days=1)
_OPEN_ENDS = (Is.AT_LEAST, Is.AT_MOST, Is.AFTER, Is.BEFORE)
_COMPARING = (Is.COMPARE, Is.OVER, Is.ABOVE, Is.BELOW)
_DAILY = ("sale", "revenue", "due", "order", "appointment", "inflow", "outflow")


def read(reading: Reading) -> None:
    marks = reading.take(Is.PERIOD)
    if not marks or _is_about_now(reading, marks):
        return
    stretches = dating.ranges(reading, marks)
    if not reading.sheet.dates:
        calendars.read(reading, marks[0], stretches)
        return
    dating.column(reading)
    stretches = sorted(dating.dated(reading, stretches), key=lambda stretch: stretch.start)
    if len(stretches) == 1:
        _one(reading, marks, stretches[0])
    else:
        is_compared = reading.all(*_COMPARING, *CHANGES) or "ou" in marks[-1].lead
        _several(reading, stretches, is_compared=bool(is_compared))
    if reading.versus:
        reading.take(*_COMPARING, Is.BETWEEN)
        is_a_choice = {"ou", "que"} & set(marks[-1].lead)
        if is_a_choice and not reading.all(Is.LABEL, Is.WHO, Is.WHERE, Is.BY):
            # In "vendemos mais em 2024 ou 2025?" the periods are what is ranked.
            for mark in reading.free(*RANKS, Is.GRAIN):
                if mark.kind not in {Is.TOP, Is.BOTTOM} or not reading.precedes(mark, Is.ROWS):
                    mark.kind = Is.IDLE


def previous(period: Period) -> Period | None:
    return (
        periods.between(period.start, period.end).before.period
        if period.start and period.end
        else None
    )


def _is_about_now(reading: Reading, marks: list[Mark]) -> bool:
    """In "quanto tenho em aberto hoje", the rows are not today's."""
    is_of_the_day = reading.says(*_DAILY) or reading.base or reading.all(*_OPEN_ENDS)
    return [it.plain for it in marks] == ["hoje"] and bool(
        reading.says("open") or not is_of_the_day
    )


def _one(reading: Reading, marks: list[Mark], stretch: Stretch) -> None:
    reading.period = stretch.period
    last, following = reading.before(marks[0]), reading.after(marks[-1])
    base = reading.base.period if reading.base else None
    if last and last.kind in _OPEN_ENDS and not last.is_used:
        use(last)
        reading.period = {
            Is.AT_LEAST: Period(start=stretch.start),
            Is.AFTER: Period(start=stretch.end + _DAY),
            Is.AT_MOST: Period(end=stretch.end),
            Is.BEFORE: Period(end=stretch.start - _DAY),
        }[last.kind]
    elif following and following.kind is Is.OR_MORE:
        use(following)
        reading.period = Period(start=stretch.start)
    elif last and last.kind in {Is.COMPARE, Is.OVER}:
        if base or last.kind is Is.OVER or "com" in marks[0].lead:
            # What it is held against is the last question's period, or else the one after it.
            pair = (base or stretch.moved(stretch.length).period, stretch.period)
            reading.versus, reading.period = sorted(pair, key=lambda it: it.start or date.min)
    elif reading.all(*CHANGES) and not reading.all(Is.GRAIN, Is.SERIES):
        reading.versus = stretch.before.period


def _several(reading: Reading, stretches: list[Stretch], *, is_compared: bool) -> None:
    is_one_run = all(later.start == it.end + _DAY for it, later in pairwise(stretches))
    is_added = bool(reading.all(Is.SUM, Is.HOW_MUCH, Is.COUNT, Is.GRAIN, Is.TOP, Is.MORE))
    is_one_period = is_one_run and (is_added or stretches[0].grain is not Grain.YEAR)
    if len(stretches) == 2 and (is_compared or not is_one_period):
        reading.versus, reading.period = (each.period for each in stretches)
    elif is_one_run:
        reading.period = Period(start=stretches[0].start, end=stretches[-1].end)
        if is_compared or not is_added:
            reading.grain = stretches[0].grain
            reading.take(Is.COMPARE)
    else:
        raise reading.doubt("Comparo dois períodos, ou mostro uma sequência. Quais você quer?")
