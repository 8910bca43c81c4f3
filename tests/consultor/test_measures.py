"""A card's measure, as files come and go."""

from datetime import timedelta
from decimal import Decimal

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from consultor.models import ClientLink
from consultor.rules import tracking
from consultor.rules.analyses.spec import Unit
from consultor.rules.queries.spec import Query
from consultor.services import cards, checkins, datasets, queries
from tests.consultor.api.conftest import Consultant
from tests.consultor.samples import APRIL, BY_SELLER, IN_MARCH, SALES
from tests.consultor.test_questions import ask
from tests.consultor.views.conftest import Console
from tests.consultor.views.test_questions import Filled

HEADER = "Data;Vendedor;UF;Valor\n"


@pytest.mark.parametrize(
    ("typed", "unit", "meant"),
    [
        ("R$ 50 mil", Unit.MONEY, "50000"),
        ("1,5 milhão de reais", Unit.MONEY, "1500000"),
        ("1.200,50", Unit.MONEY, "1200.5"),
        ("0", Unit.COUNT, "0"),
        ("3 dias", Unit.DAYS, "3"),
        ("12%", Unit.RATE, "0.12"),
        ("-5 %", Unit.RATE, "-0.05"),
        ("+10%", Unit.MONEY, "220"),
        ("−25%", Unit.COUNT, "150"),
        ("12%", Unit.MONEY, "não é um percentual"),
        ("12", Unit.RATE, "use o sinal %"),
        ("200", Unit.MONEY, "igual à linha de base"),
        ("o dobro", Unit.MONEY, "como um número"),
        ("", Unit.MONEY, "como um número"),
    ],
)
def test_a_target_is_read_as_people_type_it(typed, unit, meant):
    baseline = tracking.Figure("measure:0", (), "Valor", Decimal(200), unit, "measure:0")
    if meant[-1].isdigit():
        assert tracking.target(typed, baseline) == Decimal(meant)
    else:
        with pytest.raises(tracking.BadTarget, match=meant):
            tracking.target(typed, baseline)


class Measured:
    def __init__(self, work, query, **measure):
        self.api = Consultant(work.user)
        self.answer = queries.pin(ask(work.drop("vendas.csv", SALES), query))
        body = {"title": "Vender mais", "measure": {"analysis": self.answer.pk, **measure}}
        made = self.api.post(f"sessions/{work.session.pk}/cards/", **body)
        self.card = work.session.cards.get(pk=made.json()["id"])

    @property
    def measure(self):
        return self.api.get(f"cards/{self.card.pk}/").json()["measure"]

    @property
    def stands(self):
        measure = self.measure
        sides = (measure[side] and measure[side]["value"] for side in ("baseline", "current"))
        return *sides, measure["verdict"]


def test_the_baseline_stays_while_files_come_and_go(work):
    card = Measured(work, {**IN_MARCH, **BY_SELLER}, line=["ana"], target="R$ 1,5 mil")
    assert card.stands == ("700.00", None, "waiting")
    work.drop("abril.csv", APRIL)
    assert card.stands == ("700.00", "1200.00", "right_way")
    assert card.measure["current"]["period"] == "abril de 2026"

    for month, sale, now, verdict in [
        (5, "ANA;PR;1.500,00", "1500.00", "reached"),
        (6, "Ana;PR;100,00", "100.00", "wrong_way"),
        (7, "Beto;PR;9,00", None, "missing"),
    ]:
        work.drop(f"{month}.csv", f"{HEADER}01/0{month}/2026;Caio;PR;1,00\n29/0{month}/2026;{sale}")
        assert card.stands == ("700.00", now, verdict)
    datasets.remove(work.session.datasets.last())
    assert card.stands == ("700.00", "100.00", "wrong_way")

    queries.unpin(card.answer)
    assert card.stands == (None, None, "no_baseline")
    queries.pin(card.answer)
    assert card.stands[0] == "700.00"
    datasets.remove(card.answer.dataset)
    assert (card.stands[0], card.measure["target"]) == (None, "R$ 1.500,00")


