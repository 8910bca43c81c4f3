import pytest

from balcao.core.retrieval import index
from balcao.core.retrieval.values import Document

SHOP = [
    Document(1, "Quem somos", ("quem são vocês", "o que vocês fazem"), "Uma loja de bairro."),
    Document(2, "Tem garantia?", (), "Todo produto tem um ano de cobertura contra defeitos."),
    Document(3, "Rejeição 204", (), "A rejeição 204 indica que a nota já foi enviada antes."),
    Document(
        4, "Como cadastro um produto?", (), "Abra Estoque, toque em Incluir e informe o preço."
    ),
    Document(5, "Prazo de entrega", (), "O pedido chega em até cinco dias úteis, pelos Correios."),
    Document(6, "Senha do Wi-Fi", (), "Ela fica na etiqueta embaixo do roteador."),
    Document(7, "Estacionamento", (), "Há vagas gratuitas para automóveis no subsolo."),
]


@pytest.fixture(params=["words", pytest.param("models", marks=pytest.mark.slow)])
def either_mode(request):
    if request.param == "models":
        request.getfixturevalue("real_models")
    return request.param


@pytest.fixture
def shop(db, either_mode):
    index.put("shop", SHOP)
