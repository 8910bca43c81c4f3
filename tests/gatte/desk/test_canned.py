from hypothesis import given
from hypothesis import strategies as st

from gatte.desk import rules as canned

TYPED = st.lists(
    st.sampled_from(["{name}", "{agent}", "{{ x }}", "{", "}", "\\1", "a"]), min_size=1
)


@given(TYPED.map("".join))
def test_a_value_is_never_filled_in_again(name):
    filled = canned.fill("{name}, aqui é {agent}", {"name": name, "agent": "Ana"})
    assert filled == canned.Filled(f"{name}, aqui é Ana", ())


def test_a_variable_with_no_value_stays_as_a_gap():
    filled = canned.fill("{protocol} {name} {protocol}", {"name": "Rui", "protocol": ""})
    assert filled == canned.Filled("{protocol} Rui {protocol}", ("{protocol}",))
