"""Named facts: the figures that describe the firm, or a part of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal

from balcao.core.text import prose
from balcao.core.text.normalising import fold, words
from balcao.core.text.phrases import phrases
from consultor.rules.items import PERCENT, REAIS, Nature, Noted, Period, Quantity
from consultor.rules.listening import amounts, cues, trades, verbs
from consultor.rules.listening.amounts import Amount
from consultor.rules.listening.spans import Span
from consultor.rules.listening.verbs import Form

REVENUE = "faturamento"
STAFF = "funcionarios"
TRADE = "atividade"
KEY_LENGTH = 60
# In characters: a bare sum this soon after the revenue is a part of it.
NEAR = 120
# With no period and no word for revenue, a smaller sum is more likely a price.
LEAST_REVENUE = 5000

_LINK = (
    r"(?:\W{0,3}\b(?:é|e|de|d[ae]l[ae]s?|em|esta|ta|fica|ficou|foi|giram?|andam?|hoje|atual\w*"
    r"|estao|ficam|foram|batem|chegam|oscilam?|rondam?|mensais|anuais|totais"
    r"|medi[oa]|mensal"
    r"|anual|brut[oa]|liquid[oa]|na|situa-se|dos|faixa|casa|so|apenas|com|nosso|uma?"
    r"|mais ou menos|total|por"
    r"|volta"
    r"|aprox\w*|torno|algo|coisa|mes|ano|ao|geral|bate|chega|a|perto|tipo|ai|juntas|juntos|somad\w+"
    r"|sao|somam?|(?:subiu|caiu|foi|passou) para|corret[oa]|atinge|atingiu|alcanc\w+|totaliz\w+"
    r"|chegou|passa|fechou|no|passado|20\d\d|ja"
    r"|agora|sozinh[oa]|d[aeo] \w+)\b)*\W{0,4}$"
)
# By key and label: the unit, what comes before the figure, and what may follow it instead.
_MEASURES = {
    ("ticket_medio", "Ticket médio"): (REAIS, r"ticket|tiquete", r"ticket"),
    ("custo_fixo", "Custo fixo"): (REAIS, r"(?:custos?|despesas?) fix[oa]s?", r"custos? fix"),
    ("custo_variavel", "Custo variável"): (REAIS, r"custos? variave\w+", r"custos? variave"),
    ("mensalidade", "Mensalidade"): (REAIS, r"mensalidade", r"mensalidade"),
    ("diaria", "Diária"): (REAIS, r"(?<=a )diaria|^diaria", r"diaria"),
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
    r"\b(?P<noun>faturamento|receita|vendas|mrr|tamanho|porte)\b"
    rf"|\b(?P<plain>{cues.BILLS})\b"
    r"|\b(?P<vague>vend(?:e|em|o|emos|eu)|entram?|faz|fazem|fazemos|gira|giramos|movimenta\w*"
    r"|arrecada\w*)\b"
    r"|\b(?P<share>respond\w+ por|representam?|traz|trazem|da|dao|rendem?|geram?|contribu\w+ com"
    r"|sao|vem|é|ficam? com|somam?)\b"
)
_IN_OR_OUT = phrases(
    r"(?P<earns>fatur\w+|receita|rendem?|traz\w*|arrecad\w+|vendem?|entram?)"
    r"|(?P<costs>cust(?:a|am|o|os|ando)|gast\w+|despesas?|consomem?|sai por|saem)"
)
_LEADS_TO = re.compile(_LINK)
_NOT_NOW = phrases(
    r"quer\w*|meta|objetivo|chegar|(?<!-)se(?= (?:eu|[oa]|\w+r|\w+sse)\b)|antes|era|eram"
    r"|ja (?:teve|foi|faturou)|concorren\w+"
    r"|faturava\w*"
)
_OWNS = re.compile(
    r"(?:^|[:,(] ?|\b(?:e|tenho|temos|tem|sao|somos|com|possu\w+|atend\w+|faz\w*|faco|vend\w+"
    r"|produz\w*"
    r"|rod\w+|receb\w+|saem|serv\w+|despach\w+|emprega\w*|administra\w*|trabalham|opera\w*|mantem"
    r"|verdade|hoje"
    r"|agora"
    r"|(?:frota|equipe|time|carteira|media|quadro|total) (?:é )?de) )(?:hoje |so |apenas "
    r"|mais ou menos )?$"
)
_MEMBERS = re.compile(
    r"(?:alun|funcionari|empregad|soci|associad)[oa]s|clientes|pacientes|assinantes|pessoas"
    r"|colaborador[ae]s|motoristas|vendedor[ae]s|professor[ae]s"
)
_AT_TIMES = phrases(
    r"""inverno|verao|ferias|temporada|feriados?|natal|pascoa|carnaval|pico|safra|entressafra
    (?:de|pela|a|da|na) (?:manha|tarde|noite|madrugada)|fi(?:m|ns|nal|nais) de (?:semana|ano)
    (?:n?[oa]s?|aos) (?:sabados?|domingos?)"""
)
_SOME = re.compile(
    r" \w+ (?:nov[oa]s|antig[oa]s|inativ[oa]s|bolsistas|afastad[oa]s|temporari[oa]s|a m(?:ais|enos)"
    r"|de licenca|em (?:atraso|espera|manutencao)|na (?:fila|lista|espera)|que (?:nao|so|sa[ei]))"
)
_TIME = frozenset(
    words("dia dias mes meses ano anos semana semanas hora horas h minutos min vezes x")
)
_OF_STAFF = re.compile(
    r"\b(?:somos(?: em)?|equipe|funcionarios|colaboradores|quadro|time)\W*(?:\w+ )?$"
)
_OF_REVENUE = re.compile(r"(?: ?/ ?\w+| por \w+| mensais)? de (?:faturamento|receita)")
_SPENT = phrases(
    r"""perd\w+|queda|deix\w+|reduz\w+|tira\w*|cust\w+|gast\w+|pag\w+|lucr\w+|aluguel|despesas?
    impostos?|dividas?|salarios?|investi\w+|preco|mensalidade|diaria|cada|pro.labore|compras?
    estoque|caixa|energia|luz|conta|capital|taxas?|multas?|juros|fretes?|comiss\w+|tarifas?
    folha|fixo|variavel|emprestimo|cmv|marketing"""
)
_SOURCE = re.compile(
    r"(?: ?/ ?\w+| por mes)?(?: vem| sao)? (?:so )?(?:d[oa]s?|de|com [oa]s?|n[oa]s?"
    r"|em) ([a-z]+(?: (?!por\b)[a-z]{4,})?)"
)
_PLACE = re.compile(r" \w+ (?:so )?n[oa] ([a-z]+)")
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
    r"|com|um|que|mensal|medi[oa]|anual|brut[oa]|total|de|em|ficam?|giram?|foi|torno|cerca"
    r"|estao|andam?|somam|oscilam?|rondam?|volta|por"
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
    # Where the text being read gave that.
    told: Span | None = None

    def was_just_told(self, span: Span) -> bool:
        told = self.told
        return told is not None and told.source is span.source and 0 <= span.start - told.end < NEAR


def stated(clause: Span, firm: Firm, *, is_a_fact: bool = True) -> list[Noted]:
    """In a problem, only a figure that is named outright is also a fact."""
    found: dict[str, Noted] = {}
    start = 0
    for amount in amounts.asserted(clause):
        before = clause.part(start, max(amount.lead - clause.start, start))
        if not _NOT_NOW.search(before.plain[-50:]) and not re.search(
            r"\bnao (?:\w+ )?$", before.plain
        ):
            for fact in _named(
                amount, before, firm, is_a_fact=is_a_fact, is_later=REVENUE in "".join(found)
            ):
                quote = clause if is_a_fact else clause.through(amount.span)
                found.setdefault(fact.key, replace(fact, quote=quote.quote))
                start = amount.span.end - clause.start
    if REVENUE in found:
        firm.revenue = found[REVENUE].quantity
    if REVENUE in found or (is_a_fact and firm.told and REVENUE in "".join(found)):
        firm.told = clause
    return list(found.values())


def answered(question: Span, reply: Span, firm: Firm) -> Noted | None:
    """A bare figure, in reply to an interviewer's question about the revenue or the staff."""
    found = amounts.find(reply)
    if (
        len(found) != 1
        or reply.size > found[0].span.size + 4
        or cues.TROUBLE.search(question.plain)
    ):
        return None
    amount = found[0]
    if amount.is_money and cues.EARNS.search(question.plain) and firm.revenue is None:
        firm.revenue, firm.told = amount.quantity, reply
        return replace(_fact(REVENUE, "Faturamento", amount), quote=reply.quote)
    if not amount.is_money and re.match(
        r"quant[oa]s (?:pessoas|funcionari|colaborad)", question.plain
    ):
        return replace(_fact(STAFF, "Funcionários", amount), quote=reply.quote)
    return None


