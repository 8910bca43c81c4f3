"""Fields of the firm's own, here a vet's."""

import pytest
from django.urls import reverse

from gatte.contacts.rules import custom_values
from gatte.contacts.services import contacts
from gatte.merging.services import merges
from gatte.models import Contact, CustomField, FormerContact, Ticket
from tests.core.api.calling import PHONE, Caller, problem
from tests.core.console.browsing import url
from tests.core.console.test_exports import download, read_csv

FIELDS = {
    "Nome do pet": {"kind": "text"},
    "Peso (kg)": {"kind": "number"},
    "Última vacina": {"kind": "date"},
    "Espécie": {"kind": "choice", "options": ["Cão", "Gato"]},
    "Castrado?": {"kind": "boolean"},
}
TYPED = ["  Paçoca\n", "12,5", "8/3/2027", "cao", "não"]
STORED = {
    "nome_do_pet": "Paçoca",
    "peso_kg": 12.5,
    "ultima_vacina": "2027-03-08",
    "especie": "Cão",
    "castrado": False,
}


@pytest.fixture
def boss(supervisor):
    caller = Caller(supervisor, "gatte")
    for record in ("contact", "ticket"):
        for name, more in FIELDS.items():
            assert (
                caller.post("custom-fields/", record=record, name=name, **more).status_code == 201
            )
    return caller


def box(record, key):
    return f"custom_{CustomField.objects.get(record=record, key=key).pk}"


@pytest.mark.parametrize(
    ("given", "read"),
    [
        *(("1.234,56", 1234.56), ("1234.56", 1234.56), ("-0,5", -0.5), ("1.234.567", 1234567)),
        *((1.5, 1.5), (2.0, 2), ("0", 0), ("0.500", 0.5), ("1.500", None), ("1,2,3", None)),
        *((True, None), (float("nan"), None), (10**15, None), ("1e3", None), ([1], None)),
    ],
)
def test_a_number_is_read_only_where_it_has_one_meaning(given, read):
    assert custom_values.number(given) == read
    assert read is None or custom_values.number(custom_values.written(read)) == read


def test_values_go_through_the_api_webhooks_and_the_search(boss, contact, desk, webhook_receiver):
    webhook_receiver.subscribe("contact.changed", "ticket.changed")
    typed = dict(zip(STORED, TYPED, strict=True))
    (listed,) = desk.results("gatte/contacts/", contact=PHONE)
    route = f"gatte/contacts/{listed['id']}/"
    assert desk.patch(route, custom_fields=typed).json()["custom_fields"] == STORED
    made = desk.post("gatte/tickets/", description="Mancando", custom_fields=typed).json()
    changes = {"peso_kg": 13, "castrado": None, "especie": ""}
    after = desk.patch(f"gatte/tickets/{made['id']}/", custom_fields=changes).json()
    assert after["custom_fields"] == {
        "nome_do_pet": "Paçoca", "peso_kg": 13, "ultima_vacina": "2027-03-08"
    }  # fmt: skip
    told = [each["data"]["custom_fields"] for each in webhook_receiver.received()]
    assert sorted(told, key=len) == [after["custom_fields"], STORED, STORED]
    for typed, kinds in (
        ("pacoca", 2),
        ("08/03/2027 pacoca", 2),
        ("cao", 1),
        ("castrado false", 0),
    ):
        assert len(desk.results("gatte/search/", q=typed)) == kinds, typed


def test_a_wrong_value_or_definition_is_refused_by_name(boss, contact):
    route = f"contacts/{contact.pk}/"
    wrong = dict(zip(STORED, ["x" * 501, "doze", "31/02/2027", "Peixe", "talvez"], strict=True))
    refused = boss.patch(route, name="Ivo", custom_fields={**wrong, "raca": "SRD"})
    assert problem(refused) == (400, *(f"custom_fields.{key}" for key in (*wrong, "raca")))
    assert "Cão, Gato" in refused.json()["errors"][3]["detail"]
    assert problem(boss.patch(route, custom_fields=[])) == (400, "custom_fields")
    assert Contact.objects.values_list("name", "custom_fields").get() == ("", {})
    new = {"record": "contact", "name": "Porte"}
    assert problem(boss.post("custom-fields/", **new, kind="choice")) == (400, "options")
    assert problem(boss.post("custom-fields/", **new | {"name": "ESPECIE"})) == (400, "name")
    first = f"custom-fields/{CustomField.objects.first().pk}/"
    assert problem(boss.patch(first, kind="number")) == (400, "kind")
    assert boss.patch(first, name="Pet").json()["key"] == "nome_do_pet"
    keys = [
        boss.post("custom-fields/", **new | {"name": n}).json()["key"] for n in ("2", "2!", "🐶")
    ]
    assert keys == ["campo_2", "campo_2_2", "campo"]


@pytest.mark.parametrize("kind", ["contact", "ticket"])
def test_two_agents_fill_in_a_page_and_both_values_stay(boss, ticket, ana, kind):
    record = ticket if kind == "ticket" else ticket.contact
    first, second = ana.open(record), ana.open(record)
    assert "such as 1500" in first.submit(**{box(kind, "peso_kg"): "doze"}).text
    first.submit(**{box(kind, "peso_kg"): "12,5", box(kind, "ultima_vacina"): "2027-03-08"})
    second.submit(**{box(kind, "castrado"): "False", box(kind, "nome_do_pet"): "=Paçoca"})
    assert ana.list(type(record), q="pacoca").rows == [record]
    header, row = read_csv(download(ana, type(record)))
    assert dict(zip(header[-5:], row[-5:], strict=True)) == dict(
        zip(FIELDS, ["'=Paçoca", "12,5", "08/03/2027", "", "No"], strict=True)
    )


def test_new_records_take_values_too(boss, ana):
    ana.add(Contact, address=PHONE, **{box("contact", "especie"): "Gato"})
    ana.add(Ticket, description="Banho", **{box("ticket", "especie"): "Gato"})
    assert Contact.objects.get().custom_fields == {"especie": "Gato"}
    assert Ticket.objects.get().custom_fields == {"especie": "Gato"}


def test_an_option_that_left_the_list_stays_on_its_records(boss, ticket, ana):
    Ticket.objects.update(custom_fields={"especie": "Furão"})
    sheet = ana.get(reverse("gatte:ticket-fields", args=[ticket.pk]))
    fill = reverse("gatte:ticket-fill", args=[ticket.pk])
    refused = ana.client.post(fill, {**sheet.values, box("ticket", "peso_kg"): "1.500"})
    assert refused.text.startswith("Peso (kg): Write a number")
    ana.client.post(fill, {**sheet.values, box("ticket", "peso_kg"): "1,5"})
    assert Ticket.objects.get().custom_fields == {"especie": "Furão", "peso_kg": 1.5}


def test_a_merge_keeps_both_values_and_a_deleted_field_takes_its_own(boss, contact, sonia):
    other = contacts.find_or_create("site-7")
    Contact.objects.update(custom_fields={"especie": "Gato", "peso_kg": 4})
    Contact.objects.filter(pk=contact.pk).update(custom_fields={"especie": "Cão"})
    assert merges.merge(other, contact, None).custom_fields == {"especie": "Cão", "peso_kg": 4}
    assert "Gato" in str(FormerContact.objects.get())
    field = CustomField.objects.get(record="contact", key="especie")
    sonia.get(url(CustomField, "delete", field.pk)).submit()
    for model in (Contact, FormerContact):
        assert model.objects.get().custom_fields == {"peso_kg": 4}
