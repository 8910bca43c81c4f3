"""Who the client is: the firm's name and its trade."""

import re
from collections.abc import Sequence

from balcao.core.text.normalising import words
from consultor.rules.catalog import GENERIC, Adapter
from consultor.rules.strategy import cues

_PROPER = r"[A-ZÀ-Ý][\w&'’-]*(?: (?:(?:d[aeo]s?|&) )?[A-ZÀ-Ý][\w&'’-]*){0,5}"
_TRADE = (
    r"transportadora|padaria|panificadora|confeitaria|restaurante|pizzaria|lanchonete|loja|mercado"
    r"|supermercado|cl[ií]nica|construtora|metal[uú]rgica|ind[uú]stria|f[aá]brica"
    r"|ag[eê]ncia|oficina"
    r"|farm[aá]cia|escrit[oó]rio|distribuidora|cafeteria|hamburgueria|[oó]tica"
    r"|transportes|ateli[eê]"
)
_CALLED = (
    r"se chama|chama-se|chamad[ao]|nome d[ao] (?:empresa|loja|firma|neg[oó]cio) [ée]"
    r"|(?:empresa|loja|firma) chama|^empresa:|^cliente:"
)
_SUFFIX = r"Transportes|Log[ií]stica|Engenharia|Alimentos|Modas|Ltda"
_NAMES = (
    re.compile(rf"(?i:{_CALLED}) (?:[ao] )?[\"“]?({_PROPER})"),
    re.compile(rf"(?i:{_CALLED}) (?:[ao] )?[\"“]?([\w&' -]{{2,40}}?)(?=[\"”,.;!\n]| e | que |$)"),
    re.compile(
        r"\b(?i:(?:cliente|empresa|loja|neg[oó]cio) (?:[ée]|eh)|somos|aqui [ée]|sou"
        r"|don[oa]|s[oó]ci[oa]"
        rf"|gerente|atendendo|atendo|estou (?:aqui )?com|tenho|temos) (?i:d[ao]|a) ({_PROPER})"
    ),
    re.compile(rf"\b((?=[A-ZÀ-Ý])(?i:{_TRADE}) (?:d[aeo]s? )?(?!Livre){_PROPER})"),
    re.compile(
        rf"\b(?i:{_TRADE}|empresa|virtual|online|e-?commerce)(?:, [ao])? (?!Livre)({_PROPER})"
    ),
    re.compile(
        rf"(?:^|[.!,] )[AaOo] ({_PROPER}),? (?:[ée] uma?|uma?|tem|vende|fatura|fabrica|faz)\b"
    ),
    re.compile(rf"\b(?i:aqui [ée]|sou) [oa] \w+,? d[ao] ({_PROPER})"),
    re.compile(rf"\b((?![AO] )(?:[A-ZÀ-Ý][\w&]* ){{1,3}}(?:{_SUFFIX}))\b"),
    re.compile(rf", [ao] ({_PROPER})(?=[,.]|$)"),
)
_A_PERSON = re.compile(r"\b(?:sou|aqui [ée]) a $", re.IGNORECASE)
# What follows these is somebody else's trade.
_OTHERS = re.compile(
    r"\b(?:para|pra|pro|pros|pras|atend\w+|clientes (?:sao|e)|fornecedor\w*"
    r"|compr\w+ d[aeo]|pel[ao]s?"
    r"|com [ao]s?|contrat\w+|terceiriz\w+|depend\w+ d[aeo]s?) (?:\w+ ){0,3}$"
)
_OWN = re.compile(
    r"\b(?:sou|somos|(?:tenho|temos|tem|e|toco|abri|com|atendo|atendendo|consultoria (?:para|pra))"
    r" uma?|minha|meu|nossa|nosso|don[oa] d[aeo]|cliente e|ramo d[eo]|setor d[eo])"
    r" (?:(?!para |pra )\w+ ){0,2}$"
)
_INTRODUCTION = re.compile(
    r"^(?:.{0,40}?\b(?:sou|somos|tenho|temos|tem|[ée]|toco|com|atendo|atendendo|de) )?uma? (.+)$",
    re.IGNORECASE,
)
OWN_WEIGHT = 5


def company(text: str) -> str:
    for pattern in _NAMES:
        for match in pattern.finditer(text):
            if pattern not in _NAMES[:2] and cues.is_complaint(match[1]):
                continue
            before = text[: match.start(1)]
            is_a_person = _A_PERSON.search(before) and " " not in match[1]
            if not is_a_person and not _is_anothers(_clause_end(text[: match.start()])):
                return match[1].strip()[:200]
    return ""


def sector(text: str, adapters: Sequence[Adapter]) -> str:
    """The firm's own trade: "vendo para padarias" names none."""
    lines = [" ".join(words(part)) for part in re.split(r"[.,;!?\n]", text)]
    scores = {
        adapter.sector: (sum(_score(tag, lines) for tag in adapter.tags), adapter.priority)
        for adapter in adapters
        if adapter.sector != GENERIC
    }
    best = max(scores, key=scores.__getitem__, default="")
    return best if best and scores[best][0] else ""


def trade(clause: str, adapters: Sequence[Adapter]) -> str:
    """What a clause such as "tenho uma padaria de bairro" says the firm is."""
    match = _INTRODUCTION.match(clause)
    if not match:
        return ""
    described = re.split(r" com (?:uns |umas )?\d", match[1])[0]
    head = " ".join(described.split()[:4])
    is_a_firm = re.match(rf"(?:pequena )?(?:{_TRADE}|empresa|neg[oó]cio)\b", head, re.IGNORECASE)
    return described if is_a_firm or sector(head, adapters) else ""


def _clause_end(text: str) -> str:
    return " ".join(words(re.split(r"[.,;!?\n]", text[-80:])[-1])) + " "


def _is_anothers(before: str) -> bool:
    return bool(_OTHERS.search(before)) and not _OWN.search(before)


def _inflected(word: str) -> str:
    """Singular or plural; and "fabricamos" in any person."""
    if word.endswith("amos"):
        return f"{word.removesuffix('amos')}(?:o|a|am|amos)"
    return f"{word.removesuffix('s')}(?:e?s)?"


def _score(tag: str, lines: Sequence[str]) -> int:
    spelt = words(tag)
    if not spelt:
        return 0
    pattern = r"\b" + " ".join(map(_inflected, spelt)) + r"\b"
    befores = [
        line[max(match.start() - 80, 0) : match.start()]
        for line in lines
        if spelt[0][:2] in line
        for match in re.finditer(pattern, line)
    ]
    weights = [OWN_WEIGHT if _OWN.search(b) else 1 for b in befores if not _is_anothers(b)]
    # "Loja virtual" says more than "loja".
    return max(weights, default=0) * len(spelt)
