from datetime import timedelta

import pytest

from balcao.core.errors import Conflict, Invalid
from balcao.core.jobs.services import broker, jobs
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import turns
from balcao.core.turns.services.messages import Draft
from consultor.services import deliverables, evidence

DIAGNOSIS = {"type": "create_doc", "docType": "diagnostico_exec"}


def suppose(text):
    return {"type": "diagnose", "area": "financeiro", "hypotheses": [text]}


@pytest.fixture
def diagnosis(work):
    work.act([suppose("A cobrança atrasa"), DIAGNOSIS, {"type": "update_kanban"}])
    return work.session.deliverables.get(type="diagnostico_exec")


def test_the_turn_is_not_over_until_its_documents_are_and_the_sweep_recovers_them(
    work, clock, monkeypatch
):
    work.post(Draft("Ações", work.user, payload={"actions": [DIAGNOSIS]}))
    assert (work.session.deliverables.get().state, turns.is_over(work.turn)) == (
        "generating",
        False,
    )
    monkeypatch.setattr(broker, "wake", lambda task, pk, queue: broker.app.tasks[task](pk))
    clock.shift(timedelta(seconds=5))
    jobs.sweep()
    assert (work.session.deliverables.get().state, turns.is_over(work.turn)) == ("draft", True)


def test_a_document_that_cannot_be_written_fails_and_can_be_retried(work, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("consultor.rules.documents.build", None)
        work.act([DIAGNOSIS])
    assert (work.session.deliverables.get().state, turns.is_over(work.turn)) == ("failed", True)
    deliverables.perform(work.session.deliverables.get(), Move("retry", work.user))
    work.write()
    assert work.session.deliverables.get().state == "draft"


def test_new_evidence_gives_a_new_version(work, diagnosis):
    work.act([suppose("O frete está barato"), DIAGNOSIS])
    diagnosis.refresh_from_db()
    assert diagnosis.current.number == 2
    assert "O frete está barato" in diagnosis.current.markdown


@pytest.mark.parametrize("kept_by", ["edit", "approval"])
def test_writing_again_never_overwrites_a_consultants_work(work, diagnosis, kept_by):
    if kept_by == "edit":
        kept = deliverables.edit(diagnosis, work.user, "# Meu texto").current
    else:
        kept = deliverables.perform(diagnosis, Move("approve", work.user)).current
    work.act([suppose("O frete está barato"), DIAGNOSIS])
    diagnosis.refresh_from_db()
    assert diagnosis.current == kept
    proposed = deliverables.proposal(diagnosis)
    restored = deliverables.restore(diagnosis, work.user, proposed.number)
    assert (restored.current, restored.state) == (proposed, "draft")


def test_an_edit_over_someone_elses_or_an_empty_one_is_refused(work, diagnosis):
    deliverables.edit(diagnosis, work.user, "# Um", base=1)
    with pytest.raises(Conflict):
        deliverables.edit(diagnosis, work.user, "# Outro", base=1)
    with pytest.raises(Invalid):
        deliverables.edit(diagnosis, work.user, " \n")


def test_edited_markdown_stays_text(work, diagnosis):
    text = "<script>x()</script> [a](javascript:x()) ![b](http://example.com/b.png)"
    html = deliverables.edit(diagnosis, work.user, text).current.html
    assert not any(active in html for active in ("<script", 'href="javascript', "<img"))


def test_rejecting_a_hypothesis_marks_what_cites_it_stale(work, diagnosis):
    evidence.perform(work.session.evidence.get(source="hypothesis"), Move("reject", work.user))
    diagnosis.refresh_from_db()
    assert diagnosis.is_stale
    assert work.session.cards.get().is_stale
    deliverables.regenerate(diagnosis)
    work.write()
    diagnosis.refresh_from_db()
    assert not diagnosis.is_stale


def test_correcting_a_fact_marks_what_cites_it_stale(work):
    work.act(
        [
            {"type": "coletar_info", "facts": {"frota": "12"}},
            {"type": "create_doc", "tipo": "anamnese"},
        ]
    )
    evidence.correct(work.session.evidence.get(source="fact"), "14")
    work.session.refresh_from_db()
    assert work.session.context == {"frota": "14"}
    assert work.session.deliverables.get().is_stale
