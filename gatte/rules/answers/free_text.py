"""Answers in the customer's own words, which only have to say something."""

import re

from balcao.core.rules.text import shorten, storable
from gatte.rules.answers.chat import GREETING, REFUSAL, phrases, plain, vocabulary, without
from gatte.rules.answers.commands import command

MAX_INTEREST_LENGTH = 500

_GREETING = phrases(GREETING)
_EMPTY = vocabulary(
    "a o as os um uma uns de do da no na em com para por e que eu me meu minha voce voces isso "
    "esse essa aqui ai la ja so muito mais mesmo tambem favor obrigado valeu ok beleza sim nao "
    "esta estou estamos tem tenho temos quero queria gostaria preciso pode podem sei nada coisa "
    "algo alguma algum k rs teste"
)
# These say that something is wrong, but not what.
_VAGUE = vocabulary(
    "erro erros problema problemas probleminha ajuda ajudar ajudem socorro suporte urgente bug "
    "defeito falha deu dando da ruim pau abrir chamado ticket duvida tudo tecnico alguem resolver"
)
_BARE_FAULTS = vocabulary(
    "funciona funcionando funcionou consigo conseguindo vai parou acontecendo"
)
_FAULT = phrases(r"nao|sem|erro|falha|problema|bug|defeito|pau")
_PRONOUNCEABLE = re.compile(r"[aeiou]")
_KEYBOARD_RUN = re.compile(r"asd|sdf|qwe|zxc|jkl|^(?:ha|he|hu|rs|ka|bla)+$")


def description(text: str) -> str | None:
    """The text as typed, if it names both a thing and what happens to it."""
    said = _GREETING.sub("", plain(text))
    content = set(_content(without(said, _VAGUE)))
    subjects = {word for word in content - _BARE_FAULTS if not word.isdigit()}
    has_error_code = "erro" in said.split() and any(w.isdigit() and len(w) > 2 for w in content)
    is_enough = bool(subjects) and (len(content) > 1 or bool(_FAULT.search(said)))
    is_refusal = len(content) < 2 and REFUSAL.search(said) and not has_error_code
    if (is_enough or has_error_code) and not is_refusal and command(text) is None:
        return storable(text).strip()
    return None


def interest(text: str) -> str | None:
    """What a lead wants, on one line. One word, such as "PDV", is enough."""
    said = _GREETING.sub("", plain(text)).strip()
    content = _content(REFUSAL.sub("", said))
    if all(word.isdigit() for word in content) or command(text):
        return None
    if REFUSAL.search(said) and len(content) < 2 and not said.startswith("nao sei"):
        return None
    return shorten(storable(text), MAX_INTEREST_LENGTH)


def _content(said: str) -> list[str]:
    """The words that carry meaning. Short ones need no vowel, because of "PDV" and "NFC"."""
    return [
        word
        for word in without(said, _EMPTY).split()
        if word.isdigit()
        or (
            len(word) > 1
            and (len(word) <= 4 or _PRONOUNCEABLE.search(word))
            and not _KEYBOARD_RUN.search(word)
        )
    ]
