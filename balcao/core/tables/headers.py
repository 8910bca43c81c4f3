"""Which of a sheet's first rows is the header, and what its columns are called."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from balcao.core.tables.grid import BLANK, NATIVE, Record
from balcao.core.tables.values import ROW, Unreadable
from balcao.core.text.normalising import fold, shorten

SAMPLE_ROWS = 300
LOOK_AHEAD_ROWS = 12

_VALUE = re.compile(
    r"\x01.*|[-+(\s]*(?:R\$|US\$|[$€£])?[-+(\s]*\d[-\d.,/:\sT]*(?:[%)]|[.,]\d\d ?\(?[DCdc]\)?)?"
)
_YEAR = re.compile(r"\x01?(?:19|20)\d\d")
_DATE = re.compile(r"\d{1,4}[-/]\d{1,4}(?:[-/]\d{1,4})?(?:[ T][\d:.]+)?")
# What people call a list of one column.
_LIST_HEADER = re.compile(
    r"(comentario|descric|motivo|reclamac|observac|resposta|pergunta|feedback|problema|produto"
    r"|ite[mn]|nome|cliente|endereco|causa|defeito|ocorrencia|assunto|mensage|sugest|tarefa|razao"
    r"|historico|valor|cidade|telefone|e-?mail|categoria|comment|description|reason|complaint|product|name|review)\w*"
    r"( [^\s:.]+){0,3}"
)


@dataclass(frozen=True)
class Heading:
    cells: list[str]
    first_row: int
    """The number of the first row that may hold data."""
    notes: list[str]
    title: str = ""
    written: list[str] = field(default_factory=list)


def is_value(cell: str) -> bool:
    return len(cell) < 60 and _VALUE.fullmatch(cell.strip()) is not None


def is_amount(cell: str) -> bool:
    return cell.startswith(NATIVE) or (is_value(cell) and not re.search(r"\d[-/]\d", cell))


def names_a_list(cell: str) -> bool:
    return _LIST_HEADER.fullmatch(fold(cell).strip('" ;,')) is not None


def is_wording(cells: Sequence[str]) -> bool:
    """Whether a row has only names: words, or the periods of a table laid out by month or year."""
    values = [cell.strip() for cell in cells if is_value(cell)]
    if len(values) > 1 and len(set(values)) == len(values):
        return all(_YEAR.fullmatch(value) for value in values)
    return not values


def find(sample: Sequence[Record]) -> Heading:
    rows = [(number, [cell.strip() for cell in cells]) for number, cells in sample]
    rows = [(number, cells) for number, cells in rows if any(cells)]
    if not rows:
        raise Unreadable("O arquivo está vazio.")
    grid = [cells for _, cells in rows]
    index = _first_table_row(grid) or _list_header(rows)
    is_data = _is_data(grid[index], grid[index + 1 :])
    if is_data and index and _names_the_values(grid[index - 1], grid[index]):
        index, is_data = index - 1, False
    number, cells = rows[index]
    title = title_of(grid[:index])
    notes = about_title(number, title)
    if is_data:
        notes.append(f"Não há cabeçalho: a linha {number} já traz dados.")
        return Heading([""] * len(cells), number, notes)
    return Heading(cells, number + 1, notes, title)


def title_of(rows: Sequence[Sequence[str]]) -> str:
    return " | ".join(cell for row in rows for cell in row if cell).replace(NATIVE, "")


def about_title(number: int, title: str) -> list[str]:
    start = f"A tabela começa na linha {number}."
    return (
        [f"{start} O que vem antes foi lido como título: “{shorten(title, 160)}”."] if title else []
    )


def absent(sample: Sequence[Record]) -> Heading:
    """Nameless columns, as many as most rows have."""
    widths = Counter(len(cells) for _, cells in sample)
    if not widths:
        raise Unreadable("O arquivo está vazio.")
    width = max(widths, key=lambda width: (widths[width] * width, width))
    return Heading([""] * width, sample[0][0], [])


def named(cells: Sequence[str]) -> list[str]:
    """One distinct name a column: a blank is "Coluna 3", and a second "Valor" is "Valor (2)"."""
    taken = {ROW}
    names = []
    counts: dict[str, int] = {}
    for position, cell in enumerate(cells, 1):
        base = " ".join(cell.replace(NATIVE, "").split()) or f"Coluna {position}"
        # Polars takes these two forms for patterns that select columns.
        if base == "*" or (base.startswith("^") and base.endswith("$")):
            base = f"Coluna {base}"
        name, key = base, fold(base)
        while fold(name) in taken:
            counts[key] = counts.get(key, 1) + 1
            name = f"{base} ({counts[key]})"
        taken.add(fold(name))
        names.append(name)
    return names


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def _first_table_row(grid: Sequence[Sequence[str]]) -> int:
    counts = Counter(map(_filled, grid))
    usual = max(counts, key=lambda count: (counts[count] * count, count))
    if usual == 1 and _filled(grid[0]) > 1:
        return 0
    needed = usual // 2 + 1
    for index, cells in enumerate(grid):
        if _filled(cells) >= needed and not _is_preamble(cells, grid[index + 1 :]):
            return index
    return 0


def _list_header(rows: Sequence[Record]) -> int:
    """In one column, only its words and a blank line tell the header from a title above it."""
    if any(_filled(cells) > 1 for _, cells in rows):
        return 0
    texts = ["".join(cells) for _, cells in rows[:LOOK_AHEAD_ROWS]]
    named = [at for at, text in enumerate(texts[:-1]) if names_a_list(text)]
    at = named[0] if len(named) == 1 and named[0] < 4 else 0
    return at if at and rows[at][0] - rows[at - 1][0] > 1 else 0


def _is_preamble(cells: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """A line such as "Período: | jan/26", or a band of group names over the real header."""
    filled = [cell for cell in cells if cell]
    rivals = [
        (index, later)
        for index, later in enumerate(below[:LOOK_AHEAD_ROWS])
        if _filled(later) >= len(filled) and _could_be_header(later)
    ]
    is_caption = filled[0].endswith(":") or ": " in filled[0]
    if rivals and is_caption and not all(cell.endswith(":") for cell in filled):
        return True
    for index, later in rivals:
        is_wider = _filled(later) > len(filled)
        if _heads_values(later, below[index + 1 :]):
            if is_wording(cells):
                return is_wider and not (index and _heads_values(cells, below[:index]))
            return is_wider or _is_set_apart(cells, below)
        # In a table of text only, nothing but its shape tells a title from the header.
        if index == 0 and is_wider and not _value_columns(below[1:]):
            return len(cells) < len(later) or not is_wording(cells) or not any(cells[-2:])
    return False


def _could_be_header(cells: Sequence[str]) -> bool:
    return is_wording(cells) and not any(cell and re.match(BLANK, cell) for cell in cells)


def _is_set_apart(cells: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether a row holding a value is a caption rather than a header with a period in it."""
    return len(cells) <= 2 or is_wording(below[0])


