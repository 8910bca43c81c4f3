"""The roots by which two texts are seen to speak of the same thing."""

import re
from functools import lru_cache

from balcao.core.text.normalising import words
from consultor.rules.keywords import terms

ROOT_LENGTH = 7

_CONJUGATION = re.compile(r"(?<=\w{3})(?:[aei]mos|[aei]ram|avam?|ou|iu|eu|id[oa]s?)$")
_SAME = {
    form: group.split()[0]
    for group in (
        "cair cai caem caiu cairam caindo caido queda despencou despencaram diminuiu diminuiram",
        "sair sai saem saiu sairam saindo",
        "perder perco perda perdas",
        "subir sobe sobem",
        "dinheiro grana",
        "whatsapp zap whats wpp",
        "caminhao caminhoes",
        "margem margens",
        "saber sei sabe sabemos sabem",
        "cliente fregues fregueses freguesia",
        "funcionario colaborador colaboradores empregado empregados",
    )
    for form in group.split()
}
_EMPTY = frozenset(words("temos tinha estamos estão era fica ficam toda todo demais muita muitos"))


@lru_cache(maxsize=20_000)
def root(word: str) -> str:
    """What a folded word's forms share. Empty for a word that carries no subject."""
    if word in _EMPTY:
        return ""
    if word in _SAME:
        return _SAME[word][:4] if _SAME[word] == "saber" else _stem(_SAME[word])
    return _stem(word)


def roots(text: str) -> set[str]:
    return {root(word) for word in words(text)} - {""}


def _stem(word: str) -> str:
    found = terms(word)
    if not found:
        return ""
    bare = _CONJUGATION.sub("", word)
    return (bare if bare != word else found[0])[:ROOT_LENGTH]
