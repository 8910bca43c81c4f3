import contextlib
import csv
import gzip
import io
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.core.tables.reading import read
from balcao.core.tables.values import ROW, Kind, Limits, Unreadable

PUBLIC = Path(__file__).parents[4] / "shared" / "data" / "tables"
CLEAN = "região;valor\nSão Paulo;1.250,50\nPará;20\n"
CELLS = [("São Paulo", "1.250,50"), ("Pará", "20")]


def cells(table):
    return table.cells.drop(ROW).rows()


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252", "cp850")),
        CLEAN.encode("mac_roman"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\r\n"),
        CLEAN.replace("\n", ";\n"),
        CLEAN.replace("valor", "valor;"),
        CLEAN.replace("0\n", "0;\n"),
        CLEAN.replace(";", "\t"),
        CLEAN.replace(";", " ; "),
        CLEAN.replace("\n", "\n\n;\n"),
        CLEAN.strip(),
        CLEAN + "\x1a",
        "sep=;\n" + CLEAN,
        "Vendas, por região\n\n" + CLEAN,
        "Vendas;\nEmitido em;05/01/2026\n;\n" + CLEAN,
        "Empresa:;Acme\n" + CLEAN,
        CLEAN + "Fonte: ERP;\n",
        CLEAN.replace("valor\n", "valor\n;(R$)\n"),
        CLEAN.replace("Pará", "Pará\x00\x00"),
        CLEAN.replace("Pará", "região;valor\nPará"),
        'região,valor\n"São Paulo", "1.250,50"\nPará,20\n',
    ],
)
def test_every_way_of_saving_gives_the_clean_table(table_of, content):
    table = table_of(content)
    assert (table.headers, cells(table)) == (["região", "valor"], CELLS)


@pytest.mark.parametrize(
    ("content", "headers", "height"),
    [
        ("produto;valor, em reais\nA;1,50\nB;2,50\n", ["produto", "valor, em reais"], 2),
        ("id,tags,valor\n1,a;b,3\n2,c;d,4\n", ["id", "tags", "valor"], 2),
        ("valor\n1,50\n2,50\n3\n", ["valor"], 3),
        ("nome\nSilva, Ana\nBia\nCaio\n", ["nome"], 3),
        ("a;Valor;valor;\nx;1;2;3\n", ["a", "Valor", "valor (2)", "Coluna 4"], 1),
        (";valor\nA;1\nB;2\n", ["Coluna 1", "valor"], 2),
        ("conta;2025;2026\nA;1;2\nB;3;4\n", ["conta", "2025", "2026"], 2),
        ("conta;01/2026;02/2026\nA;1;2\nB;3;4\n", ["conta", "01/2026", "02/2026"], 2),
        ("A;10\nB;20\n", ["Coluna 1", "Coluna 2"], 2),
        ('item;"valor\ntotal"\nA;1\n', ["item", "valor total"], 1),
        ("Clientes;;\nnome;cidade;uf\nAna;;\nBia;Natal;RN\n", ["nome", "cidade", "uf"], 2),
        ("nome;cidade;uf;obs\nAna;;;\nBia;;;\nCaio;;;\n", ["nome", "cidade", "uf", "obs"], 3),
        (";Vendas;;Custos\nitem;un;valor;custo\nA;1;2;3\n", ["item", "un", "valor", "custo"], 1),
        ("item;valor\nA;n/d\nB;2\nC;3\n", ["item", "valor"], 3),
        ("item;valor;\nA;n/d;ver\nB;2;\nC;3;\n", ["item", "valor", "Coluna 3"], 3),
        ("Obs: livre;valor\nA;1\nB;\nC;3\n", ["Obs: livre", "valor"], 3),
    ],
)
def test_the_header_is_found_and_its_columns_named(table_of, content, headers, height):
    table = table_of(content)
    assert (table.headers, table.cells.height, table.excluded) == (headers, height, [])


def test_a_header_is_found_in_any_case_or_accenting(table_of):
    table = table_of(CLEAN)
    assert table.header(" REGIAO") == "região"
    with pytest.raises(Unreadable, match="região, valor"):
        table.header("preço")


def test_rows_of_the_wrong_width_are_listed_by_their_line(table_of):
    table = table_of('a;b;c\nx;"duas\n1;2;3\nlinhas";1\n\ny;2\nz;3;4;\nw;5;6\nv;7;8\n')
    assert table.cells[ROW].to_list() == [2, 8, 9]
    assert [(row.row, row.reason[:12]) for row in table.excluded] == [
        (6, "Tem 2 campos"),
        (7, "Tem 4 campos"),
    ]


def test_stray_quotes_swallow_no_rows(table_of):
    table = table_of('item;valor\nTubo 1/2" pvc;1\n"Luva;2\nCano;3\n"Tê" liso;4\n"Cola";5\n')
    assert table.cells["item"].to_list() == ['Tubo 1/2" pvc', "Cano", "Tê liso", "Cola"]
    assert [row.row for row in table.excluded] == [3]


