import re
from pathlib import Path

import pytest

from balcao.core.text.normalising import words
from pachai.rules import corpus, reading
from pachai.rules.hearing import suspected
from pachai.rules.states import Label, State
from pachai.services import hearing
from tests.pachai import samples

PAIN, OPTION = State.CLARIFICATION, State.CONVERGENCE
PAUSE, CLOSING = State.PAUSED, State.VEREDICT_CHECK


BATCHES = Path(__file__).parents[3] / "benchmarks" / "data" / "cues"


def read(text, place):
    return reading.read(samples.heard(text)[0], place)


def heard(text):
    found = read(text, 0)
    return {cue.state for cue in (*found.cues, *found.pause, *found.closing)}


def test_a_first_start_trains_nothing(untrainable):
    """When this fails, the examples or their spelling have changed: run `make trained`."""
    shelf = untrainable(hearing.SHELF)
    assert heard("tô sem cabeça pra isso agora") == {PAUSE}
    assert len(list(shelf.shipped.iterdir())) == 1


def test_no_indirect_cue_or_near_miss_of_a_benchmark_is_an_example():
    examples = {tuple(words(text)) for text, _ in corpus.examples()}
    for path in BATCHES.iterdir():
        groups = re.findall(r"\[(?:indirect|near).*\n([^[]+)", path.read_text("utf-8"))
        assert examples.isdisjoint(tuple(words(line)) for line in "".join(groups).splitlines())


@pytest.mark.slow
def test_the_real_model_hears_what_words_alone_may_miss(real_models):
    hearing.SHELF.warm_up()
    assert hearing.SHELF.current() is not hearing.SHELF.by_words()
    assert heard("Minha cabeça já não está rendendo, amanhã eu vejo isso com você.") == {PAUSE}
    assert not heard("O motorista para pra almoçar e o rastreio some.") & {PAUSE, CLOSING}


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("estamos perdendo cliente", PAIN),
        ("não consigo vender", PAIN),
        ("NAO CONSIGO VENDER", PAIN),
        ("uma falha séria", PAIN),
        ("uma falha seria no login", PAIN),
        ("não é só um problema de prazo", PAIN),
        ("mó preju", PAIN),
        ("e se a gente…", OPTION),
        ("seria bom cobrar antes", OPTION),
        ("não seria melhor um app?", OPTION),
        ("pra mim tá decidido", CLOSING),
        ("então o ponto é o prazo", CLOSING),
        ("tá decidido, pode registrar?", CLOSING),
        ("depois a gente continua", PAUSE),
        ("dps nois continua", PAUSE),
        ("podemos pausar?", PAUSE),
    ],
)
def test_a_cue_is_heard_whatever_the_spelling(text, state):
    assert heard(text) == {state}


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("transportadora", PAIN),
        ("fornecedor", PAIN),
        ("dormir", PAIN),
        ("sem problema", PAIN),
        ("isso não afeta nada", PAIN),
        ("problema nenhum", PAIN),
        ("qual é o problema?", PAIN),
        ("uma falha séria", OPTION),
        ("tenho uma padaria", OPTION),
        ("você poderia explicar?", OPTION),
        ("não vamos pausar agora", PAUSE),
        ("o cliente quer pausar a assinatura", PAUSE),
        ("vamos pausar a campanha", PAUSE),
        ("ele assiste, pausa, volta", PAUSE),
        ("o cliente diz: depois a gente continua", PAUSE),
        ("quando dá erro, tenho que parar", PAUSE),
        ("Vamos pausar. Brincadeira!", PAUSE),
        ("ainda não está decidido", CLOSING),
        ("pode resumir?", CLOSING),
        ("tá decidido?", CLOSING),
        ("resumindo, ainda não sei", CLOSING),
        ("o gerente não quer bater o martelo", CLOSING),
        ("decidi abrir a loja em 2019", CLOSING),
    ],
)
def test_negation_questions_and_other_topics_are_not_cues(text, state):
    assert state not in heard(text)


