"""A card's measure: one figure of a pinned query, from its baseline towards a target."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from pydantic import BaseModel

from balcao.core.text.normalising import fold
from consultor.rules.analyses import literals, wording
from consultor.rules.analyses.spec import Label, Result, Unit
from consultor.rules.queries import periods, restating
from consultor.rules.queries.spec import MAX_LINES, Query

# Stands for the period, in a line's names.
LAST = "Último período"
_FOLLOWED = ("measure:", "change:", "relative:", "share", "groups", "shown:")
_UNIT_IN_WORDS = re.compile(r"(de )?(reais|real|dias?|horas?|h)$")


class Verdict(StrEnum):
    REACHED = "reached"
    RIGHT_WAY = "right_way"
    WRONG_WAY = "wrong_way"
    UNCHANGED = "unchanged"
    # No file is newer than the baseline's.
    WAITING = "waiting"
    # The newest file has no such figure, which is not a figure of zero.
    MISSING = "missing"
    # Its answer was unpinned or deleted.
    NO_BASELINE = "no_baseline"


SAID = {
    Verdict.REACHED: "meta atingida",
    Verdict.RIGHT_WAY: "no rumo da meta",
    Verdict.WRONG_WAY: "afastou-se da meta",
    Verdict.UNCHANGED: "sem mudança",
    Verdict.WAITING: "à espera de um arquivo mais novo",
    Verdict.MISSING: "o arquivo mais novo não traz este número",
    Verdict.NO_BASELINE: "sem linha de base",
}


class BadTarget(Exception):
    """The message says what to type instead, in pt-BR."""


@dataclass(frozen=True)
class Figure:
    """A number of an answer: an overall one, or a cell of the line with these names."""

    name: str
    line: tuple[str, ...]
    label: str
    value: Decimal
    unit: Unit
    # Opens its rows.
    key: str
    # The period that it is of, if the query has one.
    period: str = ""

    @property
    def shown(self) -> str:
        return wording.shown(self.value, self.unit)


class Measure(BaseModel):
    """What a card stores. Its figures stay in the answers, to be corrected or deleted there."""

    series: str
    figure: str
    # A line is found by its names, since its place differs from file to file.
    line: tuple[str, ...]
    label: str
    formula: str
    unit: Unit
    target: Decimal

    @property
    def typed_target(self) -> str:
        """With every digit, so that it reads back the same."""
        if self.unit is Unit.RATE:
            return f"{wording.number(self.target * 100, 4)}%"
        if self.unit is Unit.MONEY:
            return wording.money(self.target)
        return wording.number(self.target, 6)


@dataclass(frozen=True)
class Reading:
    """The measure in one file."""

    analysis: int
    file: str
    figure: Figure | None
    is_incomplete: bool = False
    # How many the file covers.
    months: int = 0

    @property
    def source(self) -> str:
        period = self.figure.period if self.figure else ""
        return ", ".join(filter(None, [period, "incompleto" * self.is_incomplete, self.file]))

    def __str__(self) -> str:
        return f"{self.figure.shown if self.figure else 'sem valor'} ({self.source})"


@dataclass(frozen=True)
class Standing:
    measure: Measure
    baseline: Reading | None
    # In the newest file after the baseline's.
    current: Reading | None
    # The id of the evidence that states the pinned query.
    evidence: int | None = None

    @property
    def is_uneven(self) -> bool:
        """The figures are of whole files, which cover different numbers of months."""
        before, now = self.baseline, self.current
        if not (before and now and now.figure) or now.figure.period:
            return False
        return before.months != now.months

    @property
    def target(self) -> str:
        return wording.shown(self.measure.target, self.measure.unit)

    @property
    def direction(self) -> str | None:
        if not (self.baseline and self.baseline.figure):
            return None
        return "up" if self.measure.target > self.baseline.figure.value else "down"

    @property
    def verdict(self) -> Verdict:
        if not (self.baseline and self.baseline.figure):
            return Verdict.NO_BASELINE
        if self.current is None:
            return Verdict.WAITING
        if self.current.figure is None:
            return Verdict.MISSING
        sign, now = 1 if self.direction == "up" else -1, self.current.figure.value
        if not (gain := (now - self.baseline.figure.value) * sign):
            return Verdict.UNCHANGED
        if (now - self.measure.target) * sign >= 0:
            return Verdict.REACHED
        return Verdict.RIGHT_WAY if gain > 0 else Verdict.WRONG_WAY

    @property
    def sentence(self) -> str:
        parts = {"base": self.baseline, "atual": self.current, "meta": self.target}
        told = ", ".join(f"{name} {value}" for name, value in parts.items() if value)
        caveat = ", mas os arquivos não cobrem o mesmo número de meses" * self.is_uneven
        return f"{self.measure.label}: {told}; {SAID[self.verdict]}{caveat}"


def figures(query: Query, result: Result) -> Iterator[Figure]:
    """Those that a later file can give again: the overall ones, then each line's.

    Of a series in time that is the last period's line, whichever period that comes to be.
    """
    when = periods.name(query.period) if query.period else ""
    titles = {f"measure:{at}": restating.title(each) for at, each in enumerate(query.measures)}

    def among(
        values: Mapping[str, str | None], labels: Mapping[str, Label]
    ) -> Iterator[tuple[str, str, Decimal, Unit]]:
        for name, each in labels.items():
            value = values.get(name)
            if name.startswith(_FOLLOWED) and each.unit is not Unit.TEXT and value is not None:
                yield name, titles.get(name, each.label), Decimal(value), each.unit

    for name, label, value, unit in among(result.figures, result.figure_labels):
        yield Figure(name, (), label, value, unit, name, when)
    heads = result.column_order[: len(query.groups) + bool(query.grain)]
    lines = list(zip(result.table, result.row_keys, strict=True)) if heads else []
    last = _last_period(query, result) if query.is_in_time and lines else None
    for row, key in lines:
        line = tuple(row[name] or "" for name in heads)
        if query.is_in_time:
            if line[-1] != last:
                continue
            line, when = (*line[:-1], LAST), line[-1]
        for name, label, value, unit in among(row, result.column_labels):
            yield Figure(name, line, " · ".join([*line, label]), value, unit, f"{key}:{name}", when)


def _last_period(query: Query, result: Result) -> str | None:
    """None when the table may not end with it."""
    if query.order or query.limit or query.having or len(result.table) >= MAX_LINES:
        return None
    return result.table[-1 - query.project][result.column_order[len(query.groups)]]


def find(query: Query, result: Result, name: str, line: tuple[str, ...]) -> Figure | None:
    """Whatever the case and the accents of the line's names. With no `name`, the first figure."""
    wanted = list(map(fold, line))
    named = (each for each in figures(query, result) if name in ("", each.name))
    return next((each for each in named if list(map(fold, each.line)) == wanted), None)


