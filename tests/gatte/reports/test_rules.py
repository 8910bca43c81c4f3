from datetime import date, timedelta
from zoneinfo import ZoneInfo

from gatte.reports.rules import Period, Spread, spread


def test_nine_in_ten_is_a_time_that_was_measured():
    minutes = [n * 60_000_000 for n in range(20, 0, -1)]
    assert spread(minutes) == Spread(20, timedelta(minutes=10.5), timedelta(minutes=18))
    assert spread([]) == Spread(0, None, None)


def test_a_period_follows_a_change_of_the_clocks():
    day = Period(date(2027, 3, 28), date(2027, 3, 28), ZoneInfo("Europe/Lisbon"))
    assert day.end.timestamp() - day.start.timestamp() == 23 * 3600