def runs_at_a_loss(span: Span) -> bool:
    """Whether two sums are what something earns, and a cost that is no smaller."""
    sums = [each for each in amounts.asserted(span) if each.is_money]
    if len(sums) != 2:
        return False
    said: dict[str | None, Quantity] = {}
    start = 0
    for each in sums:
        signs = [*_IN_OR_OUT.finditer(span.plain, start, max(each.lead - span.start, start))]
        said[signs[-1].lastgroup if signs else None] = each.quantity
        start = each.span.end - span.start
    if said.keys() != {"earns", "costs"}:
        return False
    earned, spent = said["earns"], said["costs"]
    if earned.period and spent.period:
        return monthly(spent) >= monthly(earned)
    return spent.amount >= earned.amount


def monthly(quantity: Quantity) -> Decimal:
    months = {Period.YEAR: 12, Period.QUARTER: 3}.get(quantity.period or Period.MONTH, 1)
    return quantity.amount / months


def _named(
    amount: Amount, before: Span, firm: Firm, *, is_a_fact: bool, is_later: bool
) -> Iterator[Noted]:
    unit, near = amount.quantity.unit, before.plain[-70:]
    for (key, label), (wanted, leads, follows) in _SAYINGS.items():
        # "Onera a folha em 18 mil" gives no payroll.
        is_a_change = unit == REAIS and not is_a_fact and re.search(r"(?<!esta)(?<!ta) em $", near)
        if (
            unit == wanted
            and not is_a_change
            and (leads.search(near) or follows.match(amount.after))
        ):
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
    """A count's key, label and subject."""
    noun, rest, plain = (
        "_".join(words(amount.quantity.unit)),
        amount.after.split()[:3],
        before.plain,
    )
    if not amount.quantity.unit and (_OF_STAFF.search(plain) or {"equipe", "time"} & set(rest)):
        return STAFF, "Funcionários", ""
    # "Dois caminhões parados" is no fleet of two.
    is_some = cues.TROUBLE.search(" ".join(rest[:2])) or re.search(
        r"\b(?:sendo|quais|del[ea]s)\b", plain
    )
    if len(noun) < 4 or noun in _TIME or is_some or not _OWNS.search(plain[-40:]):
        return None
    names = (name for name, nouns in _COUNTED.items() if noun in nouns.split())
    key, label = next(names, (noun[:KEY_LENGTH], prose.capital(amount.quantity.unit)))
    if noun == "pessoas" and (amount.quantity.period or re.search(r"atend|receb|serv", plain)):
        key, label = "atendimentos", "Atendimentos"
    verb = verbs.finite(plain)
    who = _bare(before.cut(0, verb[0].start())) if verb else None
    part = next(
        (it for it in (_following(amount, _PLACE), who) if it and _PARTS.match(it.plain)), None
    )
    if part is None or _FIRM.fullmatch(part.plain) or firm.names & set(part.plain.split()):
        return None if _is_a_share(amount, plain) else (key, label, "")
    return "_".join([key, *words(part.plain)])[:KEY_LENGTH], f"{label} ({part.text})", part.text


