"""A header in two or three rows, joined into one: "2025" over "Jan" is "2025 - Jan"."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from balcao.core.tables import headers, periods
from balcao.core.tables.grid import BLANK, NATIVE, Record
from balcao.core.tables.headers import Heading, is_amount
from balcao.core.tables.values import Options

JOINT = " - "
MOST_ROWS = 3

Cells = Sequence[str]


def heading(sample: Sequence[Record], options: Options) -> Heading:
    if not options.has_header:
        return headers.absent(sample)
    plain = headers.find(sample)
    if not options.long_form:
        return plain
    return replace(_stacked(sample, plain) or plain, written=headers.named(plain.cells))


def _stacked(sample: Sequence[Record], plain: Heading) -> Heading | None:
    filled = [(number, cells) for number, cells in sample if any(map(str.strip, cells))]
    numbers = [number for number, _ in filled]
    first = last = numbers.index(plain.first_row - any(plain.cells))
    width = max(len(cells) for _, cells in filled[first : first + MOST_ROWS])
    rows = [([*map(str.strip, cells)] + [""] * width)[:width] for _, cells in filled]

    def continues(at: int) -> bool:
        amounts = _amount_columns(rows[at + 1 :])
        return 0 < at < len(rows) and _is_under(rows[at - 1], rows[at], amounts)

    while last - first + 1 < MOST_ROWS and continues(last + 1):
        last += 1
    names = rows[last]
    for at in reversed(range(first, last)):
        names = _joined(rows[at], names)
    amounts = _amount_columns(rows[last + 1 :])
    while first and last - first + 1 < MOST_ROWS and _is_under(rows[first - 1], names, amounts):
        if (more := _joined(rows[first - 1], names)) == names:
            break
        first, names = first - 1, more
    if first == last:
        return None
    title = headers.title_of(rows[:first])
    note = f"O cabeçalho ocupa as linhas {numbers[first]} a {numbers[last]}, lidas como uma só."
    notes = [*headers.about_title(numbers[first], title), note]
    return Heading(names, numbers[last] + 1, notes, title)


def _amount_columns(rows: Sequence[Cells]) -> set[int]:
    columns = zip(*rows[:30], strict=True)
    filled = ([cell for cell in column if not re.match(BLANK, cell)] for column in columns)
    return {at for at, cells in enumerate(filled) if sum(map(is_amount, cells)) > len(cells) / 2}


def _is_under(upper: Cells, lower: Cells, amounts: set[int]) -> bool:
    """Whether two rows are parts of one header, rather than a title or data beside it."""
    names = [lower[at] for at in amounts if lower[at]]
    repeated = {name for name, count in Counter(names).items() if count > 1}
    if len(names) < 2 or not any(upper[at] for at in amounts):
        return False
    if any(cell.endswith(":") or (is_amount(cell) and not periods.is_year(cell)) for cell in upper):
        return False
    if any(re.match(BLANK, name) for name in names):
        return False
    if any(is_amount(n) and not (periods.is_year(n) and len(repeated) > 1) for n in names):
        return False
    months_above, months = (
        sum(bool(periods.of(row[at])) for at in amounts) for row in (upper, lower)
    )
    if months > 1:
        return not months_above
    bands = [upper[at] for at in amounts]
    has_bands = "" in bands or len(set(bands)) < len(bands)
    others = [(upper[at], lower[at]) for at in range(len(lower)) if at not in amounts]
    has_no_label = all(above == under or not (above and under) for above, under in others)
    if has_bands:
        return len(repeated) > 1 or has_no_label
    return months_above > 1 and bool(others) and has_no_label


def _joined(upper: Cells, lower: Cells) -> list[str]:
    """A band, merged or written once, reaches over the names that need it to be told apart."""
    counts = Counter(lower)
    names, band = [], ""
    for above, under in zip(upper, lower, strict=True):
        needs_band = bool(under) and (counts[under] > 1 or periods.of(under) is not None)
        if above:
            band = above if needs_band or periods.of(above) else ""
        if band and under and band != under and (needs_band or above):
            names.append(f"{band}{JOINT}{under}".replace(NATIVE, ""))
        else:
            names.append(under or above)
    return names
