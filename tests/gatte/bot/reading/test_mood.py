import pytest

from gatte.bot.reading import mood
from gatte.bot.reading.mood import Mood

MOODS = {
    Mood.PLAIN: "quero abrir um chamado|pode abrir um chamado?|poderiam agendar uma demonstração?"
    "|não imprime|não, cancela a demo|não quero mais a demonstração|não vou poder ir"
    "|dá pra mudar para quinta?|bom dia, vc pode me passar pra alguém?|se possível, marca amanhã"
    "|não quero falar com robô|o sistema não cancela a nota|meu caso é urgente|vou no procon"
    "|ele se chama Davi|não quero renovar|a tela se apaga|não tenho interesse em continuar",
    Mood.QUESTION: "como faço pra abrir chamado?|posso cancelar a demo?|quanto custa"
    "|queria saber se tem multa|dá pra cancelar depois?|tem multa pra cancelar?"
    "|pode me dizer como cancelo a demo?|quero cancelar, tem multa? como funciona?",
    Mood.CONDITION: "posso cancelar a demo depois, se precisar?|se não resolver vou no procon"
    "|caso eu desista, cancelo|resolve hoje senão vou no procon|talvez eu cancele"
    "|se chover eu desmarco|tô pensando em cancelar",
    Mood.NEGATION: "não quero cancelar a demo|n precisa abrir chamado|não cancela a demo"
    "|não vou no procon|não é pra desmarcar|precisa de atendente não|não quero mais cancelar",
}


@pytest.mark.parametrize(
    ("text", "expected"), [(text, how) for how, texts in MOODS.items() for text in texts.split("|")]
)
def test_the_mood_is_read_from_the_grammar(text, expected):
    assert mood.of(text) is expected


@pytest.mark.parametrize(
    "text",
    [
        *("tem app?", "quanto custa", "vcs atendem sábado", "oi, como faço pra emitir nota"),
        *("qual o prazo", "queria saber o preço", "pq precisa do email", "tem como parcelar"),
    ],
)
def test_a_question_needs_no_mark(text):
    assert mood.is_question(text)


@pytest.mark.parametrize(
    "text",
    [
        *("Ana", "quando abro o pdv ele trava", "como combinado, segue", "o pdv não abre"),
        *("pode ser", "tem um erro na tela", "veja loja.com/p?id=3", "o que acontece é que trava"),
    ],
)
def test_a_question_word_alone_makes_no_question(text):
    assert not mood.is_question(text)
