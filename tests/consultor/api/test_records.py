from consultor.models import Version
from consultor.services import deliverables
from tests.consultor.samples import MARKDOWN
from tests.core.api.calling import problem


def test_a_sector_is_a_code_or_ordinary_words(clara):
    meant = {"Transporte": "transporte", "transportadora": "transporte", "xyz": "geral", "": ""}
    for given, sector in meant.items():
        created = clara.post("sessions/", company="Rota Sul", sector=given)
        assert (created.status_code, created.json()["sector"]) == (201, sector)


def test_a_phase_is_offered_only_once_nothing_is_missing(clara, job):
    empty = clara.post("sessions/", conversation_id="c").json()
    assert (empty["progress"], len(empty["missing"]), empty["transitions"]) == (0, 1, [])
    assert problem(clara.move(f"sessions/{empty['id']}/", "as_is")) == (409, "name")
    assert problem(clara.post("sessions/", conversation_id="c")) == (409, "conversation_id")
    clara.post(f"sessions/{empty['id']}/evidence/", text="Falta caixa", kind="problem")
    assert clara.get(f"sessions/{empty['id']}/").json()["missing"] == []

    moved = clara.move(f"sessions/{job.session.pk}/", "diagnostico").json()
    assert (moved["state"], moved["progress"], moved["missing"]) == ("diagnostico", 40, [])
    assert moved["context"] == {"frota": "12 caminhões"}
    assert clara.send("PUT", f"sessions/{job.session.pk}/", moved).status_code == 200


def test_members_come_and_go_but_the_owner_stays(clara, davi, job, agent):
    route = f"sessions/{job.session.pk}/"
    assert problem(clara.patch(route, members=["ana"])) == (400, "members.0")
    assert clara.patch(route, members=["davi"]).json()["members"] == ["clara", "davi"]
    assert davi.patch(route, members=[]).json()["members"] == ["clara"]
    assert problem(davi.get(route)) == (404,)


def test_an_archived_session_takes_no_message(clara, job):
    clara.patch(f"sessions/{job.session.pk}/", is_active=False)
    assert clara.results("sessions/", is_active="true") == []
    assert problem(clara.post("messages/", session=str(job.session.pk), text="oi")) == (409,)


def test_a_session_posted_as_a_form_is_active(clara):
    assert clara.upload("sessions/", company="Rota Sul").json()["is_active"]


def test_a_deliverable_is_edited_restored_approved_and_exported(clara, job):
    route = f"deliverables/{job.deliverable.pk}/"
    edited = clara.patch(route, markdown="# Novo <script>x</script>", base=1).json()
    assert edited["version"] == 2
    assert "<script" not in edited["html"]
    assert problem(clara.patch(route, markdown="Outro", base=1)) == (409,)
    assert [each["author"] for each in clara.results(f"{route}versions/")] == [None, "clara"]
    assert clara.post(f"{route}restore/", version=1).json()["markdown"] == MARKDOWN
    assert clara.move(route, "approve").json()["transitions"] == ["reopen"]

    file = clara.get(f"{route}export/md/")
    assert file.content.decode() == MARKDOWN
    assert file["Content-Disposition"].startswith("attachment")
    assert problem(clara.get(f"{route}export/bpmn/")) == (400, "format")


def test_writing_again_is_slow_work_and_a_held_back_version_is_proposed(clara, job):
    route = f"deliverables/{job.deliverable.pk}/"
    asked = clara.post(f"{route}regenerate/")
    assert (asked.status_code, asked.json()["is_being_written"]) == (202, True)
    deliverables.add_version(job.deliverable, Version(markdown="Mais novo", engine="local"))
    assert clara.get(route).json()["proposed_version"] == 2


def test_a_deliverable_that_is_not_written_yet_is_blank(clara, job):
    job.session.deliverables.update(current=None)
    route = f"deliverables/{job.deliverable.pk}/"
    shown = clara.get(route).json()
    assert (shown["version"], shown["markdown"], shown["formats"]) == (None, "", [])
    assert problem(clara.get(f"{route}export/pdf/")) == (409,)


def test_a_card_is_added_edited_moved_and_deleted(clara, job):
    board = f"sessions/{job.session.pk}/cards/"
    created = clara.post(board, title="Ligar", owner=None, due="01/03/2027")
    card, route = created.json(), f"cards/{created.json()['id']}/"
    assert (created.status_code, card["due"], card["is_late"]) == (201, "2027-03-01", True)
    assert problem(clara.post(board, title="ligar")) == (409, "title")
    assert problem(clara.patch(route, state="done")) == (400, "state")
    assert clara.patch(route, owner="Rui", due=None).json()["due"] is None
    assert clara.move(route, "finish").json()["state"] == "done"
    assert [each["owner"] for each in clara.results(board, state="done")] == ["Rui"]
    assert clara.send("DELETE", route, {}).status_code == 204
    assert problem(clara.get(route)) == (404,)


def test_rejecting_or_correcting_evidence_makes_an_edited_text_and_a_card_stale(clara, job):
    clara.patch(f"deliverables/{job.deliverable.pk}/", markdown="São 12 caminhões.")
    assert problem(clara.patch(f"evidence/{job.hypothesis.pk}/", text="x")) == (400, "text")
    clara.patch(f"evidence/{job.fact.pk}/", text="15 caminhões")
    assert clara.get(f"sessions/{job.session.pk}/").json()["context"] == {"frota": "15 caminhões"}
    assert len(clara.results("deliverables/", is_stale="true")) == 1
    assert clara.move(f"evidence/{job.hypothesis.pk}/", "reject").json()["cards"] == [job.card.pk]
    assert clara.get(f"cards/{job.card.pk}/").json()["is_stale"]
