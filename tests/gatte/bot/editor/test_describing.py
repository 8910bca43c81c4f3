import pytest

from gatte.flows.services import versions
from gatte.models import Team
from tests.fake_claude import data_of, system_of
from tests.gatte.bot.editor.conftest import bot

BLANK = {"text": "", "name": "", "target": "", "type": "text", "options": [], "test": ""}


def line(kind, **fields):
    return {"kind": kind, **BLANK, "optional": False, **fields}


def sketch(*lines, left_out=""):
    about = {"title": "Urgência", "description": "Dor de dente.", "examples": ["estou com dor"]}
    return {**about, "lines": lines, "left_out": left_out}


def test_a_described_flow_joins_the_draft_and_is_not_published(tab, fake_claude):
    Team.objects.create(name="Plantão")
    fake_claude.says(
        sketch(
            line("ask", name="forte", target="Dor forte", type="yes_no", text="A dor é forte?"),
            line("if", name="forte", test="yes"),
            line("hand_over", target="Plantão"),
            line("else"),
            line("call", text="/fila", name="fila"),
            line("end"),
            line("say", text="Até logo."),
            left_out="Não há como cobrar por Pix.",
        )
    )
    tab.do("describe", wanted="Pergunte se a dor é forte e cobre por Pix")

    assert tab.document["flows"]["urgencia"]["steps"] == [
        {"ask": "forte", "type": "yes_no", "text": "A dor é forte?", "label": "Dor forte"},
        {
            "if": {"value": "forte", "equals": True},
            "then": [{"do": "hand_over", "team": "Plantão"}],
            "else": [{"call": "", "path": "/fila", "save": "fila"}],
        },
        {"say": "Até logo."},
    ]
    assert "Não há como cobrar por Pix." in tab.text
    assert "System: This is required." in tab.text
    assert versions.document() == bot({"say": "Olá!"})
    (request,) = fake_claude.requests
    assert data_of(request)["teams"] == ["Plantão"]
    assert "Pix" not in system_of(request)


@pytest.mark.parametrize(
    "answer", ["Claro!", sketch(), sketch(line("end")), sketch(line("ask", name="a b", text="?"))]
)
def test_an_answer_that_is_no_flow_changes_nothing(tab, fake_claude, answer):
    fake_claude.says(answer)
    assert "no usable flow" in tab.post("describe", wanted="Um fluxo").text
    assert tab.document == versions.document()


def test_with_no_key_the_page_says_so(tab):
    assert "This installation has none." in tab.text
    assert "needs a Claude key" in tab.post("describe", wanted="Um fluxo").text
