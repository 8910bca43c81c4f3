from datetime import date, timedelta

import pytest

from balcao.core.jobs.services import sweeps
from balcao.core.models import ClaudeCall, Message
from balcao.core.records.services.transitions import Move
from consultor.rules.actions import Type
from consultor.services import cards, sessions

HYPOTHESIS = {"type": "diagnose", "area": "financeiro", "hypotheses": ["A cobrança atrasa"]}
CARD = {
    "type": "update_kanban",
    "cards": [{"title": "Cobrar atrasados", "owner": "Ana", "due": "+7d"}],
}
EACH_TYPE = [
    HYPOTHESIS,
    {"type": "analyze_dataset", "method": "pareto"},
    {"type": "compute_kpis", "kpis": ["OTIF"]},
    {"type": "what_if", "scenario": "subir o frete"},
    {"type": "design_process_map", "style": "as_is", "deliver": "diagram"},
    {"type": "create_doc", "docType": "okr"},
    {"type": "gerar_entregavel", "tipo": "raci"},
    CARD,
    {"type": "ensure_kanban", "plano": {"cards": [{"titulo": "Rever tabela"}]}},
    {"type": "schedule_checkin", "at": "+3d"},
    {"type": "transicao_estado", "to": "as_is"},
    {"type": "coletar_info", "facts": {"frota": "12"}, "question": "Qual é a região atendida?"},
    {"type": "aplicar_metodologia", "metodologia": "Ishikawa"},
]


def phase(name):
    return {"type": "transicao_estado", "to": name}


def test_all_thirteen_actions_run_and_then_change_nothing(work):
    assert {action["type"] for action in EACH_TYPE} == set(Type) - {
        Type.REVISE_DOC,
        Type.QUERY_DATASET,
        Type.PIN_ANSWER,
    }
    assert work.act(EACH_TYPE).statuses == ["done"] * 13
    assert all(each.state == "draft" for each in work.session.deliverables.all())
    assert "<bpmn" in work.session.deliverables.get(type="mapa_processo").current.xml
    assert work.act(EACH_TYPE).statuses == ["unchanged"] * 13


def test_a_refused_or_failing_action_does_not_undo_the_others(work, monkeypatch):
    monkeypatch.setattr("consultor.rules.strategy.resting_on", None)
    assert work.act([{"type": "voar"}, HYPOTHESIS, CARD]).statuses == ["refused", "failed", "done"]
    assert (work.session.evidence.count(), work.session.cards.count()) == (0, 1)


def test_without_data_an_analysis_gives_its_formula_and_columns(work):
    work.act([{"type": "aplicar_metodologia", "method": "curva ABC"}])
    request = work.session.evidence.get()
    memo = work.session.deliverables.get().current.markdown
    assert request.source == "request"
    assert all(column.lower() in memo.lower().replace("\\", "") for column in request.columns)


def test_a_question_that_can_wait_becomes_a_hypothesis(work):
    work.act([{"type": "coletar_info", "question": "A frota é própria?", "critical": False}])
    assert "?" not in work.reply
    assert work.session.evidence.get().state == "needs_validation"


def test_leaving_a_phase_forward_needs_its_minimum_and_going_back_does_not(work):
    assert work.act([phase("plano")]).statuses == ["refused"]
    assert "uma hipótese" in work.reply
    assert work.act([HYPOTHESIS, phase("plano")]).statuses == ["done", "done"]
    work.act([phase("concluido")])
    assert "o plano 5W2H e um cartão" in work.reply
    assert work.act([phase("anamnese")]).statuses == ["done"]


def test_a_message_moves_on_by_one_phase_but_actions_do_not(work):
    work.act([HYPOTHESIS, {"type": "design_process_map"}])
    assert work.session.state == "anamnese"
    work.say("bom dia", "o que é curva ABC?", "faz um ishikawa")
    assert work.session.state == "anamnese"
    work.say("pode seguir")
    assert work.session.state == "as_is"


def test_a_phase_that_a_person_chose_holds_until_there_is_new_evidence(work):
    work.act([HYPOTHESIS, phase("as_is")])
    sessions.perform(work.session, Move("anamnese", work.user))
    work.say("pode seguir")
    assert work.session.state == "anamnese"
    work.say("Os clientes estão pagando com muito atraso")
    assert work.session.state == "as_is"


def test_no_message_concludes_a_session_by_itself(work):
    work.act([HYPOTHESIS, CARD, {"type": "create_doc", "docType": "5w2h"}, phase("plano")])
    work.say("O diesel subiu e a margem caiu")
    assert work.session.state == "plano"


def test_a_plan_never_overwrites_an_edit_or_brings_back_a_removed_card(work):
    work.act([CARD])
    card = cards.edit(work.session.cards.get(), work.user, {"title": "Ligar", "owner": "Bia"})
    again = [
        {**CARD, "cards": [{"title": "COBRAR  atrasados!", "owner": "Caio", "due": "01/04/2027"}]}
    ]
    work.act(again)
    card.refresh_from_db()
    assert (card.title, card.owner, card.due) == ("Ligar", "Bia", date(2027, 4, 1))
    cards.remove(card)
    assert work.act(again).statuses == ["unchanged"]
    assert not cards.on_board(work.session).exists()


@pytest.mark.usefixtures("fake_claude")
def test_a_check_in_reports_due_and_late_cards_once_with_no_model_call(work, clock):
    late = {"type": "update_kanban", "cards": [{"title": "Rever tabela", "due": "+1d"}]}
    work.act([CARD, late, {"type": "schedule_checkin", "at": "+3d"}])
    for _ in range(4):
        clock.shift(timedelta(days=1, minutes=1))
        sweeps.run()
    note = Message.objects.get(text__startswith="*Check-in").text
    assert "Atrasados:\n• Rever tabela (09/03/2027)" in note
    assert "Vencem nos próximos dias:\n• Cobrar atrasados (Ana, 15/03/2027)" in note
    assert not ClaudeCall.objects.exists()
