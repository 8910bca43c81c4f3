from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from consultor.rules import actions, router
from consultor.rules.actions import Refused, Type
from consultor.rules.kinds import Kind, Style
from consultor.rules.phases import Phase

NOW = datetime(2027, 3, 8, 22, tzinfo=ZoneInfo("America/Sao_Paulo"))


def read(kind, **fields):
    """The action, which must come out the same flat and under `params`."""
    flat, nested = router.route([{"type": kind, **fields}, {"type": kind, "params": fields}], NOW)
    assert flat == nested
    return flat


@pytest.mark.parametrize("kind", ["create_doc", "gerar_entregavel"])
@pytest.mark.parametrize("alias", ["deliverableType", "tipo_entregavel", "docType", "tipo"])
def test_every_name_for_a_documents_type(kind, alias):
    action = read(kind, **{alias: "5W2H"})
    assert (action.type, action.order.kind) == (kind, Kind.ACTION_PLAN)


@pytest.mark.parametrize("kind", Kind)
def test_each_kind_is_known_by_its_own_name(kind):
    assert read("create_doc", docType=kind.value).order.kind is kind


def test_an_unknown_type_is_a_general_document_with_its_sections():
    order = read(
        "create_doc", docType="politica_de_credito", sections=["prazos"], format="Word"
    ).order
    assert (order.kind, order.title) == (Kind.GENERAL, "Politica de credito")
    assert (order.sections, order.format) == (("prazos",), "docx")


@pytest.mark.parametrize("alias", ["to", "novo_estado", "estado"])
@pytest.mark.parametrize(
    ("name", "phase"), [("Diagnóstico", Phase.DIAGNOSTICO), ("AS-IS", Phase.AS_IS)]
)
def test_every_name_for_a_phase(alias, name, phase):
    assert read("transicao_estado", **{alias: name}).to is phase


@pytest.mark.parametrize(
    ("title", "due", "owner"),
    [
        ("title", "due", "owner"),
        ("titulo", "due_at", "assignee"),
        ("title", "When", "Who"),
        ("titulo", "quando", "quem"),
        ("title", "due", "responsavel"),
    ],
)
def test_every_name_for_a_cards_fields(title, due, owner):
    cards = [{title: "Cobrar", due: "+7d", owner: "Ana"}]
    expected = (actions.Card("Cobrar", "", "Ana", date(2027, 3, 15), "+7d"),)
    assert read("update_kanban", cards=cards).cards == expected
    assert read("ensure_kanban", plano={"cards": cards}).cards == expected


@pytest.mark.parametrize(
    "due", ["+2w", "2027-03-22", "22/03/2027", "2027-03-22T00:00:00Z", "2027-03-23T01:00:00Z"]
)
def test_due_dates(due):
    assert read("update_kanban", cards=[{"title": "x", "due": due}]).cards[0].due == date(
        2027, 3, 22
    )


def test_an_unreadable_card_is_named_and_the_others_stand():
    action = read("update_kanban", cards=[{"title": "A", "due": "31/02/2027"}, "B"])
    assert [card.title for card in action.cards] == ["B"]
    assert "31/02/2027" in action.problems[0]


def test_a_process_map_takes_a_style_and_a_form():
    order = read("design_process_map", style="to_be", deliver="text").order
    assert (order.style, order.as_diagram) == (Style.TO_BE, False)


@pytest.mark.parametrize(
    "raw",
    [
        {"type": "launch_rocket"},
        {"type": "transicao_estado", "to": "lua"},
        {"type": "create_doc"},
        {"type": "design_process_map", "style": "cubista"},
        {"type": "schedule_checkin", "at": "01/01/2020"},
        {},
        7,
    ],
)
def test_an_invalid_action_is_refused_with_a_reason(raw):
    refused, other = router.route([raw, {"type": "diagnose"}], NOW)
    assert isinstance(refused, Refused)
    assert refused.reason
    assert other == actions.Diagnose()


NAMES = [
    "cards",
    "plano",
    "params",
    "due",
    "title",
    "to",
    "docType",
    "at",
    "kpis",
    "facts",
    "style",
]
values = st.recursive(
    st.none()
    | st.booleans()
    | st.floats()
    | st.text(max_size=12)
    | st.sampled_from(["+9999m", "0001-01-01"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(NAMES), inner, max_size=3)
    ),
    max_leaves=8,
)


@given(st.sampled_from(Type), st.dictionaries(st.sampled_from(NAMES), values, max_size=4))
def test_any_json_gives_one_action_of_its_type(kind, fields):
    assert [action.type for action in router.route([{**fields, "type": kind.value}], NOW)] == [kind]
