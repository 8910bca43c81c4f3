"""Which of a sheet's columns fills each role, judging by its header and what it holds."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from balcao.core.tables.values import Column, Kind
from balcao.core.text.normalising import fold
from consultor.rules.analyses import accounts, catalog, directions, headings, statuses, vocabulary
from consultor.rules.analyses.spec import Holds, Method, Role

if TYPE_CHECKING:
    from balcao.core.tables.table import Table

Columns = dict[str, str]

_SAMPLE = 300
_IDENTIFIERS = frozenset({"id", "cod", "codigo", "code", "cd"})
_KINDS = {Holds.NUMBER: Kind.NUMBER, Holds.RATE: Kind.NUMBER, Holds.DATE: Kind.DATE}
_PRICE, _QUANTITY = (catalog.METHODS["driver_tree"].role(name) for name in ("price", "quantity"))
_DISCOUNT = Role("discount", "desconto", Holds.RATE, ("desconto", "discount"))
_STILL_OWED = Role(
    "amount",
    "saldo em aberto",
    Holds.NUMBER,
    ("aberto", "saldo", "restante", "pendente", "outstanding", "balance", "remaining"),
    unlike=frozenset({"dias", "days"}),
)
# Numbers whose sum means nothing.
_NOT_A_WEIGHT = re.compile(
    r"\b(id|cod|codigo|code|cd|numero|num|nr|nro|no|n|number|nf|nfe|nota|pedido|order|ordem|os"
    r"|protocolo|chamado|ticket|documento|doc|matricula|cpf|cnpj|cep|zip|telefone|fone|phone|sku|ean"
    r"|ncm|cfop|lote|serie|conta|agencia|ano|year|mes|month|dia|day|semana|week|hora|idade|age|saldo"
    r"|balance|preco|price|unitario|unit|taxa|rate|percentual|pct|media|average|score|nps|nivel"
    r"|level|prioridade|priority|turno|loja|filial|linha|maquina|versao|parcela|coluna 1)\b"
)
_AT_THE_CUSTOMER = re.compile(r"\b(cliente|customer|client|destinatario|consumidor|destino)\b")
_AT_THE_CARRIER = re.compile(
    r"\b(transportadora?|transp|carrier|courier|correios?|coleta|postagem|despacho|expedicao|envio"
    r"|shipped|cd|hub)\b"
)
_DELIVERY = re.compile(r"\b(entrega|entregue|delivered|delivery|recebimento|recebido|received)\b")


def columns_for(method: Method, table: "Table") -> Columns:
    """The likeliest column for each role that has one. No column fills two roles."""
    columns: Columns = {}
    # "Pago" over ones and zeros is no amount, and "Tipo" over D and C is no category.
    marks = {column.header for column in statuses.find(table)} if method.name == "aging" else set()
    if method.name in {"pareto", "cash_flow"} and (sides := directions.find(table)):
        marks.add(sides.header)
    for role in method.roles:
        if not role.is_advisory and (
            header := best_header(role, table, {*columns.values(), *marks})
        ):
            columns[role.name] = header
    for refine in _REFINEMENTS.get(method.name, ()):
        refine(columns, table)
    return columns


def best_header(role: Role, table: "Table", taken: set[str]) -> str | None:
    return next(iter(candidates(role, table, taken)), None)


def candidates(role: Role, table: "Table", taken: set[str]) -> list[str]:
    """The headers that could fill a role, best first."""
    ranked = []
    for position, header in enumerate(table.headers):
        tokens = headings.words(header)
        if header in taken or not role.unlike.isdisjoint(tokens):
            continue
        phrase = f" {' '.join(tokens)} "
        for rank, cue in enumerate(role.cues):
            # A very short cue, such as the G of GUT, has to be the whole header.
            if tokens == (cue,) if len(cue) < 3 else f" {cue} " in phrase:
                if _can_hold(role, table.column(header), table):
                    is_code = bool(_IDENTIFIERS & set(tokens)) and role.name != "code"
                    ranked.append((rank, is_code, len(tokens), position, header))
                break
    return [entry[-1] for entry in sorted(ranked)]


def is_at_the_carrier(header: str) -> bool:
    name = headings.phrase(header)
    return bool(_AT_THE_CARRIER.search(name)) and not _AT_THE_CUSTOMER.search(name)


def weights(table: "Table", taken: set[str]) -> list[str]:
    """The columns of numbers that it makes sense to add up, whatever their headers."""
    return [
        header
        for header in table.headers
        if header not in taken
        and table.kind(header) is Kind.NUMBER
        and not _NOT_A_WEIGHT.search(headings.phrase(header))
        and "%" not in header
        and not table.cells[header].head(_SAMPLE).str.contains("%", literal=True).any()
        and not _is_numbering(table, header)
    ]


def _is_numbering(table: "Table", header: str) -> bool:
    """Whole numbers that run on by one, or that are all long and of one length."""
    texts = table.cells[header].head(_SAMPLE)
    if not texts.str.contains("^[0-9]{1,18}$").all():
        return False
    numbers, lengths = set(map(int, texts)), set(map(len, texts))
    is_long = len(lengths) == 1 and min(lengths) >= 8
    is_a_run = len(numbers) >= 3 and max(numbers) - min(numbers) < 1.2 * len(numbers)
    return is_long or (
        is_a_run and (min(numbers) >= 100 or list(texts) == [*map(str, sorted(numbers))])
    )


def _can_hold(role: Role, column: Column, table: "Table") -> bool:
    tokens = set(headings.words(column.header))
    if wanted := _KINDS.get(role.holds):
        if column.kind is wanted:
            return not _IDENTIFIERS & tokens
        return role.may_be_blank and table.blanks(column.header).all()
    if column.kind is Kind.DATE:
        return role.name == "period"
    measures = {"valor", "quantidade", "qtd", "preco", "custo", "total", "price", "amount", "vl"}
    return column.kind is Kind.TEXT or not measures & tokens


def _weight(role: str) -> Callable[[Columns, "Table"], None]:
    """With no telling header, what is ranked is the money out, or the one column of amounts."""

    def refine(columns: Columns, table: "Table") -> None:
        chosen = columns.get(role, "")
        # "Venda" is as often the sale's number as its worth.
        if headings.words(chosen) == ("venda",) and _is_numbering(table, chosen):
            del columns[role]
        if role in columns:
            return
        if sides := directions.pair(table):
            columns[role] = sides["category" in columns]
        elif len(found := weights(table, set(columns.values()))) == 1:
            columns[role] = found[0]

    return refine


def _sales_value(role: str) -> Callable[[Columns, "Table"], None]:
    """A sheet of sales with no total for each line is worth price times quantity."""

    def refine(columns: Columns, table: "Table") -> None:
        price, quantity = best_header(_PRICE, table, set()), best_header(_QUANTITY, table, set())
        if not price or not quantity or columns.get(role, price) not in {price, quantity}:
            return
        columns[role] = f"{_quoted(price)} * {_quoted(quantity)}"
        discount = best_header(_DISCOUNT, table, set())
        if discount and (table.numbers(discount).drop_nulls() < 1).all():
            columns[role] += f" * (1 - {_quoted(discount)})"

    return refine


def _quoted(header: str) -> str:
    return header if header.isidentifier() else f"[{header}]"


def _stage_dates(columns: Columns, table: "Table") -> None:
    dated = [
        column.header
        for column in table.columns
        if column.kind is Kind.DATE and vocabulary.stage_rank(column.header) is not None
    ]
    if "stage" not in columns and len(dated) > 2:
        columns.pop("date", None)
        columns.pop("count", None)
        columns.update({header: header for header in dated})


def _both_quantities(columns: Columns, table: "Table") -> None:
    if header := best_header(_QUANTITY, table, set(columns.values())):
        columns.setdefault("ordered_qty", header)
    if not {"ordered_qty", "delivered_qty"} <= columns.keys():
        columns.pop("ordered_qty", None)
        columns.pop("delivered_qty", None)


def _one_form_of_amount(columns: Columns, table: "Table") -> None:
    if sides := directions.pair(table):
        columns["inflow"], columns["outflow"] = sides
    if {"inflow", "outflow"} <= columns.keys():
        columns.pop("amount", None)
        columns.pop("direction", None)
        return
    if "amount" in columns:
        columns.pop("inflow", None)
        columns.pop("outflow", None)
    columns.pop("direction", None)
    if found := directions.find(table):
        columns["direction"] = found.header
        if "amount" not in columns and len(amounts := weights(table, set(columns.values()))) == 1:
            columns["amount"] = amounts[0]


def _months_of_cash(columns: Columns, table: "Table") -> None:
    """A sheet by month is a cash flow when it has an opening balance, and signs or directions."""
    if "date" in columns or not table.made or table.kind(table.made[0]) is not Kind.DATE:
        return
    amount = columns.get("amount")
    if "direction" not in columns and not (amount and (table.numbers(amount) < 0).any()):
        return
    names = map(fold, table.cells[table.headers[0]].head(_SAMPLE).unique())
    if any(re.search(vocabulary.BALANCE, n) and re.search(vocabulary.OPENING, n) for n in names):
        columns["date"] = table.made[0]


def _still_owed(columns: Columns, table: "Table") -> None:
    """Where nothing else tells how much of a title was paid, its balance is what is open."""
    header = best_header(_STILL_OWED, table, set(columns.values()))
    is_partial = any(each.spellings(statuses.Status.PARTIAL) for each in statuses.find(table))
    if header and "paid" not in columns and (is_partial or "settled" not in columns):
        columns["amount"] = header
        columns.pop("settled", None)


def _chart_of_accounts(columns: Columns, table: "Table") -> None:
    """Of "Conta" and "Categoria", the one whose names are an income statement's."""

    def share_known(header: str) -> float:
        names = table.cells[header].head(_SAMPLE)
        known = [n for n in names.unique() if accounts.classify(n) is not accounts.Line.UNMAPPED]
        # From a half on, the header decides.
        return min(int(names.is_in(known).sum()) / max(len(names), 1), 0.5)

    taken = {header for name, header in columns.items() if name != "account"}
    if headers := candidates(catalog.METHODS["dre"].role("account"), table, taken):
        columns["account"] = max(headers, key=share_known)
    is_balance = "saldo" in headings.words(columns.get("amount", "saldo"))
    sides = directions.pair(table)
    if sides and (
        columns.get("amount") in sides
        or (is_balance and "date" in columns)
        or "amount" not in columns
    ):
        columns["amount"] = " - ".join(map(_quoted, sides))


