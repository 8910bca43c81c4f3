"""Whether a sheet's titles are to receive or to pay, and which its statuses say are settled."""

import re
from datetime import date

import polars as pl

from consultor.rules.analyses import headings, screening, vocabulary
from consultor.rules.analyses.directions import IN, OUT
from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report
from consultor.rules.analyses.statuses import Status, Statuses
from consultor.rules.analyses.wording import counted

_OF_PAYMENT = re.compile(r"pag|pgto|financ|cobranca|titulo|pay|paid|quit")
_UNSETTLED = (Status.OPEN, Status.PARTIAL)


def side(inputs: Inputs, report: Report) -> str:
    """`receivable`, `payable`, or "" when nothing tells. Of a sheet with both, it keeps one."""
    table = inputs.table
    assert table is not None
    asked = inputs.params.choice("side") if inputs.params.has("side") else ""
    by_rows = ""
    if (column := screening.direction_column(inputs, report)) and not column.is_of_returns:
        has_both = bool(column.spellings(IN) and column.spellings(OUT))
        screening.keep_side(inputs, report, column, OUT if asked == "payable" else IN)
        by_rows = "receivable" if inputs.count(inputs.among(column.rows(table, IN))) else "payable"
        if has_both:
            asked = by_rows
    if inputs.count(pl.col("amount") < 0) and not inputs.count(pl.col("amount") > 0):
        report.disclose("Os valores, todos negativos na planilha, aparecem pelo seu tamanho.")
        inputs.rows = inputs.rows.with_columns(-pl.col("amount"))
        by_rows = by_rows or "payable"
    used = [h for role in ("party", "amount") if inputs.has(role) for h in inputs.headers(role)]
    marks = [text for column in inputs.statuses for text in column.meanings]
    hints = ([table.sheet], used, marks, table.headers)
    found = asked or next(filter(None, map(vocabulary.side, hints)), by_rows)
    if found and not inputs.params.has("side"):
        report.assume(f"Os títulos foram lidos como contas {vocabulary.SIDES[found]}.")
    elif not found:
        report.assume("Nada diz se os títulos são a receber ou a pagar.")
    return found


def settle(inputs: Inputs, report: Report, as_of: date) -> bool:
    """Marks as `is_paid` and `is_unpaid` what a status says, and returns whether any did."""
    inputs.rows = inputs.rows.with_columns(is_paid=False, is_unpaid=False)
    columns = [c for c in screening.status_columns(inputs) if c.spellings(Status.PAID, *_UNSETTLED)]
    if not columns:
        return False
    column = max(columns, key=_is_of_payment)
    header = column.header
    paid = screening.unless_kept(
        inputs, report, column, screening.present(inputs, column, Status.PAID)
    )
    is_paid = screening.marked(inputs, header, paid)
    inputs.rows = inputs.rows.with_columns(
        is_paid=is_paid, is_unpaid=screening.marked(inputs, header, column.spellings(*_UNSETTLED))
    )
    # Where a date or an amount already shows the payment, the title stays among "all titles".
    is_shown = pl.col("settled").is_not_null() if inputs.has("settled") else pl.lit(False)
    if inputs.has("paid"):
        is_shown |= pl.col("paid").fill_null(0).abs() >= pl.col("amount").abs()
    if inputs.count(is_paid & ~is_shown) < inputs.rows.height:
        if inputs.count(is_paid & ~is_shown) and as_of < inputs.today:
            report.disclose("O que consta como pago, sem data, conta como pago antes da data-base.")
        screening.leave_out(inputs, report, column, paid, is_paid & ~is_shown)
    if rows := inputs.count(is_paid):
        report.disclose(
            f"{counted(rows, 'título', 'títulos')} com {screening.quoted(paid, 'ou')} em "
            f"“{header}” {'conta como quitado' if rows == 1 else 'contam como quitados'}."
        )
    elif not column.spellings(Status.PAID):
        report.disclose(f"“{header}” não marca nenhum título como pago.")
    if partial := screening.present(inputs, column, Status.PARTIAL):
        how = (
            "pelo que falta pagar"
            if inputs.has("paid")
            else f"por todo o “{inputs.headers('amount')[0]}”, pois não há coluna de valor pago"
        )
        report.disclose(f"Os títulos com {screening.quoted(partial, 'ou')} contam {how}.")
    return True


def _is_of_payment(column: Statuses) -> tuple[bool, bool]:
    """The payment's status, and not the delivery's or the deadline's."""
    is_named = bool(_OF_PAYMENT.search(headings.phrase(column.header)))
    return is_named, bool(column.spellings(Status.PAID))
