"""What every method does first: leave out what did not happen, and keep money in from money out."""

import re
from collections.abc import Sequence

import polars as pl

from balcao.core.tables.table import Table
from balcao.core.tables.values import ROW, Kind
from balcao.core.text import prose
from balcao.core.text.normalising import fold, shorten
from consultor.rules.analyses import (
    catalog,
    cells,
    directions,
    headings,
    literals,
    matching,
    statuses,
    vocabulary,
)
from consultor.rules.analyses.directions import IN, OUT, Directions
from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report
from consultor.rules.analyses.statuses import VOID, Status, Statuses
from consultor.rules.analyses.wording import counted

MOST_QUOTED = 4
# With this much going out for what comes in, negative amounts are payments and not returns.
LEDGER_SHARE = 0.3
_ALL = frozenset({"todas", "todos", "tudo", "all"})
# A ranking of these is about the very rows that others leave out.
_ABOUT = {
    Status.CANCELLED: re.compile(r"cancel|recusa|perda|churn"),
    Status.RETURNED: re.compile(r"devol|estorn|return|refund|motivo|causa|defeito|reason|reclama"),
}
_SUPPLIER = re.compile(r"fornecedor|supplier|vendor|credor|favorecido")
_SAID = {
    Status.CANCELLED: "cancelados",
    Status.RETURNED: "devolvidos",
    Status.PAID: "pagos",
    Status.OPEN: "pendentes",
}
UNSPLIT = "sem separar entradas e saídas"
# What is there at a date, and does not add up over time.
_POSITION = re.compile(r"\b(estoque|saldo|stock|inventory|balance|headcount|quadro)\b")
_GROUPS = ("category", "item", "channel", "account")


def screen(inputs: Inputs, report: Report) -> None:
    if inputs.table is None:
        return
    for column in status_columns(inputs):
        _leave_void(inputs, report, column)
    if inputs.method.ranks:
        _keep_last_position(inputs, report, inputs.table)
        if inputs.params.flag("use_direction"):
            _leave_balances(inputs, report)
            _leave_bill_payments(inputs, report)
        _keep_one_side(inputs, report, inputs.table)


def status_columns(inputs: Inputs) -> list[Statuses]:
    """The sheet's, less those that the request groups by or picks from."""
    return [c for c in inputs.statuses if not inputs.uses(c.header) and not inputs.picks(c.header)]


def present(inputs: Inputs, column: Statuses, *wanted: Status) -> list[str]:
    """The spellings of these statuses among the rows."""
    assert inputs.table is not None
    texts = inputs.table.cells.filter(pl.col(ROW).is_in(inputs.rows[ROW].implode()))[column.header]
    found = set(texts.unique())
    return [text for text in column.spellings(*wanted) if text in found]


def unless_kept(
    inputs: Inputs, report: Report, column: Statuses, texts: Sequence[str]
) -> list[str]:
    """Those that `keep_status` does not name. "Cancelado" names "Cancelada" too."""
    asked = [
        fold(name)
        for name, _ in literals.pairs(inputs.params.text("keep_status").replace(",", ";"))
    ]
    meanings = {statuses.meaning(name) for name in asked}
    kept = [
        text
        for text in texts
        if _ALL.intersection(asked)
        or fold(text) in asked
        or column.meanings[text] in meanings - {Status.UNKNOWN}
    ]
    if kept:
        report.disclose(f"A pedido, as linhas com {quoted(kept)} contam.")
    return [text for text in texts if text not in kept]


def marked(inputs: Inputs, header: str, texts: Sequence[str]) -> pl.Expr:
    assert inputs.table is not None
    return inputs.among(inputs.table.cells[header].is_in(texts))


def leave_out(
    inputs: Inputs, report: Report, column: Statuses, texts: Sequence[str], where: pl.Expr
) -> None:
    """Sets aside rows for their status, and says how to have them back."""
    header = column.header
    if rows := inputs.count(where):
        kinds = " e os ".join(dict.fromkeys(_SAID[column.meanings[text]] for text in texts))
        report.disclose(
            f"{counted(rows, 'linha ficou', 'linhas ficaram')} de fora por ter {quoted(texts)} em "
            f"“{header}” (para contar, diga “incluindo os {kinds}”)."
        )
        inputs.set_aside(where, f"“{header}” diz {quoted(texts, 'ou')}.")


def direction_column(inputs: Inputs, report: Report) -> Directions | None:
    """The sheet's, unless the request uses it for something else or turns it off."""
    assert inputs.table is not None
    column = directions.find(inputs.table)
    if column is None or inputs.uses(column.header):
        return None
    if not inputs.params.flag("use_direction"):
        report.disclose(f"A pedido, “{column.header}” não separa entradas de saídas.")
        return None
    return column


