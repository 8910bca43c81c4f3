"""Giving each row the columns of its match in another sheet. The rows stay the first sheet's."""

from collections.abc import Callable
from typing import TypeVar

import polars as pl

from balcao.core.tables.grid import Grid
from balcao.core.tables.table import Table, folded
from balcao.core.tables.values import Column, Kind
from balcao.core.text.normalising import fold, shorten
from consultor.rules.analyses import wording
from consultor.rules.analyses.spec import Needs
from consultor.rules.queries import checking
from consultor.rules.queries.spec import Join

SUFFIX = " (outra planilha)"
EXAMPLES = 5
Answer = TypeVar("Answer")


class Joined(Table):
    """Each column is still read by its own sheet, under that sheet's conventions."""

    def __init__(self, table: Table, other: Table, join: Join) -> None:
        self.key = checking.header(join.column, table)
        self.other_key = checking.header(join.other_column or join.column, other)
        self._table, self._other = table, other
        # The other sheet's columns, by the names that they have here.
        self.added = _names(table, other, self.other_key)
        mine, theirs = _keys(table, self.key), _keys(other, self.other_key)
        firsts = theirs.to_frame("key").with_row_index("at").unique("key", keep="first")
        # For each row, the position of its match.
        self.matches = mine.to_frame("key").join(firsts, "key", "left", maintain_order="left")["at"]
        if self.matches.is_null().all():
            raise Needs(
                f"Nenhum valor de “{self.key}” ({_some(table.cells[self.key])}) aparece em "
                f"“{self.other_key}”, na outra planilha ({_some(other.cells[self.other_key])})."
            )
        is_repeated = theirs.is_duplicated() & theirs.is_in(mine.drop_nulls().unique().implode())
        is_repeated = is_repeated.fill_null(False)
        self._at = dict.fromkeys(self.added, self.matches)
        # For each column, the rows whose key has several values there, and so gets none.
        self.disputed: dict[str, int] = {}
        if is_repeated.any():
            self._blank_disputes(mine, theirs.filter(is_repeated), is_repeated)
        taken = [
            other.cells[source].gather(self._at[name]).fill_null("").alias(name)
            for name, source in self.added.items()
        ]
        notes = [*table.notes, *self._unmatched(), *self._repeated(theirs, is_repeated)]
        headers = [*table.headers, *self.added]
        cells = table.cells.with_columns(taken)
        super().__init__(Grid(headers, cells, table.excluded, notes, stride=table.stride), {})

    def kind(self, header: str) -> Kind:
        return self._ask(header, Table.kind)

    def column(self, header: str) -> Column:
        found = self._ask(header, Table.column)
        return Column(self.header(header), found.kind, found.convention, found.is_ambiguous)

    def numbers(self, header: str) -> pl.Series:
        return self._aligned(header, Table.numbers)

    def dates(self, header: str) -> pl.Series:
        return self._aligned(header, Table.dates)

    def _aligned(self, header: str, view: Callable[[Table, str], pl.Series]) -> pl.Series:
        header = self.header(header)
        values = self._ask(header, view)
        return values.gather(self._at[header]).alias(header) if header in self.added else values

    def _ask(self, header: str, view: Callable[[Table, str], Answer]) -> Answer:
        header = self.header(header)
        owner, name = (
            (self._other, self.added[header]) if header in self.added else (self._table, header)
        )
        answer = view(owner, name)
        about = f"Coluna “{name}”"
        notes = (
            n.replace(about, f"Coluna “{header}”", 1) for n in owner.notes if n.startswith(about)
        )
        self.notes += [note for note in notes if note not in self.notes]
        return answer

    def _blank_disputes(self, mine: pl.Series, keys: pl.Series, is_repeated: pl.Series) -> None:
        for name, source in self.added.items():
            values = pl.DataFrame(
                {"key": keys, "text": self._other.cells[source].filter(is_repeated)}
            )
            kinds = values.group_by("key").agg(folded(pl.col("text")).n_unique())
            is_disputed = mine.is_in(kinds.filter(pl.col("text") > 1)["key"].implode())
            if count := int(is_disputed.sum()):
                self.disputed[name] = count
                self._at[name] = pl.select(pl.when(~is_disputed).then(self.matches)).to_series()

    def _unmatched(self) -> list[str]:
        lone = self._table.cells[self.key].filter(self.matches.is_null())
        if lone.is_empty():
            return []
        return [
            f"Sem par na outra planilha, por “{self.key}”: "
            f"{wording.counted(len(lone), 'linha', 'linhas')} ({_some(lone)}). "
            "Nelas, as colunas da outra planilha ficam em branco."
        ]

    def _repeated(self, theirs: pl.Series, is_repeated: pl.Series) -> list[str]:
        if not is_repeated.any():
            return []
        examples = _some(self._other.cells[self.other_key].filter(is_repeated))
        count = theirs.filter(is_repeated).n_unique()
        return [
            f"Na outra planilha, {wording.counted(count, 'chave se repete', 'chaves se repetem')} "
            f"em “{self.other_key}” ({examples}). Nenhuma linha foi contada duas vezes."
        ]


def joined(table: Table, other: Table, join: Join) -> Joined:
    """Raises Needs when a key's column is missing, or no key is in both sheets."""
    return Joined(table, other, join)


def _names(table: Table, other: Table, key: str) -> dict[str, str]:
    taken = {fold(header) for header in table.headers}
    names = {}
    for header in other.headers:
        if header == key and fold(header) in taken:
            continue
        name = header
        while fold(name) in taken:
            name += SUFFIX
        taken.add(fold(name))
        names[name] = header
    return names


def _keys(table: Table, header: str) -> pl.Series:
    """007, 7 and 7,0 are one key, as is a CNPJ or a CPF with and without its marks."""
    if table.kind(header) is Kind.DATE:
        return table.dates(header).dt.to_string("%F %T")
    text = folded(pl.col("text")).str.strip_prefix("'")
    is_document = text.str.contains(
        r"^(\d{1,3}(\.\d{3})+(/\d{4})?-\d\d|\d{5}-\d{3}|[1-9]\d{0,2}(\.\d{3})+)$"
    )
    text = pl.when(is_document).then(text.str.replace_all(r"\D", "")).otherwise(text)
    key = text.str.replace(r"^0*(\d+)(?:[.,]0{1,2})?$", "${1}")
    cells = table.cells[header]
    spellings = cells.filter(~table.blanks(header)).unique().to_frame("text").with_columns(key=key)
    return cells.to_frame("text").join(spellings, "text", "left", maintain_order="left")["key"]


def _some(values: pl.Series) -> str:
    distinct = values.unique(maintain_order=True)
    shown = "; ".join(shorten(value, 30) or "em branco" for value in distinct.head(EXAMPLES))
    return shown + ("; …" if len(distinct) > EXAMPLES else "")
