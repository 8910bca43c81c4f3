import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from balcao.core.models import Attachment
from consultor.engine import computing, generation
from tests.consultor.cases import note, revenue, told
from tests.consultor.samples import RECEIVABLES
from tests.core.api.calling import problem


def test_an_item_shows_its_parts_and_takes_a_patch_of_them(clara, work):
    case, route = told(work), f"sessions/{work.session.pk}/evidence/"
    [loss] = clara.results(route, kind="problem")
    assert loss["quantity"] == {"amount": "9000", "unit": "R$", "period": "month"}
    assert (loss["subject"], loss["message"], loss["file"]) == (
        "plantão",
        case.loss.message_id,
        None,
    )

    own = f"evidence/{loss['id']}/"
    assert clara.send("PUT", own, loss).json() == loss
    patched = clara.patch(own, quantity={"amount": 12000}).json()
    assert patched["quantity"] == loss["quantity"] | {"amount": "12000"}
    assert (patched["text"], patched["quote"]) == (
        "O plantão perde R$ 12.000 por mês",
        loss["text"],
    )
    assert clara.patch(own, kind="cause").json()["kind"] == "cause"
    for field, value in {"quote": "nunca dito", "kind": "", "position": 2}.items():
        assert problem(clara.patch(own, **{field: value})) == (400, field)
    assert clara.send("DELETE", own, {}).status_code == 204
    assert clara.post(route, text="Falta caixa", kind="problem").status_code == 201
    assert [each["text"] for each in clara.results(route, kind="problem")] == ["Falta caixa"]


def test_a_conflict_is_shown_on_both_values_and_settled(clara, work):
    first, second = note(work, revenue(210)).added + note(work, revenue(180)).conflicts
    assert [each["conflict"] for each in clara.results("evidence/")] == [[second.pk], [first.pk]]
    kept = clara.post(f"evidence/{second.pk}/settle/").json()
    assert (kept["id"], kept["text"], kept["conflict"]) == (first.pk, second.text, [])


@pytest.mark.parametrize("is_nested", [True, False])
def test_a_checkin_is_set_moved_and_cancelled(clara, work, is_nested):
    agenda = f"sessions/{work.session.pk}/checkins/"
    made = [clara.post(agenda, at=f"2027-03-{day}T14:00", topic="Caixa").json() for day in (15, 16)]
    first, second = (f"{agenda if is_nested else 'checkins/'}{each['id']}/" for each in made)
    assert clara.patch(first, at="2027-03-17T09:30").json()["at"] == "2027-03-17T09:30:00-03:00"
    assert problem(clara.patch(first, at="2027-03-01T09:30")) == (400, "at")
    assert problem(clara.patch(first, state="cancelled")) == (400, "state")
    assert clara.send("DELETE", second, {}).status_code == 204
    assert [each["state"] for each in clara.results(agenda)] == ["cancelled", "scheduled"]
    assert [each["id"] for each in clara.results(agenda, state="scheduled")] == [made[0]["id"]]
    assert clara.move(first, "cancel").json()["transitions"] == []
    assert problem(clara.patch(first, at="2027-03-18T09:30")) == (409,)


def test_a_chosen_sector_is_no_longer_a_guess(clara, work):
    type(work.session).objects.update(sector_score=0.6)
    route = f"sessions/{work.session.pk}/"
    assert clara.patch(route, company="Rota Norte").json()["sector_score"] == 0.6
    assert clara.patch(route, sector="varejo").json()["sector_score"] is None


def test_a_dataset_goes_with_its_file_its_analyses_and_their_figures(
    clara, work, django_capture_on_commit_callbacks
):
    work.drop("receber.csv", RECEIVABLES, "faz o aging")
    work.act([{"type": "create_doc", "docType": "diagnostico_exec"}])
    session, dataset = work.session, work.session.datasets.get()
    assert "6.750,50" in session.deliverables.get(type="diagnostico_exec").current.markdown

    with django_capture_on_commit_callbacks(execute=True):
        assert clara.send("DELETE", f"datasets/{dataset.pk}/", {}).status_code == 204
    work.write()

    assert not dataset.file.storage.exists(dataset.file.name)
    left = (Attachment.objects, session.analyses, session.evidence.filter(source="computed"))
    assert [each.count() for each in left] == [0, 0, 0]
    assert not session.deliverables.filter(current__markdown__contains="6.750,50").exists()


def test_a_worker_stores_nothing_for_what_was_deleted_under_it(clara, job):
    for route in (f"datasets/{job.dataset.pk}/", f"deliverables/{job.deliverable.pk}/"):
        assert clara.send("DELETE", route, {}).status_code == 204
    computing.READING.work(job.dataset)
    computing.ANALYSING.work(job.analysis)
    generation.WRITING.work(job.deliverable)
    assert clara.results("analyses/") == []
    assert (clara.results("datasets/"), clara.results("deliverables/")) == ([], [])


def test_an_empty_upload_is_refused_in_good_portuguese(clara, job):
    refused = clara.client.post(
        f"{clara.root}sessions/{job.session.pk}/datasets/",
        {"file": SimpleUploadedFile("vendas.csv", b"")},
        headers={"Accept-Language": "pt-BR"},
    )
    assert "está vazio" in refused.json()["detail"]
