from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from gatte.company.rules.business_hours import BusinessHours, Period

ZONE = ZoneInfo("America/Sao_Paulo")


def periods(days, opens, closes):
    return tuple(Period(day, time(opens), time(closes)) for day in days)


OFFICE = BusinessHours(ZONE, periods(range(5), 8, 18), {date(2027, 1, 8): "Inventário"}, "SP")


def january(day, hour, minute=0):
    return datetime(2027, 1, day, hour, minute, tzinfo=ZONE)


@pytest.mark.parametrize(
    ("day", "name"),
    [
        (date(2027, 12, 25), "Natal"),
        (date(2027, 2, 8), "Carnaval"),
        (date(2027, 2, 9), "Carnaval"),
        (date(2027, 2, 10), None),
        (date(2027, 5, 27), "Corpus Christi"),
        (date(2027, 7, 9), "Revolução Constitucionalista"),
        (date(2027, 10, 28), None),
        (date(2027, 1, 8), "Inventário"),
    ],
)
def test_holidays_have_their_names(day, name):
    assert OFFICE.holiday(day) == name


@pytest.mark.parametrize("state", ["", "PR", "nowhere"])
def test_a_state_holiday_is_only_that_states(state):
    assert replace(OFFICE, subdivision=state).holiday(date(2027, 7, 9)) is None


def test_the_opening_minute_is_open_and_the_closing_one_is_not():
    assert OFFICE.is_open(january(5, 8))
    assert not OFFICE.is_open(january(5, 18))
    assert not OFFICE.is_open(datetime(2027, 1, 5, 10, tzinfo=UTC))


def test_the_next_opening_skips_days_off_and_weekends():
    assert OFFICE.next_opening(january(7, 19)) == january(11, 8)
    assert OFFICE.next_opening(january(7, 9)) == january(7, 9)
    assert replace(OFFICE, periods=()).next_opening(january(7, 9)) is None


def test_a_meeting_may_span_touching_periods_but_not_a_break():
    hours = replace(
        OFFICE, periods=periods([1], 8, 10) + periods([1], 10, 12) + periods([1], 13, 0)
    )
    hour = timedelta(hours=1)
    assert hours.fits(january(5, 9, 30), hour)
    assert not hours.fits(january(5, 11, 30), hour)
    assert hours.fits(january(5, 23), hour)


@pytest.mark.parametrize(
    ("week", "said"),
    [
        (OFFICE.periods, "de segunda a sexta, das 8h às 18h"),
        (
            OFFICE.periods + periods([5], 8, 12),
            "de segunda a sexta, das 8h às 18h; aos sábados, das 8h às 12h",
        ),
        (
            periods([0, 2], 8, 12) + periods([0, 2], 13, 17),
            "às segundas e às quartas, das 8h às 12h e das 13h às 17h",
        ),
        (periods(range(7), 0, 0), "todos os dias, 24 horas"),
        (periods(range(1, 7), 18, 2), "de terça a domingo, das 18h às 2h"),
        (periods([4], 11, 15) + periods([4], 19, 1), "às sextas, das 11h às 15h e das 19h à 1h"),
        (periods([4], 18, 0), "às sextas, das 18h à meia-noite"),
        (periods([4], 8, 20) + periods([4], 20, 9), "às sextas, das 8h às 9h do dia seguinte"),
        ((), "sem horário definido"),
    ],
)
def test_the_week_is_described(week, said):
    assert replace(OFFICE, periods=week).describe() == said


# Tuesday to Sunday, and closed on Friday the 8th.
PIZZERIA = replace(OFFICE, periods=periods(range(1, 7), 18, 2))


@pytest.mark.parametrize(
    ("at", "opens", "holiday"),
    [
        (january(5, 23, 59), None, None),
        (january(6, 0), None, None),
        (january(6, 2), january(6, 18), None),
        (january(11, 1, 59), None, None),
        (january(12, 1), january(12, 18), None),
        (january(8, 1), None, None),
        (january(8, 19), january(9, 18), "Inventário"),
        (january(9, 1), january(9, 18), "Inventário"),
    ],
    ids=[
        *("before midnight", "at midnight", "closing time", "Sunday's shift", "Monday has none"),
        *("the eve's shift runs into a day off", "the day off", "its shift's small hours"),
    ],
)
def test_a_shift_past_midnight_belongs_to_the_day_that_it_opens(at, opens, holiday):
    assert PIZZERIA.is_open(at) == (opens is None)
    assert PIZZERIA.next_opening(at) == (opens or at)
    assert PIZZERIA.holiday_at(at) == holiday


def test_a_meeting_and_a_deadline_cross_midnight():
    hour = timedelta(hours=1)
    assert PIZZERIA.fits(january(5, 23, 30), hour)
    assert not PIZZERIA.fits(january(6, 1, 30), hour)
    assert PIZZERIA.add(january(7, 23), 4 * hour) == january(9, 19)
    assert PIZZERIA.between(january(6, 1), january(7, 1)) == 8 * hour


def test_a_shift_that_runs_into_the_next_counts_each_hour_once():
    hours = replace(OFFICE, periods=periods([0], 20, 9) + periods([1], 8, 12))
    assert hours.between(january(4, 0), january(6, 0)) == timedelta(hours=16)
    assert hours.fits(january(4, 20), timedelta(hours=16))
