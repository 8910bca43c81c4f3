import pytest
from hypothesis import given
from hypothesis import strategies as st

from consultor.rules.keywords import Document, Index

INDEX = Index(
    [
        Document("Cancelar uma nota", "Abra a venda e informe o motivo."),
        Document("Cadastro de produtos", "Informe o código de barras antes de emitir a nota."),
    ]
)


@pytest.mark.parametrize(
    ("question", "position"),
    [("cancelamento de NOTAS", 0), ("como cadastrar produto?", 1), ("cadastro de prodtos", 1)],
)
def test_inflections_case_and_typos_do_not_matter(question, position):
    best = INDEX.search(question)[0]
    assert (best.position, best.score) == (position, pytest.approx(1))


def test_words_that_no_document_has_lower_the_score():
    assert INDEX.search("cancelar assinatura da revista")[0].score < 0.5
    assert INDEX.search("como eu faço para") == []


@given(st.text(max_size=60))
def test_any_question_scores_between_zero_and_one(question):
    assert all(0 < match.score <= 1 for match in INDEX.search(f"nota {question}"))
