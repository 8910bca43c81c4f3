"""Which character separates a text file's fields."""

import csv
import re
from collections import Counter
from collections.abc import Sequence

from balcao.core.tables.grid import Record
from balcao.core.tables.headers import is_wording

# In order of preference: a comma is often just punctuation or a decimal mark, a tab hardly ever.
DELIMITERS = "\t;|,"
# Decoding leaves none of these in the text, so it splits nothing.
SINGLE_COLUMN = "\x1f"

_DECLARED = re.compile(r'"?sep=([\t -~])"?[;,\t ]*', re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"[-(R$\s]*[\d.]+,\d+(?:[%)]| ?[DC])?")


def declared(first_line: str) -> str:
    match = _DECLARED.fullmatch(first_line)
    return match[1] if match and match[1] != '"' else ""


def sample_of(lines: Sequence[str], delimiter: str) -> list[Record]:
    """The first records, read leniently, each with the number of its first line."""
    records: list[Record] = []
    start = 0
    while start < len(lines):
        reader = csv.reader(
            (lines[at] + "\n" for at in range(start, len(lines))),
            delimiter=delimiter,
            skipinitialspace=True,
            strict=True,
        )
        try:
            cells, length = next(reader), reader.line_num
        except csv.Error:
            cells, length = [cell.strip('" ') for cell in lines[start].split(delimiter)], 1
        if any(cell.strip() for cell in cells):
            records.append((start + 1, cells))
        start += length
    return records


def detect(lines: Sequence[str]) -> str:
    text = "".join(lines)
    marks = [mark for mark in DELIMITERS if mark in text]
    rows = {mark: [cells for _, cells in sample_of(lines, mark)] for mark in marks}
    agreeing = {mark: _agreeing(rows[mark]) for mark in marks}
    most = max(agreeing.values(), default=0)
    if not most:
        return SINGLE_COLUMN
    plausible = [mark for mark in marks if agreeing[mark] >= most / 2]
    best = max(plausible, key=lambda mark: (_has_header(rows[mark], mark), agreeing[mark]))
    return SINGLE_COLUMN if _is_one_column(rows[best], best) else best


def _agreeing(rows: Sequence[Sequence[str]]) -> int:
    return max(Counter(len(cells) for cells in rows if len(cells) > 1).values(), default=0)


def _has_header(rows: Sequence[Sequence[str]], mark: str) -> bool:
    """Whether the rows down to the first of the usual width include one made only of names."""
    usual = Counter(len(cells) for cells in rows if len(cells) > 1).most_common(1)[0][0]
    preferred = set(DELIMITERS[: DELIMITERS.index(mark)])
    for cells in rows:
        is_clean = preferred.isdisjoint("".join(cells))
        if len(cells) > 1 and abs(len(cells) - usual) < 2 and is_clean and is_wording(cells):
            return True
        if len(cells) == usual:
            break
    return False


def _is_one_column(rows: Sequence[Sequence[str]], mark: str) -> bool:
    split = [cells for cells in rows if len(cells) > 1]
    if len(rows[0]) > 1:
        return False
    if mark != ",":
        return len(split) == 1 and len(rows) > 2
    if all(_DECIMAL_COMMA.fullmatch(",".join(cells)) for cells in split):
        return True
    return len(split) <= max(1, (len(rows) - rows.index(split[0])) / 2)
