"""Named facts: the figures that describe the firm, or a part of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal

from balcao.core.text import prose
from balcao.core.text.normalising import words
from balcao.core.text.phrases import phrases
from consultor.rules.items import PERCENT, REAIS, Nature, Noted, Period, Quantity
from consultor.rules.listening import amounts, cues, trades, verbs
from consultor.rules.listening.amounts import Amount
from consultor.rules.listening.spans import Span

REVENUE = "faturamento"
STAFF = "funcionarios"
KEY_LENGTH = 60

_LINK = (
    r"(?:\W{0,3}\b(?:é|e|de|d[ae]l[ae]s?|em|esta|ta|fica|ficou|foi|gira|anda|hoje|atual\w*"
    r"|medi[oa]|mensal"
    r"|anual|brut[oa]|liquid[oa]|na|faixa|casa|so|apenas|com|nosso|uma?|mais ou menos|total|por"
    r"|volta"
    r"|aprox\w*|torno|algo|coisa|mes|ano|ao|geral|bate|chega|a|perto|tipo|ai|juntas|juntos|somad\w+"
    r"|sao|somam?|passa|fechou|no|passado|20\d\d|ja|agora|sozinh[oa]|d[aeo] \w+)\b)*\W{0,4}$"
)
# By key and label: the unit, what comes before the figure, and what may follow it instead.
_MEASURES = {
    ("ticket_medio", "Ticket médio"): (REAIS, r"ticket|tiquete", r"ticket"),
    ("custo_fixo", "Custo fixo"): (REAIS, r"(?:custos?|despesas?) fix[oa]s?", r"custos? fix"),
    ("custo_variavel", "Custo variável"): (REAIS, r"custos? variave\w+", r"custos? variave"),
    ("folha", "Folha"): (REAIS, r"folha(?: de pagamento| salarial)?", r"folha"),
    ("margem", "Margem"): (PERCENT, r"margem(?: de lucro)?", r"margem"),
    ("inadimplencia", "Inadimplência"): (PERCENT, r"inadimplencia", r"inadimpl"),
    ("conversao", "Conversão"): (PERCENT, r"conversao", r"conversao"),
    ("prazo_recebimento", "Prazo de recebimento"): (
        "dias",
        r"receb(?:o|emos|e|imento)|clientes? pagam?",
        r"$^",
    ),
    ("prazo_pagamento", "Prazo de pagamento"): (
        "dias",
        r"pago|pagamos|pag\w+ (?:os? )?fornecedor\w*",
        r"$^",
    ),
    ("prazo_entrega", "Prazo de entrega"): ("dias", r"prazo de entrega|entregamos", r"$^"),
}
_SAYINGS = {
    name: (unit, re.compile(rf"\b(?:{before}){_LINK}"), re.compile(rf" de (?:{after})"))
    for name, (unit, before, after) in _MEASURES.items()
}
_COUNTED = {
    (
        STAFF,
        "Funcionários",
    ): "funcionarios funcionarias colaboradores colaboradoras empregados pessoas",
    ("frota", "Frota"): "caminhoes veiculos carretas vans",
    ("lojas", "Lojas"): "lojas filiais",
    ("pedidos", "Pedidos"): "pedidos",
}
_EARNING = re.compile(
    r"\b(?P<noun>faturamento|receita|vendas)\b"
    r"|\b(?P<plain>fatur(?:o|a|am|amos|ando|ou|aram|ei))\b"
    r"|\b(?P<vague>vend(?:e|em|o|emos|eu)|entram?|faz|fazem|fazemos|gira|giramos|movimenta\w*"
    r"|arrecada\w*)\b"
    r"|\b(?P<share>respond\w+ por|representam?|traz|trazem|da|dao|rendem?|geram?|contribu\w+ com"
    r"|sao|vem)\b"
)
_LEADS_TO = re.compile(_LINK)
_NOT_NOW = phrases(
    r"quer\w*|meta|objetivo|chegar|se|antes|era|eram|ja (?:teve|foi|faturou)|concorren\w+"
    r"|faturava\w*"
)
_OWNS = re.compile(
    r"(?:^|[:,(] ?|\b(?:e|tenho|temos|tem|sao|somos|com|possu\w+|atend\w+|faz\w*|faco|vend\w+"
    r"|produz\w*"
    r"|rod\w+|receb\w+|saem|serv\w+|despach\w+|emprega\w*|trabalham|opera\w*|mantem|verdade|hoje"
    r"|agora"
    r"|(?:frota|equipe|time|carteira|media|quadro|total) (?:é )?de) )(?:hoje |so |apenas "
    r"|mais ou menos )?$"
)
_TIME = frozenset(
    words("dia dias mes meses ano anos semana semanas hora horas h minutos min vezes x")
)
_SINGLED_OUT = phrases(r"so|somente|apenas|sozinh[oa]s?|disso|desse total|dos quais|sendo|deles")
_FRAME = re.compile(
    r"(?:(?:so|somente|apenas|hoje|atualmente|disso|desse total|dos quais|sendo|que|ja|e|mas"
    r"|[oa]s?|d[oa]s?"
    r"|noss[oa]s?|meus?|minhas?|n[oa]s?|em|com|media|total|ano passado|por mes|todo mes"
    r"|ao todo)\b[ ,]*)+"
)
_TAIL = re.compile(
    r"(?:\W+(?:sozinh[oa]s?|hoje|so|ja|atualmente|tod[oa]|inteir[oa]|junt[oa]s|ainda|tem|teve"
    r"|esta|ta|é|e"
    r"|com|um|que|mensal|medi[oa]|anual|brut[oa]|total|de|em|fica|gira|foi|torno|cerca"
    r"|aprox\w*))*\W*$"
)
_FIRM = phrases(
    r"""empresa|negocio|firma|casa|grupo|rede|operacao|companhia|gente|nos|eu|el[ea]s?|voces?
    cliente|tudo|total|geral|mes|ano|brut[oa]|medi[oa]|mensal|anual|atual|consolidado|todo
    juntas|20\d\d"""
)
_PARTS = phrases(
    r"""plantao|delivery|filial|turno|balcao|salao|setor|linha|unidade|canal|site|online|atacado
    varejo|area|turma|programa|servicos?|produtos?|contratos?|convenios?|matriz|segunda|maior
    noturn[oa]|eventos?"""
)


@dataclass
class Firm:
    """What tells the firm from its parts."""

    # The words of its name and of its trade.
    names: set[str] = field(default_factory=set)
    revenue: Quantity | None = None


def stated(clause: Span, firm: Firm, *, is_a_fact: bool = True) -> list[Noted]:
    """In a problem, only a figure that is named outright is also a fact."""
    found: dict[str, Noted] = {}
    start = 0
    for amount in amounts.find(clause):
        before = clause.part(start, max(amount.span.start - clause.start, start))
        if not _NOT_NOW.search(before.plain[-50:]) and not re.search(
            r"\bnao (?:\w+ )?$", before.plain
        ):
            for fact in _named(
                amount, before, firm, is_a_fact=is_a_fact, is_later=REVENUE in "".join(found)
            ):
                found.setdefault(fact.key, replace(fact, quote=clause.quote))
                start = amount.span.end - clause.start
    if REVENUE in found:
        firm.revenue = found[REVENUE].quantity
    return list(found.values())


def monthly(quantity: Quantity) -> Decimal:
    months = {Period.YEAR: 12, Period.QUARTER: 3}.get(quantity.period or Period.MONTH, 1)
    return quantity.amount / months


def _named(
    amount: Amount, before: Span, firm: Firm, *, is_a_fact: bool, is_later: bool
) -> Iterator[Noted]:
    unit, near = amount.quantity.unit, before.plain[-70:]
    for (key, label), (wanted, leads, follows) in _SAYINGS.items():
        if unit == wanted and (leads.search(near) or follows.match(amount.after)):
            yield _fact(key, label, amount)
            return
    if amount.is_money:
        part = _earner(amount, before, firm, is_a_fact=is_a_fact, is_later=is_later)
        if part == "":
            yield _fact(REVENUE, "Faturamento", amount)
        elif part:
            key = "_".join([REVENUE, *words(part)])[:KEY_LENGTH]
            yield replace(_fact(key, f"Faturamento ({part})", amount), subject=part)
    elif is_a_fact and (name := _counted(amount, before, firm)):
        yield replace(_fact(name[0], name[1], amount), subject=name[2])


def _fact(key: str, label: str, amount: Amount) -> Noted:
    return Noted(Nature.FACT, "", "", amount.quantity, label=label, key=key, value=amount.span.text)


def _counted(amount: Amount, before: Span, firm: Firm) -> tuple[str, str, str] | None:
    noun, rest = "_".join(words(amount.quantity.unit)), amount.after.split()[:3]
    is_staff = re.search(
        r"\b(?:somos|equipe|funcionarios|colaboradores|quadro|time)\W*(?:\w+ )?$", before.plain
    )
    if not noun and amount.quantity.unit != PERCENT and (is_staff or "equipe" in rest):
        return STAFF, "Funcionários", ""
    # "Dois caminhões parados" is no fleet of two.
    is_a_part = cues.TROUBLE.search(" ".join(rest)) or re.search(
        r"\b(?:sendo|quais|del[ea]s)\b", before.plain
    )
    if len(noun) < 4 or noun in _TIME or is_a_part or not _OWNS.search(before.plain[-40:]):
        return None
    names = (name for name, nouns in _COUNTED.items() if noun in nouns.split())
    key, label = next(names, (noun[:KEY_LENGTH], prose.capital(amount.quantity.unit)))
    if noun == "pessoas" and (
        amount.quantity.period or re.search(r"atend|receb|serv", before.plain)
    ):
        key, label = "atendimentos", "Atendimentos"
    verb = verbs.finite(before.plain)
    who = _bare(before.cut(0, verb[0].start())) if verb else None
    place = re.match(r" \w+ (?:so )?n[oa] ([a-z]+)", amount.after)
    if (
        place
        and not _FIRM.fullmatch(place[1])
        and place[1] not in ("equipe", "time", "quadro", "folha", "carteira", "frota", *firm.names)
    ):
        part = (
            amount.figure.part(len(amount.figure), len(amount.figure) + place.end())
            .cut(place.start(1))
            .text
        )
    else:
        part = (
            who.text
            if who and _PARTS.match(who.plain) and not firm.names & set(who.plain.split())
            else ""
        )
    return (
        ("_".join([key, *words(part)])[:KEY_LENGTH], f"{label} ({part})", part)
        if part
        else (key, label, "")
    )


def _earner(
    amount: Amount, before: Span, firm: Firm, *, is_a_fact: bool, is_later: bool
) -> str | None:
    """Whose revenue a sum is: blank for the firm's, and None when it is not revenue."""
    plain = before.plain
    verb = next(
        (v for v in _EARNING.finditer(plain) if _LEADS_TO.match(plain[v.end() :][-70:])), None
    )
    is_after = re.match(r"(?: ?/ ?\w+| por \w+| mensais)? de (?:faturamento|receita)", amount.after)
    is_named = bool(is_after or (verb and verb.lastgroup in ("noun", "plain")))
    if not is_named and (not is_a_fact or (verb is None and firm.revenue is None and not is_later)):
        return None
    if re.search(
        r"\b(?:perd\w+|queda|deix\w+|cust\w+|gast\w+|pag\w+|lucr\w+|aluguel|despesas?|impostos?"
        r"|dividas?|salarios?|investi\w+|preco|mensalidade|diaria|cada|pro.labore|compras?"
        r"|estoque|caixa|energia|luz|conta)\b",
        plain[-60:]
        if not verb or not is_named
        else plain[max(verb.start() - 12, 0) : verb.start()],
    ):
        return None
    if verb and verb["noun"]:
        who = _bare(
            before.cut(verb.end()).after(
                re.compile(r"(?:(?:mensal|medi[oa]|anual|brut[oa]|total) )+")
            )
        )
        who = (
            who if re.match(r"(?: \w+){0,2} (?:d[oa]s?|com|n[oa]) ", plain[verb.end() :]) else None
        )
    elif verb:
        head = before.cut(0, verb.start())
        other = verbs.finite(head.plain)
        who = _bare(head.cut(0, other[0].start()) if other else head)
    else:
        who = None if is_after else _bare(before)
        if not is_after and (who is None or verbs.finite(before.plain)):
            return None
    source = re.match(
        r"(?: ?/ ?\w+| por mes)?(?: (?:vem|sao))? (?:so )?(?:d[oa]s?|com [oa]s?|n[oa]s?) ([a-z]+)",
        amount.after,
    )
    if (
        who is None
        and source
        and (is_later or _SINGLED_OUT.search(plain))
        and not _FIRM.fullmatch(source[1])
    ):
        return (
            amount.figure.part(len(amount.figure), len(amount.figure) + source.end())
            .cut(source.start(1))
            .text
        )
    is_recurrent = amount.quantity.period is not None or amount.quantity.amount >= 5000
    if not is_named and not is_recurrent:
        return None
    if who is None or _is_the_firm(
        who, amount, firm, is_singled_out=bool(_SINGLED_OUT.search(plain))
    ):
        is_vague = verb is not None and verb.lastgroup == "share"
        return "" if is_named or (verb and not is_vague) else None
    return who.text if who.size <= 5 else None


def _bare(who: Span) -> Span | None:
    frame = _FRAME.match(f"{who.plain} ")
    who = who.cut(min(frame.end(), len(who))) if frame else who
    who = who.cut(who.plain.rfind(",") + 1)
    tail = _TAIL.search(f" {who.plain}"[-80:]) if len(who) < 79 else None
    return (who.cut(0, max(tail.start() - 1, 0)) if tail else who) or None


def _is_the_firm(who: Span, amount: Amount, firm: Firm, *, is_singled_out: bool) -> bool:
    said = who.plain.split()
    if _FIRM.fullmatch(said[0]) or said[-1] == "gente" or set(said) <= firm.names:
        return True
    is_smaller = firm.revenue is not None and monthly(amount.quantity) < monthly(firm.revenue)
    if firm.names & set(said) and not (is_smaller and len(said) > 1):
        return True
    if _PARTS.search(who.plain) and (is_smaller or not trades.named(who.plain)):
        return False
    if firm.revenue is None:
        return not is_singled_out or bool(trades.named(who.plain))
    is_close = monthly(amount.quantity) * 3 > monthly(firm.revenue) * 2
    return not is_smaller or (is_close and len(said) == 1 and not is_singled_out)