def _is_a_share(amount: Amount, before: str) -> bool:
    """Whether a count is of those who come, go or stand apart, and so not of all."""
    after = re.split(r"[,;(]| e | mas ", amount.after)[0]
    tail = " ".join(after.split()[:5])
    verb = verbs.read(next(iter(after.split()[1:]), ""))
    acts = verb is not None and verb.form in (Form.PRESENT, Form.PAST)
    acts = acts and bool(re.match(r" \w+ (?!trabalh|rod|oper|atu|estud)\w+m\b", after))
    leaves = before.endswith("saem ") and (
        not amount.quantity.period or _MEMBERS.fullmatch(fold(amount.quantity.unit))
    )
    lead = re.split(r"[,;] (?=\w+ \w+ \w)| e | mas ", before[-70:])[-1]
    is_placed = re.match(r"(?:so )?n[oa]s? ", lead) and _PARTS.match(lead.split(" ", 1)[1])
    return bool(
        acts or leaves or is_placed or _AT_TIMES.search(f"{lead} | {tail}") or _SOME.match(after)
    )


def _earner(
    amount: Amount, before: Span, firm: Firm, *, is_a_fact: bool, is_later: bool
) -> str | None:
    """Whose revenue a sum is: blank for the firm's, and None when it is not revenue."""
    plain = before.plain
    said = (it for it in _EARNING.finditer(plain) if _leads_to_it(it))
    verb = next(said, None)
    is_after = _OF_REVENUE.match(amount.after)
    is_named = bool(is_after or (verb and verb.lastgroup in ("noun", "plain")))
    is_large = amount.quantity.period is not None or amount.quantity.amount >= LEAST_REVENUE
    may_be_a_part = is_later or firm.was_just_told(before) or bool(firm.revenue and ":" in plain)
    if not is_named and not (is_a_fact and is_large and (verb or may_be_a_part)):
        return None
    if verb and verb[0] == "é" and not (is_later or is_after or firm.was_just_told(before)):
        return None
    near = plain[: verb.start()][-20:].rpartition(" e ")[2] if verb and is_named else plain[-60:]
    if _SPENT.search(near) or (verb and plain[: verb.start()].endswith("nao ")):
        return None
    who = _earning(before, verb) if verb else None if is_after else _bare(before)
    is_singled_out = bool(_SINGLED_OUT.search(plain))
    if who is None and (is_later or is_singled_out) and (source := _following(amount, _SOURCE)):
        return None if _FIRM.fullmatch(source.plain) else source.text
    if not verb and not is_after and (who is None or (verbs.finite(plain) and ":" not in plain)):
        return None
    if who is None or _is_the_firm(who, amount, firm, is_singled_out=is_singled_out):
        return "" if is_named or (verb and verb.lastgroup != "share") else None
    return who.text if who.size <= 5 else None


