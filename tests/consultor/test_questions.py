"""Questions on data, from the chat to the deck and on to next month's file."""

import io
import os
from pathlib import Path

import pytest
from django.test import TestCase
from pptx import Presentation

from balcao.core.tables import copies
from consultor.models import Analysis
from consultor.rules.queries.spec import Query
from consultor.services import analyses, datasets, evidence, queries
from tests.consultor.api.conftest import Consultant
from tests.consultor.samples import APRIL, BY_SELLER, IN_MARCH, SALES, TEAMS


def ask(work, query, **more):
    work.act([{"type": "query_dataset", "query": query, **more}])
    return work.session.analyses.questions().last()


def rows(analysis):
    return queries.described(Analysis.objects.get(pk=analysis.pk))["rows"]


def pinned(work):
    return work.session.evidence.filter(method="query")


def deck(work):
    return work.session.deliverables.get(type="apresentacao").current.markdown


@pytest.fixture
def sales(work):
    return work.drop("vendas.csv", SALES)


def test_questions_wait_for_their_file_and_each_changes_the_last(work):
    work.drop("vendas.csv", SALES, "Qual o total de vendas por vendedor? E só em março?")
    first, second = work.session.analyses.all()
    assert (rows(first)[0], rows(second)[0]) == (["Ana", "1700.00"], ["Beto", "750.50"])

    queries.ask(work.session, work.user, Query(**{**BY_SELLER, "groups": ["UF"]}), None)
    work.write()
    work.say("e só em fevereiro?")
    assert rows(work.session.analyses.last()) == [["PR", "1000.00"], ["SC", "500.00"]]
    assert (work.session.evidence.exists(), work.session.state) == (False, "anamnese")


def test_a_period_is_answered_by_the_file_that_has_it(sales):
    sales.drop("abril.csv", APRIL, "qual o total de vendas?")
    said = sales.say("qual o total de vendas em março de 2026?").answer
    assert ("R$ 1.450,50" in said, "vendas.csv" in said) == (True, True)
    assert "R$ 2.000,00" in sales.say("e em abril?").answer
    assert "não tem linhas" in sales.say("e em julho de 2026?").answer


def test_money_in_and_out_is_remarked_on_only_when_one_sum_has_both(work):
    work.drop("caixa.csv", "Data;Tipo;Valor\n02/03/2026;Crédito;90,00\n03/03/2026;Débito;-40,00")
    entries = {"of": "Valor", "filters": ["Valor>0"]}
    said = ask(work, {"measures": [entries, {"of": "-[Valor]", "filters": ["Valor<0"]}]}).as_result
    assert "sem subtrair" not in " ".join(said.assumptions)
    assert "soma de Valor com o sinal trocado" in said.formula


def test_the_deck_says_that_a_pinned_total_counts_cancelled_rows(work):
    work.drop("vendas.csv", "Vendedor;Status;Valor\nAna;Pago;90,00\nBeto;Cancelado;40,00")
    queries.pin(ask(work, BY_SELLER))
    slides = deck(work.say("faz a apresentação"))
    assert ("inclui 1 linha com “Cancelado”" in slides, "peça o filtro" in slides) == (True, False)


def test_only_a_reply_completes_a_question_that_got_one_back(sales):
    for other in ("Temos 12 caminhões", "pode seguir", "faz a SWOT", "obrigado"):
        sales.say("qual o lucro por vendedor?", other)
        assert "query_dataset" not in [each["type"] for each in sales.turn.result["actions"]]
    assert not sales.session.analyses.answers().exists()
    sales.say("qual o lucro por vendedor?", "Valor")
    assert rows(sales.session.analyses.answers().get())[0] == ["Ana", "1700.00"]


def test_an_attached_file_is_joined_and_one_that_cannot_be_read_answers_nothing(sales):
    sales.drop("ruim.csv", b"\x00\x01\x02", "qual o total de vendas por vendedor?")
    assert ("não consigo responder" in sales.answer, "R$" in sales.answer) == (True, False)
    sales.drop("equipes.csv", TEAMS, "qual o total de vendas por equipe?")
    assert rows(sales.session.analyses.last()) == [["Norte", "1700.00"], ["Sul", "1250.50"]]
    assert sales.say("qual o total de vendas por vendedor?").session.analyses.last().joined is None


def test_an_answer_is_no_evidence_until_it_is_pinned_and_then_has_one_slide(sales):
    before = sales.session.evidence.count()
    first, second = ask(sales, BY_SELLER), ask(sales, BY_SELLER)
    assert rows(first) == rows(second) == [["Ana", "1700.00"], ["Beto", "1250.50"]]
    assert "• Ana: R$ 1.700,00\n• Beto: R$ 1.250,50" in sales.answer
    assert (sales.session.evidence.count(), sales.session.state) == (before, "anamnese")

    assert "Fixei" in sales.say("põe no deck").answer
    queries.pin(first)
    assert pinned(sales).get().text.startswith(second.headline)
    assert analyses.rows_behind(second, "row:1", 0, 10).count == 2
    sales.say("faz o diagnóstico")
    for written in sales.session.deliverables.filter(type__in=("apresentacao", "diagnostico_exec")):
        assert "R$ 1.700,00" in written.current.markdown

    slides = sales.session.deliverables.get(type="apresentacao")
    exported = Consultant(sales.user).get(f"deliverables/{slides.pk}/export/pptx/").getvalue()
    [slide] = [
        each
        for each in Presentation(io.BytesIO(exported)).slides
        if "soma de Valor por Vendedor" in " ".join(s.text for s in each.shapes if s.has_text_frame)
    ]
    assert "Ana" in slide.shapes.title.text
    [chart] = [shape.chart for shape in slide.shapes if shape.has_chart]
    assert sorted(chart.series[0].values) == [1250.5, 1700]

    sales.say("desafixa essa resposta")
    assert (pinned(sales).exists(), "por Vendedor" in deck(sales)) == (False, False)


