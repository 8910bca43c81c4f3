"""Books in which money comes in with the sign that a bank statement gives to money going out."""

import re

import polars as pl

from balcao.core.text.normalising import fold
from consultor.rules.analyses import cells, directions, vocabulary
from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.report import Report

_CAME = r"^(receb|receitas? (d[eoa]|com)|vendas?\b)|\brecebid[oa]|^pa?g\w* d[eoa]s? cliente"
_WENT = r"^(pagamento|pagto|pgto|pg|pago|compra|despesa|saque|tarifa|saida)s?\b|\benviad[oa]"
_DEBIT = re.compile(r"d$|db$|dr$|.*\bdeb")
_NET = pl.col("net")


def mended(inputs: Inputs, report: Report, sheet: pl.DataFrame) -> pl.DataFrame:
    """Turned around where the descriptions say that it is a card's bill or an accountant's ledger.

    The sheet has `in`, `out`, `net`, `label` and the folded `text_N`.
    """
    if not inputs.params.flag("reverse"):
        return sheet
    moves = sheet.filter(pl.col("label").is_null(), _NET != 0)
    texts = [pl.col(name) for name in sheet.columns if name.startswith("text_")]
    is_bill = pl.any_horizontal(False, *(t.str.contains(vocabulary.BILL_PAID) for t in texts))
    paid = moves.filter(is_bill)["net"]
    if len(paid) and (paid < 0).all() and (moves["net"] > 0).sum() > len(paid):
        said = "É uma fatura de cartão: as compras, positivas, são saídas, e o pagamento, entrada"
    elif inputs.has("description") and _has_debits(inputs) and _is_backwards(moves):
        said = (
            "Pelos históricos, os lados estão trocados, como num razão contábil, em que o débito é "
            "entrada: inverti entradas e saídas"
        )
    else:
        return sheet
    report.disclose(f"{said} (para desfazer, diga “sem inverter”).")
    turned = sheet.with_columns(pl.col("out").alias("in"), pl.col("in").alias("out"), net=-_NET)
    if inputs.has("balance") and _follows(sheet):
        turned = turned.with_columns(balance=-pl.col("balance"))
    return turned


def _has_debits(inputs: Inputs) -> bool:
    """Only a debit can be either side: a minus sign, or "Saída", says which."""
    table = inputs.table
    assert table is not None
    if inputs.has("outflow"):
        return bool(_DEBIT.match(fold(inputs.headers("outflow")[0])))
    if column := directions.find(table):
        return any(_DEBIT.match(fold(text)) for text in column.spellings(directions.OUT))
    return table.cells[inputs.headers("amount")[0]].str.contains(r"\d ?D$").any()


def _is_backwards(moves: pl.DataFrame) -> bool:
    """Receipts go out and payments come in, with hardly a row to the contrary."""
    text = pl.lit(cells.folded(moves["description"]))
    came = text.str.contains(_CAME)
    went = text.str.contains(_WENT) & ~came
    sides = (came & (_NET < 0), went & (_NET > 0), came & (_NET > 0), went & (_NET < 0))
    out, into, *usual = (moves.filter(side).height for side in sides)
    return bool(out and into) and out + into > 9 * sum(usual)


def _follows(sheet: pl.DataFrame) -> bool:
    """Whether the balance moves with the amounts as written, as one marked D or C does."""
    days, balance = sheet["day"].drop_nulls(), pl.col("balance")
    step = balance - balance.shift(-1 if len(days) and days[0] > days[-1] else 1)
    return sheet.filter(step == _NET).height > sheet.filter(step == -_NET).height
