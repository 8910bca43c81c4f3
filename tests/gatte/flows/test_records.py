"""What real conversations leave behind: own fields, completed flows and bookings."""

import io
import json
import zipfile
from datetime import datetime, timedelta

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from gatte.flows.services import versions
from gatte.merging.services import merges
from gatte.models import Calendar, Contact, CustomField, Demo, FlowRun, Lead, Ticket
from gatte.privacy.services import privacy, retention
from gatte.sales.services import demos
from tests.core.api.calling import Caller, problem
from tests.core.console.browsing import url
from tests.core.console.test_exports import download, read_csv
from tests.gatte.chatting import NOW, ZONE, Chat

CPF = "52998224725"
QUOTE = [
    {"ask": "modelo", "label": "Modelo do carro", "text": "Qual é o modelo?"},
    {"ask": "km", "type": "number", "text": "Quantos km?"},
    {"ask": "compra", "type": "date", "text": "Quando foi a compra?"},
    {"ask": "seguro", "type": "yes_no", "text": "Tem seguro?"},
    {"ask": "loja", "type": "choice", "options": ["Centro", "Batel"], "text": "Qual loja?"},
]
SAID = ("Fusca azul", "1.500", "10/02/2020", "sim", "Batel")
GIVEN = {
    "modelo": "Fusca azul",
    "km": 1500,
    "compra": "2020-02-10",
    "seguro": True,
    "loja": "Batel",
}


def publish(*steps):
    flow = {"title": "Revisão", "steps": list(steps)}
    versions.publish(
        {"menu": [{"label": "Oficina", "flow": "revisao"}], "flows": {"revisao": flow}}, None
    )


def go_through(chat, *answers):
    return chat.say("menu", "1", *answers)


@pytest.fixture
def api(supervisor):
    return Caller(supervisor, "gatte")


def test_answers_are_the_own_fields_of_the_ticket_and_the_lead(chat, api, ana, webhook_receiver):
    webhook_receiver.subscribe("ticket.changed", "lead.saved", "flow.completed")
    publish(*QUOTE, {"do": "open_ticket"}, {"do": "save_lead"})
    go_through(chat, *SAID)
    ticket, lead, [run] = Ticket.objects.get(), Lead.objects.get(), api.results("completed-flows/")
    told = {body["type"]: body["data"] for body in webhook_receiver.received()}
    for route, event in (("tickets/", "ticket.changed"), ("leads/", "lead.saved")):
        assert api.results(route)[0]["custom_fields"] == told[event]["custom_fields"] == GIVEN
    assert run["answers"] == told["flow.completed"]["answers"] == GIVEN
    assert run["results"] == {"ticket.protocol": ticket.protocol}

    inbox = ana.get(reverse("gatte:ticket", args=[ticket.pk]))
    assert inbox.text.count("<dt>Modelo do carro</dt>") == 3
    assert all(
        "Fusca azul" in ana.open(each).text for each in (ticket, lead, FlowRun.objects.get())
    )
    assert ana.list(Lead, q="fusca").rows == [lead]
    km = CustomField.objects.get(record="lead", key="km")
    ana.open(lead).submit(**{f"custom_{km.pk}": "2000"})
    edited = api.patch(f"leads/{lead.pk}/", custom_fields={"loja": "centro"}).json()
    assert edited["custom_fields"] == GIVEN | {"km": 2000, "loja": "Centro"}
    assert problem(api.send("DELETE", f"custom-fields/{km.pk}/", {})) == (409,)


def test_publishing_uses_the_fields_that_fit_and_adds_the_rest(chat):
    CustomField.objects.create(record="lead", name="Modelo do carro")
    CustomField.objects.create(record="lead", name="Km", kind="date")
    CustomField.objects.create(record="lead", name="Seguro")
    CustomField.objects.create(record="lead", name="Loja", kind="choice", options="Portão")
    for text in ("Até logo", "Obrigado"):
        publish(*QUOTE, {"do": "save_lead"}, {"say": text})
    assert [each.name for each in CustomField.objects.all()][4:] == ["Km (2)", "Compra"]
    assert CustomField.objects.get(key="loja").listed == ["Portão", "Centro", "Batel"]
    go_through(chat, *SAID)
    assert Lead.objects.get().custom_fields == {
        "modelo_do_carro": "Fusca azul",
        "km_number": 1500,
        "compra": "2020-02-10",
        "seguro": "sim",
        "loja": "Batel",
    }


def test_what_is_kept_is_asked_again_only_when_it_no_longer_fits(chat):
    more = [
        {"ask": "cpf", "type": "document", "text": "Qual é o CPF?"},
        {"ask": "recado", "type": "phone", "text": "Telefone para recado?"},
        {"ask": "volta", "type": "datetime", "text": "Quando pode voltar?"},
    ]
    publish(*({**step, "keep": True} for step in (*QUOTE, *more)))
    go_through(chat, *SAID, "529.982.247-25", "(41) 99876-5432", "amanhã às 14h")
    go_through(chat)
    first, second = FlowRun.objects.order_by("pk")
    assert first.answers == second.answers
    kept = chat.contact.custom_fields
    assert kept == GIVEN | {"cpf": CPF, "recado": "+5541998765432", "volta": "09/03/2027 14:00"}
    Contact.objects.update(custom_fields=kept | {"recado": "não tem"})
    assert "Telefone para recado?" in go_through(chat)


