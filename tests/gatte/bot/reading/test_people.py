import pytest

from gatte.bot.reading.people import asks_for_person


@pytest.mark.parametrize(
    "text",
    [
        "atendente",
        "ATENDEEENTE!!",
        "qro flr c/ algm",
        "Bom dia! Quero um atendente, por favor",
        "não, quero falar com atendente",
        "não quero abrir chamado quero falar com alguém",
        "o atendente do caixa não loga, quero falar com alguém",
        "pode me passar pra uma pessoa?",
        "atendimento humano",
    ],
)
def test_a_plain_request_is_heard(text):
    assert asks_for_person(text)


@pytest.mark.parametrize(
    "text",
    [
        "o atendente do caixa não consegue logar",
        "não precisa de atendente",
        "não quero falar com atendente",
        "já falei com o atendente",
        "quero cadastrar um atendente",
        "preciso que o atendente consiga dar desconto",
        "o cliente quer falar com o gerente",
        "pode falar com a gente amanhã",
        "quero falar com alguém do comercial",
        "você é humano?",
        "Maria Pessoa",
        "Ana, atendente",
        "atendente@loja.com.br",
        "tenho dois usuários: o gerente, a atendente",
    ],
)
def test_a_mention_or_a_refusal_is_not_a_request(text):
    assert not asks_for_person(text)