def _leads_to_it(earning: re.Match[str]) -> bool:
    """Whether the words between "faturamento" and a sum make it the revenue, not a change."""
    between = earning.string[earning.end() :][-70:]
    if _LEADS_TO.match(between):
        return True
    is_short = earning[0] in ("faturamento", "receita") and re.fullmatch(
        r"(?:[ -][a-zé]+){1,6} ", between
    )
    changes = re.search(r"\b(?:subi|cresc|aument|redu|recu|dimin|vari|e |mas )", between)
    return bool(is_short) and not (
        changes or cues.TROUBLE.search(between) or _SPENT.search(between)
    )


def _earning(before: Span, verb: re.Match[str]) -> Span | None:
    """The subject of "o plantão fatura", or the complement of "o faturamento do plantão"."""
    if verb["noun"]:
        of = re.match(r"(?: \w+){0,2}? (?:d[oa]s?|com|n[oa]) ", before.plain[verb.end() :])
        return _bare(before.cut(verb.end() + of.end())) if of else None
    head = before.cut(0, verb.start())
    other = verbs.finite(head.plain)
    return _bare(head.cut(0, other[0].start()) if other else head)


def _following(amount: Amount, pattern: re.Pattern[str]) -> Span | None:
    match = pattern.match(amount.after)
    start = len(amount.figure)
    return amount.figure.part(start + match.start(1), start + match.end(1)) if match else None


def _bare(who: Span) -> Span | None:
    who = who.cut()
    frame = _FRAME.match(f"{who.plain} ")
    who = who.cut(min(frame.end(), len(who))) if frame else who
    who = who.cut(
        max((it.end() for it in re.finditer(r"[,:] (?:[oa]s? )?| [oa]s? ", who.plain)), default=0)
    )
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
