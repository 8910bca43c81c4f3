from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gatte.contacts.rules import taxpayer_ids
from gatte.contacts.rules.customer_lists import cells, columns, listing
from gatte.contacts.rules.customer_lists.details import Details, Subscription, Validity, changes
from tests.tables import from_records

CNPJ = "11222333000181"
OLD, NEW = date(2026, 1, 1), date(2027, 1, 1)


@pytest.mark.parametrize(
    ("cell", "header", "expected"),
    [
        ("11.222.333/0001-81", "", CNPJ),
        ("11222333000181,00", "", CNPJ),
        ("11.222.333.000.181", "", CNPJ),
        ("12.abc.345/01de-35", "", "12ABC34501DE35"),
        ("4252011000110", "", "04252011000110"),
        ("1234567890", "CNPJ", "01234567890"),
        ("191", "CNPJ", "00000000000191"),
        ("191", "CPF", "00000000191"),
    ],
)
def test_a_document_is_read_as_spreadsheets_leave_it(cell, header, expected):
    assert cells.document(cell, header) == expected


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("1,12223E+13", "salve como .xlsx"),
        ("1.1222333e13", "notação científica"),
        ("4252011000111", "Confira os dígitos"),
        ("0", "Confira os dígitos"),
        ("191", "pode ser o CPF 000.000.001-91 ou o CNPJ 00.000.000/0001-91"),
    ],
)
def test_a_document_that_would_be_a_guess_is_an_error(cell, cause):
    with pytest.raises(cells.Wrong, match=cause):
        cells.document(cell, "CNPJ/CPF")


@given(st.text("0123456789.,-/E+ ", max_size=18) | st.integers(0, 10**14).map(str))
def test_any_cell_gives_a_valid_document_or_a_cause(cell):
    try:
        document = cells.document(cell)
    except cells.Wrong:
        return
    assert taxpayer_ids.read(document) == document


def test_columns_are_found_whatever_their_order_and_spelling():
    headers = ["Nome fantasia", "Validade e-CNPJ", "CPF", "nr_cnpj", "RAZAO_SOCIAL", "E-Mail"]
    assert columns.find([*headers, "Vencimento da fatura", "Serviços contratados"]) == {
        "document": "nr_cnpj",
        "cpf": "CPF",
        "name": "RAZAO_SOCIAL",
        "email": "E-Mail",
        "expiry": "Validade e-CNPJ",
        "services": "Serviços contratados",
    }


def test_a_comma_inside_a_services_name_does_not_split_it():
    assert cells.services("Nuvem 1,5 GB, Fiscal (NF-e, NFC-e)") == [
        "Nuvem 1,5 GB",
        "Fiscal (NF-e, NFC-e)",
    ]


def test_a_bare_service_joins_the_row_above_only_if_that_row_was_read():
    rows = [("Loja", CNPJ, "A"), ("", "", "B"), ("Outra", CNPJ, "C"), ("", "", "D")]
    table = from_records(["Nome", "CNPJ", "Serviço"], rows)
    found = listing.read(table, columns.find(table.headers))
    assert found.entries[CNPJ].details.services == (Subscription("A"), Subscription("B"))
    assert [error.row for error in found.errors] == [4, 5]


def test_a_new_date_renews_the_certificate_of_that_name():
    stored = Details(certificates=(Validity("e-CNPJ", OLD), Validity("e-CPF", OLD)))
    listed = Details(certificates=(Validity("E-CNPJ", NEW),))
    assert changes(stored, listed).certificates == (Validity("e-CNPJ", NEW), Validity("e-CPF", OLD))


CERTIFICATES = st.lists(
    st.builds(Validity, st.sampled_from(["", "A1", "a1", "A3"]), st.sampled_from([OLD, NEW])),
    max_size=4,
).map(tuple)


@given(CERTIFICATES, CERTIFICATES)
def test_a_list_applied_once_has_nothing_more_to_change(stored, listed):
    stored = tuple(each for each in stored if each.name)
    wanted = Details(certificates=listed)
    after = changes(Details(certificates=stored), wanted).certificates or stored
    assert len(after) >= len(stored)
    assert changes(Details(certificates=after), wanted) == Details()
