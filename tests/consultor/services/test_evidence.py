"""After a correction, a retyping or a deletion, nothing generated shows the old value."""

from dataclasses import replace
from datetime import date

import pytest

from balcao.core.errors import Conflict, Invalid
from consultor.rules import actions
from consultor.rules.brief import Source
from consultor.rules.items import Attached, Correction, Nature, Noted
from consultor.services import cards, evidence
from tests.consultor.cases import ITEMS, monthly, note, revenue, told


@pytest.fixture
def case(work):
    return told(work)


def context(work):
    work.session.refresh_from_db()
    return work.session.context


def generated(work):
    work.write()
    session = work.session
    return "\n".join(
        [
            str(context(work)),
            *(each.text for each in session.evidence.all()),
            *(f"{each.title} {each.description} {each.owner}" for each in session.cards.all()),
            *(each.current.markdown for each in session.deliverables.all()),
        ]
    )


def test_a_second_value_waits_beside_the_first_until_one_is_kept(work, case):
    assert not note(work, replace(revenue(210), value="210.000 mensais")).conflicts
    second, third = note(work, revenue(180), revenue(190), revenue(180)).conflicts
    assert context(work) == {"faturamento": "R$ 210 mil por mês"}

    kept = evidence.settle(second)
    assert (kept.pk, kept.message_id) == (case.revenue.pk, second.message_id)
    assert context(work) == {"faturamento": "R$ 180 mil por mês"}
    with pytest.raises(Conflict):
        evidence.settle(third)


@pytest.mark.parametrize(
    "change", [evidence.delete, lambda row: evidence.correct(row, {"kind": "goal"})]
)
def test_a_fact_leaves_the_context_and_a_rival_takes_its_place(work, case, change):
    note(work, revenue(180))
    change(case.revenue)
    assert context(work) == {"faturamento": "R$ 180 mil por mês"}
    change(work.session.evidence.get(key="faturamento"))
    assert context(work) == {}


@pytest.mark.parametrize(
    ("change", "heirs"),
    [
        (lambda row: evidence.correct(row, {"text": "O plantão perde R$ 12 mil por mês"}), 1),
        (lambda row: evidence.correct(row, {"quantity": monthly(12000)}), 1),
        (evidence.delete, 0),
    ],
)
def test_hypotheses_cards_and_documents_follow_a_problem(work, case, change, heirs):
    session = work.session
    hypothesis, _ = evidence.record(session, Source.HYPOTHESIS, "A escala explica os R$ 9.000")
    hypothesis.based_on.add(case.loss)
    cards.plan(session, actions.Card(f"Tratar: {case.loss.text}"), [case.loss.pk])
    cards.plan(session, actions.Card("Rever a escala", "Vale 9 mil. Ouvir o time."), [])
    work.act([{"type": "create_doc", "docType": kind} for kind in ("diagnostico_exec", "5w2h")])

    change(case.loss)

    assert [old for old in ("9 mil", "9.000") if old in generated(work)] == []
    assert session.cards.filter(title__startswith="Tratar: O plantão perde R$ 12").count() == heirs
    assert session.evidence.filter(text="A escala explica os R$ 12.000").count() == heirs
    assert session.cards.get(title="Rever a escala").description.endswith("Ouvir o time.")


def test_a_suggested_card_goes_with_the_problem_that_it_was_for(work, case):
    work.act([{"type": "update_kanban"}])
    assert work.session.cards.filter(decision=None).exists()
    evidence.correct(case.loss, {"kind": "fact"})
    assert not work.session.cards.filter(decision=None).exists()


def test_a_fact_that_was_read_from_a_problems_words_follows_the_problem(work):
    said = "O faturamento caiu para R$ 210 mil por mês"
    problem, _ = note(work, Noted(Nature.PROBLEM, said), replace(revenue(210), quote=said)).added
    evidence.correct(problem, {"text": said.replace("210", "190")})
    assert context(work) == {"faturamento": "R$ 190.000 por mês"}
    evidence.delete(problem)
    assert (context(work), work.session.evidence.count()) == ({}, 0)


def test_a_cause_leaves_the_sentence_of_its_problem(work):
    said = Noted(Nature.PROBLEM, "O forno para, porque falta gás"), Noted(Nature.CAUSE, "falta gás")
    problem, cause = note(work, *said).added
    evidence.correct(cause, {"text": "falta lenha"})
    problem.refresh_from_db()
    assert (problem.text, problem.is_corrected) == ("O forno para, porque falta lenha", True)
    evidence.delete(cause)
    problem.refresh_from_db()
    assert (problem.text, problem.is_corrected) == ("O forno para", False)