def test_a_pinned_period_moves_to_next_months_file_and_comes_back_when_that_is_deleted(sales):
    march = queries.pin(ask(sales, IN_MARCH))
    sales.drop("despesas.csv", "Data;Fornecedor;Valor\n05/04/2026;Luz;90,00")
    assert queries.series(march).count() == 1

    said = sales.drop("abril.csv", APRIL).answer
    april = queries.series(march).last()
    assert (april.previous, rows(april)) == (march, [["2000.00"]])
    assert "de 03/2026 para 04/2026" in said
    assert "de R$ 1.450,50 para R$ 2.000,00" in pinned(sales).get().text

    datasets.remove(april.dataset)
    assert "R$ 2.000,00" not in pinned(sales).get().text
    evidence.delete(pinned(sales).get())
    assert not sales.session.analyses.questions().exists()


def test_a_shorter_file_adds_a_line_to_a_pinned_trend_and_a_longer_one_takes_its_place(sales):
    queries.pin(ask(sales, {"measures": [{"of": "Valor"}], "grain": "month"}))
    trend = pinned(sales).get()
    assert "ganha uma linha" in sales.drop("abril.csv", APRIL).answer
    sales.drop("maio.csv", APRIL.replace("/04/", "/05/"))
    row = pinned(sales).get()
    assert (row.chart, row.figures) == (trend.chart, trend.figures)
    assert row.text.removeprefix(f"{trend.text}\n").splitlines() == [
        "Em abril.csv: Soma de Valor: R$ 2.000,00 em abr/2026.",
        "Em maio.csv: Soma de Valor: R$ 2.000,00 em mai/2026.",
    ]
    datasets.remove(sales.session.datasets.last())
    assert "maio.csv" not in pinned(sales).get().text

    sales.drop("tudo.csv", SALES + APRIL.partition("\n")[2])
    row = pinned(sales).get()
    assert (len(row.chart["points"]), "Em abril.csv" in row.text) == (3, False)


@pytest.mark.parametrize(("how", "is_compared"), [("sum", False), ("mean", True)])
def test_totals_of_different_numbers_of_months_are_not_compared(sales, how, is_compared):
    queries.pin(ask(sales, {"measures": [{"how": how, "of": "Valor"}]}))
    text = pinned(sales.drop("abril.csv", APRIL)).get().text
    assert ("é de 02/04/2026" in text, "Em relação a" in text) == (True, is_compared)


def test_a_pinned_query_that_a_new_file_cannot_answer_stays_and_says_so(sales):
    february = {"start": "2026-02-01", "end": "2026-02-28"}
    compared = queries.pin(ask(sales, {**IN_MARCH, "versus": february}))
    text = pinned(sales).get().text
    assert "não se aplica a “abril.csv”" in sales.drop("abril.csv", APRIL).answer
    assert (pinned(sales).get().text, pinned(sales).get().analyses.get()) == (text, compared)
    queries.unpin(compared)
    assert list(sales.session.analyses.questions()) == [compared]


def test_a_joined_answer_follows_both_of_its_files(sales):
    first = sales.session.datasets.get()
    teams = sales.drop("equipes.csv", TEAMS).session.datasets.last()
    joined = {
        "measures": [{"how": "max", "of": "Meta"}],
        "groups": ["Equipe"],
        "join": {"dataset": teams.pk, "column": "Vendedor"},
    }
    answer = queries.pin(ask(sales, joined, dataset=first.pk))
    assert float(rows(answer)[0][1]) == 2500
    datasets.reread(teams, conventions={"Meta": "en-US"})
    sales.write()
    assert float(rows(answer)[0][1]) == 2.5
    assert "2.500" not in pinned(sales).get().text
    datasets.remove(teams)
    assert (pinned(sales).exists(), sales.session.analyses.questions().exists()) == (False, False)


def test_after_the_upload_nothing_parses_the_original_and_deleting_takes_the_copy(sales, settings):
    dataset = sales.session.datasets.get()
    original = Path(dataset.file.path)
    status = original.stat()
    original.write_bytes(b"\0" * status.st_size)
    os.utime(original, ns=(status.st_atime_ns, status.st_mtime_ns))

    answer = ask(sales, BY_SELLER)
    assert rows(answer) == [["Ana", "1700.00"], ["Beto", "1250.50"]]
    assert analyses.rows_behind(answer, "row:1", 0, 10).count == 2

    folder = copies.folder_of(settings.PARSED_COPIES, original)
    assert not folder.is_relative_to(settings.MEDIA_ROOT)
    with TestCase.captureOnCommitCallbacks(execute=True):
        datasets.remove(dataset)
    assert not folder.exists()


def test_a_pin_waits_for_its_answer_and_is_dropped_with_none(sales):
    assert "Ainda não há resposta" in sales.say("fixa isso").answer
    wrong = {"measures": [{"of": "Lucro"}]}
    sales.act([{"type": "pin_answer"}, {"type": "query_dataset", "query": wrong}])
    assert "não fixei" in sales.answer
    assert not sales.session.analyses.answers().exists()
    sales.act([{"type": "pin_answer"}, {"type": "query_dataset", "query": BY_SELLER}])
    assert ("Fixei" in sales.answer, pinned(sales).count()) == (True, 1)
