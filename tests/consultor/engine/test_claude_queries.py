"""Queries that Claude fills, by the real SDK, against a loopback server."""

import json

import pytest

from consultor.rules.queries import filling
from consultor.rules.queries.spec import Query
from consultor.services import analyses, queries
from tests.consultor.claude import filled, plan, reading
from tests.consultor.samples import SALES
from tests.fake_claude import data_of


@pytest.fixture
def sheet(work, fake_claude):
    return work.drop("vendas.csv", SALES).session.datasets.get().pk


def asks(fake_claude, question):
    fake_claude.says(plan(actions=[{"type": "query_dataset", "question": question}]))


def rows(work):
    return queries.described(work.session.analyses.questions().last())["rows"]


def test_claude_fills_a_query_asks_back_and_is_sent_no_row(work, sheet, fake_claude):
    asks(fake_claude, "quem foi o craque?")
    fake_claude.says(reading(ask_back="Craque por Valor ou por número de vendas?"))
    assert work.say("quem foi o craque?").answer == "Craque por Valor ou por número de vendas?"
    assert "750" not in json.dumps(data_of(fake_claude.requests[-1]))

    march = {"start": "2026-03-01", "end": "2026-03-31"}
    remarks = ["Li craque como o maior vendedor.", "Ele vendeu R$ 9.999."]
    fake_claude.says(reading(filled(sheet, groups=["vendedor"], **march), remarks=remarks))
    said = work.say("por valor").answer
    assert data_of(fake_claude.requests[-1])["question"] == "quem foi o craque?\npor valor"
    assert rows(work) == [["Beto", "750.50"], ["Ana", "700.00"]]
    assert ("Li craque" in said, "9.999" in said) == (True, False)
    assert work.session.state == "anamnese"


@pytest.mark.parametrize("fault", [{"of": "__import__('os')"}, {"start": "março"}, {"dataset": 0}])
def test_a_query_that_does_not_fit_leaves_the_question_to_the_local_reader(
    work, sheet, fake_claude, fault
):
    fake_claude.says(plan("A Ana vendeu R$ 9.999."))
    fake_claude.says(reading(filled(**{"dataset": sheet, **fault})))
    assert "9.999" not in work.say("qual o total de vendas por vendedor?").answer
    assert rows(work) == [["Ana", "1700.00"], ["Beto", "1250.50"]]
    assert len(fake_claude.requests) == 2


def test_only_a_figure_that_the_tool_computed_stays_in_claudes_words(work, sheet, fake_claude):
    south = [{"column": "UF", "operator": "=", "value": "SC"}]
    looked_at = (filled(sheet, filters=south), filled(sheet + 9), filled(sheet))
    fake_claude.uses(*(("query", each) for each in looked_at))
    fake_claude.says(plan("SC rendeu R$ 500,00. Pode render R$ 4.321,00."))
    said = work.say("vale a pena insistir em SC?").answer
    assert ("SC rendeu R$ 500,00." in said, "4.321" in said) == (True, False)
    assert "error" in fake_claude.requests[-1]["messages"][-1]["content"][1]["content"]
    quoted = work.session.analyses.questions().get()
    assert (rows(work), analyses.rows_behind(quoted, "measure:0", 0, 9).count) == ([["500.00"]], 1)


def test_claude_can_fill_every_part_of_a_query():
    total = {"how": "count", "of": "", "filters": []}
    measure = {"label": "M", "total": total, "per": [total], "per_period": "", "is_percent": True}
    every = {
        **dict.fromkeys(("start", "end", "versus_start", "versus_end"), "2026-03-01"),
        **dict.fromkeys(("date_column", "join_column"), "A"),
        **dict.fromkeys(("limit", "join_dataset", "project"), 2),
        **dict.fromkeys(("share", "limit_each"), True),
        "filters": [{"column": "A", "operator": ">", "value": "1"}],
        "having": [{"measure": 0, "operator": ">", "value": "1"}],
    }
    given = filled(1, measures=[measure], groups=["A"], grain="day", order_by="change", **every)
    query = filling.Filled.model_validate(given).as_query()
    assert set(query.model_dump(exclude_defaults=True)) == set(Query.model_fields)
