"""An answer, as the chat words it and as the API gives it."""

from typing import Any

from balcao.core.text import prose
from balcao.core.text.normalising import shorten
from consultor.rules.analyses import wording
from consultor.rules.analyses.spec import Result, Unit

MOST_LINES, MOST_NOTES, CELL_LENGTH = 12, 8, 60


def values(result: Result) -> dict[str, Any]:
    """The table as lists, in the order shown."""
    names = result.column_order
    return {
        "columns": [result.column_labels[name].label for name in names],
        "units": [result.column_labels[name].unit.value for name in names],
        "rows": [[row.get(name) for name in names] for row in result.table],
    }


def told(result: Result, origin: str) -> str:
    """The sentence, the restatement, the table's first lines, and what was assumed."""
    notes = result.assumptions[:MOST_NOTES]
    rest = " As outras observações estão na aba Dados." * bool(result.assumptions[MOST_NOTES:])
    return "\n\n".join(
        [
            " ".join(result.findings),
            "\n".join([f"*{prose.capital(result.formula)}*", *_lines(result)]),
            " ".join([*notes, origin]) + rest,
        ]
    )


def _lines(result: Result) -> list[str]:
    table = values(result)
    labels, units = table["columns"], list(map(Unit, table["units"]))
    if len(table["rows"]) == 1 and len(labels) == 1:
        return []
    # A date that is measured is text, and yet no part of its line's name.
    heads = next(at for at, name in enumerate(result.column_order) if name.startswith("measure:"))
    is_named = len(labels) - heads > 1
    lines = []
    for row in table["rows"][:MOST_LINES]:
        names, figures = [], []
        for at, (label, unit, value) in enumerate(zip(labels, units, row, strict=True)):
            shown = wording.shown(value, unit)
            if at < heads:
                names.append(shorten(shown, CELL_LENGTH))
            elif value is not None or not is_named:
                figures.append(f"{label}: {shown}" if is_named else shown)
        sides = filter(None, [" / ".join(names), "; ".join(figures)])
        lines.append("• " + (" — " if is_named else ": ").join(sides))
    if more := len(table["rows"][MOST_LINES:]):
        lines.append(f"E mais {wording.counted(more, 'linha', 'linhas')}, na aba Dados.")
    return lines
