from datetime import date
from decimal import Decimal

import pytest

from balcao.core.tables import columns
from balcao.core.tables.values import Kind, Options
from tests.tables import from_records


def column(*cells):
    return from_records(["x"], [[cell] for cell in cells])


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1.234,56", "-3.000", "7"], ["1234.56", "-3000", "7"]),
        (["1,234.56", "3,000", "3.000"], ["1234.56", "3000", "3"]),
        (["1.250,50", "18500.00", "2,5"], ["1250.5", "18500", "2.5"]),
        (["R$ 1.234", "-R$\u00a05", "R$ -6", "R$ -"], ["1234", "-5", "-6", "0"]),
        (["(500,00)", "R$ (1,50)", "2,50-", "−4", "+3"], ["-500", "-1.5", "-2.5", "-4", "3"]),
        (["12%", "0,5 %", "-1%"], ["0.12", "0.005", "-0.01"]),
        (["1 234,50", "1,5E+03", ",5"], ["1234.5", "1500", "0.5"]),
        (["0.125", "1.500"], ["0.125", "1.5"]),
        ([1.234, "1.234", "2,50", Decimal("3.000")], ["1.234", "1234", "2.5", "3"]),
    ],
)
def test_numbers_are_read_in_their_columns_convention(cells, expected):
    assert column(*cells).numbers("x").to_list() == [Decimal(number) for number in expected]


@pytest.mark.parametrize("cell", ["1.2.3", "12,34,5", "1-2", "(5", "--5", "10 kg", "1 2", "9" * 40])
def test_what_is_not_a_number_is_listed(cell):
    table = column("1,5", cell, "", "n/d")
    assert table.numbers("x").to_list() == [Decimal("1.5"), None, None, None]
    assert [row.row for row in table.unreadable("x", Kind.NUMBER)] == [3]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["03/04/1991", "15/04/1991"], "1991-04-03 00:00:00"),
        (["3/4/1991", "4/15/1991"], "1991-03-04 00:00:00"),
        (["1/31/26 12:05 AM"], "2026-01-31 00:05:00"),
        (["31.01.2026 14:30"], "2026-01-31 14:30:00"),
        (["2026-01-02T08:00:09.5-03:00"], "2026-01-02 08:00:09"),
        (["jan/26"], "2026-01-01 00:00:00"),
        (["05-Fev-99"], "1999-02-05 00:00:00"),
        (["segunda-feira, 2 de março de 2026"], "2026-03-02 00:00:00"),
        (["Feb 5, 2026"], "2026-02-05 00:00:00"),
        (["02/2026"], "2026-02-01 00:00:00"),
        (["20260205"], "2026-02-05 00:00:00"),
        (["46023,5"], "2026-01-01 12:00:00"),
        ([date(2026, 3, 4), "4/15/2026"], "2026-03-04 00:00:00"),
        (["30/02/2026"], "None"),
        (["3.01.01"], "None"),
    ],
)
def test_dates_are_read_in_their_columns_convention(cells, expected):
    assert str(column(*cells).dates("x")[0]) == expected


def test_one_late_value_settles_the_whole_column():
    table = column(*["1.250"] * 5000, "2.5", *["1.250"] * 7)
    assert table.numbers("x")[0] == Decimal("1.25")
    assert not table.column("x").is_ambiguous


def test_a_date_in_the_other_order_is_listed_and_casts_doubt():
    table = column("13/01/2026", "14/01/2026", "01/15/2026", "02/03/2026")
    assert [row.row for row in table.unreadable("x", Kind.DATE)] == [4]
    assert table.column("x").is_ambiguous


def test_what_nothing_settles_is_read_as_brazilian_and_can_be_switched(table_of):
    content = "dia;valor\n03/04/2026;3.000\n"
    table = table_of(content)
    assert (table.numbers("valor")[0], table.dates("dia")[0].month) == (3000, 4)
    assert [column.is_ambiguous for column in table.columns] == [True, True]
    assert "“3.000” (linha 2)" in table.notes[0]
    table = table_of(content, options=Options(conventions={"VALOR": "en-US", "dia": "en-US"}))
    assert (table.numbers("valor")[0], table.dates("dia")[0].month, table.notes) == (3, 3, [])


def test_the_other_columns_settle_a_doubt_but_codes_do_not(table_of):
    table = table_of("peso,preço,início,fim\n3.000,1.5,3/4/2026,3/20/2026\n")
    assert (table.numbers("peso")[0], table.dates("início")[0].month) == (3, 3)
    assert table_of("código;valor\n1.1;3.000\n1.2;4.000\n").numbers("valor")[0] == 3000


def test_mixed_currencies_are_pointed_out():
    table = column("R$ 5", "US$ 6")
    table.numbers("x")
    assert "moedas" in table.notes[0]


def test_codes_keep_their_zeros_and_serials_are_dates_only_under_a_dates_header(table_of):
    table = table_of('cep;sku;valor;data\n01310;="007";46023;46023\n20040;="8";46024;46024\n')
    assert table.cells.row(0)[:2] == ("01310", "007")
    assert [column.kind for column in table.columns] == ["text", "text", "number", "date"]


def test_spellings_of_a_category_become_the_most_frequent():
    table = column("SAO  PAULO", "São Paulo", "São Paulo ", "sãopaulo", "", "Santos")
    assert table.categories("x").to_list() == [*["São Paulo"] * 4, None, "Santos"]


def test_no_records_make_an_empty_table():
    table = column()
    assert [len(view("x")) for view in (table.numbers, table.dates, table.categories)] == [0, 0, 0]


SPELLINGS = {
    "amounts": ["R$ 1.234,50", "(7,00)", "12%"],
    "bare": ["1,5", "-2", "-"],
    "american": ["1,234.5", "3.25", "3,000"],
    "days": ["15/04/2026", "03/04/2026", "04/15/2026"],
    "codes": ["007", "8", "9"],
    "names": ["Ana", "n/d", "Loja 2"],
}


def test_columns_read_together_are_read_as_they_are_alone(monkeypatch):
    def understood():
        table = from_records(list(SPELLINGS), list(zip(*SPELLINGS.values(), strict=True)))
        views = [(table.numbers(h).to_list(), table.dates(h).to_list()) for h in table.headers]
        return table.columns, views, table.notes

    together = understood()
    monkeypatch.setattr(columns, "BLOCK_CELLS", 0)
    assert understood() == together
