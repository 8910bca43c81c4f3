"""Spreadsheets in a session, from the chat to the documents and cards that cite them."""

import io
from datetime import date

import docx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from balcao.core.jobs.services import jobs
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import turns
from balcao.core.turns.services.messages import Draft
from consultor.models import Analysis
from consultor.rules import reports, tabulating
from consultor.rules.analyses.spec import Request
from consultor.rules.brief import Source
from consultor.services import analyses, datasets, deliverables, exports
from tests.consultor.samples import RECEIVABLES
from tests.core.mishaps import abort, divide_by_zero
from tests.core.tables.test_workbooks import merged_down

COMPLAINT = "Temos muita inadimplência, os clientes atrasam o pagamento e falta caixa."
NEXT_MONTH = RECEIVABLES.replace("4.000,00", "1.000,00")


def diagnosis(work):
    return work.session.deliverables.get(type="diagnostico_exec")


def computed(work):
    return work.session.evidence.filter(source=Source.COMPUTED)


def test_a_file_dropped_in_the_chat_is_answered_with_findings_in_reais(work):
    work.drop("receber.csv", RECEIVABLES)

    assert "R$ 7.750,50 em aberto, dos quais R$ 6.750,50 vencidos" in work.answer
    row = computed(work).get()
    assert row.label == "Aging de contas a receber e a pagar"
    assert "receber.csv" in row.origin
    assert ["Mais de 90 dias", "R$ 4.000,00"] in row.figures


def test_a_turn_is_pending_until_its_analysis_and_the_documents_that_wait_for_it_are_done(work):
    file = SimpleUploadedFile("receber.csv", RECEIVABLES.encode())
    work.post(Draft(f"{COMPLAINT} Faça o diagnóstico.", work.user, files=[file]))

    work.generate()
    assert diagnosis(work).current is None
    jobs.run(work.session.datasets.get())
    assert not turns.is_over(work.turn)
    jobs.run(work.session.analyses.get())
    assert not turns.is_over(work.turn)
    work.generate()
    assert turns.is_over(work.turn)
    assert "| Mais de 90 dias | [R$ 4.000,00](" in diagnosis(work).current.markdown


def test_a_result_replaces_its_request_and_is_cited_by_the_diagnosis_and_the_cards(work):
    work.say(COMPLAINT, "calcula a inadimplência", "faz o aging")
    work.act(["update_kanban", {"type": "create_doc", "docType": "diagnostico_exec"}])
    asked = work.session.evidence.filter(source=Source.REQUEST)
    assert asked.filter(label="Inadimplência").exists()

    work.drop("receber.csv", RECEIVABLES)

    row = computed(work).get()
    assert not asked.filter(label__in=["Inadimplência", row.label]).exists()
    assert row.cards.exists()
    assert all("R$ 6.750,50" in each.current.markdown for each in row.deliverables.all())
    assert not diagnosis(work).is_stale
    word = docx.Document(io.BytesIO(exports.export(diagnosis(work), "docx").content))
    assert "Mais de 90 dias: R$ 4.000,00" in word.inline_shapes[0]._inline.docPr.get("descr")
    assert exports.export(diagnosis(work), "pdf").content.startswith(b"%PDF")


def test_next_months_file_gives_a_before_and_after_and_marks_an_approved_text_stale(work):
    work.say(f"{COMPLAINT} Faça o diagnóstico.").drop("março.csv", RECEIVABLES)
    deliverables.perform(diagnosis(work), Move("approve", work.user))

    work.drop("abril.csv", NEXT_MONTH)

    assert "de R$ 4.000,00 para R$ 1.000,00" in work.answer
    assert "R$ 3.750,50 vencidos" in computed(work).get().text
    assert diagnosis(work).is_stale
    assert "R$ 6.750,50" in diagnosis(work).current.markdown

    analyses.remove(work.session.analyses.last())
    assert "R$ 6.750,50 vencidos" in computed(work).get().text
    analyses.remove(work.session.analyses.last())
    assert not computed(work).exists()


