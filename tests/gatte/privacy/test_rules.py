import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatte.privacy.rules import ERASED, Marks, Sieve, full_names

MARKS = Marks(
    ["+5541987991234", "+351912345678"], ["ana@loja.com"], full_names(["Ana Reis da Conceição"])
)


@given(
    st.sampled_from(["", "55", "+55 ", "0"]),
    st.sampled_from(["41", "(41) ", "41 ", "41-"]),
    st.sampled_from(["", "9", "9 ", "9."]),
    st.sampled_from(["87991234", "8799-1234", "8799 1234", "8799.12.34"]),
)
def test_a_phone_is_found_however_it_is_spelt(country, area, ninth, line):
    text = f"ligue {country}{area}{ninth}{line}."
    assert re.search(MARKS.hint, text)
    assert not any(char.isdigit() for char in MARKS.redact(text))


@pytest.mark.parametrize(
    "name",
    ["ANA DA CONCEIÇÃO", "ana reis", "Ana R. Conceicao", "Âna\nReis da  Conceição", "ana_reis"],
)
def test_a_full_name_is_found_whatever_its_case_and_accents(name):
    assert MARKS.redact(f"com {name}.") == f"com {ERASED}."
    assert all(re.search(MARKS.hint, each, re.I) for each in (name, json.dumps(name)))


@pytest.mark.parametrize("mark", ["Ana Reis", "ana@loja.com", "41987991234"])
def test_italics_hide_nothing(mark):
    assert MARKS.redact(f"_{mark}_") == f"_{ERASED}_"


def test_one_word_is_no_full_name():
    assert full_names(["Ana", "Ana 💙", "Ana C.", ""]) == []


def test_json_keeps_its_shape():
    told = {"to": ["Ana@Loja.com", "+351 912 345 678"], "tries": 2}
    assert MARKS.redact(told) == {"to": [ERASED, ERASED], "tries": 2}


@pytest.mark.parametrize(
    "text",
    [
        "mariana@loja.com",
        "maria_ana@loja.com",
        "ana@loja.com.br",
        "(11) 98799-1234",
        "Ana",
        "Mariana da Conceição",
    ],
)
def test_someone_elses_address_stays(text):
    assert MARKS.redact(text) == text


PIECES = [
    *("Ana", "ÂNA", "Reis", "da", "conceição", "ana@loja.com", "+351 912 345 678"),
    *("41", "(41) ", "9", "8799", "1234", "4187991234", "Ana Reis", "x"),
    *(" ", "_", "-", ".", "\n", "™", "\u200b", "\u0301"),
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_the_sieve_misses_nothing_that_would_be_redacted(text):
    others = Marks(["+5511955550000"], ["bia@loja.com"], ["bia reis"])
    found = Sieve([others, MARKS]).find({"notes": [text, 2]})
    assert found <= set(MARKS.all)
    assert found or not MARKS.are_in(text)
