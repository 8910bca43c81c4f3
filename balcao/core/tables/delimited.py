"""CSV and TSV. Polars splits the lines proven regular, and the csv module reads the others."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO
from itertools import accumulate, islice

import polars as pl

from balcao.core.tables import dialects, headers, stacks, writings
from balcao.core.tables.grid import Grid, Record, frame_of, schema_of
from balcao.core.tables.values import (
    ACCEPTED,
    ROW,
    Excluded,
    Limits,
    Options,
    Unreadable,
    too_large,
)

# Excel writes every row of a sheet whose whole columns are formatted, empty or not.
EXCEL_ROWS = 1_048_576
MAX_LINE_BYTES = 1_000_000
MAX_REREAD_LINES = 500_000
MAX_NOTES = 5
MAX_BROKEN_ROWS = 200_000


def load(data: bytes, options: Options, limits: Limits) -> Grid:
    """`data` is UTF-8 with LF or CRLF line ends."""
    if not re.search(rb'[^\s;,"]', data):
        raise Unreadable("O arquivo está vazio.")
    first = _first_lines(data)
    if delimiter := dialects.declared(first[0]):
        first[0] = ""
    delimiter = delimiter or dialects.detect(first)
    sample = dialects.sample_of(first, delimiter)
    limits.check(columns=max((len(cells) for _, cells in sample), default=0))
    if other := writings.other_than_a_table(sample, first, delimiter):
        raise Unreadable(f"O arquivo é {other}, não uma tabela. {ACCEPTED}")
    heading = stacks.heading(sample, options)
    below = [record for record in sample if record[0] >= heading.first_row]
    width = _width(heading.cells, [cells for _, cells in below])
    # A header may hold line breaks of its own.
    start = heading.first_row - 1
    if any(heading.cells):
        start += "".join(dict(sample)[start]).count("\n")

    body = _Body(start + 1, delimiter, width)
    frame = body.split(data, limits)
    if extra := list(map(str, range(len(heading.cells), width))):
        overflows = pl.any_horizontal(pl.col(extra).str.strip_chars() != "")
        reason = _miscount(width, len(heading.cells))
        body.excluded += [Excluded(row, reason) for row in frame.filter(overflows)[ROW]]
        frame = frame.filter(~overflows).drop(extra)
    notes = heading.notes + body.notes
    grid = Grid(heading.cells[:width], frame, body.excluded, notes, delimiter=delimiter)
    return replace(grid, title=heading.title, written=heading.written[:width])


def _first_lines(data: bytes) -> list[str]:
    lines = [line.rstrip(b"\r\n") for line in islice(BytesIO(data), headers.SAMPLE_ROWS)]
    if max(map(len, lines)) > MAX_LINE_BYTES:
        raise Unreadable("O arquivo tem uma linha longa demais para ser de uma planilha.")
    ends = accumulate(map(len, lines))
    return [line.decode() for line, end in zip(lines, ends, strict=True) if end <= MAX_LINE_BYTES]


def _width(header: Sequence[str], rows: Sequence[Sequence[str]]) -> int:
    """The header's, unless only the header, or only the rows, end in a delimiter."""
    widths = Counter(map(len, rows))
    usual = max(widths, key=lambda width: (widths[width], width == len(header)), default=0)
    if 0 < usual < len(header) and not any(header[usual:]) and any(header):
        return usual
    if usual > len(header) and not widths[len(header)]:
        padded = sum(not "".join(row[len(header) :]).strip() for row in rows if len(row) == usual)
        if padded > widths[usual] / 2:
            return usual
    return len(header)


def _miscount(found: int, expected: int) -> str:
    cause = "há um separador a mais, fora de aspas" if found > expected else "faltam campos"
    return f"Tem {found} {'campo' if found == 1 else 'campos'} em vez de {expected}: {cause}."


