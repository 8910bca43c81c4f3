import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from balcao.core.turns.views.markup import whatsapp


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*1* Produtos", "<strong>1</strong> Produtos"),
        ("de *1* a *5*.", "de <strong>1</strong> a <strong>5</strong>."),
        ("*muito _bom_*", "<strong>muito <em>bom</em></strong>"),
        ("~antes~", "<s>antes</s>"),
        ("*<b>&*", "<strong>&lt;b&gt;&amp;</strong>"),
    ],
)
def test_marks_become_tags(text, html):
    assert whatsapp(text) == html


@pytest.mark.parametrize("text", ["2*3*4", "ana_maria_lima@x.br", "* um\n* dois", "*a\nb*", "**"])
def test_other_stars_and_underscores_stay(text):
    assert whatsapp(text) == text


@given(st.text(alphabet="*_~ a<>&\"'\n/"))
def test_any_text_keeps_its_characters_and_gains_only_balanced_tags(text):
    html, opened = whatsapp(text), []
    for tag in re.findall(r"<([^>]*)>", html):
        if tag.startswith("/"):
            assert opened.pop() == tag[1:]
        else:
            opened.append(tag)
    assert not opened
    for tag, mark in {"strong": "*", "em": "_", "s": "~"}.items():
        html = re.sub(f"</?{tag}>", mark, html)
    assert "<" not in html
    assert unescape(html) == text
