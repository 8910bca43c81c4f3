"""What each column holds. A sample tells its kind; all its values tell its convention."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import polars as pl

from balcao.core.tables import dates, numbers
from balcao.core.tables.grid import BLANK, NATIVE
from balcao.core.tables.values import CONVENTIONS, EN_US, PT_BR, ROW, Column, Kind
from balcao.core.text.normalising import fold

SAMPLE_CELLS = 1_000
# The share of a column's filled cells that must be of a kind. The others are listed when used.
KIND_SHARE = 0.6
READINGS = {
    (Kind.NUMBER, PT_BR): "com vírgula decimal e ponto de milhar (pt-BR)",
    (Kind.NUMBER, EN_US): "com ponto decimal e vírgula de milhar (en-US)",
    (Kind.DATE, PT_BR): "como dia/mês/ano (pt-BR)",
    (Kind.DATE, EN_US): "como mês/dia/ano (en-US)",
}

_DATE_HEADER = re.compile(r"\b(data|dt)(?![a-z])|date\b|vencimento$|emissao$|admissao$|\bdue$")
_CODE_HEADER = re.compile(r"^(cod|cd|id\b|cpf|cnpj|cep\b|conta$|item$|vers|classifica|account$)")


@dataclass(frozen=True)
class Reading:
    column: Column
    values: pl.Series
    notes: list[str]


class Columns:
    """Interprets a column when it is first asked for, and remembers the answer."""

    def __init__(self, frame: pl.DataFrame, chosen: Mapping[str, str], delimiter: str) -> None:
        self._frame = frame
        self._chosen = chosen
        self._delimiter = delimiter
        self._kinds: dict[str, Kind] = {}
        self._votes: dict[tuple[str, Kind], dict[str, int]] = {}
        self._readings: dict[tuple[str, Kind], Reading] = {}

    def kind(self, header: str) -> Kind:
        if header not in self._kinds:
            self._kinds[header] = _kind_of(header, self._frame[header])
        return self._kinds[header]

    def read(self, header: str, kind: Kind) -> Reading:
        if (header, kind) not in self._readings:
            self._readings[header, kind] = self._read(header, kind)
        return self._readings[header, kind]

    def _scan(self, header: str, kind: Kind) -> numbers.Numbers | dates.Dates:
        cells = self._frame[header]
        scanned = numbers.scan(cells) if kind is Kind.NUMBER else dates.scan(cells)
        self._votes[header, kind] = {name: int(scanned.only_in(name).sum()) for name in CONVENTIONS}
        return scanned

    def _read(self, header: str, kind: Kind) -> Reading:
        scanned = self._scan(header, kind)
        votes = self._votes[header, kind]
        doubtful = scanned.is_doubtful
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
            notes.append(
                f"Coluna “{header}”: {self._example(header, scanned.only_in(other))} foge ao "
                f"formato da coluna e foi {fate} {READINGS[kind, other]}. Casos: {votes[other]}."
            )
        if isinstance(scanned, numbers.Numbers) and not scanned.is_bare:
            notes += self._mixed_units(header)
        values = scanned.read(convention).alias(header)
        return Reading(Column(header, kind, convention, is_ambiguous), values, notes)

    def _from_context(self, header: str, kind: Kind) -> tuple[str, bool, str]:
        """The convention of a column that does not show its own, whether in doubt, and why."""
        if kind is Kind.NUMBER and self._frame[header].str.contains(r"R\$.*[0-9]\.").any():
            return PT_BR, False, ""
        shown = self._shown_by(kind)
        if len(shown) == 1:
            convention = shown.pop()
            # A semicolon is itself a sign of pt-BR.
            is_disputed = convention == EN_US and self._delimiter == ";"
            return convention, is_disputed, "Vale o formato das outras colunas"
        if not shown and kind is Kind.NUMBER and self._shown_by(Kind.DATE) == {EN_US}:
            return EN_US, True, "As datas do arquivo são americanas"
        return PT_BR, True, "Nada no arquivo decide"

    def _shown_by(self, kind: Kind) -> set[str]:
        shown = set()
        for header in self._frame.columns:
            if header != ROW and self.kind(header) is kind and not _CODE_HEADER.match(fold(header)):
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

    def _example(self, header: str, where: pl.Series) -> str:
        index = where.arg_true()[0]
        return f"“{self._frame[header][index]}” (linha {self._frame[ROW][index]})"


def _kind_of(header: str, cells: pl.Series) -> Kind:
    filled = cells.filter(cells != "")
    sample = filled.gather_every(len(filled) // SAMPLE_CELLS + 1)
    sample = sample.filter(~sample.str.contains(BLANK))
    enough = KIND_SHARE * len(sample)
    if sample.is_empty() or sample.str.contains("[0-9]").sum() < enough:
        return Kind.TEXT
    is_number = numbers.scan(sample).is_valid.sum() >= enough
    # A plain number is a date, such as Excel's 46023, only under a header that says so.
    may_be_date = not is_number or _DATE_HEADER.search(fold(header))
    if may_be_date and dates.scan(sample).is_valid.sum() >= enough:
        return Kind.DATE
    is_code = sample.str.contains(rf"^(?:'?0[0-9]+|{NATIVE}?[0-9]{{16,}})$").any()
    return Kind.NUMBER if is_number and not is_code else Kind.TEXT
