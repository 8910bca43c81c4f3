"""The words, roles and parameters that several methods share."""

from consultor.rules.analyses.spec import Holds, Param, Role
from consultor.rules.analyses.statuses import Status

CATEGORY, TEXT, NUMBER = Holds.CATEGORY, Holds.TEXT, Holds.NUMBER
RATE, DATE, FLAG = Holds.RATE, Holds.DATE, Holds.FLAG

VALUE = (
    "valor total, faturamento, receita, revenue, sales, valor, amount, value, total, vendas, "
    "vlr, vl, venda, vendido, faturado, montante, subtotal, receitas, valores, realizado"
)
# Beside one of those words, these make it a part of the value, a rate or a number on a document.
NOT_VALUE = (
    "frete, freight, desconto, discount, icms, ipi, pis, cofins, imposto, impostos, tax, juros, "
    "multa, troco, percentual, pct, numero, num, nr, nro, no, n, number"
)
ITEM = "produto, product, item, sku, mercadoria, servico"
QUANTITY = "quantidade, quantity, qtd, qtde, qty, volume, unidades"
PRICE = "preco unitario, unit price, preco, price, valor unitario"
CHANNEL = "canal, channel, origem, source, midia"
ISSUED = "emissao, invoice date, issued, issue, faturamento"
# A date that was only planned, or that is about the customer and not about the order.
NOT_DELIVERY = (
    "prevista, previsto, previsao, prev, prometida, prometido, estimada, estimado, combinada, "
    "agendada, limite, prazo, promised, estimated, expected, planned, scheduled, required, due, "
    "cadastro, nascimento, desde, since"
)

CANCELLED = (Status.CANCELLED,)
AS_OF = Param("as_of", "Data-base", DATE)
KEEP_STATUS = Param("keep_status", "Situações que contam mesmo assim, ou “todas”", TEXT)
USE_DIRECTION = Param("use_direction", "Separar entradas de saídas", FLAG, "sim")


def role(
    name: str,
    label: str,
    holds: Holds,
    cues: str,
    *,
    unlike: str = "",
    blank: bool = False,
    implied: bool = False,
    advisory: bool = False,
) -> Role:
    """A name that ends in `?` is optional. Words are separated by commas."""
    return Role(
        name.rstrip("?"),
        label,
        holds,
        tuple(cues.split(", ")),
        is_required=not name.endswith("?"),
        may_be_blank=blank or advisory,
        is_implied=implied or advisory,
        is_advisory=advisory,
        unlike=frozenset(unlike.split(", ")),
    )