def _arrival(method: str, name: str) -> Callable[[Columns, "Table"], None]:
    """An order arrives when the customer has it. Of deliveries that look alike, none is taken."""

    def refine(columns: Columns, table: "Table") -> None:
        role = catalog.METHODS[method].role(name)
        role = replace(role, cues=(*role.cues, "cliente", "customer", "destinatario"))
        found = candidates(role, table, {h for other, h in columns.items() if other != name})
        found = [header for header in found if table.kind(header) is Kind.DATE]
        at_customer = [h for h in found if _AT_THE_CUSTOMER.search(headings.phrase(h))]
        deliveries = [
            h for h in found if _DELIVERY.search(headings.phrase(h)) and not is_at_the_carrier(h)
        ]
        chosen = columns.get(name, "")
        if chosen and chosen not in deliveries and not is_at_the_carrier(chosen):
            return
        likely = [h for h in deliveries if h in at_customer] or deliveries or at_customer
        if len(likely) == 1:
            columns[name] = likely[0]
        elif likely:
            columns.pop(name, None)

    return refine


_REFINEMENTS: dict[str, tuple[Callable[[Columns, "Table"], None], ...]] = {
    "pareto": (_sales_value("value"), _weight("value")),
    "abc": (_sales_value("value"), _weight("value")),
    "channels": (_sales_value("revenue"),),
    "aging": (_still_owed,),
    "dre": (_chart_of_accounts,),
    "funnel": (_stage_dates,),
    "cash_flow": (_one_form_of_amount, _months_of_cash),
    "otif": (_both_quantities, _arrival("otif", "delivered")),
    "lead_time": (_arrival("lead_time", "end"),),
}
