from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gatte.company.rules.business_hours import BusinessHours, Period

ZONE = ZoneInfo("America/Sao_Paulo")
WITH_LUNCH = tuple(Period(d, time(a), time(b)) for d in range(5) for a, b in ((8, 12), (13, 18)))
OFFICE = BusinessHours(ZONE, WITH_LUNCH, {date(2027, 3, 10): "Inventário"})
NIGHTS = BusinessHours(ZONE, tuple(Period(d, time(18), time(2)) for d in range(1, 7)), {})
NEVER_OPEN = BusinessHours(ZONE, (), {})
# This zone changes its clocks while the company is open.
ALL_DAY = BusinessHours(
    ZoneInfo("America/New_York"), tuple(Period(d, time(0), time(0)) for d in range(7)), {}
)


def march(day, hour):
    return datetime(2027, 3, day, hour, tzinfo=ZONE)


@pytest.mark.parametrize(
    ("start", "hours", "end"),
    [
        (march(8, 11), 2, march(8, 14)),
        (march(8, 17), 1, march(8, 18)),
        (march(9, 17), 2, march(11, 9)),
        (march(13, 10), 1, march(15, 9)),
        (march(25, 17), 2, march(29, 9)),
    ],
    ids=["lunch", "closing time", "closed day", "from a Saturday", "Good Friday and a weekend"],
)
def test_only_open_hours_count(start, hours, end):
    assert OFFICE.add(start, timedelta(hours=hours)) == end
    assert OFFICE.between(start, end) == timedelta(hours=hours)
    assert OFFICE.between(end, start) == timedelta(0)


def test_a_company_with_no_hours_counts_every_hour():
    assert NEVER_OPEN.add(march(13, 10), timedelta(hours=24)) == march(14, 10)


@given(
    st.sampled_from([OFFICE, NEVER_OPEN, ALL_DAY, NIGHTS]),
    st.timedeltas(timedelta(0), timedelta(days=365)).map(datetime(2027, 1, 1, tzinfo=UTC).__add__),
    st.timedeltas(timedelta(0), timedelta(hours=500)),
)
def test_between_undoes_add(hours, start, duration):
    assert hours.between(start, hours.add(start, duration)) == duration