@pytest.mark.parametrize(
    ("text", "odds", "asked"),
    [
        ("o dia foi puxado aqui", 0.6, Label.PAUSE),
        ("o dia foi puxado aqui", 0.3, None),
        ("ele disse que o dia foi puxado", 0.6, None),
        ("", 0.6, None),
    ],
)
def test_middling_odds_are_worth_a_question_unless_the_words_are_borrowed(text, odds, asked):
    judged = dict.fromkeys(Label, 0.0) | {Label.PAUSE: odds}
    assert suspected(text, lambda texts: [judged]) is asked


def test_a_phrase_keeps_its_place_after_emoji_and_decomposed_accents():
    (cue,) = read("😩  ﬁm:   PREJUI\u0301ZO!", 4).cues
    assert (cue.message, cue.phrase) == (4, "PREJUI\u0301ZO")


def test_numbers_and_abbreviations_do_not_end_a_sentence():
    assert read("Perdi 1.500 com o Dr. Luís... foi um prejuízo", 0).sentences[PAIN] == 1


def test_num_is_a_negation_only_before_a_verb():
    assert heard("num tem problema") == set()
    assert heard("tava pensando num app") == {OPTION}


@pytest.mark.parametrize(
    "text",
    [
        "fechamos com prejuízo",
        "fico com a cadeira vazia",
        "se eu escolher o anual, tá decidido",
        "vamos de anual ou de mensal",
        "o prazo do banco é curto, até amanhã",
        "podemos deixar o desconto pra depois",
    ],
)
def test_everyday_uses_of_the_same_words_neither_close_nor_pause(text):
    assert not heard(text) & {CLOSING, PAUSE}


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("vamos deixar isso de molho por uns dias", PAUSE),
        ("vamos adiar essa conversa", PAUSE),
        ("acho que por hoje já rendeu", PAUSE),
        ("agora não consigo continuar", PAUSE),
        ("me dá cinco minutinhos", PAUSE),
        ("vou pensar com calma e te falo", PAUSE),
        ("amanhã eu pego isso de novo", PAUSE),
        ("tudo bem se a gente parar por aqui?", PAUSE),
        ("compensa alugar outra máquina?", OPTION),
        ("o mais simples é mandar um formulário", OPTION),
        ("cobrando adiantado eu elimino o calote", OPTION),
        ("a primeira exige investimento, a segunda só tempo", OPTION),
        ("faço por quinze dias e avalio", OPTION),
        ("fechando o raciocínio, o foco é retenção", CLOSING),
        ("no fundo, o que pega é a confiança", CLOSING),
        ("ficamos com a segunda opção", CLOSING),
        ("nada de pausa, pra mim tá decidido", CLOSING),
        ("resumindo, o usuário não acha o botão", CLOSING),
        ("meu chefe me mandou uma tarefa, preciso ir", PAUSE),
        ("considero o assunto encerrado", CLOSING),
        ("tenho que digitar tudo duas vezes", PAIN),
        ("tô pagando pra trabalhar", PAIN),
        ("tudo depende de mim", PAIN),
        ("eu vendia cem e hoje vendo trinta", PAIN),
        ("o paciente marca e não vai", PAIN),
    ],
)
def test_a_state_is_heard_when_it_is_not_named(text, state):
    assert state in heard(text)


@pytest.mark.parametrize(
    "text",
    [
        "vamos adiar o lançamento",
        "vamos adiar essa conversa com o fornecedor",
        "vou deixar o feijão de molho",
        "a entrega fica pra amanhã",
        "um minuto, dois no máximo, é o que o cliente espera",
        "eu começo de manhã e continuo à noite",
        "depois eu vejo isso, o que importa agora é o caixa",
        "juntando tudo, gasto três mil",
        "o resumo é enviado por email",
        "pra finalizar, o cliente digita o CPF",
        "tá combinado, mas ele nunca cumpre",
        "opto pelo pix quando dá",
        "considero o mês fechado",
        "chegamos lá, a loja estava fechada",
        "o síndico mandou: preciso ir, depois continuo",
        "segundo meu irmão, tá decidido",
        "digamos que eu preciso sair",
        "não é hora de pausar",
        "o corretor está convencido de que vende",
        "tá decidido no regulamento quem paga",
        "fechamos com a imobiliária em outubro",
        "fechada a comanda, o garçom traz a máquina",
        "já volto nisso",
    ],
)
def test_putting_off_or_settling_something_else_neither_closes_nor_pauses(text):
    assert not heard(text) & {CLOSING, PAUSE}
