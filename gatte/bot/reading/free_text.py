"""Whether words say anything: the test of a description, and what a follow-up lacks."""

import re

from balcao.core.text.phrases import phrases
from gatte.bot.reading.spelling import standardise

_FUNCTION_WORDS = frozenset(
    """a o as os um uma uns de do da dos das no na nos nas em com para por e ou mas que se eu me meu
    minha voce voces isso esse essa ele ela dele dela disso nele nela aqui ai la ja so muito mais
    mesmo tambem favor obrigado valeu ok beleza sim nao esta estou estamos tem tenho temos quero
    queria gostaria preciso precisa pode podem posso sei nada coisa algo alguma algum oi ola bom boa
    dia tarde noite qual quais quanto quanta quantos como quando onde porque sobre saber sao ser
    entao seria faco faz fazer ao pelo pela seu sua""".split()  # noqa: SIM905
)
# These say that something is wrong, but not what.
_VAGUE = frozenset(
    """erro erros problema problemas probleminha ajuda ajudar ajudem socorro suporte urgente bug
    defeito falha deu dando ruim pau abrir abre chamado ticket duvida tudo tecnico alguem resolver
    funciona funcionando funcionou consigo conseguindo vai parou acontecendo teste novo outro
    registrar resolveu continua ainda igual""".split()  # noqa: SIM905
)
_FAULT = phrases(r"nao|sem|erro|falha|problema|bug|defeito|pau|parou")
_NOISE = re.compile(r"asd|sdf|qwe|zxc|jkl|^(?:ha|he|hu|rs|k|ka|bla|hm)+$|^[^aeiou0-9]{5,}$")


def content(text: str) -> list[str]:
    """The words that carry meaning."""
    said = standardise(text).split()
    return [word for word in said if word not in _FUNCTION_WORDS and not _NOISE.search(word)]


def tells(text: str) -> bool:
    """Whether it says more than that there is a problem, or that a ticket is wanted."""
    return not _VAGUE.issuperset(content(text))


def names_a_fault(text: str) -> bool:
    return bool(_FAULT.search(standardise(text)))


def describes(text: str) -> bool:
    """Whether it names both a thing and what happens to it, or an error's code."""
    told = {word for word in content(text) if word not in _VAGUE}
    has_fault = names_a_fault(text)
    if all(map(str.isdigit, told)):
        return has_fault and any(len(code) > 2 for code in told)
    return has_fault or len(told) > 1
