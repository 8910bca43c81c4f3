from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from consultor.rules import actions, planner, router, strategy
from consultor.rules.brief import Status
from consultor.rules.kinds import Kind, Style
from consultor.rules.phases import Phase
from consultor.rules.planner import wording
from tests.consultor.rules.starter import blank, hearing, suspecting, told

_TOLD = told("transporte", "as vendas caíram")
UNDER_WAY = replace(
    suspecting(_TOLD, *strategy.likely_causes(_TOLD, None)),
    phase=Phase.AS_IS,
    deliverables=[router.document(Kind.ANAMNESIS)],
)


def plan(text, brief=UNDER_WAY):
    return planner.plan(text, hearing(brief, text))


def of(kind, planned):
    return [action for action in planned.actions if isinstance(action, kind)]


def written(planned):
    return [action.order.kind for action in of(actions.Write, planned)]


def test_the_first_reply_quotes_the_client_and_names_the_hypotheses():
    planned = plan("os caminhões voltam vazios", blank("transporte"))
    [diagnosis] = of(actions.Diagnose, planned)
    assert "“os caminhões voltam vazios”" in planned.message
    assert all(text.rstrip(".") in planned.message for text in diagnosis.hypotheses)
    assert written(planned) == [Kind.ANAMNESIS]
    assert not of(actions.ChangePhase, planned)


def test_with_no_complaint_it_asks_once_and_then_goes_on():
    brief = blank("transporte")
    assert plan("tenho 12 caminhões", brief).actions == (
        actions.Collect(question=wording.WHAT_HURTS),
    )
    assert of(actions.Diagnose, plan("não sei", replace(brief, asked=[wording.WHAT_HURTS])))


def test_an_unanswered_question_becomes_an_assumption():
    question = UNDER_WAY.adapter.questions[0]
    planned = plan(
        "não sei", replace(UNDER_WAY, asked=[question.text], open_question=question.text)
    )
    [assumption] = [text for each in of(actions.Collect, planned) for text in each.assumptions]
    assert question.label in assumption
    assert question.text not in planned.message


def test_a_new_problem_adds_hypotheses_and_refreshes_the_documents():
    planned = plan("os motoristas vivem pedindo demissão")
    assert [each.area for each in of(actions.Diagnose, planned)] == ["Pessoas"]
    assert Kind.ANAMNESIS in written(planned)


def test_with_every_typical_cause_rejected_the_complaint_itself_is_looked_into():
    brief = suspecting(_TOLD, *_TOLD.adapter.causes, status=Status.REJECTED)
    [diagnosis] = of(actions.Diagnose, plan("pode seguir", brief))
    assert "as vendas caíram" in diagnosis.hypotheses[0]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("faz um ishikawa", [Kind.ISHIKAWA]),
        ("pode gerar o 5w2h?", [Kind.ACTION_PLAN]),
        ("monta um SIPOC e uma matriz RACI", [Kind.SIPOC, Kind.RACI]),
        ("faz um diagrama de causa e efeito", [Kind.ISHIKAWA]),
        ("escreva uma política de descontos", [Kind.GENERAL]),
    ],
)
def test_a_document_that_is_asked_for_is_written(text, kinds):
    assert [kind for kind in written(plan(text)) if kind is not Kind.ANAMNESIS] == kinds


def test_the_proposed_process_is_told_from_the_current_one():
    assert of(actions.Write, plan("desenha o processo proposto"))[0].order.style is Style.TO_BE


def test_a_kpi_gets_its_formula_and_no_figure():
    planned = plan("calcula o CAC")
    assert of(actions.ComputeKpis, planned) == [actions.ComputeKpis(("CAC",))]
    assert not any(character.isdigit() for character in planned.message)


def test_a_supposition_is_a_scenario():
    [analysis] = of(actions.Analyze, plan("e se eu subir o preço 5%?"))
    assert (analysis.method, analysis.question) == ("what_if", "e se eu subir o preço 5%")


@pytest.mark.parametrize(
    ("when", "day"),
    [
        ("", date(2027, 3, 15)),
        ("pra semana que vem", date(2027, 3, 15)),
        ("amanhã às 14h", date(2027, 3, 9)),
        ("na sexta", date(2027, 3, 12)),
        ("daqui a duas semanas", date(2027, 3, 22)),
        ("dia 5", date(2027, 4, 5)),
        ("em 02/01", date(2028, 1, 2)),
    ],
)
def test_a_check_in_falls_on_the_day_that_was_said(when, day):
    [check_in] = of(actions.ScheduleCheckin, plan(f"marca um check-in {when}"))
    assert check_in.at.date() == day


@pytest.mark.parametrize("when", ["31/02", "01/01/2020"])
def test_a_check_in_on_an_impossible_day_is_not_made(when):
    planned = plan(f"marca um check-in em {when}")
    assert (planned.message, planned.actions) == (wording.NO_SUCH_DAY, (actions.Collect(),))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "cria um cartão ligar para os inativos até sexta, responsável Ana",
            ("Ligar para os inativos", "Ana", date(2027, 3, 12)),
        ),
        ("cria um cartão: rever preços e prazos", ("Rever preços e prazos", "", None)),
        (
            "cria uma tarefa pra cobrar quem deve há 90 dias",
            ("Cobrar quem deve há 90 dias", "", None),
        ),
    ],
)
def test_a_card_is_made_from_the_words_given(text, expected):
    [update] = of(actions.UpdateKanban, plan(text))
    assert [(card.title, card.owner, card.due) for card in update.cards] == [expected]


def test_going_back_only_changes_the_phase():
    planned = plan("volta pro diagnóstico", replace(UNDER_WAY, phase=Phase.PLANO))
    assert of(actions.ChangePhase, planned) == [actions.ChangePhase(Phase.DIAGNOSTICO)]
    assert not of(actions.UpdateKanban, planned)


def test_concluding_early_first_makes_the_plan():
    planned = plan("pode concluir")
    assert {Kind.PROCESS_MAP, Kind.ACTION_PLAN} <= set(written(planned))
    assert of(actions.ChangePhase, planned) == [actions.ChangePhase(Phase.CONCLUIDO)]


@pytest.mark.parametrize(
    ("text", "phase", "answer"),
    [
        ("bom dia", Phase.AS_IS, wording.HELLO),
        ("quais são as hipóteses?", Phase.AS_IS, UNDER_WAY.evidence[-1].text.rstrip(".")),
        ("como está o quadro?", Phase.AS_IS, wording.NO_CARDS),
        ("que documentos já temos?", Phase.AS_IS, "Anamnese"),
        ("o caixa apertou de novo", Phase.CONCLUIDO, wording.IS_CONCLUDED),
    ],
)
def test_an_aside_is_answered_and_writes_nothing(text, phase, answer):
    planned = plan(text, replace(UNDER_WAY, phase=phase))
    assert planned.actions == (actions.Collect(),)
    assert answer in planned.message


PIECES = [
    *("cria um cartão", "marca um check-in", "calcula o", "e se", "volta pro", "plano", "dia 99"),
    *("as vendas caíram", "ok", "não sei", "?", ",", "em 999 meses", "responsável", "faz um"),
]


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=6).map(" ".join),
    st.sampled_from(Phase),
)
def test_any_message_gets_words_an_action_and_at_most_one_question(text, phase):
    planned = plan(text, replace(UNDER_WAY, phase=phase))
    assert planned.message
    assert planned.actions
    assert planned.message.count("?") <= 1