def keep_side(inputs: Inputs, report: Report, column: Directions, side: int) -> None:
    """Leaves out the rows of the other side, if there are rows of both."""
    ours, theirs = column.spellings(side), column.spellings(-side)
    other = marked(inputs, column.header, theirs)
    if inputs.count(marked(inputs, column.header, ours)) and (rows := inputs.count(other)):
        report.disclose(
            f"“{column.header}” separa entradas de saídas: vale só {quoted(ours)}, e "
            f"{counted(rows, 'linha', 'linhas')} com {quoted(theirs)} "
            f"{'ficou' if rows == 1 else 'ficaram'} de fora (para o outro lado, pergunte "
            f"“e só {column.header} = {theirs[0]}?”; para somar tudo, diga “{UNSPLIT}”)."
        )
        inputs.set_aside(other, f"É do outro lado: “{column.header}” diz {quoted(theirs, 'ou')}.")


def is_balance(text: pl.Expr) -> pl.Expr:
    """Whether a folded text states a balance."""
    return text.str.contains(vocabulary.BALANCE) & ~text.str.contains(vocabulary.NOT_A_BALANCE)


def quoted(texts: Sequence[str], joint: str = "e") -> str:
    names = list({fold(text): f"“{shorten(text, 40)}”" for text in reversed(texts)}.values())[::-1]
    names = [*names[:MOST_QUOTED], "outros"] if len(names) > MOST_QUOTED else names
    return prose.listing(names) if joint == "e" else f" {joint} ".join(names)


def _leave_void(inputs: Inputs, report: Report, column: Statuses) -> None:
    header, void = column.header, present(inputs, column, *VOID)
    due = [t for t in void if _is_void_here(inputs, column, t)]
    if counting := [text for text in void if text not in due]:
        role, its = inputs.method.ranks, marked(inputs, header, counting)
        is_netted = inputs.has(role) and not inputs.count(its & (pl.col(role) > 0))
        fate = "foram abatidas" if is_netted else "contam nesta análise"
        report.disclose(f"As linhas com {quoted(counting)} em “{header}” {fate}.")
    if not inputs.method.leaves_out:
        return
    unknown = present(inputs, column, Status.UNKNOWN)
    if unknown:
        report.disclose(
            f"Não sei o que {quoted(unknown)} quer dizer em “{header}”: essas linhas contam (para "
            f"tirá-las, pergunte “e sem {shorten(unknown[0], 40)}?”)."
        )
    elif not void and inputs.method.name not in {"aging", "cash_flow"}:
        report.disclose(f"“{header}” não marca nenhuma linha usada como cancelada ou devolvida.")
    if due := unless_kept(inputs, report, column, due):
        where = marked(inputs, header, due)
        if inputs.count(where) == inputs.rows.height:
            report.disclose(
                f"Todas as linhas têm {quoted(due, 'ou')} em “{header}”, e todas contam."
            )
        else:
            leave_out(inputs, report, column, due, where)
    # Outside the filters they are not listed, but neither do they move a balance.
    absent = [t for t in column.spellings(Status.CANCELLED) if t not in void]
    if absent and not inputs.params.has("keep_status"):
        inputs.set_aside(marked(inputs, header, absent), "")


def _is_void_here(inputs: Inputs, column: Statuses, text: str) -> bool:
    status, method = column.meanings[text], inputs.method
    if status not in method.leaves_out:
        return False
    if method.name == "pareto" and _ABOUT[status].search(fold(inputs.headers("category")[0])):
        return False
    if status is not Status.RETURNED:
        return True
    if method.name == "cash_flow":
        # On a statement, what was returned moved the balance, and so did its return.
        return not inputs.has("balance")
    role = method.ranks or "amount"
    if not inputs.has(role):
        return True
    # A return written as a negative row is taken off the sale, which is still there.
    its, is_negative = marked(inputs, column.header, [text]), pl.col(role) < 0
    return bool(inputs.count(its & ~is_negative)) or inputs.count(
        ~its & is_negative
    ) * 2 > inputs.count(~its)


def _leave_balances(inputs: Inputs, report: Report) -> None:
    # Most sheets have none, which their few spellings show sooner than their rows.
    if not pl.select(is_balance(pl.lit(cells.folded(_groups(inputs).unique()))).any()).item():
        return
    where = is_balance(_names(inputs))
    # Elsewhere "Saldo insuficiente" is a reason like any other.
    is_ledger = inputs.has(inputs.method.ranks) and (
        inputs.count(where & _names(inputs).str.contains(vocabulary.OPENING)) or _is_ledger(inputs)
    )
    if is_ledger and 0 < (rows := inputs.count(where)) < inputs.rows.height:
        report.disclose(
            f"{counted(rows, 'linha de saldo ficou', 'linhas de saldo ficaram')} de fora."
        )
        inputs.leave_out(where, "É um saldo, e não um movimento.")


def _names(inputs: Inputs) -> pl.Expr:
    return pl.lit(cells.folded(_groups(inputs)))


def _groups(inputs: Inputs) -> pl.Series:
    return inputs.rows[next(role for role in _GROUPS if inputs.has(role))]


