from datetime import date, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.consultor.analyses.sheets import Analysis

MOVES = st.lists(st.tuples(st.integers(0, 3), st.integers(-500, 500)), min_size=1, max_size=6)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.integers(-900, 900), MOVES, st.booleans())
def test_a_statement_in_either_order_gives_back_its_opening(opening, moves, is_newest_first):
    rows, balance = [f"14/03/2025;Tarifa;-1;{opening - 1}"], opening - 1
    for days, amount in sorted(moves, key=lambda move: move[0]):
        balance += amount
        rows.append(f"{date(2025, 3, 15) + timedelta(days):%d/%m/%Y};Pix;{amount};{balance}")
    rows = rows[::-1] if is_newest_first else rows
    analysis = Analysis("cash_flow", "|".join(["date;description;amount;balance", *rows]))
    assert (analysis["opening_balance"], analysis["closing_balance"]) == (opening, balance)
    assert not analysis.assumes("não conferem")
