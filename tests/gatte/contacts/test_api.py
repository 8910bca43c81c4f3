import pytest

from tests.core.api.calling import PHONE, problem

ROUTE = "gatte/customers/"
CNPJ = "11.222.333/0001-81"
CERTIFICATE = {"name": "e-CNPJ A1", "expires_on": "2028-01-31"}


@pytest.fixture
def customer(desk):
    response = desk.post(
        ROUTE, name="Padaria", document=CNPJ, services=["PDV Fácil"], certificates=[CERTIFICATE]
    )
    assert response.status_code == 201
    return f"{ROUTE}{response.json()['id']}/"


def test_posting_a_known_document_updates_only_what_is_sent(desk, customer):
    response = desk.post(ROUTE, cnpj=11222333000181, services=[{"name": "TEF", "is_active": False}])
    updated = response.json()
    assert (response.status_code, updated["name"]) == (200, "Padaria")
    assert updated["services"] == [{"name": "TEF", "is_active": False}]
    assert updated["certificates"] == [CERTIFICATE]
    assert desk.results(ROUTE, document=CNPJ) == [updated]


def test_the_bot_tells_a_customers_services_only_to_a_linked_contact(desk, gateway, customer):
    def is_told():
        reply = gateway.say("quais serviços eu tenho contratados?").json()["replies"][0]
        return "PDV Fácil" in reply["text"]

    assert desk.patch(customer, contacts=["(41) 98799-1234"]).status_code == 200
    assert len(desk.results(ROUTE, contact=PHONE)) == 1
    assert is_told()
    assert desk.patch(customer, contacts=[]).json()["contacts"] == []
    assert not is_told()


def test_faults_inside_lists_are_named_by_their_path(desk, customer):
    assert problem(desk.post(ROUTE, name="X", document="11222333000180")) == (400, "document")
    partial = [CERTIFICATE, {"name": "A3"}]
    assert problem(desk.patch(customer, certificates=partial)) == (400, "certificates.1.expires_on")


def test_a_document_belongs_to_one_customer(desk, customer):
    desk.post(ROUTE, name="Maria", cpf="529.982.247-25")
    assert problem(desk.patch(customer, document="52998224725")) == (409, "document")