@pytest.mark.parametrize(
    "action",
    [
        {"type": "analyze_dataset"},
        {"type": "analyze_dataset", "method": "pareto", "columns": {"category": "cliente"}},
        {"type": "aplicar_metodologia", "metodologia": "aging de recebíveis"},
        {"type": "compute_kpis", "kpis": ["Inadimplência"]},
    ],
)
def test_with_data_an_action_computes_and_running_it_again_changes_nothing(work, action):
    datasets.upload(work.session, work.user, SimpleUploadedFile("r.csv", RECEIVABLES.encode()))
    work.write()
    both = [action, {"type": "create_doc", "docType": "diagnostico_exec"}]

    assert work.act(both).statuses == ["done", "done"]
    assert work.act(both).statuses == ["unchanged", "unchanged"]
    assert work.session.analyses.get().state == "done"
    assert not work.session.evidence.filter(source=Source.REQUEST).exists()


def test_a_method_with_few_numbers_takes_them_from_what_the_client_said(work):
    work.say("O custo fixo é de 30 mil, o preço é R$ 50 e o custo variável é 20.")
    work.say("calcula o ponto de equilíbrio")
    assert "R$ 50.000,00" in work.answer

    work.say("Vendemos 2.000 unidades. E se o preço subir 10%?")
    assert "R$ 40.000,00" in work.answer


def test_a_file_that_cannot_be_read_fails_with_its_cause_and_holds_nothing_up(work):
    work.drop("foto.png", b"\x89PNG\r\n\x1a\n" + bytes(40), "faz o aging e o diagnóstico")

    dataset = work.session.datasets.get()
    assert dataset.state == "failed"
    assert work.answer.count(dataset.error) == 1
    assert turns.is_over(work.turn)


def test_switching_a_columns_convention_computes_its_analyses_again(work):
    work.drop("perdas.csv", "Motivo;Valor\nAtraso;3.000\nAvaria;1.500\n")
    assert work.session.analyses.get().result["figures"]["total"] == "4500.00"

    datasets.reread(work.session.datasets.get(), conventions={"Valor": "en-US"})
    work.write()

    assert "R$ 4,50" in computed(work).get().text + str(computed(work).get().figures)


def test_attached_records_are_read_like_a_file_and_only_once(work):
    rows = [("Acesso", date(2027, 1, 2)), ("Acesso", date(2027, 1, 3)), ("Nota", None)]
    first = datasets.attach(work.session, work.user, "Chamados", ["Assunto", "Abertura"], rows)
    work.write()
    again = datasets.attach(work.session, work.user, "Chamados", ["Assunto", "Abertura"], rows)

    assert (again.pk, again.preview["row_count"]) == (first.pk, 3)


def test_an_analysis_that_keeps_crashing_fails_and_says_so(work, monkeypatch):
    numbers = {"fixed_costs": "100", "price": "5", "variable_cost": "1"}
    analysis = analyses.start(work.session, work.user, Request("break_even", params=numbers), None)
    monkeypatch.setattr(tabulating, "result", divide_by_zero)
    jobs.run(analysis)
    assert Analysis.objects.values_list("state", "error").get() == ("failed", reports.BROKE)


def test_a_long_cell_merged_down_many_rows_is_refused_with_its_cause(work):
    work.drop("notas.xlsx", merged_down("a" * 32_000, 50_000))
    assert "células mescladas" in work.session.datasets.get(state="failed").error


def test_a_file_that_kills_its_reader_fails_once_and_the_next_is_read(work, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(tabulating, "preview", abort)
        work.drop("receber.csv", RECEIVABLES)
    assert "pesado demais" in work.answer
    assert "R$ 7.750,50 em aberto" in work.drop("receber.csv", RECEIVABLES).answer


def test_claude_sees_the_headers_and_may_pass_on_no_number_of_its_own(work, fake_claude):
    work.drop("receber.csv", RECEIVABLES)
    fake_claude.says(
        '[PARTE A] Vou calcular. [PARTE B] {"actions": [{"type": "analyze_dataset", "method": '
        '"break_even", "params": {"fixed_costs": "91234", "price": "77", "variable_cost": "13"}}]}'
    )
    work.say("Qual o ponto de equilíbrio?")

    sent = str(fake_claude.requests[0])
    assert "Vencimento" in sent
    assert "Nota 104" not in sent
    assert not work.session.analyses.filter(method="break_even").exists()
