"""Reading a question on data into a query, with no key. Importing it loads no Polars.

`matching` cuts the words into marks. The `steps` that `assembly` lists then use the marks, and one
that is left over is asked about. `choosing` does that on each sheet, and keeps the best.
"""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from consultor.rules.queries.reading import choosing, replies
from consultor.rules.queries.reading.scoping import Scope, scope
from consultor.rules.queries.reading.steps.state import Doubt
from consultor.rules.queries.reading.understood import Understood
from consultor.rules.queries.reading.vocabulary import words
from consultor.rules.queries.spec import Query

if TYPE_CHECKING:
    from balcao.core.tables.table import Table

__all__ = ["Scope", "Understood", "read", "scope"]

MOST_WORDS = 80


def read(
    text: str, sheets: Mapping[int, "Table"], today: date, last: tuple[int, Query] | None = None
) -> Understood:
    """`sheets` are by id, the newest the greatest. `last` is the query that a follow-up changes.

    Each later line of `text` is the reply to what would be asked back about the lines before it.
    """
    if not sheets:
        return Understood(question="Não há planilha para consultar. Anexe uma.")
    if len(words.split(text)) > MOST_WORDS:
        return Understood(question=f"A pergunta passa de {MOST_WORDS} palavras. Pode encurtá-la?")
    question, *answers = [line for line in words.composed(text).splitlines() if line.strip()] or [
        ""
    ]
    remarks: tuple[str, ...] = ()
    while True:
        found = choosing.understand(question, sheets, today, last)
        doubt = found if isinstance(found, Doubt) else None
        if not answers:
            if isinstance(found, Doubt):
                return Understood(question=str(found))
            return replace(found, remarks=remarks + found.remarks)
        question = replies.amended(question, doubt, answers.pop(0))
        if doubt:
            remarks = (f"Com a sua resposta, li a pergunta como “{question}”.",)
