from contextlib import contextmanager

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from balcao.core.jobs.services import broker, waiting
from consultor.services import sessions
from tests.consultor.samples import RECEIVABLES
from tests.core.api.calling import WAIT, problem
from tests.core.tables.finance import bundle, nfe


@pytest.fixture
def route(clara, monkeypatch):
    """A session's address. The queued tasks run while a caller waits for them."""
    queued = []

    @contextmanager
    def seat():
        while queued:
            task, pk, _ = queued.pop(0)
            broker.app.tasks[task](pk)
        yield True

    monkeypatch.setattr(broker, "wake", lambda *job: queued.append(job))
    monkeypatch.setattr(waiting, "seat", seat)
    return f"sessions/{sessions.create(clara.user).pk}"


def upload(caller, route, text=RECEIVABLES):
    file = SimpleUploadedFile("receber.csv", text.encode())
    return caller.client.post(f"/api/v1/consultor/{route}/datasets/", {"file": file}, headers=WAIT)


def run(caller, route, **body):
    return caller.send("POST", f"{route}/analyses/", body, headers=WAIT)


def test_a_caller_uploads_runs_and_opens_a_figure_onto_its_rows(clara, davi, route):
    dataset = upload(clara, route).json()
    assert (dataset["state"], dataset["proposals"][0]["method"]) == ("done", "aging")
    assert upload(clara, route).json()["id"] == dataset["id"]

    body = {"dataset": dataset["id"], "method": "aging", "params": {"as_of": "2027-03-08"}}
    response = run(clara, route, **body, filters={"cliente": "padaria lua"})
    result = response.json()
    assert (response.status_code, result["figures"]["days_1_30"]) == (201, "1250.50")
    assert clara.results(f"{route}/analyses/") == [result]

    rows = clara.get(f"analyses/{result['id']}/rows/", key="total_open", limit=1).json()
    assert (rows["count"], rows["results"][0]["row"]) == (2, 3)
    assert clara.client.get(rows["next"]).json()["results"][0]["row"] == 5
    file = f"datasets/{dataset['id']}/file/"
    assert clara.get(file).getvalue() == RECEIVABLES.encode()
    for address in (file, f"{route}/datasets/", f"analyses/{result['id']}/rows/"):
        assert davi.get(address).status_code == 404


def test_a_zip_of_invoices_has_its_sales_read_and_its_other_sheet_on_request(clara, route):
    file = SimpleUploadedFile("notas.zip", bundle(nfe(), nfe(2, [("Sal", "7.00")], tpNF=0)))
    address = f"/api/v1/consultor/{route}/datasets/"
    dataset = clara.client.post(address, {"file": file}, headers=WAIT).json()
    other = clara.send("PATCH", f"datasets/{dataset['id']}/", {"sheet": "Compras"}, headers=WAIT)
    result = run(clara, route, dataset=other.json()["id"], method="abc").json()
    assert (dataset["sheet"], dataset["row_count"]) == ("Vendas", 2)
    assert result["figures"]["total"] == "7.00"


def test_bad_input_is_a_400_that_names_the_cause(clara, route):
    good = {"dataset": upload(clara, route).json()["id"], "method": "aging"}
    for change, cause in [
        ({"method": "tarot"}, "pareto"),
        ({"dataset": 999}, "no such dataset"),
        ({"dataset": None}, "precisa de uma planilha"),
        ({"dataset": 10**30}, "less than"),
        ({"columns": {"due": "Prazo"}}, "Prazo"),
        ({"columns": {"colour": "Valor"}}, "colour"),
        ({"columns": ["Valor"]}, "dictionary"),
        ({"method": "otif"}, "data prometida"),
        ({"params": {"as_of": "ontem"}}, "ontem"),
        ({"params": {"as_of": {"a": 1}}}, "string"),
        ({"filters": ["UF=PR"]}, "UF"),
    ]:
        response = run(clara, route, **good | change)
        assert problem(response)[0] == 400, change
        assert cause in response.json()["detail"], change
    assert problem(upload(clara, route, "\n\n")) == (400, "file")
