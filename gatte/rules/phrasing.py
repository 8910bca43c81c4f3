"""The pieces that phrase rules are built from. They match standardised text."""

import re

from gatte.rules.spelling import standardise


def any_of(options: str) -> str:
    """A pattern for any of the options, which white space separates; `_` stands for a space."""
    return "(?:" + "|".join(options.split()).replace("_", " ") + ")"


def phrases(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


_PAUSE = re.compile(r"[.,;:!?\n()…]+| - ")
GREETING = any_of("""
    oi+e? ola oie oii ole alo opa oba eai eae iae e_ai e_ae ei hey hello hi salve saudacoes fala
    fala_ai bo[ma]_(?:dia|tarde|noite|madrugada) boas? dia tarde noite bd
""")
COURTESY = any_of("""
    por_favor por_gentileza favor gentileza urgente urgentemente urgencia com_urgencia agora ja logo
    rapido ai aqui entao so apenas mesmo pelo_amor_de_deus socorro ok sim
""")

WANT = any_of("""
    quero queria quer preciso precisava precisando precisamos queremos gostaria prefiro preferia
    preferiria desejo precisa_de necessito exijo solicito solicitar aguardo aguardando esperando
    querendo pedi peco pedindo
""")
END = rf"(?=(?: {COURTESY})*$)"
_TRIMMED = phrases(GREETING, COURTESY)


def clauses_of(text: str) -> list[str]:
    said = " ".join(word for word in text.replace("\n", " . ").split() if "@" not in word)
    return [clause for part in _PAUSE.split(said) if (clause := standardise(part))]


def words_before(found: re.Match[str]) -> str:
    return found.string[max(0, found.start() - 60) : found.start()]


def is_only(pattern: re.Pattern[str], clause: str) -> bool:
    return len(clause) < 200 and bool(pattern.fullmatch(" ".join(_TRIMMED.sub("", clause).split())))
