import pytest

from balcao.core.retrieval import codes, wording


@pytest.mark.parametrize(
    ("question", "title", "passage", "clashes"),
    [
        ("deu rejeição 539", "Rejeição 204", "", True),
        ("apareceu 539 na tela", "Rejeição 204", "", True),
        ("erro E05", "Erro E07", "", True),
        ("deu rejeição 539", "Nota duplicada", "É a rejeição 204.", True),
        ("rejeição 539 no caixa 2", "Rejeição 204", "Tente 2 vezes.", True),
        ("deu rejeição 539", "Rejeição 204", "A 539 tem a mesma causa.", False),
        ("deu rejeição 539", "Notas rejeitadas", "Leia o motivo.", False),
        ("deu rejeição em 2 notas", "Rejeição 204", "", False),
        ("posso pagar dia 15?", "Vencimento", "Vence no dia 10.", False),
    ],
)
def test_only_another_number_in_the_same_place_clashes(question, title, passage, clashes):
    assert codes.clash(codes.numbers(wording.gist(question)), [title], passage) is clashes