def test_a_file_pasted_together_from_two_encodings_is_pointed_out(table_of):
    table = table_of(CLEAN.encode().replace("á".encode(), b"\xe1"))
    assert "confira os acentos" in table.notes[0]
    assert [amount for _name, amount in cells(table)] == ["1.250,50", "20"]


def test_an_accent_that_comes_only_late_in_a_long_file_is_read(table_of):
    content = "nome;valor\n" + "Ana;1\n" * 60_000 + "José;2\n"
    assert cells(table_of(content.encode("cp1252")))[-1] == ("José", "2")


def test_quotes_that_enclose_what_look_like_rows_are_pointed_out(table_of):
    assert "linhas 2 a 4" in table_of('item;valor\n"Luva;2\nCano;3\nTubo 1/2";4\nA;1\n').notes[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "vazio"),
        (b"\xef\xbb\xbf;;\r\n", "vazio"),
        (b"a;b\n", "só o cabeçalho"),
        (bytes(range(256)), "binário"),
        (b"%PDF-1.7", "PDF"),
        (gzip.compress(b"a;b\n1;2\n", mtime=0), "compactado"),
        (b"\n<html><table><tr><td>1</td></tr></table></html>", "HTML"),
        (b'[{"a": 1, "b": 2}]', "JSON"),
        (CLEAN.encode("utf-16")[:-1], "danificado"),
    ],
)
def test_what_is_not_a_table_is_refused_with_the_cause(table_of, content, cause):
    with pytest.raises(Unreadable, match=cause):
        table_of(content)


@pytest.mark.parametrize(
    ("limits", "cause"),
    [
        (Limits(max_bytes=10), "10 bytes"),
        (Limits(max_rows=1), "1 linhas"),
        (Limits(max_columns=1), "1 colunas"),
        (Limits(max_cells=3), "3 células"),
    ],
)
def test_a_file_past_a_limit_is_refused(table_of, limits, cause):
    with pytest.raises(Unreadable, match=cause):
        table_of(CLEAN, limits=limits)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252", "cp850", "mac-roman"])
def test_a_lone_accent_is_read_right_or_with_a_warning(table_of, encoding):
    for word in ("Café", "Óleo", "Itaú", "Sônia"):
        table = table_of(("item;valor\n" + "Arroz;1\n" * 50 + f"{word};2\n").encode(encoding))
        is_warned = any("confira os acentos" in note for note in table.notes)
        assert is_warned or table.cells["item"][-1] == word
        assert not (is_warned and encoding.startswith("utf"))


@settings(derandomize=True, max_examples=50, deadline=None)
@given(
    rows=st.lists(
        st.tuples(
            st.lists(st.sampled_from([*'ab ;,"\n', " ação "]), max_size=6)
            .map("".join)
            .map("x{}x".format),
            st.decimals(-99_999, 99_999, places=2),
            st.dates(date(1990, 1, 1), date(2040, 1, 1)),
        ),
        max_size=6,
    ),
    delimiter=st.sampled_from(";,\t"),
    line_end=st.sampled_from(["\r\n", "\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    marks=st.sampled_from([",.", ".,"]),
    day=st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%Y-%m-%d"]),
    title=st.sampled_from([[], [["Relatório"], []]]),
)
def test_a_table_reads_the_same_in_any_dialect(
    table_of, rows, delimiter, line_end, quoting, encoding, marks, day, title
):
    rows = [*rows, ("fim", Decimal("0.25"), date(2026, 1, 31))]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=line_end, quoting=quoting)
    writer.writerows([*title, ["item", "preço", "dia"]])
    for item, price, when in rows:
        writer.writerow([item, f"{price:,}".translate(str.maketrans(",.", marks)), f"{when:{day}}"])
    table = table_of(text.getvalue().encode(encoding))
    found = zip(
        table.cells["item"], table.numbers("preço"), table.dates("dia").dt.date(), strict=True
    )
    assert (list(found), table.excluded) == (rows, [])


PIECES = [
    *';;,\t"\n\n\r -/.%(',
    "a",
    "Total",
    "1",
    "3.000",
    "1/2/26",
    "é",
    "\x00",
    "sep=",
    "9" * 31,
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.binary(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_bytes_give_a_table_or_a_message(table_of, content):
    with contextlib.suppress(Unreadable):
        table = table_of(content)
        for header in table.headers[:2]:
            views = (table.numbers(header), table.dates(header), table.categories(header))
            assert {len(view) for view in views} == {table.cells.height}
        assert not {row.row for row in table.excluded} & set(table.cells[ROW])


@pytest.mark.skipif(not PUBLIC.is_dir(), reason="the public tables are not here")
def test_public_files_are_read_as_published():
    orders = read(PUBLIC / "northwind_orders.csv")
    assert (orders.cells.height, len(orders.excluded)) == (654, 176)
    invoices = read(PUBLIC / "ibm_accounts_receivable.csv")
    assert invoices.numbers("InvoiceAmount").sum() == Decimal("147703.18")
    assert invoices.column("DueDate").convention == "en-US"
    filings = read(PUBLIC / "cvm_dre_2023.csv")
    assert (filings.cells.height, filings.kind("CD_CVM")) == (728, Kind.TEXT)
