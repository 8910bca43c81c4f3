import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from balcao.core.turns.services import turns
from consultor.models import Analysis
from consultor.services import computations
from tests.consultor.api.conftest import Consultant
from tests.consultor.consulting import Consulting, work_off
from tests.consultor.samples import APRIL, BY_SELLER, SALES

ROWS = [["Ana", "1700.00"], ["Beto", "1250.50"]]


@pytest.fixture
def work(clara, monkeypatch):
    """The wait for an answer does the worker's part."""

    def wait_for(job, seconds):
        work_off(job.session.analyses)
        job.refresh_from_db()

    monkeypatch.setattr(computations, "wait_for", wait_for)
    return Consulting(clara.user).drop("vendas.csv", SALES)


def test_an_answer_is_posted_back_listed_opened_pinned_and_deleted(clara, davi, supervisor, work):
    route, dataset = f"sessions/{work.session.pk}/queries/", work.session.datasets.get().pk
    methods = clara.results("analyses/")
    first = clara.post(route, dataset=dataset, **BY_SELLER)
    answer = first.json()["answer"]
    assert (first.status_code, answer["columns"][0], answer["rows"]) == (201, "Vendedor", ROWS)
    for body in (answer["query"], {"query": answer["query"]}):
        assert clara.post(route, **body).json()["answer"]["rows"] == ROWS
    assert (len(clara.results(route)), clara.results("analyses/")) == (3, methods)

    own = f"queries/{answer['id']}/"
    assert clara.get(f"{own}rows/", key=answer["keys"][0]).json()["count"] == 2
    for method, address in (("POST", route), ("GET", own), ("POST", f"{own}pin/"), ("DELETE", own)):
        others = (davi, Consultant(supervisor))
        assert [who.send(method, address, {}).status_code for who in others] == [404, 403]
    row = clara.get(f"evidence/{clara.post(f'{own}pin/').json()['evidence']}/").json()
    assert clara.get(f"analyses/{row['analyses'][0]}/rows/", key="measure:0").json()["count"] == 4
    assert clara.send("DELETE", f"{own}pin/", {}).json()["is_pinned"] is False
    assert clara.get(f"evidence/{row['id']}/").status_code == 404
    assert clara.send("DELETE", own, {}).status_code == 204


def test_a_question_in_words_and_a_polled_turn_have_the_same_answer(clara, work):
    question = "qual o total de vendas por vendedor?"
    posted = clara.post(f"sessions/{work.session.pk}/queries/", question=question)
    assert posted.json()["answer"]["rows"] == ROWS
    work.say(question)
    assert clara.turn({"id": work.turn.public_id}).json()["answer"]["rows"] == ROWS


def test_a_file_posted_with_a_question_is_the_one_that_answers(clara, work):
    file, text = SimpleUploadedFile("abril.csv", APRIL.encode()), "total de vendas por vendedor"
    turn = clara.upload("messages/", session=work.session.pk, text=text, file=file).json()
    turns.take(work.session.thread_id)
    work.write()
    assert clara.turn(turn).json()["answer"]["rows"] == [["Ana", "1200.00"], ["Beto", "800.00"]]
    assert clara.post("messages/", session=str(work.session.pk)).status_code == 400


def test_a_bad_query_is_refused_with_its_cause_and_leaves_nothing(clara, work):
    route = f"sessions/{work.session.pk}/queries/"
    for body, cause in (
        ({}, "“measures” é obrigatório"),
        ({**BY_SELLER, "grups": ["UF"]}, "“grups” não é um campo"),
        ({**BY_SELLER, "grain": "mensal"}, "month"),
        ({**BY_SELLER, "groups": "Loja"}, "Loja"),
        ({**BY_SELLER, "filters": {"column": "UF", "value": "AM"}}, "AM"),
        ({**BY_SELLER, "filters": {"UF": "AC"}}, "AC"),
        ({**BY_SELLER, "question": "só no PR"}, "not both"),
        ({**BY_SELLER, "join": {"dataset": 10**30, "column": "UF"}}, "no such dataset"),
    ):
        refused = clara.post(route, **body)
        assert (refused.status_code, cause in str(refused.json())) == (400, True), refused.json()
    assert not Analysis.objects.questions().exists()
    for field in ("dataset", "query", "measures", "groups", "limit", "period", "project"):
        for value in ("\x00", 10**30, [None], {"a": [{}]}):
            assert clara.post(route, **{**BY_SELLER, field: value}).status_code < 500
