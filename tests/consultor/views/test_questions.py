"""An answer in the chat and on its page, and the query's form."""

import html
import re
from datetime import date
from html.parser import HTMLParser

import pytest

from consultor.rules.queries import spec
from consultor.rules.queries.spec import Query
from consultor.services import analyses
from consultor.views import questions
from tests.consultor.samples import BY_SELLER, SALES, TEAMS
from tests.consultor.test_questions import ask

LATE = {"column": "UF", "operator": "!=", "value": " <b>"}
# It sets every field of every part of a query.
WHOLE = {
    "measures": [
        {"how": "mean", "of": "[Valor] * 2", "per": "month", "label": "Dobro"},
        {
            "how": "count",
            "filters": [LATE],
            "per": {"how": "distinct", "of": "Vendedor", "filters": [{"column": "UF"}]},
            "is_percent": True,
        },
    ],
    "groups": ["Vendedor", "Meta (outra planilha)"],
    "date": "Data",
    "grain": "weekday",
    "period": {"start": date(2026, 3, 1), "end": date(2026, 3, 31)},
    "versus": {"end": date(2026, 2, 28)},
    "filters": [{"column": "Equipe", "operator": "contains", "value": "or"}, LATE],
    "having": [{"measure": 1, "operator": "<=", "value": "1.200,50"}],
    "order": {"by": "relative", "measure": 1, "descending": False},
    "limit": 3,
    "limit_each": True,
    "share": True,
    "project": 2,
}


class Filled(HTMLParser):
    """What a browser would post from a page's form."""

    def __init__(self, response, start='<form class="query"'):
        super().__init__()
        self.values, self._select = {}, ""
        form = start + response.text.partition(start)[2].partition("</form>")[0]
        self.feed(re.sub("<datalist.*</datalist>", "", form))

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.values[given["name"]] = given.get("value", "on")
        elif tag == "select":
            self._select = given["name"]
        elif tag == "option" and ("selected" in given or self._select not in self.values):
            self.values[self._select] = given["value"]


@pytest.fixture
def sales(work, monkeypatch):
    monkeypatch.setattr(questions, "WAIT_SECONDS", 0)
    return work.drop("vendas.csv", SALES.replace("Beto", "<i>Beto"))


def fields_set(part):
    for name in part.model_dump(exclude_defaults=True):
        yield type(part), name
        value = getattr(part, name)
        for each in value if isinstance(value, tuple) else [value]:
            yield from fields_set(each) if isinstance(each, spec.Part) else ()


def test_the_form_gives_back_every_field_and_mending_one_part_drops_no_other(sales, console):
    session, teams = sales.session, sales.drop("equipes.csv", TEAMS).session.datasets.last()
    join = {"dataset": teams.pk, "column": "Vendedor", "other_column": "Equipe"}
    query = Query.model_validate({**WHOLE, "join": join})
    parts = [*spec.Part.__subclasses__(), spec.Measure]
    assert set(fields_set(query)) == {(part, name) for part in parts for name in part.model_fields}
    first = session.datasets.first()
    model = session.analyses.create(
        method="query", dataset=first, query=query.model_dump(mode="json")
    )

    def redrawn(form, **change):
        return Filled(console.post("query-form", session, **form, **change)).values

    def ran(form):
        assert console.post("query-run", session, **form).status_code == 200
        return session.analyses.last().dataset, session.analyses.last().as_query

    form = Filled(console.get("workspace", session, tab="data", like=model.pk)).values
    assert ran(form) == ran(redrawn(form, add="measures.1.per.filters")) == (first, query)
    assert ran(form | {"limit": "7"})[1] == query.model_copy(update={"limit": 7})

    fewer = ran(redrawn(form, drop="measures.0"))[1]
    assert (fewer.measures, fewer.order.measure, fewer.having[0].measure) == (
        query.measures[1:],
        0,
        0,
    )
    for bad, cause in [
        (redrawn(form, drop="measures.1"), "medida que foi retirada"),
        (form | {"filters.0.column": ""}, "coluna do filtro “or”"),
        (form | {"join.column": ""}, "coluna que liga"),
        (form | {"limit": "três"}, "número inteiro"),
        (form | {"period.start": "31/02"}, "period.start"),
        (form | {"dataset": "0"}, "no such dataset"),
    ]:
        refusal = console.post("query-run", session, **bad)
        assert (refusal.status_code, cause in refusal.text) == (400, True), refusal.text


def test_an_answer_in_the_chat_opens_each_number_onto_its_own_rows(sales, console):
    march, february = ({"start": f"2026-0{m}-01", "end": f"2026-0{m}-28"} for m in (3, 2))
    answer = ask(sales, {**BY_SELLER, "period": march, "versus": february})

    def chat():
        return console.get("workspace", sales.session).text

    links = {t: html.unescape(a) for a, t in re.findall(r'href="([^"]+)">(R\$[^<]+)</a>', chat())}
    for figure, day in (("R$ 700,00", "05/03/2026"), ("R$ 1.000,00", "03/02/2026")):
        assert re.findall(r"<td>(\S+/2026)", console.client.get(links[figure]).text) == [day]
    assert ("&lt;i&gt;Beto" in chat(), "<i>Beto" in chat()) == (True, False)

    assert "Unpin" in console.post("analysis-pin", answer, on="yes").text
    later = ask(sales, {"measures": [{"how": "count"}]})
    listed = console.get("workspace", sales.session, tab="data").context["answers"]
    assert list(listed) == [answer, later]
    analyses.remove(answer)
    assert "Ana" in chat()
    assert links["R$ 700,00"] not in chat()
