import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatte.rules.certain import (
    asks_for_menu,
    asks_for_person,
    complains_formally,
    declines_escalation,
    menu_digit,
)

seeded = settings(derandomize=True, max_examples=60, deadline=None)

REQUESTS = [
    "atendente",
    "ATENDEEENTE!!",
    "atendnete pfv",
    "qro flr c/ algm",
    "me passa pro suporte",
    "tem alguém aí?",
    "não tem atendente?",
    "chega de robô",
    "um humano resolveria isso",
    "prefiro que um atendente explique",
    "não quero bot quero gente",
    "não, quero falar com atendente",
    "não consigo falar com um atendente",
    "não entendi nada, atendente",
    "quero resolver a fatura com uma pessoa",
    "não quero abrir chamado quero falar com alguém",
    "esqueci minha senha quero um atendente",
    "o atendente do caixa não loga, quero falar com alguém",
]


@pytest.mark.parametrize(
    "text", ["4", " 4. ", "04", "4️⃣", "❹", "*4*", "opção 4", "op4", "nº 4", "quatro", "a quarta"]
)
def test_a_digit_is_read_however_it_is_typed(text):
    assert menu_digit(text) == 4


@pytest.mark.parametrize(
    "text", ["", "44", "4 caixas", "1 e 2", "4,5", "R$ 4", "-4", "4h", "A1", "quarta", "quero um"]
)
def test_other_numbers_are_not_choices(text):
    assert menu_digit(text) is None


@seeded
@given(
    st.integers(0, 9), st.sampled_from(["", "opção ", "quero a ", "#"]), st.text(" .!)", max_size=3)
)
def test_every_digit_survives_its_wrapping(digit, before, after):
    assert menu_digit(f"{before}{digit}{after}") == digit


@pytest.mark.parametrize("text", REQUESTS)
def test_a_request_for_a_person_is_recognised(text):
    assert asks_for_person(text)
    assert not declines_escalation(text)


@seeded
@given(
    st.sampled_from(["", "Bom dia! ", "o pdv travou. "]),
    st.sampled_from(REQUESTS[3:]),
    st.sampled_from([str.upper, str.lower]),
)
def test_a_request_holds_in_any_case_and_after_other_sentences(opening, request_, case):
    assert asks_for_person(case(opening + request_))


@pytest.mark.parametrize(
    "text",
    [
        "o atendente do caixa não consegue logar",
        "não precisa de atendente",
        "precisa de atendente não",
        "não quero falar com atendente",
        "já falei com o atendente",
        "quero cadastrar um atendente",
        "preciso que o atendente consiga dar desconto",
        "preciso falar com o dono antes de fechar",
        "o cliente quer falar com o gerente",
        "pode falar com a gente amanhã",
        "tem gente esperando na fila",
        "quero falar com alguém do comercial",
        "você é humano?",
        "vc é um humano?",
        "você é uma pessoa de verdade?",
        "o suporte me atende bem",
        "a balança caiu, o técnico não me responde",
        "não preciso de atendimento humano",
        "não preciso de ajuda de atendente",
        "a conexão do suporte na linha caiu",
        "Maria Pessoa",
        "Ana, atendente",
        "atendente@loja.com.br",
    ],
)
def test_a_mention_or_a_refusal_is_not_a_request(text):
    assert not asks_for_person(text)


@pytest.mark.parametrize(
    "text",
    [
        "reclamação",
        "quero fazer uma reclamaçao",
        "onde eu reclamo?",
        "resolve hoje se não vou no procom",
        "ouvidoria",
        "vou pôr no ReclameAqui",
        "vou processar vcs",
        "vou acionar meu advogado",
    ],
)
def test_a_formal_complaint_is_recognised(text):
    assert complains_formally(text)


@pytest.mark.parametrize(
    "text",
    [
        "não quero fazer reclamação, só avisar",
        "não vou no procon",
        "os clientes estão reclamando da fila",
        "o cliente ameaçou ir no procon",
        "como ponho o telefone do procon no cupom",
        "como registro reclamação de cliente",
        "vou processar a folha amanhã",
        "ouvidoria@loja.com.br",
    ],
)
def test_other_quarrels_are_not_complaints(text):
    assert not complains_formally(text)


@pytest.mark.parametrize(
    "text", ["menu", "MENU!", "voltar ao menu principal", "oiii", "Olá, bom dia pessoal 👋"]
)
def test_the_menu_word_or_a_bare_greeting_asks_for_the_menu(text):
    assert asks_for_menu(text)


@pytest.mark.parametrize(
    "text",
    ["", "o menu do pdv sumiu", "não quero o menu", "bom dia, o caixa travou", "tarde", "ok"],
)
def test_other_messages_do_not_ask_for_the_menu(text):
    assert not asks_for_menu(text)


@seeded
@given(st.text())
def test_any_text_gets_a_consistent_answer(text):
    assert menu_digit(text) in (None, *range(10))
    assert not (asks_for_menu(text) and (asks_for_person(text) or complains_formally(text)))
