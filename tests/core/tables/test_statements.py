from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.core.tables.reading import read
from balcao.core.tables.values import ROW, Kind, Limits, Unreadable
from tests.core.tables.finance import MOVES, SGML, XML, account, ofx

PUBLIC = Path(__file__).parents[4] / "shared" / "data" / "finance"
CLEAN = [
    (date(2025, 3, 15), "Aluguel do galpão", -600, 400),
    (date(2025, 3, 16), "Pix recebido", 100, 500),
]
RENT, PIX = MOVES


def lines(table):
    balances = table.numbers("Saldo") if "Saldo" in table.headers else [None] * table.cells.height
    days = table.dates("Data").dt.date()
    return list(zip(days, table.cells["Descrição"], table.numbers("Valor"), balances, strict=True))


@pytest.mark.parametrize(
    "content",
    [
        *(ofx().encode(name) for name in ("utf-8", "utf-8-sig", "cp1252", "utf-16")),
        ofx(header=SGML.replace("1252", "NONE")),
        ofx(header=""),
        ofx(account(closed=True), header=XML).encode("cp1252"),
        ofx().replace("\n", ""),
        ofx().replace("</STMTTRN>", ""),
        ofx().replace("<TRNAMT>100.00", "<TRNAMT>100.00</TRNAMT>"),
        ofx().replace(".00", ",00"),
        ofx().replace("20250315", "20250315235900[-3:BRT]"),
        ofx().replace("20250315", "20250315000000[+3:GMT]"),
        ofx().replace("20250315", "15/03/2025"),
        ofx().replace("Pix recebido", "<![CDATA[Pix recebido]]>"),
        ofx(account([PIX, RENT])),
        ofx(account([(*RENT, {"FITID": "", "NAME": "", "CHECKNUM": ""}), (*PIX, {"FITID": ""})])),
        ofx(account([(*RENT, {"FITID": "0"}), (*PIX, {"FITID": "0", "NAME": "Pix"})])),
        ofx(account([("20250315", "600.00", RENT[2], {"TRNTYPE": "DEBIT"}), PIX])),
        ofx(account(balance="400.00", day="20250315")),
        ofx(account([RENT, ("20250315", " . ", "SALDO DIA"), PIX])),
        ofx(account([RENT, PIX, ("00021130", "500.00", "", {"NAME": "Saldo do dia"})])),
        ofx(account([("20250314", "1000.00", "Saldo Anterior"), RENT, PIX], balance="0.00")),
        ofx() + ofx(),
        ofx().replace("<STMTRS>", "").replace("</STMTRS>", ""),
        ofx(
            account(
                [
                    (RENT[0], "600.00", RENT[2], {"TRNTYPE": "DEBIT"}),
                    (PIX[0], "-100.00", PIX[2], {"TRNTYPE": "CREDIT"}),
                ]
            )
        ),
    ],
)
def test_every_banks_way_of_writing_gives_the_same_transactions(table_of, content):
    assert lines(table_of(content)) == CLEAN


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"balance": "0,00", "day": "00000000"}, "é zero"),
        ({"balance": ""}, "não informa"),
        ({"balance": "50000"}, "centavos"),
        ({"day": "20250520"}, "depois do fim"),
        ({"day": "20250101"}, "antes dos lançamentos"),
        ({"card": True}, "cartão"),
        ({"moves": [*MOVES, ("20250231", "5.00", "Tarifa")]}, "ilegíveis"),
    ],
)
def test_a_balance_that_cannot_be_trusted_is_not_given(table_of, changes, cause):
    table = table_of(ofx(account(**changes)))
    assert ("Saldo" in table.headers, table.numbers("Valor").sum()) == (False, -500)
    assert cause in table.notes[-1]


@pytest.mark.parametrize(("download", "has_balance"), [("20250320", True), ("20250601", False)])
def test_a_period_that_is_only_the_download_day_proves_no_balance(table_of, download, has_balance):
    period = f"<DTSTART>{download}\n<DTEND>{download}"
    content = ofx(account(day=download)).replace("<DTSTART>20250301\n<DTEND>20250316", period)
    assert ("Saldo" in table_of(content).headers) is has_balance


def test_each_account_has_its_own_balance(table_of):
    table = table_of(ofx(account(), account([PIX], "70.00", number="2-7")))
    assert table.cells["Conta"].to_list() == ["1-9", "1-9", "2-7"]
    assert table.numbers("Saldo").to_list() == [400, 500, 70]


def test_an_opening_that_does_not_reach_the_closing_balance_is_pointed_out(table_of):
    table = table_of(ofx(account([("20250314", "900.00", "SALDO ANTERIOR"), *MOVES])))
    assert "chega a 400,00, mas o banco informa 500,00" in table.notes[-1]
    assert ([each.row for each in table.excluded], table.cells[ROW].to_list()) == ([1], [2, 3])


def test_equal_transactions_and_names_like_a_total_or_a_balance_are_kept(table_of):
    names = ["Tarifa", "Tarifa", "Total", "SALDO CERTO LTDA", "C&A &amp; 1 < 2"]
    moves = [("20250315", "-1.000", name, {"FITID": 7, "CHECKNUM": 12}) for name in names]
    table = table_of(ofx(account(moves)))
    assert table.cells["Descrição"].to_list() == [*names[:4], "C&A & 1 < 2"]
    assert (table.numbers("Valor").sum(), table.kind("Documento")) == (-5, Kind.TEXT)
    assert any("iguais a outro" in note for note in table.notes)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ofx()[:-150], "incompleto"),
        (ofx() + ofx()[:-150], "incompleto"),
        (ofx(account([])), "não tem lançamentos"),
        (ofx().replace("STMTRS", "INVSTMTRS"), "investimentos"),
        (ofx(account(MOVES * 3)), "5 linhas"),
    ],
)
def test_a_statement_that_cannot_be_read_whole_is_refused(table_of, content, cause):
    with pytest.raises(Unreadable, match=cause):
        table_of(content, limits=Limits(max_rows=5))


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    moves=st.lists(
        st.tuples(st.integers(1, 16), st.decimals(-99_999, 99_999, places=2)),
        min_size=1,
        max_size=6,
    ),
    closed=st.booleans(),
    marks=st.sampled_from([",.", ".,"]),
)
def test_any_statement_adds_up_to_its_closing_balance(table_of, moves, closed, marks):
    swap = str.maketrans(",.", marks)
    written = [(f"202503{day:02}", f"{amount:,}".translate(swap), "Pix") for day, amount in moves]
    found = lines(table_of(ofx(account(written, closed=closed))))
    assert sorted((day.day, amount) for day, _, amount, _ in found) == sorted(moves)
    assert found[-1][3] == 500
    assert found[0][3] - found[0][2] == 500 - sum(amount for _, amount in moves)


@pytest.mark.skipif(not PUBLIC.is_dir(), reason="the public files are not here")
def test_public_statements_and_invoice_give_their_known_sums():
    bb, bradesco = (read(PUBLIC / name).numbers("Valor") for name in ("bb.ofx", "bradesco.ofx"))
    sums = (bb.filter(bb > 0).sum(), bb.filter(bb < 0).sum(), bradesco.sum())
    assert (len(bb), len(bradesco)) == (81, 6)
    assert sums == (Decimal("13293.82"), Decimal("-6701.07"), Decimal("-2166.81"))
    invoice = read(PUBLIC / "nfe.xml")
    sums = [invoice.numbers(header).sum() for header in ("Valor", "Frete", "Total da nota")]
    assert (invoice.cells.height, *sums) == (6, *map(Decimal, ("294.64", "52.64", "347.28")))