@dataclass
class _Body:
    first_number: int
    delimiter: str
    width: int
    excluded: list[Excluded] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    continuations: list[int] = field(default_factory=list)
    reread_lines: int = 0
    lines: pl.Series = field(default_factory=pl.Series)

    def split(self, data: bytes, limits: Limits) -> pl.DataFrame:
        # Without its text, a regular file is one line of delimiters over and over.
        marks = self.delimiter.encode() + b'"\n'
        skeleton = data.translate(None, bytes(set(range(256)) - set(marks)))
        if skeleton.count(b"\n") > limits.max_rows + EXCEL_ROWS:
            raise too_large(limits.max_rows, "linhas")
        skipped = self.first_number - 1
        below = b"".join(skeleton.split(b"\n", skipped)[skipped:])
        below += b"" if data.endswith(b"\n") else b"\n"
        line = self.delimiter.encode() * (self.width - 1) + b"\n"
        count = len(below) // len(line)
        # Rows past a limit may be empty ones, which only reading line by line tells.
        fits = 0 < count <= limits.max_rows and len(below) <= limits.max_cells
        # Polars takes a text that starts with "x^" for a zlib stream.
        if fits and self.width > 1 and not data.startswith(b"x^") and below == line * count:
            frame = pl.read_csv(
                data,
                has_header=False,
                skip_lines=skipped,
                separator=self.delimiter,
                quote_char=None,
                schema=schema_of(self.width),
            )
            return frame.fill_null("").with_columns(pl.int_range(count).alias(ROW) + skipped + 1)
        # The leading line end keeps Polars from taking the first bytes for a compressed file's.
        self.lines = pl.read_lines(b"\n" + data).to_series().slice(self.first_number)
        return self._split_by_line(has_quotes=b'"' in skeleton, limits=limits)

    def _parsed(self, text: bytes, numbers: pl.Series) -> pl.DataFrame:
        # A first line of our own keeps Polars from reading anything into the file's first bytes.
        schema = schema_of(self.width)
        source = b"".join((self.delimiter.join(schema).encode(), b"\n", text))
        frame = pl.read_csv(source, separator=self.delimiter, schema=schema)
        return frame.fill_null("").with_columns(numbers.alias(ROW))

    def _split_by_line(self, *, has_quotes: bool, limits: Limits) -> pl.DataFrame:
        is_filled = self.lines.str.contains(rf'[^\s"\x{ord(self.delimiter):02x}]')
        is_regular = self._regular(has_quotes) & is_filled
        limits.check(rows=int(is_regular.sum()) - headers.SAMPLE_ROWS)
        if int(is_filled.sum()) * self.width > limits.max_cells:
            raise too_large(limits.max_cells, "células")
        others = frame_of(self._records((is_filled & ~is_regular).arg_true()), self.width)
        if self.continuations:
            is_regular = is_regular.scatter(self.continuations, False)
        if not is_regular.any():
            return others
        text = self.lines.filter(is_regular).str.join("\n").cast(pl.Binary).item()
        frame = self._parsed(text, is_regular.arg_true().cast(pl.Int64) + self.first_number)
        return pl.concat([frame, others]).sort(ROW) if others.height else frame

    def _regular(self, has_quotes: bool) -> pl.Series:
        """Lines with the right count of fields, and with quotes only around whole fields."""
        if not has_quotes:
            return self.lines.str.count_matches(self.delimiter, literal=True) == self.width - 1
        mark = rf"\x{ord(self.delimiter):02x}"
        cell = rf'(?:"(?:[^"]|"")*"|[^"{mark}]*)'
        return self.lines.str.contains(rf"^{cell}(?:{mark}{cell}){{{self.width - 1}}}$")

    def _records(self, indexes: pl.Series) -> Iterator[Record]:
        following = 0
        for index, line in zip(indexes, self.lines.gather(indexes), strict=True):
            if index < following:
                continue
            number = index + self.first_number
            cells, length = self._record(index, line)
            following = index + length
            self.continuations += range(index + 1, following)
            if cells is None:
                self._exclude(number, "Abre aspas que não se fecham.")
            elif len(cells) != self.width:
                span = f" As aspas vão até a linha {number + length - 1}." if length > 1 else ""
                self._exclude(number, _miscount(len(cells), self.width) + span)
            else:
                if length > 1:
                    self._warn_of_swallowed_rows(cells, number, length)
                yield number, cells

    def _record(self, index: int, line: str) -> tuple[list[str] | None, int]:
        """The fields of the record that starts at a line, and how many lines it takes."""

        def onwards() -> Iterator[str]:
            yield line + "\n"
            for later in range(index + 1, len(self.lines)):
                yield self.lines[later] + "\n"

        reader = csv.reader(onwards(), delimiter=self.delimiter, skipinitialspace=True, strict=True)
        try:
            return next(reader), reader.line_num
        except csv.Error:
            self.reread_lines += reader.line_num - 1
        if self.reread_lines > MAX_REREAD_LINES:
            number = index + self.first_number
            raise Unreadable(f"Há aspas sem fechar em muitas linhas, como a {number}.")
        if line.count('"') % 2 or len(line) > csv.field_size_limit():
            return None, 1
        # Text after a closing quote, as in `"Tubo" pvc`, still leaves the fields clear.
        return next(csv.reader([line], delimiter=self.delimiter, skipinitialspace=True)), 1

    def _warn_of_swallowed_rows(self, cells: Sequence[str], number: int, length: int) -> None:
        pieces = self.delimiter.join(cells).split("\n")
        are_rows = all(piece.count(self.delimiter) == self.width - 1 for piece in pieces)
        if are_rows and self.width > 1 and len(self.notes) < MAX_NOTES:
            self.notes.append(
                f"As linhas {number} a {number + length - 1} estão entre aspas e foram lidas "
                "como uma só. Se forem registros distintos, retire as aspas."
            )

    def _exclude(self, number: int, reason: str) -> None:
        self.excluded.append(Excluded(number, reason))
        if len(self.excluded) > MAX_BROKEN_ROWS:
            first = self.excluded[0]
            raise Unreadable(
                f"Há linhas ilegíveis demais. A primeira é a {first.row}. {first.reason}"
            )
