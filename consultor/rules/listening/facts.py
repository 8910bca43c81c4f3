"""The figures in a clause, kept exactly as they were said."""

import re
from collections.abc import Sequence

from balcao.core.text.normalising import fold, words
from balcao.core.text.phrases import phrases
from consultor.rules.brief import Brief, Fact, Source
from consultor.rules.strategy import cues

_SPELT = (
    r"dois|duas|tr[eê]s|quatro|cinco|seis|sete|oito|nove|dez|onze|doze|treze"
    r"|quatorze|catorze|quinze"
    r"|vinte|trinta|quarenta|cinquenta|sessenta|setenta|oitenta|noventa|cem|duzent[oa]s|mil|meio"
)
_DIGITS = r"\d{1,9}(?:[.,]\d{1,3}){0,4}"
_NUMBER = (
    rf"(?:R\$ ?)?(?<![\w/.,])(?:{_DIGITS}(?: (?:a|ou) {_DIGITS})?|(?:{_SPELT})\b)"
    r"(?: ?(?:milh[õo]es|milh[ãa]o|mil|mi|k)\b)?"
)
_ABOUT = r"(?:(?:uns|umas|cerca de|quase|mais de|menos de|em torno de|perto de|at[ée]) )?"
_PERIOD = r"(?:(?: por | ao | no | na |/)(?:m[eê]s|ano|dia|semana)| mensa(?:l|is)| anua(?:l|is))?"
_MONEY = rf"{_ABOUT}{_NUMBER}(?![\d%]|[.,]\d| ?%| dias| anos| meses)(?: (?:de )?reais)?{_PERIOD}"
_SHARE = rf"{_ABOUT}{_NUMBER} ?(?:%|por cento)"
_DAYS = rf"{_ABOUT}(?:\d+/)*(?:\d+|{_NUMBER}) dias"
_IS = (
    r"(?::| (?:[ée]|eh|de|d[ae]l[ae]s?|em|est[áa]|t[áa]|fica|gira|anda|hoje|atual"
    r"|m[ée]di[oa]|mensal"
    r"|anual|brut[oa]|l[íi]quid[oa]|na|faixa|casa|s[óo]|com|nosso|uma?|mais ou menos))*? "
)
_SUPPLIERS = r"(?:os? )?fornecedor\w*"
# By key and label: the ways of saying it, each with the value as its one group.
_MEASURES = {
    ("faturamento", "Faturamento"): (
        rf"\b(?:fatur(?:[oa]|am|amos|amento|ando)|receita){_IS}({_MONEY})",
        rf"({_MONEY}) de (?:faturamento|receita)",
    ),
    ("ticket_medio", "Ticket médio"): (rf"\bt[ií](?:cket|quete){_IS}({_MONEY})",),
    ("margem", "Margem"): (rf"\bmargem(?: de lucro)?{_IS}({_SHARE})", rf"({_SHARE}) de margem"),
    ("inadimplencia", "Inadimplência"): (
        rf"\binadimpl[êe]ncia{_IS}({_SHARE})",
        rf"({_SHARE}) de inadimpl",
        rf"({_SHARE} d[oa]s (?:boletos|t[íi]tulos|faturas|clientes)) (?:\w+ ){{0,2}}(?:atras|venc)",
    ),
    ("conversao", "Conversão"): (rf"\bconvers[ãa]o{_IS}({_SHARE})",),
    ("prazo_recebimento", "Prazo de recebimento"): (
        rf"\b(?:receb\w+|clientes? pagam?){_IS}({_DAYS})",
    ),
    ("prazo_pagamento", "Prazo de pagamento"): (
        rf"\b(?:pago|pagamos|pag\w+ {_SUPPLIERS}){_IS}({_DAYS})",
    ),
    ("prazo_entrega", "Prazo de entrega"): (rf"\b(?:prazo de entrega|entregamos){_IS}({_DAYS})",),
}
_COUNTED = {
    ("funcionarios", "Funcionários"): "funcionarios funcionarias colaboradores empregados pessoas",
    ("frota", "Frota"): "caminhoes veiculos carretas vans",
    ("lojas", "Lojas"): "lojas filiais",
    ("pedidos", "Pedidos"): "pedidos",
}
_COUNT = re.compile(
    r"(?:^|\b(?:tenho|temos|t[eê]m|s[ãa]o|somos|com|possu\w+|atend\w+|faz\w*|fa[çc]o"
    r"|vend\w+|produz\w+"
    r"|rod\w+|receb\w+|saem|serv\w+|despach\w+|(?:frota|equipe|time|carteira|m[ée]dia) (?:[ée] )?de"
    r"|verdade|hoje|agora) (?:hoje |s[óo] |apenas |mais ou menos )?)"
    rf"({_ABOUT}{_NUMBER} ([^\W\d]{{3,}}s)\b{_PERIOD})",
    re.IGNORECASE,
)
_NOT_THINGS = frozenset(
    words("dias meses anos semanas horas minutos vezes reais mais menos dos das")
)
_WISHED = phrases(r"quer\w+|quer|meta|objetivo|chegar|se|antes|era|eram|ja teve|concorren\w+")
_DENIED = re.compile(r"\bnao (?:\w+ )?$")
_CORRECTING = re.compile(r"\b(?:na verdade|alias|corrig\w+|errei|quis dizer|nao (?:sao |e )?\d)")
_BARE = re.compile(
    rf"(?:(?:na verdade|ali[áa]s|s[ãa]o|[ée]|eram?|quis dizer|sim) )*{_ABOUT}({_NUMBER})", re.I
)
FIGURE = re.compile(_NUMBER, re.IGNORECASE)


