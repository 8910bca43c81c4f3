import re
from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import transaction
from django.db.models import Q

from balcao.core.errors import Conflict, Invalid
from balcao.core.jobs.services import broker, jobs
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import turns
from balcao.core.turns.services.messages import Draft
from consultor.models import Version
from consultor.rules import markup
from consultor.rules.brief import Learned
from consultor.rules.items import REAIS, Nature, Noted, Period, Quantity
from consultor.services import deliverables, evidence, noting, sessions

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
        patch.setattr("consultor.services.deliverables.store", None)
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
    work.say(*(f"O frete atrasa na rota {count}." for count in counts))


@pytest.fixture
def anamnesis(work):
    """Of a session in its last working phase, so that no change of phase is to come."""
    tell(work, 3)
    work.session.state = "plano"
    work.session.save()
    work.act([{"type": "create_doc", "tipo": "anamnese"}, DIAGNOSIS])
    tell(work, 4)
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
    assert "rota 72" in anamnesis.current.markdown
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


def shown(work):
    rows = work.session.deliverables.all()
    return " ".join(f"{row.current.markdown} {row.current.charts}" for row in rows)


def follow(work):
    with transaction.atomic():
        return deliverables.follow(sessions.hold(work.session))


def test_a_rejected_hypothesis_leaves_every_document_at_once(work, diagnosis):
    assert shown(work).count("A cobrança atrasa") > 1
    evidence.perform(work.session.evidence.get(source="hypothesis"), Move("reject", work.user))
    assert not work.session.deliverables.filter(Q(is_stale=True) | ~Q(due_at=None)).exists()
    memo = work.session.deliverables.get(type="evidencia_memo")
    assert "A cobrança atrasa" not in memo.current.markdown


def test_a_corrected_or_deleted_item_is_in_no_text_and_no_chart(work):
    problems = [
        Noted(Nature.PROBLEM, f"{name} perde R$ {amount} por mês", quantity=monthly(amount))
        for name, amount in (("O forno", 917), ("O balcão", 823), ("A entrega", 731))
    ]
    noting.learn(work.session, Learned(items=tuple(problems)), None)
    work.act([{"type": "create_doc", "tipo": kind} for kind in ("apresentacao", "gut", "memo")])
    oven, counter, _ = work.session.evidence.filter(kind="problem")
    evidence.correct(oven, {"text": "O forno perde R$ 655 por mês"})
    evidence.delete(counter)
    assert "655" in shown(work)
    assert not re.search("917|823|balcão", markup.without_citations(shown(work)))


def monthly(amount):
    return Quantity(Decimal(amount), REAIS, Period.MONTH)


def test_a_card_shows_at_once_in_claudes_text_and_a_new_day_makes_no_version(work, clock):
    work.act([{"type": "update_kanban", "cards": [{"title": "Cotar aço"}]}, DIAGNOSIS])
    row = work.session.deliverables.get(type="diagnostico_exec")
    row.current.content["sections"][0]["text"] = "Escrito pelo modelo."
    row.current.engine = "claude"
    row.current.save()
    work.session.cards.update(owner="Zuleica")
    assert follow(work) == [row]
    row.refresh_from_db()
    assert all(each in row.current.markdown for each in ("Zuleica", "Escrito pelo modelo."))
    assert not row.is_being_written
    clock.shift(timedelta(days=2))
    assert follow(work) == []


def test_a_revision_stays_proposed_when_the_board_changes(work, diagnosis):
    content = {"sections": [{"title": "Curto", "exhibits": [{"shows": "roadmap"}]}]}
    revision = Version(markdown="# Curto", content=content, engine="claude", instruction="encurta")
    deliverables.add_version(diagnosis, revision)
    work.session.cards.create(key="x", title="Cotar aço")
    follow(work)
    diagnosis.refresh_from_db()
    proposed = deliverables.proposal(diagnosis)
    assert all(each in proposed.markdown for each in ("## Curto", "Cotar aço"))
    assert (proposed.instruction, diagnosis.current.instruction) == ("encurta", "")


def test_an_approved_text_stays_marked_stale_with_the_new_one_proposed(work, diagnosis):
    approved = deliverables.perform(diagnosis, Move("approve", work.user)).current
    work.session.cards.create(key="x", title="Cotar aço")
    follow(work)
    diagnosis.refresh_from_db()
    assert (diagnosis.current, diagnosis.is_stale) == (approved, True)
    assert "Cotar aço" in deliverables.proposal(diagnosis).markdown


def test_editing_a_maps_steps_redraws_it(work):
    work.act([{"type": "design_process_map", "style": "as_is"}])
    row = work.session.deliverables.get(type="mapa_processo")
    drawn = row.current
    assert deliverables.edit(row, work.user, f"{drawn.markdown}\nNota.").current.xml == drawn.xml
    edited = deliverables.edit(row, work.user, "# Mapa\n1. Nelson: mede\n2. Jair: solda").current
    assert all(name in edited.xml and name in edited.svg for name in ("Nelson", "Jair"))
    with pytest.raises(Invalid, match="E9"):
        deliverables.edit(row, work.user, "|Tarefa|Quem|Segue|\n|-|-|-|\n|Mede|Ana|E9|")
