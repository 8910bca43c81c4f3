from datetime import timedelta

import pytest

from balcao.core.errors import Conflict, Invalid
from balcao.core.jobs.services import broker, jobs
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import turns
from balcao.core.turns.services.messages import Draft
from consultor.models import Version
from consultor.services import deliverables, evidence, sessions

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


def tell(work, *counts):
    work.say(*(f"Temos {count} caminhões, e o frete atrasa na rota {count}." for count in counts))


@pytest.fixture
def anamnesis(work):
    """Of a session in its last working phase, so that no change of phase is to come."""
    tell(work, 3, 4, 5, 6)
    assert work.session.state == "plano"
    return work.session.deliverables.get(type="anamnese")


def test_a_conversation_keeps_one_working_draft_of_each_document(work, anamnesis):
    versions = Version.objects.filter(deliverable__session=work.session, number__gt=1)
    fixed = set(versions.filter(is_working_draft=False))
    count, number = anamnesis.versions.count(), anamnesis.current.number
    tell(work, 71, 72)
    anamnesis.refresh_from_db()
    assert (anamnesis.versions.count(), anamnesis.current.number) == (count, number + 2)
    assert set(versions.filter(is_working_draft=False)) == fixed
    drafted = [each.deliverable_id for each in versions.filter(is_working_draft=True)]
    assert len(drafted) == len(set(drafted)) > 1
    assert not anamnesis.versions.get(number=1).is_working_draft
    assert "72 caminhões" in anamnesis.current.markdown
    with pytest.raises(Conflict):
        deliverables.edit(anamnesis, work.user, "# Sobre o texto anterior", base=number)


FIXES = {
    "edit": lambda work, row: deliverables.edit(row, work.user, "# Meu texto"),
    "approval": lambda work, row: deliverables.perform(row, Move("approve", work.user)),
    "restore": lambda work, row: deliverables.restore(row, work.user, row.versions.first().number),
    "write again": lambda work, row: deliverables.regenerate(row),
    "action": lambda work, row: work.act([{"type": "create_doc", "tipo": "anamnese"}]),
    "phase": lambda work, row: sessions.perform(work.session, Move("to_be", work.user)),
}


def test_a_person_or_a_phase_fixes_the_working_draft(work, anamnesis):
    for count, (name, fix) in enumerate(FIXES.items(), 80):
        draft = anamnesis.versions.get(is_working_draft=True)
        fix(work, anamnesis)
        tell(work, count)
        assert anamnesis.versions.filter(pk=draft.pk, is_working_draft=False).exists(), name
    anamnesis.refresh_from_db()
    assert anamnesis.current.author == work.user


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
