"""Each table maps a stored value to the answers, separated by "|", that must give it."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gatte.bot.reading import typed_answers
from gatte.bot.reading.clues import Clues
from gatte.bot.scene import Heard
from gatte.bot.services.rehearsal import StrangersScene
from gatte.conversations.rules.memory import Draft
from gatte.flows.rules import values
from gatte.flows.rules.definition import Ask, Type
from tests.gatte.chatting import NOW

OPTIONS = ("Limpeza", "Canal", "Clareamento a laser", "Clareamento caseiro")
TABLES = {
    (Type.NUMBER, "Quantos?"): {
        "3": "3|três|somos 3|umas 3 pessoas|3.|quero uma mesa para 3",
        "1250.5": "1.250,50|1250.5|R$ 1.250,50|r$1250,5",
        "1500": "1.500|1500|mil e quinhentos|1,5 mil|1.5k",
        "2.5": "2,5|dois e meio",
        "0": "0|zero|nenhum",
        "-4": "-4",
        None: "2 ou 3|vários|10/03|1,2,3|14:30|" + "9" * 30,
    },
    (Type.DATE, "Para quando?"): {
        "2027-03-15": "15/03|15/3/27|dia 15|15 de março|2027-03-15|15032027|15.03.2027",
        "2027-03-09": "amanhã|terça",
        None: "31/02/2027|qualquer dia|13/13/2027",
    },
    (Type.DATE, "Quando foi a compra?"): {
        "2027-02-10": "10/02|dia 10|10 de fevereiro",
        "2027-03-07": "ontem",
        "2027-03-05": "sexta",
    },
    (Type.DATE, "Data de nascimento?"): {
        "1985-03-15": "15/03/85|15-3-1985|15 de março de 1985|nasci em 15/03/1985|15 mar 1985",
        "2020-01-02": "02/01/20",
        None: "15/03|amanhã|01/01/2030",
    },
    (Type.DATETIME, "Quando?"): {
        "2027-03-09T14:30:00-03:00": "amanhã 14h30|09/03/2027 14:30|terça às 2 e meia da tarde",
        "2027-03-09T": "amanhã",
        "T15:00:00": "às 15h",
    },
    (Type.PHONE, "Telefone?"): {
        "+5541999887766": "41999887766|(41) 99988-7766|é +55 41 99988 7766|041 9988-7766",
        None: "99887766|não tenho|41999887766 ou 41999887755",
    },
    (Type.YES_NO, "Já é cliente?"): {
        "true": "sim|1|s|sou sim|claro|sou|sim, há anos",
        "false": "não|2|n|não sou|nunca fui|ainda não",
        None: "não sei|talvez|3|como assim",
    },
    (Type.CHOICE, "Qual?"): {
        "Limpeza": "1|limpeza|LIMPESA|a primeira|quero uma limpeza|canal não, limpeza",
        "Clareamento a laser": "3|laser|clareamento a laser",
        None: "clareamento|5|0|não é canal|limpeza e canal|outra coisa",
    },
}


def read(kind, question, text):
    ask = Ask(ask="x", type=kind, text=question, options=OPTIONS if kind is Type.CHOICE else ())
    return ask, typed_answers.read(ask, text, Clues(Heard(text), StrangersScene(NOW)), Draft())


@pytest.mark.parametrize(("kind", "question"), TABLES)
def test_answers_as_people_type_them(db, kind, question):
    expected = {
        t: value for value, texts in TABLES[kind, question].items() for t in texts.split("|")
    }
    assert {text: read(kind, question, text)[1] for text in expected} == expected


PIECES = [*"01/-.,:h+()²٣", "12", "31", "99", "2027", "0000", "mil", "e meio", "março", "dia"]


@settings(max_examples=300, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(list(TABLES)),
    st.text(max_size=30) | st.lists(st.sampled_from([*PIECES, " "]), max_size=9).map("".join),
)
def test_any_text_gives_nothing_or_a_value_that_can_be_shown(db, asked, text):
    ask, stored = read(*asked, text)
    if stored and stored.strip("T") == stored:
        assert values.of_answer(ask, stored).is_present
