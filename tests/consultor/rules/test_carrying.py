from datetime import date, timedelta

import pytest

from consultor.rules.analyses.spec import Needs
from consultor.rules.queries import carrying
from consultor.rules.queries.spec import Query


def days(text):
    return [date.fromisoformat(f"20{each}") if each else None for each in text.split("..")]


def span(text):
    first, last = days(text)
    return carrying.Span.of({first + timedelta(n): 1 for n in range((last - first).days + 1)})


def query(periods):
    ends = [dict(zip(("start", "end"), days(each), strict=True)) for each in periods.split()]
    return Query(measures=[{}], **dict(zip(("period", "versus"), ends, strict=False)))


FEBRUARY, MARCH, APRIL = "26-02-01..26-02-28", "26-03-01..26-03-31", "26-04-01..26-04-30"
QUARTER, TO_APRIL = "26-01-01..26-03-31", "26-01-01..26-04-30"


@pytest.mark.parametrize(
    ("asked", "former", "new", "carried", "said"),
    [
        (MARCH, QUARTER, APRIL, APRIL, "de 03/2026 para 04/2026"),
        (MARCH, QUARTER, TO_APRIL, APRIL, "para 04/2026"),
        (MARCH, MARCH, "26-04-01..26-05-12", APRIL, "para 04/2026"),
        (MARCH, MARCH, "26-03-31..26-04-14", APRIL, "só vai até 14/04/2026"),
        (MARCH, QUARTER, "26-01-01..26-04-09", MARCH, ""),
        (FEBRUARY, QUARTER, TO_APRIL, FEBRUARY, ""),
        (f"{MARCH} {FEBRUARY}", QUARTER, TO_APRIL, f"{APRIL} {MARCH}", "para 04/2026"),
        (QUARTER, QUARTER, "26-04-01..26-06-29", "26-04-01..26-06-30", "a 30/06/2026"),
        ("26-01-01..26-12-31", QUARTER, TO_APRIL, "26-01-01..26-12-31", ""),
        ("26-03-01..26-03-15", MARCH, APRIL, "26-04-01..26-04-15", "a 15/04/2026"),
        ("", MARCH, APRIL, "", ""),
        ("", QUARTER, APRIL, "", "e a anterior, de 01/01/2026 a 31/03/2026"),
    ],
)
def test_a_period_follows_the_files_and_says_so(asked, former, new, carried, said):
    moved, remark = carrying.carry(query(asked), span(former), span(new))
    assert (moved, said in remark, bool(remark)) == (query(carried), True, bool(said))


@pytest.mark.parametrize(
    ("asked", "new"),
    [
        (f"{MARCH} {FEBRUARY}", APRIL),
        (QUARTER, APRIL),
        ("26-01-01..26-12-31", APRIL),
        ("26-02-01..", APRIL),
        ("", "25-12-01..25-12-31"),
    ],
)
def test_a_file_that_would_give_a_false_figure_is_refused(asked, new):
    with pytest.raises(Needs, match="Ela é de"):
        carrying.carry(query(asked), span(QUARTER), span(new))


@pytest.mark.parametrize(
    ("column", "value", "is_time"),
    [
        ("Mês", "3", True),
        ("Ref", "mar/26", True),
        ("Plano", "Ouro", False),
        ("Nome", "Maria", False),
    ],
)
def test_a_filter_may_name_a_time(column, value, is_time):
    asked = Query(measures=[{}], filters=[{"column": column, "value": value}])
    assert carrying.filters_by_time(asked) is is_time
