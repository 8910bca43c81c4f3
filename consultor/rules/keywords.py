"""The stems of a text's words, without those that name no subject."""

from balcao.core.text.normalising import words

_STOP_WORDS = frozenset(
    """a agora ai ainda ajuda ajudar algum alguma ao aos aqui as ate boa bom com como consigo da
    das de devo dia do dos duvida e ela ele em entao essa esse esta estou este eu fala falar faco
    favor faz fazer gente gostaria ha isso ja la mais mas me meu meus minha minhas muito n na nao
    nas no noite nos nossa nosso o obrigada obrigado oi ola onde os ou para pela pelo pf pfv pode
    podem por posso pq pra precisa preciso pro q quais qual quando que quem queria quero saber sao
    se sei ser seu sim so sobre sua ta tambem tarde tb tem tenho ter to tudo um uma vc vcs voce
    voces vou""".split()  # noqa: SIM905
)
_ENDINGS = (
    *("amentos", "amento", "acoes", "acao", "ando", "endo", "indo", "ados", "adas", "ado", "ada"),
    *("oes", "ais", "ao", "al", "ar", "er", "ir", "am", "em", "ei", "os", "as", "es"),
    *("o", "a", "e", "s"),
)
_SHORTEST_STEM = 3


def terms(text: str) -> list[str]:
    return [_stem(word) for word in words(text) if word not in _STOP_WORDS]


def _stem(word: str) -> str:
    for ending in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_STEM:
            return word.removesuffix(ending)
    return word
