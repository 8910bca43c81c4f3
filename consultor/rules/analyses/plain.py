"""A result as plain text, for a terminal."""

from collections.abc import Iterator, Sequence

from balcao.core.text.normalising import shorten
from consultor.rules.analyses.spec import Result, Unit
from consultor.rules.analyses.wording import number, shown

MAX_LINES = 40


def render(result: Result) -> str:
    figures = [
        f"{label.label} ({name}): {shown(result.figures[name], label.unit)}"
        + (f". {result.not_defined[name]}" if name in result.not_defined else "")
        for name, label in result.figure_labels.items()
    ]
    excluded = [f"Linha {item.row}: {item.reason}" for item in result.rows_excluded]
    counts = f"Linhas usadas: {number(result.rows_used)}. Excluídas: {number(len(excluded))}."
    sections = (
        [result.title],
        result.findings,
        figures,
        _capped(list(_table(result))),
        [f"Fórmula: {result.formula}", *(f"Premissa: {text}" for text in result.assumptions)],
        [counts, *_capped(excluded)] if result.rows_used else [],
    )
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _capped(lines: Sequence[str]) -> list[str]:
    hidden = len(lines) - MAX_LINES
    more = [f"… e mais {number(hidden)}; --json traz tudo."] if hidden > 0 else []
    return [*lines[:MAX_LINES], *more]


def _table(result: Result) -> Iterator[str]:
    if not result.table:
        return
    labels = result.column_labels
    grid = [[label.label for label in labels.values()]] + [
        ["—" if row[n] is None else shorten(shown(row[n], labels[n].unit), 48) for n in labels]
        for row in result.table
    ]
    widths = [max(map(len, column)) for column in zip(*grid[:MAX_LINES], strict=True)]
    for cells in grid:
        yield "  ".join(
            cell.ljust(width) if label.unit is Unit.TEXT else cell.rjust(width)
            for cell, width, label in zip(cells, widths, labels.values(), strict=True)
        ).rstrip()
