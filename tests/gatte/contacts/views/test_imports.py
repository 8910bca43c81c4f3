from datetime import date, timedelta
from io import BytesIO

import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone
from openpyxl import Workbook

from balcao.core.jobs.services import jobs
from gatte.contacts.rules.customer_lists import listing
from gatte.contacts.services import customers, imports
from gatte.models import Certificate, Customer, CustomerImport, Service
from tests.core.mishaps import abort

SHOP, CLINIC, PERSON = "11222333000181", "04252011000110", "01234567890"
HEADER = ["Razão Social", "CNPJ/CPF", "E-mail", "Serviços", "Certificado", "Validade"]
LIST = """Clientes ativos;;;;;

Razão Social;CNPJ/CPF;E-mail;Serviços;Certificado;Validade
Pão & Cia;11.222.333/0001-81;PAO@example.com;"Folha; Fiscal";e-CNPJ A1;15/04/2027
Pão & Cia;11222333000181;;Caixa;;
Clínica Sol;4252011000110;;Folha, Agenda;e-CNPJ A3;03/04/2027
João;1234567890;joao@example.com;;;
Perdida;1,12223E+13;;;;
Sem arroba;529.982.247-25;ninguem.example.com;;;
Data ruim;529.982.247-25;;;A1;31/02/2027
;529.982.247-25;a@example.com;;;
""".replace("\n", "\r\n").encode("cp1252")