def test_what_a_person_wrote_on_a_card_is_theirs(work, case):
    card = cards.add(work.session, work.user, {"title": "Zerar os R$ 9 mil"})
    evidence.delete(case.loss)
    assert work.session.cards.get(pk=card.pk).title == card.title


def test_a_decisions_card_follows_it_and_goes_with_it(work, case):
    row = evidence.correct(case.decision, {"owner": "Jair", "due": date(2027, 4, 2)})
    card = work.session.cards.get()
    assert (card.owner, card.due) == ("Jair", date(2027, 4, 2))
    assert "Cida" not in generated(work)
    with pytest.raises(Invalid):
        evidence.correct(row, {"due": date(27, 4, 2)})
    evidence.correct(row, {"kind": "fact"})
    assert not work.session.cards.exists()


def test_a_decision_is_tied_to_a_problem_for_as_long_as_that_is_one(work, case):
    with pytest.raises(Invalid):
        evidence.correct(case.decision, {"about": case.revenue.pk})
    evidence.correct(case.decision, {"about": case.loss.pk})
    assert (case.decision.about, case.loss.cards.count()) == (case.loss.pk, 1)
    assert evidence.correct(case.loss, {"kind": "step"}).subject == case.welding.subject
    assert case.decision.about is None


def test_two_people_with_one_task_keep_a_card_each(work, case):
    [other] = note(work, replace(ITEMS["decision"], quote="O Rui também", owner="Rui")).added
    evidence.correct(other, {"due": date(2027, 4, 2)})
    titles = [card.title for card in work.session.cards.all()]
    assert titles == ["Cotar três fornecedores", "Cotar três fornecedores (Rui)"]


def test_a_break_even_is_computed_again_from_a_corrected_cost(work):
    work.say(
        "O custo fixo é 96 mil. O preço é 390. O custo variável é 85.",
        "calcula o ponto de equilíbrio",
    )
    assert "315" in generated(work)
    cost = work.session.evidence.exclude(source=Source.COMPUTED).get(text__contains="96 mil")

    evidence.correct(cost, {"text": cost.text.replace("96 mil", "122 mil")})
    shown = generated(work)
    assert ("400" in shown, "315" in shown, "96 mil" in shown) == (True, False, False)
    work.say("calcula o ponto de equilíbrio")
    assert "315" not in generated(work)

    evidence.delete(cost)
    work.write()
    assert not work.session.evidence.filter(source=Source.COMPUTED).exists()
    assert all(each.error for each in work.session.analyses.all())


def test_a_step_is_moved_and_a_new_one_comes_last(work, case):
    def owners():
        steps = work.session.evidence.filter(kind="step").order_by("position")
        return [each.owner for each in steps]

    evidence.add(work.session, {"text": "A Bia pinta", "kind": "step", "owner": "Bia"})
    evidence.correct(case.measuring, {"position": 3})
    assert owners() == ["Ivo", "Jair", "Nelson", "Bia"]
    evidence.correct(case.welding, {"position": 1})
    assert owners() == ["Jair", "Ivo", "Nelson", "Bia"]


def test_an_added_item_is_a_quotation_only_if_it_was_said(work):
    minutes = Attached("ata.docx", "Pauta.\nAs vacinas  venceram na geladeira.")
    note(work, files=[minutes])
    said = evidence.add(work.session, {"text": "as vacinas venceram", "kind": "problem"})
    assert (said.quote, said.minutes.name) == ("As vacinas  venceram", "ata.docx")
    assert not said.is_corrected
    assert evidence.add(work.session, {"text": "Falta caixa", "kind": "problem"}).is_corrected
    with pytest.raises(Conflict):
        evidence.add(work.session, {"text": "falta caixa!", "kind": "cause"})


def test_a_retyping_in_the_chat_keeps_the_quotation_and_its_source(work, case):
    retyped = Correction(case.loss.pk, Noted(Nature.CAUSE, "isso é uma causa"), case.loss.text)
    [(_, row)] = note(work, corrections=[retyped]).corrected
    assert (row.kind, row.quote, row.is_corrected) == ("cause", case.loss.quote, False)
    assert row.message_id == case.loss.message_id
