"""A spreadsheet on disk and how to read it, to hand to the process that will."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from balcao.core.tables.values import Limits, Options

if TYPE_CHECKING:
    from balcao.core.tables.table import Table


@dataclass(frozen=True)
class Stored:
    path: Path
    name: str
    limits: Limits
    options: Options
    # The folder of parsed copies, for a file that is read many times, and its content's digest.
    copies: Path | None = None
    digest: str = ""

    def read(self) -> "Table":
        # Polars loads only in the process that reads.
        from balcao.core.tables import keeping, reading

        if self.copies:
            return keeping.read(self, self.copies)
        return reading.read(self.path, name=self.name, limits=self.limits, options=self.options)
