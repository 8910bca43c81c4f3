import io
from datetime import date
from decimal import Decimal

import openpyxl
import pytest
import xlwt

from balcao.core.tables.values import ROW, Limits, Options, Unreadable
from tests.damage import unzipped, zipped

ROWS = [
    ["Vendas de janeiro"],
    [],
    [None, "código", "valor", "dia"],
    [None, "007", 1.234, date(2026, 3, 4)],
    [None, "008", "1.250,50", "4/15/2026"],
    [None, "Total", 1251.734],
]


def saved(book):
    target = io.BytesIO()
    book.save(target)
    return target.getvalue()


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def xlsx(rows):
    return saved(workbook(rows))


def xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Dados")
    for y, row in enumerate(rows):
        for x, value in enumerate(row):
            form = "dd/mm/yyyy" if isinstance(value, date) else "General"
            sheet.write(y, x, value, xlwt.easyxf(num_format_str=form))
    return saved(book)


def ods_cell(value):
    if value is None:
        return "<table:table-cell/>"
    if isinstance(value, str):
        start = '<table:table-cell office:value-type="string">'
        return f"{start}<text:p>{value}</text:p></table:table-cell>"
    kind, key = ("date", "date-value") if isinstance(value, date) else ("float", "value")
    return f'<table:table-cell office:value-type="{kind}" office:{key}="{value}"/>'


def ods(rows, repeat=1, manifest=""):
    start = f'<table:table-row table:number-rows-repeated="{repeat}">'
    body = "".join(
        f"{start}{''.join(map(ods_cell, row or [None]))}</table:table-row>" for row in rows
    )
    # LibreOffice pads a formatted sheet to its last row and column.
    padding = (
        '<table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    )
    content = (
        f'<office:body><table:table table:name="Dados">{body}{padding}</table:table></office:body>'
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f"<manifest:manifest>{manifest}</manifest:manifest>",
            "content.xml": content,
        }
    )


def merged_down(text, rows):
    """Written by hand, as openpyxl would make a cell for each row of the range."""
    members = unzipped(xlsx([["nota", "valor"], [text, 1]]))
    more = "".join(f'<row r="{n}"><c r="B{n}"><v>{n}</v></c></row>' for n in range(3, rows + 2))
    merge = f'<mergeCells count="1"><mergeCell ref="A2:A{rows + 1}"/></mergeCells>'
    name = "xl/worksheets/sheet1.xml"
    members[name] = members[name].replace(b"</sheetData>", f"{more}</sheetData>{merge}".encode())
    return zipped(members)


FILES = {write.__name__: write(ROWS) for write in (xlsx, xls, ods)}


@pytest.mark.parametrize("form", FILES)
def test_stored_numbers_and_dates_are_not_reinterpreted(table_of, form):
    table = table_of(FILES[form], options=Options(conventions={"valor": "pt-BR"}))
    assert table.cells.select("código", ROW).rows() == [("007", 4), ("008", 5)]
    assert table.numbers("valor").to_list() == [Decimal("1.234"), Decimal("1250.5")]
    assert table.dates("dia").dt.date().to_list() == [date(2026, 3, 4), date(2026, 4, 15)]
    assert [row.row for row in table.excluded] == [6]
    assert "que confere" in table.excluded[0].reason


def test_the_sheet_with_the_table_is_read_unless_another_is_chosen(table_of):
    book = workbook(ROWS)
    cover = book.create_sheet("Instruções", 0)
    for row in (["passo", "texto"], [1, "Preencha"], [2, "Envie"]):
        cover.append(row)
    table = table_of(saved(book))
    assert (table.sheet, table.sheets) == ("Sheet", ["Instruções", "Sheet"])
    assert table_of(saved(book), options=Options(sheet="instrucoes")).headers == ["passo", "texto"]
    with pytest.raises(Unreadable, match="Instruções, Sheet"):
        table_of(saved(book), options=Options(sheet="Outra"))


def test_errors_and_uncalculated_formulas_are_not_taken_for_empty_cells(table_of):
    table = table_of(xlsx([["item", "valor"], ["A", 1], ["B", "#DIV/0!"], ["C", "=B2*2"]]))
    assert table.cells["valor"].to_list() == ["1", "#DIV/0!", "#FÓRMULA SEM VALOR"]


def test_a_merged_label_covers_its_rows_but_a_merged_amount_counts_once(table_of):
    book = workbook([["uf", "item", "frete"], ["SP", "A", 5], [None, "B"], ["RJ", "C", 1]])
    book.active.merge_cells("A2:A3")
    book.active.merge_cells("C2:C3")
    table = table_of(saved(book))
    assert (table.cells["uf"].to_list(), table.numbers("frete").sum()) == (["SP", "SP", "RJ"], 6)


def test_a_merged_label_counts_against_the_limit_once_for_each_row(table_of):
    limits = Limits(max_bytes=100_000)
    assert table_of(merged_down("a" * 32_000, 5), limits=limits).cells.height == 5
    with pytest.raises(Unreadable, match="mescladas"):
        table_of(merged_down("a" * 32_000, 50), limits=limits)


def test_a_far_cell_is_refused_unless_it_is_only_formatted(table_of):
    book = workbook(ROWS)
    book.active["AZ1000000"].number_format = "0.00"
    assert table_of(saved(book)).cells.height == 2
    book.active["AZ1000000"] = 1
    with pytest.raises(Unreadable, match=r"linha 1\.000\.000 e a coluna 52"):
        table_of(saved(book))


REFUSED = {
    "vai até a linha": ods([["a", "b"]], repeat=900_000_000),
    r"linha 60\.001": xls([["a"], *[[]] * 59_999, [*[None] * 200, 1]]),
    "Descompactada": zipped({"xl/workbook.xml": " " * 20_000_000}),
    "passa do limite de 12 MB": ods([["a" * 30_000]], repeat=100_000),
    "senha": ods(ROWS, manifest="<manifest:encryption-data/>"),
    "protegida": FILES["xls"].replace(b"\xe1\x00\x02\x00", b"\x2f\x00\x02\x00", 1),
    "não uma planilha": zipped({"word/document.xml": "<a/>"}),
    "danificada": FILES["xlsx"][:2000],
    "incompleta": FILES["xls"][:700],
    "vazia": xlsx([]),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_workbook_that_cannot_be_loaded_is_refused_with_the_cause(table_of, cause):
    with pytest.raises(Unreadable, match=cause):
        table_of(REFUSED[cause], limits=Limits(max_bytes=2 * 1024 * 1024))
