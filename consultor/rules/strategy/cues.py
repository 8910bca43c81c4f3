"""Hearing a complaint, and a cause's cues in it. "A entrega não atrasa" is neither."""

import re
from dataclasses import dataclass
from functools import lru_cache

from balcao.core.text.normalising import fold, words
from balcao.core.text.phrases import phrases
from consultor.rules.keywords import terms

ROOT_LENGTH = 7
# How many words a negation reaches, and how far apart a cue's words can be.
REACH = 4
SPREAD = 7

_BREAK = re.compile(r"[,;.:!?]\s|\s(?:mas|porem|so que|e|porque)\s")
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
_NEGATIONS = frozenset(words("não n nunca nem sem ninguém nenhum nenhuma jamais zero"))
_LACK = re.compile(r"falt[aoe]\w*|pouc[oa]s?")
_EMPTY = frozenset(words("temos tinha estamos estão era fica ficam toda todo demais muita muitos"))
# After these, a negation is about the speaker's power and denies nothing.
_UNABLE = re.compile(
    r"consig|conseg|sei$|sab|aguent|para$|param$|sobr|fech|cobr|control|acompanh|med[ei]|so$"
)
# Lacking one of these is a problem; lacking anything else named by a cue is good news.
_WANTED = re.compile(
    r"vend|cresc|escal|client|lucr|margem|caixa$|dinheiro|control|crm|meta|sistema|process|padr"
    r"|trein|ficha|indicador|dre|fluxo|funil|retorn|volt|recompr|conver|pag|receb|plan|prospec"
    r"|respon|giro|gira|bate|manutenc|preventiv|rastre|follow|contrato|cadastr|confirm|compr"
)
_TROUBLE = re.compile(
    r"\b(?:problem|atras[aoe]|demor|falt[aoe]|perd|perco|reclam|inadimpl|calote|prejuizo|bagun"
    r"|desorganiz|quebr|err[oa]|retrabalh|desperdi|devol|cancel|abandon|divida|endivid|apert"
    r"|dific|ruim|pessim|frac[oa]|cai(?:u|r|ram|ndo)?\b|caem|queda|despenc|diminu|estagn|parad[oa]"
    r"|trav|vermelho|rotativ|turnover|demiss|desmotiv|sobrecarr|avari|ruptur|encalh|estrag|refug"
    r"|gargalo|ocios|vazi[oa]|caos|confus|estour|glosa|defeit|fila|sumi|some[m ]|pior|car[oa]s?\b"
    r"|sufoco|cheque especial|negativ|mistur|depend|esquec|lixo|jog\w+ (?:\w+ ){0,3}fora)"
)
_WORRY = phrases(
    r"baix[oa]s?|alt[oa]s?|pouc[oa]s?|demais|subi\w+|sobe|aument\w+|lent[oa]|de cabeca|no olho"
    r"|quer\w*|precis\w+|objetivo|meta e|melhorar|reduzir|dobrar|preocup\w+|dor|embora|mal"
)
_FINE = re.compile(
    r"\b(?:(?:esta|estao|ta|tao|vai|vao|anda|andam|funciona|funcionam|e|sao|chega"
    r"|chegam|paga|pagam)"
    r" (?:\w+ )?(?:bem|ok|em dia|no prazo|otim[oa]s?|tranquil[oa]s?|bo[am]s?|sob controle|saudavel)"
    r"|nao (?:e|sao) (?:o |um )?problema)$"
)


@dataclass(frozen=True)
class _Clause:
    roots: tuple[str, ...]
    # Positions of the words that a negation takes back.
    denied: frozenset[int]
    is_negative: bool
    is_complaint: bool
    is_reassurance: bool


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


def is_complaint(text: str) -> bool:
    """A problem or a goal, as opposed to a description or good news."""
    return any(clause.is_complaint for clause in _clauses(text))


def is_reassurance(text: str) -> bool:
    return not is_complaint(text) and any(clause.is_reassurance for clause in _clauses(text))


def strength(cue: str, text: str) -> int:
    """How many words of the cue the text affirms: all of them, or none."""
    wanted, is_negative = _cue(cue)
    if not wanted:
        return 0
    heard = any(_has(clause, wanted, is_negative) for clause in _clauses(text))
    return len(wanted) + is_negative if heard else 0


def _stem(word: str) -> str:
    found = terms(word)
    if not found:
        return ""
    bare = _CONJUGATION.sub("", word)
    return (bare if bare != word else found[0])[:ROOT_LENGTH]


def _negates(word: str) -> bool:
    return word in _NEGATIONS or bool(_LACK.fullmatch(word))


@lru_cache(maxsize=5000)
def _cue(cue: str) -> tuple[frozenset[str], bool]:
    said = words(cue)
    subjects = frozenset(root(word) for word in said if not _negates(word)) - {""}
    if not subjects:
        return frozenset(roots(cue)), False
    return subjects, any(map(_negates, said))


def _has(clause: _Clause, wanted: frozenset[str], is_negative: bool) -> bool:
    if clause.is_reassurance or (is_negative and not clause.is_negative):
        return False
    found = [
        (position, each)
        for position, each in enumerate(clause.roots)
        if each in wanted and (is_negative or position not in clause.denied)
    ]
    reach = SPREAD + len(wanted)
    return any(
        {each for position, each in found if 0 <= position - start <= reach} == wanted
        for start, _ in found
    )


@lru_cache(maxsize=2000)
def _clauses(text: str) -> tuple[_Clause, ...]:
    # "É" and "e" fold to the same word, and only the second ends a clause.
    parts = _BREAK.split(fold(re.sub(r"\b[éÉ]\b", "eh", text)))
    return tuple(_clause([("e" if w == "eh" else w) for w in words(part)]) for part in parts)


def _clause(said: list[str]) -> _Clause:
    line = " ".join(said)
    reached: set[int] = set()
    for position, word in enumerate(said):
        following = said[position + 1 : position + 1 + REACH]
        if word in _NEGATIONS and following and not _UNABLE.match(following[0]):
            for offset, each in enumerate(following, 1):
                if _WANTED.match(each):
                    break
                reached.add(position + offset)
    has_negation = not _NEGATIONS.isdisjoint(said)
    has_trouble = bool(_TROUBLE.search(line))
    affirmed = " ".join(word for position, word in enumerate(said) if position not in reached)
    is_denial = has_trouble and not _TROUBLE.search(affirmed)
    is_fine = is_denial or (not has_negation and not has_trouble and bool(_FINE.search(line)))
    return _Clause(
        roots=tuple(map(root, said)),
        denied=frozenset(reached),
        is_negative=any(map(_negates, said)),
        is_complaint=not is_fine and (has_trouble or has_negation or bool(_WORRY.search(line))),
        is_reassurance=is_fine,
    )
