import pytest
from hypothesis import given
from hypothesis import strategies as st

from balcao.core.accounts.services.roles import Role
from balcao.core.turns.api.turns import MAX_WAIT_SECONDS, preferred_wait
from tests.core.api.calling import Caller, problem


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("wait=10", 10),
        ('respond-async, Wait = "2"', 2),
        ("wait=0.5", 0.5),
        ("wait=" + "9" * 400, 30),
        ("wait=-1", 0),
        ("wait=nan", 0),
        ("await=5", 0),
    ],
)
def test_the_wait_is_read_from_the_prefer_header(header, seconds):
    assert preferred_wait(header) == seconds


@given(st.text())
def test_no_header_asks_for_a_wait_out_of_range(text):
    assert 0 <= preferred_wait(f"wait={text}") <= MAX_WAIT_SECONDS


def test_past_the_cap_a_waiting_caller_gets_the_pending_turn(gateway, settings):
    settings.MAX_WAITING_CALLERS = 0
    assert gateway.say("oi").status_code == 202


def test_a_turn_does_not_exist_for_who_may_not_read_its_thread(gateway, make_user):
    turn = gateway.say("oi").json()
    outsider = Caller(make_user("clara", Role.CONSULTANT))
    assert problem(outsider.get(f"turns/{turn['id']}/")) == (404,)
