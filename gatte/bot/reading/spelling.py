"""Rewriting chat Portuguese in one spelling, so that rules and examples need only that one."""

import re
from functools import lru_cache

from balcao.core.text.normalising import words

_ABBREVIATIONS = {
    "agora": "agr",
    "alguem": "algm alguen augem algem",
    "aqui": "aki aq",
    "beleza": "blz",
    "cade": "kd kde",
    "com": "c cm",
    "comigo": "cmg",
    "como": "cmo komo",
    "depois": "dps",
    "e": "eh",
    "esta": "ta tah",
    "estao": "tao",
    "estava": "tava",
    "estou": "to tou",
    "falar": "flr",
    "gente": "gnt",
    "hoje": "hj",
    "mensagem": "msg",
    "mesmo": "msm",
    "muito": "mt mto",
    "nao": "n nn naum nau",
    "ninguem": "ngm",
    "o que": "oq oque",
    "obrigado": "obg obgd obgda obgdo brigado brigada obrigada",
    "para": "p pra",
    "para o": "pro",
    "por favor": "pf pfv pfvr pff porfavor pfvor porfa plz",
    "porque": "pq",
    "qual": "ql",
    "quando": "qnd qdo qndo qd",
    "quanto": "qto qnto qnt",
    "quantos": "qtos qntos qnts",
    "que": "q",
    "queria": "qria keria",
    "quero": "qro kero qero",
    "sim": "s ss",
    "tambem": "tb tbm",
    "tudo": "td tdo",
    "valeu": "vlw",
    "verdade": "vdd",
    "voce": "vc ce oce",
    "voces": "vcs ces",
}
_IN_FULL = {short: full for full, shorts in _ABBREVIATIONS.items() for short in shorts.split()}
_MASCULINE = {f"{word[:-1]}a": word for word in ("mesmo", "muito", "quanto")}
# Portuguese doubles only r and s, and never at the end of a word. "kkk" is a laugh.
_STRETCHED = re.compile(r"([a-jl-qt-z])\1+|([rs])\2+$|([rs])\3+(?=\3\3)|(k)\4+(?=kkk)")

_LONE_NO = re.compile(r"\b(?:n[aã]o+|n) ?[,.;!]+\s*(?=\w)", re.IGNORECASE)


@lru_cache(maxsize=16_384)
def _respell(typed: str) -> str:
    word = typed if typed in _IN_FULL else _STRETCHED.sub(r"\1\2", typed)
    return _IN_FULL.get(word, word)


# Many grammars ask about the same message.
@lru_cache(maxsize=32)
def standardise(text: str) -> str:
    """The folded words between single spaces, unstretched and with abbreviations spelt out."""
    return " ".join(_respell(word) if len(word) < 40 else word for word in words(text))


def unambiguous(text: str) -> str:
    """Like `standardise`, but "não, cancela" does not become its opposite, "não cancela"."""
    return standardise(_LONE_NO.sub("negativo ", text))


def genderless(standard: str) -> str:
    """An abbreviation hides its gender, so "msm coisa" and "mesma coisa" are one phrase."""
    return " ".join(_MASCULINE.get(word, word) for word in standard.split())
