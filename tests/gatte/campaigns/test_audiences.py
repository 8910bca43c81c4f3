import io
import json
import zipfile
from datetime import date, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from balcao.core.tables import sheets as writing
from balcao.core.tables.stored import Stored
from balcao.core.tables.values import Limits, Options, Unreadable
from gatte.campaigns.rules import placeholders, sheets
from gatte.contacts.services import contacts
from gatte.models import Channel, Company, Contact, CustomField, Recipient
from gatte.privacy.services import privacy, retention
from gatte.teams.services import labelling
from tests.core.api.calling import problem
from tests.fake_whatsapp import CUSTOMER

UNTIDY = """Tutores com vacina a vencer

Nome do tutor;CPF;Celular;Nome do pet;Valor
MARINA SOUZA;41987991234;(41) 98799-1234;Rex;80,00
Marina de novo;;+55 41 8799-1234;Bob;80,00
Rui;;9999-0000;Mel;70,00
Bia;;5,54199E+12;Lua;70,00
Téo;;;Sol;70,00
Ana;;41 3333-0000 / 41 98888-0001 (recado);#N/D;60,00
;;41988880002;Tom;50,00
"""


def upload(mailing, text=UNTIDY, said="Oi, {primeiro_nome|}! {Nome do Pet}: R$ {{valor}}"):
    file = SimpleUploadedFile("tutores.csv", text.encode("cp1252"))
    channel = mailing.line.channel.pk
    return mailing.boss.upload("campaigns/", name="Vacina", channel=channel, text=said, file=file)


def load(tmp_path, data):
    (path := tmp_path / "list").write_bytes(data)
    return sheets.load(Stored(path, "list", Limits(), Options()), "")


def test_an_untidy_sheet_fills_placeholders_and_says_what_it_left_out(mailing):
    made = mailing.keep(upload(mailing))
    assert [(each["row"], each["cause"][:20]) for each in made["left_out"]] == [
        *((5, "The same person is o"), (6, "This is not a phone ")),
        *((7, "The spreadsheet shor"), (8, "The row has no phone")),
    ]
    preview = mailing.boss.get(f"{mailing.route}preview/").json()
    assert preview["count"] == 2
    assert preview["skipped"] == {"A placeholder has no value for them. [Nome do Pet]": 1}
    assert not Contact.objects.exists()

    mailing.move("start")
    mailing.work(4)
    assert mailing.fake.texts == ["Oi, Marina! Rex: R$ 80,00", "Oi! Tom: R$ 50,00"]
    assert mailing.fake.texts == [each["text"] for each in preview["samples"]]
    assert mailing.counts == {"total": 3, "sent": 2, "skipped": 1, "left_out": 4}
    assert [each.cells for each in Recipient.objects.all()] == [{}] * 7
    assert problem(upload(mailing, "Nome;CPF\nRui;41987991234\n")) == (400, "file")


@pytest.mark.parametrize(
    "text",
    [
        "41987991234\n41988880001\n",
        "(41) 98799-1234\n(41) 98888-0001\n",
        "Ana,(41) 98799-1234\nRui,(41) 98888-0001\n",
        "nome;ddd;numero\nAna;41;98799-1234\nRui;041;8888-0001\n",
        "nome;telefone;whatsapp\nAna;4133330000;41987991234.0\nRui;5.541.988.880.001;\n",
        "cpf\tcontato\n11987654321\t'041987991234\n21987654321\t+55 (41) 9 8888 0001\n",
    ],
)
def test_phones_are_found_however_they_are_laid_out(tmp_path, text):
    found = [row.phone for row in load(tmp_path, text.encode()).rows]
    assert found == ["+5541987991234", "+5541988880001"]


def test_a_workbooks_dates_and_amounts_read_as_brazilians_write_them(tmp_path):
    rows = [(41987991234, date(2027, 4, 1), 1234.5, 1001), (41988880001, None, 80, 1002)]
    writing.write_xlsx(file := io.BytesIO(), ["Fone", "Vence", "Valor", "Pedido"], rows)
    first, second = load(tmp_path, file.getvalue()).rows
    assert (first.values["vence"], first.values["pedido"]) == ("01/04/2027", "1001")
    assert (first.values["valor"], second.values["valor"]) == ("1.234,50", "80,00")
    with pytest.raises(Unreadable, match="cabeçalho"):
        load(tmp_path, b"nome;telefone\n")


