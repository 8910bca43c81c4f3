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
        ((), "sem horário definido"),
    ],
)
def test_the_week_is_described(week, said):
    assert replace(OFFICE, periods=week).describe() == said
