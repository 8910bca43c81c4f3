"""The words that sheets use for funnel stages and for money coming in or going out."""

import re

from balcao.core.text.normalising import fold

_STAGES = tuple(
    re.compile(pattern)
    for pattern in (
        r"visitante|visitor|visitas\b|acesso|impress",
        r"\blead|prospec|\bnovo\b|\bnew\b|entrada|cadastro|aquisi|acquisi|sign ?up",
        r"contat|contact|ativa|activat",
        r"qualifi|\b[ms]ql\b|reten|retid",
        r"reuniao|visita\b|demo|meeting|diagnost|oportunidade|opportunit|carrinho|cart\b",
        r"proposta|orcamento|cotacao|proposal|quote|checkout",
        r"negocia|negotia",
        r"ganh|fecha|venda|vendid|cliente|contrato|compra|receita|\bwon\b|closed|sale|customer|revenue",
        r"indica|referr|recomend",
    )
)
_LOST = re.compile(r"perdid|perda|\blost\b|descartad|desqualific|cancelad|desist")
_IN = re.compile(r"(e|c|in|\+)$|entrada|credit|receita|receb|inflow")
_OUT = re.compile(r"(s|d|out|-)$|saida|debit|despesa|paga|outflow")


def stage_rank(name: str) -> int | None:
    """Where a stage usually comes in a funnel. The last match wins, as in "lead qualificado"."""
    if is_lost(name):
        return None
    folded = fold(name).replace("_", " ")
    return max((rank for rank, stage in enumerate(_STAGES) if stage.search(folded)), default=None)


def is_lost(name: str) -> bool:
    return bool(_LOST.search(fold(name)))


def direction(text: str) -> int:
    """1 for money in, -1 for money out, and 0 when the word says neither."""
    folded = fold(text)
    return 1 if _IN.match(folded) else -1 if _OUT.match(folded) else 0
