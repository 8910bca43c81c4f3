"""What each column holds. A sample tells its kind; all its values tell its convention."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import polars as pl

from balcao.core.tables import dates, numbers
from balcao.core.tables.grid import BLANK, NATIVE, Grid
from balcao.core.tables.values import CONVENTIONS, EN_US, PT_BR, ROW, Column, Kind
from balcao.core.text.normalising import fold

SAMPLE_CELLS = 1_000
# A query costs Polars as much as thousands of cells do, so short columns are read end to end, in
# blocks of about this size.
BLOCK_CELLS = 20_000
# The share of a column's filled cells that must be of a kind. The others are listed when used.
KIND_SHARE = 0.6
READINGS = {
    (Kind.NUMBER, PT_BR): "com vírgula decimal e ponto de milhar (pt-BR)",
    (Kind.NUMBER, EN_US): "com ponto decimal e vírgula de milhar (en-US)",
    (Kind.DATE, PT_BR): "como dia/mês/ano (pt-BR)",
    (Kind.DATE, EN_US): "como mês/dia/ano (en-US)",
}

_DATE_HEADER = re.compile(r"\b(data|dt)(?![a-z])|date\b|vencimento$|emissao$|admissao$|\bdue$")
_CODE = rf"^(?:'?0[0-9]+|{NATIVE}?[0-9]{{16,}})$"
_CODE_HEADER = re.compile(r"^(cod|cd|id\b|cpf|cnpj|cep\b|conta$|item$|vers|classifica|account$)")


@dataclass(frozen=True)
class Reading:
    column: Column
    values: pl.Series
    notes: list[str]


class _Scan:
    """Columns of one kind, scanned end to end. Each method gives one column's part."""

    def __init__(self, frame: pl.DataFrame, headers: Sequence[str], kind: Kind) -> None:
        cells = pl.concat([frame[header] for header in headers], rechunk=len(headers) > 1)
        self._scanned = numbers.scan(cells) if kind is Kind.NUMBER else dates.scan(cells)
        self._height = frame.height
        self._doubtful = self._scanned.is_doubtful
        self._only_in = {name: self._scanned.only_in(name) for name in CONVENTIONS}
        self._values: dict[str, pl.Series] = {}
        self.starts = {header: at * frame.height for at, header in enumerate(headers)}
        self.may_have_units = (
            isinstance(self._scanned, numbers.Numbers) and not self._scanned.is_bare
        )

    def doubtful(self, header: str) -> pl.Series:
        return self._doubtful.slice(self.starts[header], self._height)

    def only_in(self, header: str, convention: str) -> pl.Series:
        return self._only_in[convention].slice(self.starts[header], self._height)

    def values(self, header: str, convention: str) -> pl.Series:
        if convention not in self._values:
            self._values[convention] = self._scanned.read(convention)
        return self._values[convention].slice(self.starts[header], self._height).alias(header)


