"""Chat spelling brought down to plain words, and the phrases that several readers share."""

import re
from collections.abc import Collection

from balcao.core.rules.text import words

_SPELLINGS = {
    "nao": "n nn naum num nau naao nop nope",
    "sim": "s ss sin siim ssim yes yep",
    "voce": "vc ce oce",
    "voces": "vcs ces",
    "que": "q ke",
    "o que": "oq oque",
    "porque": "pq",
    "quanto": "qto qnto qt",
    "quando": "qdo qndo qnd qd",
    "como": "cm cmo",
    "tudo": "td tdo",
    "todos": "tds",
    "tambem": "tb tbm",
    "muito": "mt mto mta muita",
    "para": "pra pro p",
    "esta": "ta tah",
    "estao": "tao",
    "estou": "to tou",
    "e": "eh",
    "hoje": "hj",
    "depois": "dps",
    "mesmo": "msm",
    "nada": "nd",
    "ninguem": "ngm",
    "quero": "qro kero qero",
    "por favor": "pf pfv pfvr pff porfavor porfa plz",
    "obrigado": "obrigada obrigados obg obgd obgda obgdo obrig brigado brigada brigadao "
    "obrigadao obriado obigado obrgado grato grata agradecido agradecida thanks",
    "valeu": "vlw valew vlww",
    "beleza": "blz blza",
    "ok": "okay okey oki okk oks",
    "tchau": "xau flw falou",
    "certeza": "ctz",
    "email": "emails emai imeil emeil emial",
    "cancelar": "cancelr canselar cansela cancear cacelar canelar cancel",
    "urgente": "urgnte urgent urjente ugente urg urgenti",
}
_STANDARD = {typed: word for word, spellings in _SPELLINGS.items() for typed in spellings.split()}
_STRETCHED = re.compile(r"([a-z])\1{2,}|([aeiou])\2$")

GREETING = r"oi|oie|ola|opa|alo|e ai|eai|bom dia|boa tarde|boa noite|tudo bem|tudo bom"
REFUSAL = re.compile(
    r"\bnao (?:\w+ )?(?:quero|vou|sei|posso|lembro|informar|dizer|falar|passar|interessa)\b"
    r"|\bprefiro nao\b|\bsei la\b|\btanto faz\b|^(?:pular?|passo|depois|nada|nenhuma?)$"
)


def plain(text: str) -> str:
    """Folded words with single spaces, abbreviations written out and "siiim" unstretched."""
    short = (
        _STRETCHED.sub(r"\1\2", word) if word not in _STANDARD else word for word in words(text)
    )
    return " ".join(_STANDARD.get(word, word) for word in short).replace("e mail", "email")


def phrases(alternatives: str) -> re.Pattern[str]:
    """A pattern that matches any of the alternatives as whole words."""
    return re.compile(rf"\b(?:{alternatives})\b")


def vocabulary(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def without(said: str, ignored: Collection[str]) -> str:
    return " ".join(word for word in said.split() if word not in ignored)