def test_completed_flows_are_searched_and_exported_with_a_column_an_answer(chat, api, ana):
    publish(*QUOTE)
    go_through(chat, *SAID)
    go_through(chat, "Kombi", "cancelar")
    publish({**QUOTE[0], "label": "Veículo"}, {"ask": "cpf", "type": "document", "text": "CPF?"})
    go_through(chat, "=Brasília <b>", CPF)
    newer, older = ana.list(FlowRun, flow="revisao").rows
    for typed, found in (
        *(("azul FUSCA", older), ("10/02/2020", older)),
        *(("brasilia", newer), (CPF, newer), ("529.982.247-25", newer)),
    ):
        assert ana.list(FlowRun, q=typed).rows == [found]
        assert [row["id"] for row in api.results("completed-flows/", q=typed)] == [found.pk]
    assert "lia <b>" not in ana.open(newer).text + ana.list(FlowRun).text
    assert "Completed flows (2)" in ana.open(chat.contact).text

    assert [row[5:] for row in read_csv(download(ana, FlowRun))] == [
        ["Veículo", "CPF", "Km", "Compra", "Seguro", "Loja"],
        ["'=Brasília <b>", "529.982.247-25", "", "", "", ""],
        ["Fusca azul", "", "1500", "10/02/2020", "sim", "Batel"],
    ]
    sheet = openpyxl.load_workbook(io.BytesIO(download(ana, FlowRun, "xlsx", q="fusca"))).active
    assert list(sheet.values)[1][6:8] == (1500, datetime.fromisoformat("2020-02-10"))


def test_a_file_that_answered_opens_from_the_completed_flow(chat, api, ana):
    publish({"ask": "foto", "type": "file", "text": "Mande uma foto."})
    go_through(chat)
    chat.say("", files=[SimpleUploadedFile("farol.png", b"png", "image/png")])
    [run] = api.results("completed-flows/")
    [file] = run["files"]["foto"]
    assert (run["answers"], api.client.get(file["url"]).getvalue()) == (
        {"foto": "farol.png"},
        b"png",
    )
    assert reverse("console:attachment", args=[file["id"]]) in ana.open(FlowRun.objects.get()).text


def test_answers_follow_a_person_through_merging_export_and_erasure(chat, sonia, supervisor):
    publish(QUOTE[0], {"ask": "recado", "type": "phone", "text": "Telefone?"}, {"do": "save_lead"})
    twin, friend = Chat("5541987990001"), Chat("5541987990002")
    go_through(chat, "Fusca azul", "(41) 99876-5432")
    go_through(twin, "Kombi branca", "(41) 99876-5432")
    go_through(friend, "Opala preto", "(41) 98799-1234")
    Lead.objects.filter(contact=chat.contact).update(custom_fields={"modelo": "Fusca azul"})
    contact = merges.merge(twin.contact, chat.contact, supervisor)
    assert contact.leads.get(state="new").custom_fields.keys() == {"modelo", "recado"}

    with privacy.export(contact, supervisor) as file:
        held = json.loads(zipfile.ZipFile(file).read("data.json"))["records"]["gatte.flowrun"]
    assert {each["answers"]["modelo"] for each in held} == {"Fusca azul", "Kombi branca"}
    assert "Completed flows" in sonia.get(url(Contact, "erase", contact.pk)).text
    privacy.erase(contact, supervisor)
    [stays] = sonia.list(FlowRun).rows
    assert "98799" not in repr(FlowRun.objects.values().get())
    assert "[apagado]" in sonia.open(stays).text


def test_a_completed_flow_does_not_keep_a_quiet_contact(chat, clock):
    publish(QUOTE[0])
    go_through(chat, "Fusca azul")
    chat.contact.conversations.update(closed_at=NOW, state="STATE_CLOSED")
    quiet = list(retention.quiet_since(NOW + timedelta(days=1)))
    assert privacy.erase_many(quiet, only_if=bool) == 1
    assert not FlowRun.objects.exists()


def test_a_booking_by_chat_takes_its_calendar_s_slots_and_is_listed(chat, api):
    lift = Calendar.objects.create(name="Elevador", minutes=40)
    Calendar.objects.create(name="Funilaria")
    demos.book(Demo(calendar=lift, starts_at=datetime(2027, 3, 9, 8, tzinfo=ZONE)))
    publish(QUOTE[0], {"do": "book", "calendar": ["Elevador", "Funilaria"]})
    assert "8h40" in go_through(chat, "Fusca azul", "elevador", "amanhã às 8h")
    assert "Elevador" in chat.say("1", "sim")
    [run] = api.results("completed-flows/")
    assert run["answers"] == {"modelo": "Fusca azul"}
    assert run["results"]["booking.calendar"] == "Elevador"
    assert "8h40" in run["results"]["booking.when"]