class Columns:
    """Interprets a column when it is first asked for, and remembers the answer."""

    def __init__(self, grid: Grid, chosen: Mapping[str, str]) -> None:
        self._frame = frame = grid.frame
        self._chosen = chosen
        self._stride = grid.stride
        self._delimiter = grid.delimiter
        headers = [header for header in frame.columns if header != ROW]
        width = BLOCK_CELLS // (frame.height + 1) + 1
        blocks = (headers[start : start + width] for start in range(0, len(headers), width))
        self._blocks = {header: block for block in blocks for header in block}
        self._latest: dict[Kind, _Scan] = {}
        self._kinds = dict.fromkeys(grid.labels, Kind.TEXT)
        self._votes: dict[tuple[str, Kind], dict[str, int]] = {}
        self._readings: dict[tuple[str, Kind], Reading] = {}
        self._shown: dict[Kind, set[str]] = {}

    def kind(self, header: str) -> Kind:
        if header not in self._kinds:
            unknown = [name for name in self._blocks[header] if name not in self._kinds]
            self._kinds |= _kinds_of([self._frame[name] for name in unknown])
        return self._kinds[header]

    def read(self, header: str, kind: Kind) -> Reading:
        if (header, kind) not in self._readings:
            self._readings[header, kind] = self._read(header, kind)
        return self._readings[header, kind]

    def _scan(self, header: str, kind: Kind) -> _Scan:
        scan = self._latest.get(kind)
        if scan is None or header not in scan.starts:
            alike = [h for h in self._blocks[header] if h == header or self.kind(h) is kind]
            scan = _Scan(self._frame, alike, kind)
            # A long column is scanned alone, and its scan is too large to keep.
            if len(alike) > 1:
                self._latest[kind] = scan
        self._votes[header, kind] = {c: int(scan.only_in(header, c).sum()) for c in CONVENTIONS}
        return scan

    def _read(self, header: str, kind: Kind) -> Reading:
        scan = self._scan(header, kind)
        votes = self._votes[header, kind]
        doubtful = scan.doubtful(header)
        convention = self._chosen.get(header) or max(CONVENTIONS, key=votes.__getitem__)
        is_ambiguous = False
        notes = []
        if doubtful.any() and header not in self._chosen:
            why = ""
            if not any(votes.values()):
                convention, is_ambiguous, why = self._from_context(header, kind)
            elif all(votes.values()):
                is_ambiguous, why = True, "A coluna mistura os dois formatos, e vale a maioria"
            if why:
                notes.append(
                    f"Coluna “{header}”: {self._example(header, doubtful)} admite duas leituras. "
                    f"{why}: foi lido {READINGS[kind, convention]}. Troque o formato se não for."
                )
        other = EN_US if convention == PT_BR else PT_BR
        if votes[other]:
            fate = "lido" if kind is Kind.NUMBER else "deixado de fora, pois só existe"
            stray = self._example(header, scan.only_in(header, other))
            notes.append(
                f"Coluna “{header}”: {stray} foge ao "
                f"formato da coluna e foi {fate} {READINGS[kind, other]}. Casos: {votes[other]}."
            )
        if scan.may_have_units:
            notes += self._mixed_units(header) + self._sides(header)
        values = scan.values(header, convention)
        return Reading(Column(header, kind, convention, is_ambiguous), values, notes)

    def _from_context(self, header: str, kind: Kind) -> tuple[str, bool, str]:
        """The convention of a column that does not show its own, whether in doubt, and why."""
        if kind is Kind.NUMBER and self._frame[header].str.contains(r"R\$.*[0-9]\.").any():
            return PT_BR, False, ""
        shown = self._shown_by(kind)
        if len(shown) == 1:
            (convention,) = shown
            # A semicolon is itself a sign of pt-BR.
            is_disputed = convention == EN_US and self._delimiter == ";"
            return convention, is_disputed, "Vale o formato das outras colunas"
        if not shown and kind is Kind.NUMBER and self._shown_by(Kind.DATE) == {EN_US}:
            return EN_US, True, "As datas do arquivo são americanas"
        return PT_BR, True, "Nada no arquivo decide"

    def _shown_by(self, kind: Kind) -> set[str]:
        if kind in self._shown:
            return self._shown[kind]
        shown = self._shown[kind] = set()
        for header in self._blocks:
            if self.kind(header) is kind and not _CODE_HEADER.match(fold(header)):
                if (header, kind) not in self._votes:
                    self._scan(header, kind)
                shown |= {name for name, count in self._votes[header, kind].items() if count}
        return shown

    def _mixed_units(self, header: str) -> list[str]:
        cells = self._frame[header]
        marked = cells.filter(cells.str.contains("[$€£%]"))
        if marked.is_empty():
            return []
        units = [r"[Rr]\$", r"(?:^|[^Rr])\$", "€", "£", "%"]
        if sum(marked.str.contains(unit).any() for unit in units) > 1:
            return [f"Coluna “{header}”: há moedas ou unidades diferentes, e nada foi convertido."]
        if "%" in marked[0] and cells.str.contains("^[^%]*[1-9][^%]*$").any():
            return [f"Coluna “{header}”: só os valores com % foram divididos por 100."]
        return []

    def _sides(self, header: str) -> list[str]:
        if not numbers.has_sides(self._frame[header]):
            return []
        return [f"Coluna “{header}”: D (débito) foi lido como negativo, e C como positivo."]

    def _example(self, header: str, where: pl.Series) -> str:
        index = where.arg_true()[0]
        return f"“{self._frame[header][index]}” (linha {self._frame[ROW][index] // self._stride})"


def _kinds_of(columns: Sequence[pl.Series]) -> dict[str, Kind]:
    samples = {column.name: _sample(column) for column in columns}
    kinds = dict.fromkeys(samples, Kind.TEXT)
    sizes = _counts(samples, lambda cells: ~cells.str.contains(BLANK))

    def mostly(headers: Iterable[str], test: Callable[[pl.Series], pl.Series]) -> list[str]:
        counts = _counts({header: samples[header] for header in headers}, test)
        return [h for h, count in counts.items() if count and count >= KIND_SHARE * sizes[h]]

    figures = mostly(samples, lambda cells: cells.str.contains("[0-9]"))
    numeric = set(mostly(figures, lambda cells: numbers.scan(cells).is_valid))
    codes = _counts({h: samples[h] for h in numeric}, lambda cells: cells.str.contains(_CODE))
    kinds |= {header: Kind.NUMBER for header, count in codes.items() if not count}
    # A plain number is a date, such as Excel's 46023, only under a header that says so.
    undated = [h for h in figures if h not in numeric or _DATE_HEADER.search(fold(h))]
    return kinds | dict.fromkeys(mostly(undated, lambda c: dates.scan(c).is_valid), Kind.DATE)


def _sample(cells: pl.Series) -> pl.Series:
    filled = cells.filter(cells != "")
    step = len(filled) // SAMPLE_CELLS + 1
    return filled.gather_every(step) if step > 1 else filled


def _counts(
    samples: Mapping[str, pl.Series], test: Callable[[pl.Series], pl.Series]
) -> dict[str, int]:
    """How many cells of each sample pass a test, which runs once for them all."""
    if not samples:
        return {}
    passed = iter(test(pl.concat(list(samples.values()), rechunk=True)).to_list())
    return {header: sum(islice(passed, len(sample))) for header, sample in samples.items()}
