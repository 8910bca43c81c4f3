"""Generated queries on generated sheets, against pandas and against each figure's own rows."""

import random
from datetime import date, timedelta

import pandas as pd
import pytest

from consultor.rules.queries import running
from consultor.rules.queries.spec import Query
from tests.tables import from_records

TODAY = date(2026, 3, 31)
HOWS = ("sum", "mean", "median", "min", "max")
GRAINS = {"day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}
FILTERS = {
    "UF=pr": lambda frame: frame.UF == "PR",
    "Loja!=Sé": lambda frame: frame.Loja != "Sé",
    "Qtd>=3": lambda frame: frame.Qtd >= 3,
    "Valor<250,5": lambda frame: frame.Valor < 250.5,
}
NOW = {"start": "2025-01-01", "end": "2025-02-28"}
BEFORE = {"start": "2024-11-01", "end": "2025-01-15"}


def sales(chance):
    records, rows = [], []
    for at in range(60):
        day = date(2024, 10, 20) + timedelta(days=chance.randrange(160))
        store, state = chance.choice(["Sé", "Luz", "Brás", "Lapa"]), chance.choice(["PR", "SC"])
        count, cents = (
            chance.randint(0, 5),
            chance.choice([None, *chance.sample(range(-5_000, 50_000), 9)]),
        )
        amount = "?" if cents is None else f"{cents / 100:.2f}".replace(".", ",")
        records.append(
            [f"{day:%d/%m/%Y}", store.upper() if at % 9 == 8 else store, state, str(count), amount]
        )
        rows.append(
            [pd.Timestamp(day), store, state, count, None if cents is None else cents / 100]
        )
    headers = ["Data", "Loja", "UF", "Qtd", "Valor"]
    return from_records(headers, records), pd.DataFrame(rows, range(2, 62), headers)


def a_measure(chance):
    """The measure, and pandas' way to it."""
    how, of = chance.choice(HOWS), chance.choice(["Valor", "Qtd", "Valor * Qtd"])

    def plain(frame):
        values = frame.Valor * frame.Qtd if "*" in of else frame[of]
        return values.agg(how)

    def ratio(frame):
        frame = frame.dropna()
        return frame.Valor.sum() / frame.Qtd.sum() if frame.Qtd.sum() else None

    return chance.choice(
        [
            *[({"how": how, "of": of}, plain)] * 4,
            ({"how": "count"}, len),
            ({"how": "distinct", "of": "Loja"}, lambda frame: frame.Loja.nunique()),
            ({"of": "Valor", "per": {"of": "Qtd"}}, ratio),
            ({"of": "Qtd", "filters": ["UF=SC"]}, lambda frame: frame.Qtd[frame.UF == "SC"].sum()),
        ]
    )


def agrees(stored, expected):
    if stored is None:
        # To pandas, a sum of nothing but unreadable cells is zero.
        return pd.isna(expected) or expected == 0
    return float(stored) == pytest.approx(expected, abs=0.00501)


@pytest.mark.parametrize("seed", range(30))
def test_each_figure_is_what_pandas_gives_and_what_its_own_rows_give(seed):
    chance = random.Random(seed)
    table, whole = sales(chance)
    measure, compute = a_measure(chance)
    groups = chance.sample(["Loja", "UF"], chance.randint(0, 2))
    filters = chance.sample(list(FILTERS), chance.randint(0, 2))
    when = chance.choice([{}, {"period": NOW}, {"period": NOW, "versus": BEFORE}])
    grain = None if "versus" in when else chance.choice([None, None, *GRAINS])
    query = Query(measures=[measure], groups=groups, filters=filters, grain=grain, **when)
    result = running.run(query, table, TODAY)

    frame = whole
    for text in filters:
        frame = frame[FILTERS[text](frame)]
    sides = {"measure:0": frame[frame.Data.between(*NOW.values())] if when else frame}
    if "versus" in when:
        sides["before:0"] = frame[frame.Data.between(*BEFORE.values())]

    def behind(key):
        return whole.loc[running.rows_behind(query, table, TODAY, key)]

    def key_of(line):
        return [line[f"group:{at}"].upper() for at in range(len(groups))]

    for name, rows in sides.items():
        assert agrees(result.figures[name], compute(rows))
        assert agrees(result.figures[name], compute(behind(name)))
        keys = [rows[group].str.upper() for group in groups]
        keys += [rows.Data.dt.to_period(GRAINS[grain])] if grain else []
        parts = [part for _, part in rows.groupby(keys)] if keys else [rows]
        for group in {tuple(key_of(line)) for line in result.table}:
            mine = [part for part in parts if [part[g].iloc[0].upper() for g in groups] == [*group]]
            found = [float(line[name] or 0) for line in result.table if key_of(line) == [*group]]
            expected = [value for value in map(compute, mine) if not pd.isna(value)]
            assert [n for n in found if n] == pytest.approx(
                [n for n in expected if round(n, 9)], abs=0.00501
            )
        assert len(result.table) >= len(parts)
        for at in chance.sample(range(len(result.table)), min(2, len(result.table))):
            opened = behind(f"row:{at}:{name}")
            assert agrees(result.table[at][name], compute(opened))
            assert any(set(opened.index) <= set(part.index) for part in parts)
    if not grain:
        values = [float(line["measure:0"]) for line in result.table if line["measure:0"]]
        assert values == sorted(values, reverse=True)
