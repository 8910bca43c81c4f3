from hypothesis import given
from hypothesis import strategies as st

from balcao.core.api.limits import WINDOW_SECONDS, Allowance


@given(st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 40))), st.integers(1, 3))
def test_a_use_is_refused_exactly_when_the_last_minute_is_full(uses, limit):
    now, allowed = 0, []
    allowance = Allowance(lambda: now)
    for spender, pause in uses:
        now += pause
        recent = [at for who, at in allowed if who == spender and at > now - WINDOW_SECONDS]
        expected = recent[0] + WINDOW_SECONDS - now if len(recent) >= limit else 0
        assert allowance.spend(spender, limit) == expected
        if not expected:
            allowed.append((spender, now))
