"""What is indexed, and what is asked of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import JSONField, Model

# Of every table, trigger and index. No app has it, so backups leave them out.
PREFIX = "fulltext_"
# A word is common when this many of a table's latest few thousand rows hold it.
COMMON = 20
LATEST = 6000


@dataclass(frozen=True)
class Index:
    """Asks for an index of a table's words. Of a JSON object, it takes the texts and numbers."""

    model: type[Model]
    columns: tuple[str, ...]
    # A column, and the value that keeps a row out.
    unless: tuple[str, str] | None = None

    @property
    def table(self) -> str:
        return self.model._meta.db_table

    @property
    def name(self) -> str:
        return f"{PREFIX}{self.table}"

    def is_json(self, column: str) -> bool:
        return isinstance(self.model._meta.get_field(column), JSONField)

    def condition(self, row: str = "") -> str:
        return f"{row}\"{self.unless[0]}\" <> '{self.unless[1]}'" if self.unless else "TRUE"


@dataclass(frozen=True)
class Term:
    # Only letters and digits, so it needs no escaping.
    word: str
    # It stands for every word that starts so. Otherwise, only for itself and its plural.
    is_start: bool = False


Terms = Sequence[Term]