def _keep_last_position(inputs: Inputs, report: Report, table: Table) -> None:
    """Of a stock with a column for each month, the latest."""
    role = inputs.method.ranks
    if not table.made or not inputs.has(role) or inputs.uses(month := table.made[0]):
        return
    held = [h for h in inputs.headers(role) if h in table.made and _POSITION.search(fold(h))]
    if not held or inputs.picks(month) or inputs.params.has("by"):
        return
    is_dated = table.kind(month) is Kind.DATE
    inputs.attach("month", table.dates(month) if is_dated else table.cells[ROW] % table.stride)
    last = inputs.rows.sort("month", nulls_last=False).row(-1, named=True)
    earlier = pl.col("month") != last["month"]
    if inputs.count(earlier):
        name = table.cells.filter(pl.col(ROW) == last[ROW])[month][0]
        report.disclose(f"“{held[0]}” não se soma ao longo do tempo: vale só {name}.")
        inputs.rows = inputs.rows.filter(~earlier)


def _leave_bill_payments(inputs: Inputs, report: Report) -> None:
    if not inputs.has(role := inputs.method.ranks) or not inputs.count(pl.col(role) < 0):
        return
    where = _names(inputs).str.contains(vocabulary.BILL_PAID) & (pl.col(role) < 0)
    if 0 < inputs.count(where) < inputs.rows.height:
        report.disclose("É uma fatura de cartão: os pagamentos dela ficaram de fora.")
        inputs.leave_out(where, "É o pagamento da fatura.")


def _is_ledger(inputs: Inputs) -> bool:
    assert inputs.table is not None
    table = inputs.table
    balance = matching.best_header(catalog.METHODS["cash_flow"].role("balance"), table, set())
    return bool(balance or directions.find(table) or directions.pair(table)) or _has_payments(
        inputs
    )


def _has_payments(inputs: Inputs) -> bool:
    """Whether the negative amounts are money going out, and not returns."""
    assert inputs.table is not None
    role = inputs.method.ranks
    went, came = -inputs.total(role, pl.col(role) < 0), inputs.total(role, pl.col(role) > 0)
    if not went or role == "quantity" or inputs.is_formula(role):
        return False
    returns = [marked(inputs, c.header, c.spellings(Status.RETURNED)) for c in inputs.statuses]
    if came and not inputs.count((pl.col(role) < 0) & ~pl.any_horizontal(False, *returns)):
        return False
    if not came or matching.best_header(
        catalog.METHODS["cash_flow"].role("balance"), inputs.table, set()
    ):
        return True
    if inputs.method.name != "pareto":
        return False
    # A return is of something that was sold; a payment has a category of its own.
    sums = inputs.rows.group_by("category").agg(low=pl.col(role).min(), high=pl.col(role).max())
    spent = sums.filter(pl.col("high") <= 0, pl.col("low") < 0).height
    return spent >= 2 or (spent == 1 and float(went / came) >= LEDGER_SHARE)


def _keep_one_side(inputs: Inputs, report: Report, table: Table) -> None:
    role = inputs.method.ranks
    if not inputs.has(role):
        return
    value, column = pl.col(role), direction_column(inputs, report)
    if column and column.is_of_returns:
        going = inputs.among(column.rows(table, OUT))
        if 0 < inputs.count(going) < inputs.rows.height:
            report.disclose(
                f"As linhas com {quoted(column.spellings(OUT))} em “{column.header}” "
                "foram abatidas."
            )
            inputs.rows = inputs.rows.with_columns(
                pl.when(going).then(-value.abs()).otherwise(value).alias(role)
            )
            return
    elif column and not inputs.picks(column.header):
        keep_side(inputs, report, column, _side(inputs, column))
    if not inputs.params.flag("use_direction") or not _has_payments(inputs):
        return
    header = inputs.headers(role)[0]
    side = _side(inputs, None) if inputs.count(value > 0) else OUT
    if rows := inputs.count(value * side < 0):
        kept, other = ("saídas", "entrada") if side == OUT else ("entradas", "saída")
        report.disclose(
            f"“{header}” mistura entradas e saídas: valem só as {kept}, e "
            f"{counted(rows, 'linha ficou', 'linhas ficaram')} de fora (para o outro lado, "
            f"pergunte “e só {header} {'>' if side == OUT else '<'} 0?”)."
        )
        inputs.leave_out(value * side < 0, f"É uma {other}.")
    if side == OUT:
        report.disclose("As saídas, negativas na planilha, aparecem pelo seu tamanho.")
        inputs.rows = inputs.rows.with_columns(-value)


def _side(inputs: Inputs, column: Directions | None) -> int:
    """Spending for a Pareto or for suppliers, otherwise income. Goods are sold as they leave."""
    assert inputs.table is not None
    group = next(headings.phrase(inputs.headers(role)[0]) for role in _GROUPS if inputs.has(role))
    tree = catalog.METHODS["driver_tree"]
    has_goods = matching.best_header(tree.role("quantity"), inputs.table, set())
    if (
        has_goods
        and column
        and any(re.search(r"^s$|sai|^out$", fold(t)) for t in column.spellings(OUT))
    ):
        return IN if _SUPPLIER.search(group) else OUT
    is_of_sales = re.search(r"cliente|customer|client|produto|product|vendedor|canal", group)
    is_spending = _SUPPLIER.search(group) or (inputs.method.name == "pareto" and not is_of_sales)
    return OUT if is_spending else IN