def test_every_phone_of_an_untidy_list_is_taken_or_named(mailing):
    contacts.find_or_create("crm-41988880009")
    lines = [
        *("Maria, 41 98888-0001", "", "41988880002 41988880003", "41 98888-0004,(41) 98888-0005"),
        *("41988880006 / 9888-22", "Rui", "crm-41988880009", "41 98888-0001"),
    ]
    made = mailing.draft(audience={"contacts": lines})
    taken = [f"+554198888000{each}" for each in range(1, 7)]
    assert made["audience"]["contacts"] == [*taken, "crm-41988880009"]
    left_out = [(each["row"], each["cause"].partition("[")[2]) for each in made["left_out"]]
    assert left_out == [(5, "9888-22]"), (6, "Rui]"), (8, "linha 1]")]


def test_a_value_that_is_itself_a_placeholder_is_none():
    assert placeholders.fill("Oi, {nome|você}", {"nome": "{{nome}}"}) == "Oi, você"


def test_a_label_is_read_as_it_starts_and_own_fields_fill_in(mailing):
    CustomField.objects.create(record="contact", name="Nome do pet")
    first, late, unreachable = map(contacts.find_or_create, (CUSTOMER, "41988880001", "crm-7"))
    Contact.objects.update(name="Rui", custom_fields={"nome_do_pet": "Rex"})
    for each in (first, unreachable):
        labelling.label_contact(each, "VIP")
    mailing.draft(audience={"label": "vip"}, text="*{name}*, e o {nome do pet}?")
    labelling.label_contact(late, "VIP")
    mailing.move("start")
    mailing.work(4)
    assert mailing.fake.texts == ["*Rui*, e o Rex?"] * 2
    assert mailing.people("skipped")[0]["cause"] == "The contact has no WhatsApp number."


def test_what_cannot_run_is_refused_with_its_cause(mailing):
    shapes = ("vip", {}, {"tag": "vip"}, {"label": "a", "days": 1}, {"contacts": [{}]}, {"rule": 1})
    for audience in (*shapes, None):
        assert '{"label": "vip"}' in mailing.ask(audience=audience).json()["detail"]
    wrong = {
        "audience": [
            {"label": "nada"},
            {"contacts": []},
            {"rule": "certificate_expires", "days": -1},
        ],
        "text": ["", "Oi {apelido}", "Oi {nome", "Oi {}", "{vencimento}"],
        "flow": ["renovar"],
        "pace": [0],
        "channel": [Channel.objects.create(kind="web").pk],
    }
    for field, values in wrong.items():
        for value in values:
            assert problem(mailing.ask(**{field: value})) == (400, field)
    mailing.start()
    assert mailing.boss.send("PUT", mailing.route, mailing.shown | {"pace": 5}).json()["pace"] == 5
    other = {"contacts": ["41988880001"]}
    assert problem(mailing.boss.patch(mailing.route, audience=other)) == (409, "audience")
    assert problem(mailing.boss.send("DELETE", mailing.route, {})) == (409,)


def test_export_erasure_and_retention_reach_the_rows_of_a_sheet(mailing, supervisor):
    mailing.keep(upload(mailing))
    contact = contacts.find_or_create(CUSTOMER)
    with privacy.export(contact, supervisor) as file, zipfile.ZipFile(file) as archive:
        rows = json.loads(archive.read("data.json"))["records"]["gatte.recipient"]
    assert [each["row"] for each in rows] == [4, 5]
    privacy.erase(contact, supervisor)
    assert sorted(Recipient.objects.values_list("row", flat=True)) == [6, 7, 8, 9, 10]

    Company.objects.update(retention_days=30)
    mailing.line.clock.shift(timedelta(days=31))
    retention.erase_some(Company.objects.get().pk)
    assert not Recipient.objects.exists()