def stated(clause: str) -> list[Fact]:
    """Facts about the firm as it is: a wish, a denial and a part of a whole are left out."""
    found = [
        Fact(key, label, match[1])
        for (key, label), patterns in _MEASURES.items()
        for pattern in patterns
        for match in re.finditer(pattern, clause, re.IGNORECASE)
        if _is_asserted(clause, match.start())
    ]
    for match in _COUNT.finditer(clause):
        fact = _count(match)
        # "Dois caminhões parados" is no fleet of two.
        is_a_part = cues.is_complaint(" ".join(clause[match.end() :].split()[:2]))
        if fact and not is_a_part and _is_asserted(clause, match.start()):
            found.append(fact)
    return found


def corrected(clauses: Sequence[str], brief: Brief) -> Fact | None:
    """A correction that names only the figure: "na verdade são 15, não 12"."""
    if not _CORRECTING.search(fold(" ".join(clauses))):
        return None
    new = next((match[1] for each in clauses if (match := _BARE.fullmatch(each))), None)
    keys = {value: key for key, value in brief.facts.items()}
    known = [
        (Fact(keys[item.text], item.label, item.text), figure[0])
        for item in brief.of(Source.FACT)
        if item.text in keys and (figure := FIGURE.search(item.text))
    ]
    if new is None or not known:
        return None
    old = {figure for each in clauses for figure in FIGURE.findall(each)} - {new}
    is_large = bool(re.search(r"mil|k|\$", new))
    fitting = [
        pair
        for pair in known
        if (pair[1] in old if old else is_large == bool(re.search(r"mil|k|\$", pair[1])))
    ]
    if not fitting:
        return None
    fact, wrong = fitting[-1]
    return Fact(fact.key, fact.label, fact.value.replace(wrong, new, 1))


def _count(match: re.Match[str]) -> Fact | None:
    noun = fold(match[2])
    if noun in _NOT_THINGS or not words(noun):
        return None
    names = (name for name, nouns in _COUNTED.items() if noun in nouns.split())
    key, label = next(names, ("_".join(words(noun))[:60], match[2].capitalize()[:80]))
    return Fact(key, label, match[1])


def _is_asserted(clause: str, start: int) -> bool:
    before = fold(clause[max(start - 40, 0) : start]) + " "
    return not _WISHED.search(before) and not _DENIED.search(before)
