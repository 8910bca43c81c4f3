from datetime import date

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from pachai.rules.decision_records import Record, document, literal

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [*"\\`*_[]()<>&~|#!-+=. \n\ta", "1.", "2)", "<b>", "&amp;", "    ", "---", "\r\n"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_typed_text_never_becomes_markup(text):
    blocks = MARKDOWN.parse(literal(text))
    spans = [span for block in blocks for span in block.children or ()]
    assert {block.type for block in blocks} <= {"paragraph_open", "inline", "paragraph_close"}
    assert {span.type for span in spans} <= {"text", "hardbreak"}
    assert " ".join(span.content for span in spans).split() == text.split()


def test_a_record_has_only_the_parts_that_were_written():
    record = Record(2, date(2026, 3, 9), "Olga", "Fila", "Vendas", notes="Rever", supersedes=1)
    assert document("Caixa\n#1", [record]).split("\n\n") == [
        "# Registro de decisões: Caixa \\#1",
        "## Veredito nº 2",
        "- Situação: em vigor\n- Substitui: veredito nº 1\n- Data: 09/03/2026\n- Autoria: Olga",
        *("### Dor", "Fila", "### Valor", "Vendas", "### Notas", "Rever\n"),
    ]