def formula(query: Query) -> str:
    """Without the period, which moves from file to file."""
    return restating.restate(query.model_copy(update={"period": None, "versus": None, "date": ""}))


def target(text: str, baseline: Figure) -> Decimal:
    """Of anything but a rate, "+10%" is the baseline and a tenth more."""
    typed = _UNIT_IN_WORDS.sub("", fold(text).replace("−", "-")).strip()
    if (value := literals.number(typed)) is None:
        raise BadTarget("Escreva a meta como um número: R$ 50 mil, 12% ou 1.200,50.")
    is_percent = typed.endswith("%")
    if baseline.unit is Unit.RATE:
        if not is_percent:
            raise BadTarget(f"Esta medida é um percentual ({baseline.shown}): use o sinal %.")
    elif is_percent:
        if not typed.startswith(("+", "-")):
            raise BadTarget(
                f"Esta medida não é um percentual ({baseline.shown}). Escreva o valor da meta, "
                f"ou a variação com sinal: +{typed} ou -{typed}."
            )
        value = baseline.value + abs(baseline.value) * value
    value = Decimal(wording.stored(value, baseline.unit))
    if value == baseline.value:
        raise BadTarget(
            f"A meta é igual à linha de base ({baseline.shown}), e assim não há rumo a medir."
        )
    return value
