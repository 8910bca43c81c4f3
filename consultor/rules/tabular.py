"""Telling a table that was saved as .txt from minutes."""

import csv
from collections import Counter

# A report's title and totals are not rows.
REGULAR = 0.6
LONGEST_CELL = 4


def is_a_table(text: str) -> bool:
    """Most lines have the same number of cells, or are a list of names that repeat."""
    lines = [line for line in text.replace("\r", "\n").split("\n") if line.strip()]
    for delimiter in ";\t|,":
        rows = [next(csv.reader([line], delimiter=delimiter)) for line in lines]
        # A comma in prose is followed by a space.
        rows = [r for r in rows if len(r) > 1 and not (delimiter == "," and r[1].startswith(" "))]
        width, count = next(iter(Counter(map(len, rows)).most_common(1)), (0, 0))
        if count > 1 and count >= REGULAR * len(lines):
            header = next(row for row in rows if len(row) == width)
            if width > 2 or all(0 < len(cell.split()) <= LONGEST_CELL for cell in header):
                return True
    are_short = all(len(line.split()) <= LONGEST_CELL for line in lines)
    return are_short and len(set(lines)) < len(lines)
