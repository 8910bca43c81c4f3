from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatte.sales.rules.slots import Obstacle, nearest_free, obstacle
from tests.gatte.company.rules.test_business_hours import OFFICE, PIZZERIA, january

AGENDA = {
    "length": timedelta(hours=1),
    "now": january(4, 12),
    "hours": OFFICE,
    "taken": [(january(5, 14), january(5, 15))],
}


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        (january(4, 11), Obstacle.PAST),
        (january(8, 10), Obstacle.HOLIDAY),
        (january(9, 10), Obstacle.CLOSED),
        (january(5, 17, 30), Obstacle.CLOSED),
        (january(5, 13, 30), Obstacle.TAKEN),
        (january(5, 10).replace(year=9999), Obstacle.TOO_FAR),
        (january(5, 13), None),
        (january(5, 15), None),
    ],
)
def test_each_obstacle_is_named(start, expected):
    assert obstacle(start, **AGENDA) is expected


def test_offers_surround_a_taken_slot():
    offers = nearest_free(january(5, 14), **AGENDA)
    assert offers == [january(5, 13), january(5, 15), january(5, 15, 30)]


def test_a_full_agenda_offers_nothing():
    full = AGENDA | {"taken": [(january(1, 0), january(1, 0).replace(year=2028))]}
    assert nearest_free(january(5, 14), **full) == []


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(-20_000, 600_000), st.integers(1, 5))
def test_offers_are_free_distinct_and_in_order(minutes, count):
    offers = nearest_free(january(4, 12) + timedelta(minutes=minutes), count=count, **AGENDA)
    assert offers == sorted(set(offers))
    assert [obstacle(offer, **AGENDA) for offer in offers] == [None] * count


def test_a_shift_past_midnight_has_slots_on_both_sides_of_it():
    night = AGENDA | {"hours": PIZZERIA, "now": january(8, 0, 10)}
    offers = nearest_free(night["now"], **night)
    assert offers == [january(8, 0, 30), january(8, 1), january(9, 18)]
    assert obstacle(january(9, 1), **night) is Obstacle.HOLIDAY
    assert obstacle(january(9, 23, 30), **night) is None
