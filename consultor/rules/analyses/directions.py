"""Finding what says that an amount came in or went out, under any header."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from balcao.core.tables.values import Kind
from balcao.core.text.normalising import fold, words
from consultor.rules.analyses import headings

if TYPE_CHECKING:
    import polars as pl

    from balcao.core.tables.table import Table

IN, OUT = 1, -1
# The share of a column's filled cells that must give a direction.
KNOWN_SHARE = 0.8

_IN = re.compile(
    r"(e|c|r|cr|cre|cred|ent|rec|in)$|entrada|credit|receita|receb|(contas? )?a receber|inflow"
    r"|income|revenue|deposit|receipt|receivable|vendas?$|sales?$"
)
_OUT = re.compile(
    r"(s|d|p|db|dr|deb|sai|desp|pag|out)$|saida|debit|despesa|paga|(contas? )?a pagar|outflow"
    r"|expense|withdraw|payment|payable|saque|gasto|custos?( |$)|compras?$|purchases?$"
)
_TERSE = re.compile(
    r"\w*|(contas? )?a (pagar|receber)"
    r"|(entrada|saida|receita|despesa|custo|credito|debito)s?( \w+){1,2}"
)
_RETURN = re.compile(r"devoluc|estorno|returns?$|refunds?$")
_SALE = re.compile(r"(vendas?|sales?)$")
# Neither side, and no sign that the column is something else.
_NEUTRAL = re.compile(r"saldo|s a l d o|transf|balance|xfer")
# The letters that go together. Any others are grades, shifts or sizes.
_LETTERS = ({"c", "d"}, {"e", "s"}, {"r", "d"}, {"r", "p"})
_HEADER = re.compile(
    r"\b(d ?c|c ?d|e s|deb\w* cred\w*|cred\w* deb\w*|entrada saida|receita despesa|dr cr|cr dr"
    r"|natureza|sinal|sentido|direction|tipo|type|lancamento|movimento|movimentacao|operacao)\b"
)
# Under these, "Crédito" and "Débito" are cards, and letters are labels.
_OTHER_HEADER = re.compile(
    r"\b(forma|meio|modalidade|cartao|bandeira|funcao|condicao|method|card|(?<!recebimento )"
    r"(pagamento|pagto|pgto|payment)(?! recebimento)|tipo venda|turma|turno|bloco|curva|conceito"
    r"|nota$|grade|rating|lado|cnh|status|situacao|descricao|description|memo)\b"
)
_MEANS = re.compile(r"pix|dinheiro|boleto|cheque|voucher|vale|cash|cartao|parcelad|a vista")
_OF_SALES = re.compile(r"^(produto|servico|bandeira|nsu|maquininha)\b")
_OF_GOODS = re.compile(r"\b(qtde?|quantidade|qty|quantity|hora|horario|limite|cartao|card)\b")
_INFLOW = re.compile(
    r"\b(entradas?|creditos?|receitas?|recebimentos?|inflows?|credits?|deposits?|income"
    r"|(money|paid|cash) in)\b|^(in|cred|cr)$"
)
_OUTFLOW = re.compile(
    r"\b(saidas?|debitos?|despesas?|pagamentos?|outflows?|debits?|withdrawals?|expenses?"
    r"|(money|paid|cash) out)\b|^(out|deb|dr)$"
)


@dataclass(frozen=True)
class Directions:
    """A column of directions. `signs` has each filled cell as written: IN, OUT or 0."""

    header: str
    signs: Mapping[str, int]

    @property
    def is_of_returns(self) -> bool:
        """Its rows going out undo the others, as "Devolução" beside "Venda"."""
        going = self.spellings(OUT)
        return bool(going) and all(_RETURN.match(fold(text)) for text in going)

    def spellings(self, sign: int) -> list[str]:
        return [text for text, its in self.signs.items() if its == sign]

    def rows(self, table: "Table", sign: int) -> "pl.Series":
        return table.cells[self.header].is_in(self.spellings(sign))

    def signed(self, table: "Table", amounts: "pl.Series") -> "pl.Series":
        """A column of the table with what went out negative, whether or not it already was."""
        return (-amounts.abs()).zip_with(self.rows(table, OUT), amounts)


def sign(text: str) -> int:
    """IN, OUT, or 0 when the word says neither."""
    if (mark := text.strip("() ")) in {"+", "-"}:
        return IN if mark == "+" else OUT
    plain = _plain(text)
    return IN if _IN.match(plain) or " recebid" in plain else OUT if _OUT.match(plain) else 0


def _plain(text: str) -> str:
    """Without the code that may come first, as in "1 - Entrada" or "D - Débito"."""
    return re.sub(r"^(\d+|\w) (?=\w{4})(?!receber|pagar)", "", " ".join(words(text)))


def is_neutral(text: str) -> bool:
    return bool(_NEUTRAL.search(fold(text)))


def of(table: "Table", header: str) -> Directions:
    """The column read as directions, whatever it holds."""
    return _read(header, table.cells[header].unique(maintain_order=True).to_list())


@headings.once
def find(table: "Table") -> Directions | None:
    """The likeliest such column: one with both sides, under a header that says so."""
    found = [column for header in table.headers if (column := _column(table, header))]
    return max(found, key=_likelihood, default=None)


@headings.once
def pair(table: "Table") -> tuple[str, str] | None:
    """The headers of the money in and of the money out, where each has a column of its own."""
    came, went = (
        [h for h in table.headers if _holds_a_side(table, h, side, other)]
        for side, other in ((_INFLOW, _OUTFLOW), (_OUTFLOW, _INFLOW))
    )
    return (came[0], went[0]) if came and went else None


def _holds_a_side(
    table: "Table", header: str, side: re.Pattern[str], other: re.Pattern[str]
) -> bool:
    name = headings.phrase(header)
    if not side.search(name) or other.search(name) or _OF_GOODS.search(name):
        return False
    return table.kind(header) is Kind.NUMBER or table.blanks(header).all()


def _read(header: str, texts: list[str]) -> Directions:
    signs = {text: sign(text) for text in texts if text}
    if "+" not in signs and "-" in signs and any(signs[t] == OUT for t in signs if t != "-"):
        # Beside words, a dash is a blank.
        del signs["-"]
    if any(_SALE.match(fold(text)) for text in signs):
        signs |= {text: OUT for text in signs if _RETURN.match(fold(text))}
    return Directions(header, signs)


def _column(table: "Table", header: str) -> Directions | None:
    name = headings.phrase(header)
    if _OTHER_HEADER.search(name) or table.kind(header) is not Kind.TEXT:
        return None
    counts = {t: n for t, n in headings.labels(table, header, sign).items() if not is_neutral(t)}
    column = _read(header, list(counts))
    known = [text for text, its in column.signs.items() if its]
    rows = sum(counts[text] for text in column.signs)
    if not known or sum(counts[text] for text in known) < KNOWN_SHARE * rows:
        return None
    plain = {" ".join(words(text)) for text in column.signs}
    letters = {text for text in plain if len(text) == 1}
    if letters and not any(letters <= family for family in _LETTERS):
        return None
    is_of_cards = all(re.match("credit|debit", fold(text)) for text in known)
    is_of_sales = any(_OF_SALES.search(headings.phrase(each)) for each in table.headers)
    if is_of_cards and (is_of_sales or any(map(_MEANS.search, plain))):
        return None
    has_both = len({column.signs[text] for text in known}) == 2
    is_named = bool(_HEADER.search(name))
    # "Pagamento de luz" and "Recebimento de cliente" describe the row.
    is_terse = all(_TERSE.fullmatch(_plain(text)) for text in known)
    return column if is_terse and (has_both or (is_named and any(plain))) else None


def _likelihood(column: Directions) -> tuple[bool, bool, int]:
    has_both = {IN, OUT} <= set(column.signs.values())
    return has_both, bool(_HEADER.search(headings.phrase(column.header))), -len(column.signs)