def _value_columns(rows: Sequence[Sequence[str]]) -> set[int]:
    filled: Counter[int] = Counter()
    values: Counter[int] = Counter()
    for cells in rows[:30]:
        filled.update(position for position, cell in enumerate(cells) if cell)
        values.update(position for position, cell in enumerate(cells) if is_value(cell))
    return {position for position, count in values.items() if count > 0.6 * filled[position]}


def _heads_values(cells: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    columns = _value_columns(below)
    names = [cell for position, cell in enumerate(cells) if position in columns and cell]
    return len(names) > len(columns) / 2 and len(set(names)) > len(names) / 2


def _names_the_values(above: Sequence[str], cells: Sequence[str]) -> bool:
    """Whether a row too sparse for a header still is one, as in a pivot table's "| Valor"."""
    return is_wording(above) and len(above) == len(cells) and any(above[1:])


def _is_data(cells: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    columns = sorted(_value_columns(below))
    pairs = [
        (cells[at], next(row[at] for row in below if at < len(row) and is_value(row[at])))
        for at in columns
        if at < len(cells) and cells[at]
    ]
    tops = [top.removeprefix(NATIVE) for top, _ in pairs]
    if not pairs or (len(tops) > 2 and tops == [str(n + 1) for n in range(len(tops))]):
        return False
    return all(
        is_value(top)
        and bool(_DATE.fullmatch(top)) == bool(_DATE.fullmatch(under))
        and (not _YEAR.fullmatch(top) or bool(_YEAR.fullmatch(under)))
        for top, under in pairs
    )