@pytest.fixture(autouse=True)
def files(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return lambda: list(tmp_path.glob("imports/*"))


def upload(desk, content):
    desk.post(reverse("gatte:import-upload"), {"file": SimpleUploadedFile("lista.csv", content)})
    return worked(CustomerImport.objects.latest("pk"))


def worked(job):
    jobs.run(job)
    job.refresh_from_db()
    return job


def post(desk, job, **changed):
    form = {"sheet": job.sheet, "dates": job.date_convention} | (job.columns or {}) | changed
    desk.post(reverse("gatte:import-answer", args=[job.pk]), form)


def confirm(desk, job, **changed):
    post(desk, job, confirm="", **changed)
    return worked(job)


def page(desk, job):
    return desk.get(reverse("gatte:import-detail", args=[job.pk])).text


def workbook(**sheets):
    book, content = Workbook(), BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def test_the_preview_gives_errors_by_row_and_saves_nothing(desk):
    job = upload(desk, LIST)
    errors = dict(job.preview["errors"]["rows"])
    assert list(errors) == [8, 9, 10, 11]
    for row, cause in enumerate(["notação científica", "e-mail", "data", "Falta o nome"], 8):
        assert cause in errors[row]
        assert errors[row] in page(desk, job)
    assert job.preview["counts"]["created"] == 3
    assert not Customer.objects.exists()


def test_a_list_saved_from_excel_imports_and_a_second_time_changes_nothing(desk, files):
    assert confirm(desk, upload(desk, LIST)).outcome["created"] == 3
    shop = Customer.objects.get(document=SHOP)
    assert (shop.name, shop.email) == ("Pão & Cia", "pao@example.com")
    assert [service.name for service in shop.services.all()] == ["Caixa", "Fiscal", "Folha"]
    assert Certificate.objects.get(customer__document=CLINIC).expires_on == date(2027, 4, 3)
    assert Customer.objects.get(document=PERSON).name == "João"

    before = [list(model.objects.values()) for model in (Customer, Service, Certificate)]
    assert confirm(desk, upload(desk, LIST)).outcome == {"left": 3, "refused": 1}
    assert [list(model.objects.values()) for model in (Customer, Service, Certificate)] == before
    assert files() == []


def test_an_empty_cell_erases_nothing_and_a_service_stays_switched_off(desk):
    clinic = Customer.objects.create(name="Clínica", document=CLINIC, email="sol@example.com")
    clinic.services.create(name="Folha", is_active=False)
    clinic.certificates.create(name="A1", expires_on=date(2027, 1, 1))
    content = workbook(Clientes=[HEADER, [None, int(CLINIC), None, "FOLHA\nAgenda"]])
    assert confirm(desk, upload(desk, content)).outcome == {"updated": 1}
    clinic.refresh_from_db()
    assert (clinic.name, clinic.email) == ("Clínica", "sol@example.com")
    assert dict(clinic.services.values_list("name", "is_active")) == {
        "Agenda": True,
        "Folha": False,
    }
    assert clinic.certificates.count() == 1


def test_corrected_columns_are_previewed_before_they_are_imported(desk):
    job = upload(desk, f"Quem;Registro\nLoja;{SHOP}\n".encode())
    assert "Indique qual coluna" in page(desk, job)
    job = confirm(desk, job, name="Quem", document="Registro")
    assert (job.state, Customer.objects.count()) == ("preview", 0)
    confirm(desk, job)
    assert Customer.objects.get().name == "Loja"


def test_another_sheet_and_date_format_can_be_chosen(desk):
    other = [["Cliente", "CNPJ", "Validade"], ["Sol", CLINIC, "03/04/2027"]]
    job = upload(desk, workbook(A=[HEADER, ["Loja", SHOP], ["Loja", SHOP]], B=other, C=[]))
    assert "vazia" in confirm(desk, job, sheet="C").cause
    confirm(desk, job, sheet="B")
    confirm(desk, confirm(desk, job, dates="en-US"))
    assert Certificate.objects.get(customer__name="Sol").expires_on == date(2027, 3, 4)


def test_the_sample_sheet_imports_without_an_error(desk):
    job = upload(desk, desk.get(reverse("gatte:import-sample")).getvalue())
    assert job.preview["errors"]["count"] == 0
    assert confirm(desk, job).outcome == {"created": 2}


def test_an_unreadable_file_says_why_and_is_deleted(desk, files):
    job = upload(desk, b"PK\x03\x04broken")
    assert "danificada" in page(desk, job)
    assert files() == []


def test_a_file_over_the_limit_is_refused_and_not_kept(desk, files, settings):
    settings.MAX_UPLOAD_BYTES = len(LIST) - 1
    form = {"file": SimpleUploadedFile("lista.csv", LIST)}
    answer = desk.post(reverse("gatte:import-upload"), form, follow=True)
    assert f"at most {len(LIST) - 1}" in answer.text
    assert (files(), CustomerImport.objects.count()) == ([], 0)


def test_an_import_resumes_after_its_worker_dies(desk, monkeypatch):
    job, upsert = upload(desk, LIST), customers.upsert

    def dying(document, details):
        if document == PERSON:
            raise SystemExit
        return upsert(document, details)

    monkeypatch.setattr(imports, "BATCH", 2)
    monkeypatch.setattr(customers, "upsert", dying)
    with pytest.raises(SystemExit):
        confirm(desk, job)
    assert "2 of 4" in page(desk, worked(job))
    monkeypatch.setattr(customers, "upsert", upsert)
    jobs.clear_leases()
    assert worked(job).outcome == {"created": 3, "refused": 1}


def test_a_list_that_kills_its_reader_is_refused_and_deleted(desk, files, monkeypatch):
    monkeypatch.setattr(listing, "load", abort)
    job = upload(desk, LIST)
    assert (job.state, files()) == ("failed", [])
    assert "pesado demais" in page(desk, job)


def test_an_import_that_keeps_crashing_says_so_and_its_file_is_deleted(desk, files, monkeypatch):
    job = upload(desk, LIST)
    monkeypatch.setattr(customers, "upsert", None)
    assert imports.INTERRUPTED in page(desk, confirm(desk, job))
    assert files() == []


def test_the_sweep_wakes_a_lost_import_and_deletes_an_abandoned_one(
    desk, files, eager_tasks, time_machine, django_capture_on_commit_callbacks
):
    upload(desk, LIST)
    post(desk, upload(desk, LIST), confirm="")
    time_machine.move_to(timezone.now() + imports.KEEP + timedelta(minutes=1))
    with django_capture_on_commit_callbacks(execute=True):
        imports.sweep()
        jobs.sweep()
    assert CustomerImport.objects.get().state == "done"
    assert files() == []


def test_someone_who_may_only_add_customers_changes_none(client, make_user):
    user = make_user("caio")
    user.user_permissions.add(Permission.objects.get(codename="add_customer"))
    client.force_login(user)
    Customer.objects.create(name="Loja", document=SHOP, email="loja@example.com")
    job = confirm(client, upload(client, LIST))
    assert "não pode alterá-lo" in dict(job.preview["errors"]["rows"])[4]
    assert Customer.objects.get(document=SHOP).email == "loja@example.com"


def test_only_its_owner_sees_or_discards_an_import(desk, agent, other_agent, files):
    url = reverse("gatte:import-discard", args=[upload(desk, LIST).pk])
    desk.force_login(other_agent)
    assert desk.post(url).status_code == 404
    desk.force_login(agent)
    desk.post(url)
    assert (files(), CustomerImport.objects.count()) == ([], 0)
