import re
from datetime import datetime
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.core.tables import zipped
from balcao.core.tables.values import MEGABYTE, Kind, Limits, Options, Unreadable
from tests.core.tables.finance import FISCAL, bundle, event, nfe


@pytest.mark.parametrize(
    "content",
    [
        *(nfe().encode(name) for name in ("utf-8-sig", "cp1252", "utf-16")),
        "\n" + nfe(),
        nfe().replace(FISCAL, ""),
        nfe().replace("<xProd>", "<novo><campo>1</campo></novo><xProd>"),
        bundle(nfe()),
        bundle(nfe(), nfe()),
        bundle(nfe(status="539", items=[("Erro", "1.00")]), nfe()),
        bundle(nfe(), event(1, kind="110110")),
        bundle(nfe(), event(1, answer="501")),
        bundle(nfe(), event(2)),
    ],
)
def test_an_invoice_is_one_row_an_item_however_it_comes(table_of, content):
    table = table_of(content)
    assert table.cells.select("Produto", "Cliente", "UF").rows() == [
        (name, "Padaria São João", "PR") for name in ("Pão", "Café")
    ]
    sums = [
        table.numbers(h).sum() for h in ("Quantidade", "Valor", "Frete", "IPI", "Total da nota")
    ]
    assert sums == [4, 40, 4, 2, 46]
    assert table.dates("Data")[0] == datetime.fromisoformat("2025-03-31 23:30")


def test_codes_are_not_amounts(table_of):
    table = table_of(nfe())
    assert {table.kind(header) for header in ("Nota", "CFOP", "NCM", "Código")} == {Kind.TEXT}


@pytest.mark.parametrize(
    ("files", "fate"),
    [
        ([event(2), nfe(2)], "cancelada"),
        ([nfe(2), event(2, kind="110112", answer="155")], "cancelada"),
        ([nfe(2, status="101"), nfe(2)], "cancelada"),
        ([nfe(2), event(2, answer="")], "pedido de cancelamento"),
        ([nfe(2, status="302")], "denegada"),
        ([nfe(2, status="225")], "rejeitada"),
    ],
)
def test_an_invoice_that_does_not_stand_is_left_out_and_said(table_of, files, fate):
    table = table_of(bundle(nfe(), *files))
    assert table.cells["Nota"].to_list() == ["1", "1"]
    assert [fate in each.reason for each in table.excluded] == [True, True]
    assert any(fate in note and "nº 2" in note for note in table.notes)


def between(text, issuer, recipient, cfop):
    """The invoice, with each party as a CNPJ's digit and a name."""
    parties = "".join(
        f"<{tag}><CNPJ>{digit * 14}</CNPJ><xNome>{name}</xNome></{tag}>"
        for tag, (digit, name) in (("emit", issuer), ("dest", recipient))
    )
    return re.sub("<emit>.*</dest>", parties, text).replace(">5102<", f">{cfop}<")


@pytest.mark.parametrize(
    ("sheet", "party", "lines"),
    [
        ("", "Cliente", [("Bar", 900), ("Bar", 70), ("Bar", -5), ("Bar", -3)]),
        ("compras", "Fornecedor", [("Usina", 400), ("Usina", 20), ("Usina", -1)]),
        ("Outras operações", "Destinatário", [("Bar", 6000)]),
    ],
)
def test_sales_and_purchases_are_sheets_each_net_of_its_returns(table_of, sheet, party, lines):
    firm, customer, supplier = ("1", "Moinho"), ("2", "Bar"), ("3", "Usina")
    invoices = [
        (supplier, firm, 5101, 400, {}),
        (firm, customer, 5102, 900, {}),
        (firm, customer, 5933, 70, {}),
        (firm, customer, 1202, 5, {"tpNF": 0, "finNFe": 4}),
        (customer, firm, 5202, 3, {"finNFe": 4}),
        (firm, supplier, 1102, 20, {"tpNF": 0}),
        (firm, supplier, 5201, 1, {}),
        (firm, customer, 5915, 6000, {}),
    ]
    files = (
        between(nfe(number, [("Pão", value)], **ide), issuer, recipient, cfop)
        for number, (issuer, recipient, cfop, value, ide) in enumerate(invoices, 1)
    )
    table = table_of(bundle(*files), options=Options(sheet))
    assert list(zip(table.cells[party], table.numbers("Valor"), strict=True)) == lines
    assert table.sheets == ["Vendas", "Compras", "Outras operações"]


def test_what_else_a_zip_holds_is_named(table_of):
    files = (nfe(), nfe(), nfe(2)[:-90], "<CTe/>", nfe(3, tpNF=0, finNFe=4))
    notes = " ".join(table_of(bundle(*files, **{"danfe.pdf": "%PDF-"})).notes)
    for said in (
        "uma vez: nº 1.",
        "fora: 2.xml (O XML",
        "lidos: 3.xml, danfe.pdf.",
        "negativos: nº 3.",
    ):
        assert said in notes


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (event(1), "é um evento"),
        (nfe(status="101"), "Nota 1, cancelada"),
        (nfe()[:-30], "danificado"),
        (nfe().replace("<vProd>10.00", "<vProd>NaN"), "valor ilegível"),
        (
            nfe().replace("?>", '?><!DOCTYPE a [<!ENTITY e "x">]>').replace("Pão", "&e;"),
            "entidades",
        ),
        (bundle(**{"vendas.csv": "a;b\n1;2\n"}), "vendas.csv"),
        (bundle(nfe(), **{"a.pdf": " " * (7 * MEGABYTE)}), "6 MB, depois de descompactado"),
        (bundle(nfe(), " " * (2 * MEGABYTE)), "1 MB em um dos arquivos"),
        (bundle(nfe(), nfe(2), nfe(3)), "5 linhas"),
        (bundle(*"abcde"), "4 arquivos"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_what_gives_no_items_or_passes_a_limit_is_refused(table_of, monkeypatch, content, cause):
    monkeypatch.setattr(zipped, "MAX_FILES", 4)
    with pytest.raises(Unreadable, match=cause):
        table_of(content, limits=Limits(MEGABYTE, max_rows=5))


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    values=st.lists(st.decimals(0, 9999, places=2), min_size=1, max_size=5),
    total=st.decimals(Decimal("0.01"), 99_999, places=2),
)
def test_the_items_shares_add_up_to_any_total(table_of, values, total):
    table = table_of(nfe(items=[("Pão", value) for value in values], total=total))
    assert (table.numbers("Valor").sum(), table.numbers("Total da nota").sum()) == (
        sum(values),
        total,
    )
