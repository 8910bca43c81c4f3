"""The words that sheets use for funnel stages, for balances, and for who owes whom."""

import re
from collections.abc import Iterable

from balcao.core.text.normalising import fold
from consultor.rules.analyses import headings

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
# The word that, in the chat, gives a column of dates to a role.
DATE_WORDS = {"start": "desde", "end": "até", "delivered": "até"}
SIDES = {"receivable": "a receber", "payable": "a pagar"}
# The title of an aging of what the firm owes, which says nothing of its customers.
PAYABLES = "Aging de contas a pagar"
_SIDES = {
    "receivable": re.compile(
        r"receber|recebiveis|receivable|cliente|customer|sacado|devedor(?<!saldo devedor)"
    ),
    "payable": re.compile(r"pagar|payable|fornecedor|supplier|vendor|credor|favorecido"),
}

# Patterns over folded text, for Polars.
BALANCE = (
    r"^\W*(saldo|sdo|s a l d o)\b|^balance( |$)"
    r"|^(opening|beginning|starting|previous|initial|closing|ending|final|daily) balance"
)
# The rest of a debt that is paid is a movement.
NOT_A_BALANCE = (
    r"^saldo (final )?(d[eoa]s? )?(salari|rescis|ferias|fgts|13|contrato|pedido|nota|nf|fatura"
    r"|venda|obra|servico|cliente|fornecedor|parcela|restante)"
    r"|^balance (payment|transfer|due)"
)
# Written as a negative, it is a card's bill being paid: there, purchases are positive.
BILL_PAID = r"^pagamento recebido|^payment received|payment.*thank you"
OPENING = (
    r"\b(inicial|anterior|ant|abertura|opening|beginning|starting|previous|initial)\b"
    r"|brought forward|b/f"
)
END_OF_DAY = r"\b(dia|diario|final|atual|closing|ending|daily)\b|carried forward|c/f"
LAST_BALANCE = r"\b(final|atual|closing|ending)\b"
# It is not the balance that the movements add up to.
OTHER_BALANCE = r"bloq|limite|liberar|\bapl|invest|poupanca|provis|medio|devedor|previst|futur"


def stage_rank(name: str) -> int | None:
    """Where a stage usually comes in a funnel. The last match wins, as in "lead qualificado"."""
    if is_lost(name):
        return None
    folded = fold(name).replace("_", " ")
    return max((rank for rank, stage in enumerate(_STAGES) if stage.search(folded)), default=None)


def how_to_name(role: str) -> str:
    """The end of a request for a column."""
    word = DATE_WORDS.get(role)
    return f" No chat, diga “{word}” e o nome da coluna." if word else ""


def is_lost(name: str) -> bool:
    return bool(_LOST.search(fold(name)))


def side(names: Iterable[str]) -> str:
    """The one of SIDES that some headers or a file's name speak of, or ""."""
    text = " ".join(map(headings.phrase, names))
    found = [name for name, pattern in _SIDES.items() if pattern.search(text)]
    return found[0] if len(found) == 1 else ""
