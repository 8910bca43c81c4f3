from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from balcao.core.db.days import LocalDay
from balcao.core.models import Milestone

START, END = datetime(2018, 1, 1, tzinfo=UTC), datetime(2019, 1, 1, tzinfo=UTC)
# Each is the eve of a change of clocks in one of the zones.
EVES = [(2, 17), (11, 3), (3, 31), (10, 6)]


@pytest.mark.parametrize("name", ["America/Sao_Paulo", "Australia/Lord_Howe", "Asia/Kathmandu"])
def test_a_moment_falls_on_its_local_day_as_the_clocks_change(db, name):
    zone = ZoneInfo(name)
    moments = [
        datetime(2018, *eve, tzinfo=UTC) + timedelta(minutes=15 * quarter, microseconds=-early)
        for eve in EVES
        for quarter in range(3 * 96)
        for early in (0, 1)
    ]
    Milestone.objects.bulk_create(Milestone(name=str(each), reached_at=each) for each in moments)
    rows = Milestone.objects.filter(reached_at__range=(START, END))
    found = dict(rows.values_list("reached_at", LocalDay("reached_at", zone, START, END)))
    assert found == {each: each.astimezone(zone).date() for each in moments}
