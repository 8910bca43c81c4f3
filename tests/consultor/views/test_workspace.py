import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from balcao.core.accounts.services.roles import Role
from balcao.core.turns.services import turns
from consultor.rules.actions import Type
from consultor.rules.phases import Phase
from consultor.services import cards, datasets
from consultor.views import asks, chat, urls, workspace


def test_another_consultant_gets_404_from_every_route(console_of, make_user, session, diagnosis):
    other = console_of(make_user("davi", Role.CONSULTANT))
    dataset = datasets.attach(session, session.owner, "Perdas", ["Motivo"], [["Atraso"]])
    records = {
        "datasets": dataset,
        "analyses": session.analyses.create(dataset=dataset, method="pareto"),
        "sessions": session,
        "cards": session.cards.first(),
        "evidence": session.evidence.first(),
        "deliverables": diagnosis,
        "checkins": session.checkins.create(due_at=timezone.now()),
    }
    for route in (each for each in urls.urlpatterns if each.pattern.converters):
        record = records[str(route.pattern).split("/")[0]]
        statuses = {send(route.name, record).status_code for send in (other.get, other.post)}
        assert statuses == {404, 405}, route.name
    assert "Rota Sul" not in other.get("portfolio").text


def test_no_tab_makes_more_queries_for_more_rows(console, work, session):
    def count():
        with CaptureQueriesContext(connection) as queries:
            for tab in workspace.TABS:
                assert console.get("workspace", session, tab=tab).status_code == 200
        return len(queries)

    work.act([{"type": "compute_kpis"}])
    before = count()
    work.act(
        [
            {"type": "diagnose", "hypotheses": ["O preço é alto", "A frota é velha"]},
            {"type": "analyze_dataset", "method": "pareto"},
            {"type": "update_kanban", "cards": ["Rever preços", "Renovar a frota"]},
        ]
    )
    assert count() == before


def test_everything_on_offer_is_an_action_that_runs(work, session):
    offered = {**asks.DELIVERABLES, "cards": asks.CARDS, "kpis": asks.KPIS}
    work.act([ask.about("")[1] for ask in offered.values()])
    assert {report["status"] for report in work.turn.result["actions"]} <= {"done", "unchanged"}


def test_a_click_asks_for_a_deliverable_and_the_reply_says_what_it_did(console, work):
    console.post("ask", work.session, what="as_is", subject="vendas")
    turns.take(work.session.thread_id)
    assert work.session.deliverables.get().as_order.subject == "vendas"
    page = console.get("workspace", work.session).text
    assert "<dt>Process map</dt>" in page
    assert "Being written" in page
    assert console.post("ask", work.session, what="nothing").status_code == 400


def test_a_phase_is_not_left_without_its_minimum(console, work):
    refused = console.post("phase", work.session, name="plano")
    assert (refused.status_code, "hipótese" in refused.text) == (409, True)


def test_a_rejected_hypothesis_leaves_what_cited_it(console, session, diagnosis):
    assert "Ninguém prospecta" in console.get("deliverable", diagnosis).text
    console.post("evidence-move", session.evidence.get(source="hypothesis"), name="reject")
    assert "Ninguém prospecta" not in console.get("deliverable", diagnosis).context["shown"].html


def test_a_corrected_fact_is_shown_as_text(console, session):
    console.post("evidence-correct", session.evidence.get(source="fact"), text="<b>14</b>")
    assert "&lt;b&gt;14" in console.get("workspace", session, tab="evidence").text


def test_an_archived_session_moves_to_the_archive_and_takes_no_messages(console, work):
    console.post("session-archive", work.session, on="yes")
    assert "Rota Sul" not in console.get("portfolio").text
    assert "Rota Sul" in console.get("portfolio", archived="").text
    assert console.post("ask", work.session, what="okr").status_code == 409


def test_a_member_sees_the_session_until_removed(console, console_of, make_user, work):
    davi = make_user("davi", Role.CONSULTANT)
    for on, status in (("yes", 200), ("no", 404)):
        console.post("session-members", work.session, user=davi.pk, on=on)
        assert console_of(davi).get("workspace", work.session).status_code == status


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        ({"owner": "joao"}, ["Ligar para clientes"]),
        ({"q": "PRECO"}, ["Rever preços"]),
        ({"late": "on"}, ["Rever preços"]),
    ],
)
def test_the_board_filters(console, work, query, titles):
    console.post("card-add", work.session, title="Ligar para clientes", owner="João")
    console.post("card-add", work.session, title="Rever preços", due="2027-03-01")
    page = console.get("workspace", work.session, tab="board", **query)
    assert [card.title for card in page.context["columns"][0].cards] == titles
    assert [card.title for card in console.get("portfolio").context["late"]] == ["Rever preços"]


def test_an_edit_keeps_a_field_that_a_colleague_changed_meanwhile(console, consultant, session):
    card = session.cards.get()
    shown = {"title": card.title, "description": "", "owner": "João", "due": ""}
    cards.edit(card, consultant, {"owner": "Marta"})
    was = {f"was-{field}": value for field, value in shown.items()}
    console.post("card-edit", card, **was, **shown | {"due": "2027-04-01"})
    console.post("card-drop", card, state="done")
    history = console.get("card", card).context["history"]
    assert sorted(str(change.after) for change in history) == ["2027-04-01", "Done", "Marta"]


def test_every_action_and_phase_has_a_name_for_the_console():
    assert set(chat.ACTIONS) == set(Type)
    assert set(chat.GLOSSARY.states) == set(Phase)
