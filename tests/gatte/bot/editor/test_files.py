import json

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from gatte.bot.editor.rules import files
from gatte.bot.editor.views import words
from gatte.flows.rules import stock
from tests.gatte.bot.editor.conftest import STEPS, bot

HEAD = "menu: []\nflows:\n  retorno:\n    steps:\n"
BOMB = "menu: &a0 [x, x]\n" + "".join(f"k{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 35))


def test_an_export_comes_back_as_it_was_even_with_blank_cards(tab):
    tab.begin({**stock.document(), "flows": stock.document()["flows"] | bot()["flows"]})
    for kind in words.STEPS:
        tab.add(f"{STEPS}.0", kind)
    before, exported = tab.document, tab.client.get(reverse("gatte:editor-export"))
    assert "Dúvidas frequentes" in exported.text
    tab.do("discard")
    assert tab.upload(exported.content).status_code == 200
    assert tab.document == before


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\x00")))
def test_any_text_survives_the_file(text):
    assert files.load(files.dump({"menu": [text]}).encode()).document == {"menu": [text]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_what_looks_like_a_number_or_a_truth_stays_as_it_was_typed(tab, encoding):
    asked = "      - {ask: h, text: Qual horário é melhor, options: [10:30, 007, 1.50, no, 12]}\n"
    tab.upload((HEAD + asked).replace("\n", "\r\n").encode(encoding))
    options = ["10:30", "007", "1.50", "no", "12"]
    assert tab.steps == [{"ask": "h", "text": "Qual horário é melhor", "options": options}]


def test_an_option_that_leads_to_nothing_here_still_reads_well(tab):
    tab.upload(b"menu: [{label: Boletos, team: financeiro}]\nflows: {}")
    assert "Team: financeiro" in tab.client.get(reverse("gatte:editor")).text


def test_a_question_needs_no_quotes_and_json_may_escape_an_emoji():
    assert files.load(b"menu: [{label: Qual o CPF?}]").document["menu"] == [
        {"label": "Qual o CPF?"}
    ]
    assert files.load(json.dumps({"menu": ["Olá 😊"]}).encode()).document == {"menu": ["Olá 😊"]}


def test_a_file_that_cannot_be_read_names_its_line_and_leaves_the_draft(tab):
    for content, cause in (
        (HEAD + "      - say: a\n        say: b\n", "Line 6. The key “say” is repeated."),
        (HEAD + '      - say: "a\n      - say: b\n', "Line 5. This is not valid YAML"),
        (HEAD + "      - say: Atenção: leia\n", "Line 5. This is not valid YAML"),
        (HEAD + "\t- say: a\n", "Line 5. Replace this line's tabs"),
        (HEAD + "      - ask: a\n        text:\xa0b\n", "Line 6. Replace this line's tabs"),
        (HEAD + "      - say: {nome}\n", "Line 5. Put in quotes"),
        (HEAD + "      - {say: Olá, Ana}\n", "Line 5. Put in quotes"),
        (HEAD + "      - say: a\n      - ask: b\n        txet: c\n", "Line 7. txet: The key"),
        (HEAD + "      - say: !!python/name:os.getcwd a\n", "Line 5. Tags such as"),
        (HEAD + '      - say: "\\UFFFFFFFF"\n', "Line 5. This is not valid YAML"),
        (HEAD + "---\nmenu: []\n", "Line 5. This is not valid YAML"),
        (HEAD, "Line 4. steps: This must be a list."),
        ("flows: {}", "menu: This is required."),
        (HEAD + f"      - say: {'ação' * 20}\n      - a: b: c\n      - d\n", "Line 6. This is not"),
        (HEAD + f"      - say: {'ação' * 20}\n      - \x7f\n      - d\n", "Line 6. This is not"),
        (BOMB, "aliases"),
        ("menu: &a [*a]", "nested too deeply"),
        ("menu: " + "[" * 600, "nested too deeply"),
        ("#" * (files.MOST_BYTES + 1), "at most 512"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00", "not a text file"),
        ("nome;cpf\nAna;1\n", "no “menu”"),
        ("", "no “menu”"),
    ):
        response = tab.upload(content)
        assert (response.status_code, cause in response.text) == (400, True), response.text
    assert tab.document == bot({"say": "Olá!"})