@pytest.mark.parametrize("is_pinned_early", [False, True])
def test_a_file_that_came_before_the_pin_is_measured_and_leaves_the_answer_in_place(
    work, is_pinned_early
):
    march = work.drop("vendas.csv", SALES).session.datasets.get()
    work.drop("abril.csv", APRIL)
    answer = queries.ask(work.session, work.user, Query(**IN_MARCH), march)
    if not is_pinned_early:
        work.write()
    queries.pin(answer)
    work.write()
    # An answer that was pinned while it ran has only now queued its run on April.
    work.write()
    body = {"title": "Vender", "measure": {"analysis": answer.pk, "target": "3 mil"}}
    measure = (
        Consultant(work.user).post(f"sessions/{work.session.pk}/cards/", **body).json()["measure"]
    )
    assert (measure["current"]["value"], measure["verdict"]) == ("2000.00", "right_way")
    first, added = work.session.evidence.get(method="query").text.splitlines()
    assert ("1.450,50" in first, added.startswith("Em abril.csv:")) == (True, True)


def test_a_date_is_an_answer_and_no_measure(work):
    latest = {"measures": [{"how": "max", "of": "Data"}], "groups": ["Vendedor"]}
    answer = queries.pin(ask(work.drop("vendas.csv", SALES), latest))
    assert "• Beto: 27/03/2026" in work.answer
    assert not list(tracking.figures(answer.as_query, answer.as_result))


@pytest.mark.parametrize(
    ("query", "line", "file", "stands", "is_incomplete", "is_uneven"),
    [
        ({}, [], APRIL, ("2950.50", "2000.00", "right_way"), False, True),
        (
            {"grain": "month"},
            [tracking.LAST],
            f"{SALES}03/04/2026;Ana;PR;1,00",
            ("1450.50", "1.00", "reached"),
            True,
            False,
        ),
    ],
)
def test_figures_that_compare_poorly_are_marked(
    work, query, line, file, stands, is_incomplete, is_uneven
):
    card = Measured(work, {"measures": [{"of": "Valor"}], **query}, line=line, target=1.125)
    work.drop("abril.csv", file)
    measure = card.measure
    assert (card.stands, measure["direction"], measure["target_value"]) == (stands, "down", "1.13")
    assert (measure["current"]["is_incomplete"], measure["is_uneven"]) == (is_incomplete, is_uneven)


def test_the_board_the_check_in_the_plan_and_the_clients_link_tell_the_same(work, clock):
    answer, console = queries.pin(ask(work.drop("vendas.csv", SALES), IN_MARCH)), Console(work.user)
    card = cards.add(work.session, work.user, {"title": "Vender mais"})
    work.act([{"type": "create_doc", "docType": "5w2h"}])

    def edit(**typed):
        form = Filled(console.get("card", card), "<form").values | {"title": card.title}
        return console.post("card-edit", card, **form | typed)

    figure = f'[{answer.pk},"measure:0",[]]'
    for bad in (figure.replace(":0", ":1"), f'[{10**30},"",[]]', "lost"):
        assert edit(figure=bad, target="3 mil").status_code == 400
    edit(figure=figure, target="3 mil")
    work.drop("abril.csv", APRIL)
    edit(owner="Rui")
    checkins.add(work.session, timezone.now() + timedelta(hours=1), "")
    clock.shift(timedelta(hours=2))
    checkins.sweep()

    link = ClientLink.objects.create(session=work.session)
    shared = Client().get(reverse("client:overview", args=[link.token])).text
    board = console.get("workspace", work.session, tab="board").text.partition('id="board"')[2]
    plan = work.session.deliverables.get(type="5w2h").current.markdown
    for text in (shared, board, plan, work.session.thread.messages.latest("pk").text):
        assert all(each in text for each in ("1.450,50", "2.000,00", "3.000,00", "abril.csv")), text
    assert ("/rows/" in board, "/console/consultor" in shared) == (True, False)

    edit(figure="")
    told = "Soma de Valor, base em vendas.csv, meta R$ 3.000,00"
    history = card.edits.filter(field="measure").order_by("pk").values_list("before", "after")
    assert list(history) == [("", told), (told, "")]
