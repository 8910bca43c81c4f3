import pytest

from gatte.models import Contact
from tests.core.api.calling import PHONE, problem

ROUTE = "gatte/demos/"


@pytest.fixture
def demo(desk, clock):
    response = desk.post(ROUTE, contact=PHONE, starts_at="2027-03-09T17:00:00Z")
    assert response.json()["starts_at"] == "2027-03-09T14:00:00-03:00"
    return f"{ROUTE}{response.json()['id']}/"


@pytest.mark.parametrize(
    ("starts_at", "status"),
    [("2027-03-09T14:00", 409), ("2027-03-09T14:30", 409), ("2027-03-14T14:00", 400)],
)
def test_a_slot_that_is_not_free_is_refused_and_stores_nothing(desk, demo, starts_at, status):
    assert problem(desk.post(ROUTE, contact="other", starts_at=starts_at)) == (status, "starts_at")
    assert Contact.objects.count() == 1


def test_editing_the_time_reschedules_and_tells_the_customer(desk, demo):
    moved = desk.patch(demo, starts_at="2027-03-10T09:00", host="ana").json()
    assert (moved["ends_at"], moved["host"]) == ("2027-03-10T10:00:00-03:00", "ana")
    assert desk.results(ROUTE, day="2027-03-10") == [moved]
    assert len(desk.results("gatte/messages/")) == 1


def test_a_refused_time_undoes_the_whole_edit(desk, demo):
    assert problem(desk.patch(demo, starts_at="2027-03-14T09:00", host="ana")) == (400, "starts_at")
    assert desk.get(demo).json()["host"] is None


def test_only_the_transition_brings_a_cancelled_demo_back(desk, demo):
    desk.move(demo, "cancel")
    assert problem(desk.patch(demo, starts_at="2027-03-10T09:00")) == (409, "starts_at")
    assert problem(desk.move(demo, "reschedule")) == (400, "starts_at")
    assert (
        desk.move(demo, "reschedule", starts_at="2027-03-10T09:00").json()["state"] == "scheduled"
    )
