"""How much a workbook would take once loaded, measured by streaming it.

python-calamine fills the whole rectangle between a sheet's first and last cell, and a sheet's own
statement of its size may be wrong, so the cells themselves are counted.
"""

from dataclasses import dataclass, field

from balcao.core.tables.headers import SAMPLE_ROWS
from balcao.core.tables.values import MEGABYTE, Limits, Unreadable


@dataclass
class Extent:
    """Rows and columns count from 1."""

    name: str
    limits: Limits
    rows: int = 0
    columns: int = 0
    characters: int = 0
    errors: dict[tuple[int, int], str] = field(default_factory=dict)
    """Cells that python-calamine gives as empty, though they hold an error or a bare formula."""

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    def reach(self, row: int, column: int) -> None:
        if row <= self.rows and column <= self.columns:
            return
        self.rows, self.columns = max(row, self.rows), max(column, self.columns)
        limits = self.limits
        if (
            self.rows > limits.max_rows + SAMPLE_ROWS
            or self.columns > limits.max_columns
            or self.cells > limits.max_workbook_cells
        ):
            size = (
                f"linha {self.rows:_} e a coluna {self.columns:_} e passa do limite de "
                f"{limits.max_rows:_} linhas; {limits.max_columns:_} colunas ou "
                f"{limits.max_workbook_cells:_} células"
            )
            raise Unreadable(
                f"A aba “{self.name}” vai até a {size.replace('_', '.').replace(';', ',')}. "
                "Apague as células perdidas longe da tabela, ou salve-a como CSV."
            )

    def hold(self, characters: int) -> None:
        """Counts text, which is stored once but loaded once for each cell that repeats it."""
        self.characters += characters
        if self._is_too_long:
            raise unpacks_too_far(self.limits)

    def repeat(self, characters: int) -> None:
        """Counts the text of a merged cell once more, for another row that it covers."""
        self.characters += characters
        if self._is_too_long:
            raise Unreadable(
                f"Na aba “{self.name}”, o texto das células mescladas, repetido em cada linha, "
                "passa do limite de tamanho. Desfaça a mesclagem ou encurte o texto."
            )

    @property
    def _is_too_long(self) -> bool:
        return self.characters > self.limits.max_unpacked_bytes // 2


def check_together(extents: list[Extent], limits: Limits) -> None:
    """For XLS and ODS, whose sheets all load when the file opens."""
    if sum(extent.cells for extent in extents) > limits.max_workbook_cells:
        raise Unreadable("As abas, somadas, passam do limite de células. Envie só a que interessa.")
    if sum(extent.characters for extent in extents) > limits.max_unpacked_bytes // 2:
        raise unpacks_too_far(limits)


def unpacks_too_far(limits: Limits) -> Unreadable:
    return Unreadable(
        f"Descompactada, a planilha passa do limite de {limits.max_unpacked_bytes // MEGABYTE} MB. "
        "Salve só a aba que interessa, como CSV."
    )


def protected() -> Unreadable:
    return Unreadable("A planilha está protegida por senha. Salve uma cópia sem senha e envie-a.")
