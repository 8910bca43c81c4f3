"""A card's measure: one figure of a pinned query, from its baseline towards a target."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from itertools import takewhile

from pydantic import BaseModel

from balcao.core.text.normalising import fold
from consultor.rules.analyses import literals, wording
from consultor.rules.analyses.spec import Result, Unit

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

    @property
    def shown(self) -> str:
        return wording.shown(self.value, self.unit)


class Measure(BaseModel):
    """What a card stores. Its figures stay in the answers, and so are corrected and go with them."""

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

    def __str__(self) -> str:
        return f"{self.figure.shown if self.figure else 'sem valor'} ({self.file})"


@dataclass(frozen=True)
class Standing:
    measure: Measure
    baseline: Reading | None
    # In the newest file after the baseline's.
    current: Reading | None
    # The id of the evidence that states the pinned query.
    evidence: int | None = None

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
        return f"{self.measure.label}: {told}; {SAID[self.verdict]}"


def figures(result: Result) -> Iterator[Figure]:
    """The overall ones, then each line's. An answer that no row went into has none."""
    if not result.rows_used:
        return
    for name, each in result.figure_labels.items():
        if each.unit is not Unit.TEXT and (value := result.figures.get(name)) is not None:
            yield Figure(name, (), each.label, Decimal(value), each.unit, name)
    columns = result.column_labels
    heads = list(takewhile(lambda name: columns[name].unit is Unit.TEXT, columns))
    for row, key in zip(result.table if heads else (), result.row_keys, strict=False):
        line = tuple(row.get(name) or "" for name in heads)
        for name, each in columns.items():
            if key and each.unit is not Unit.TEXT and (value := row.get(name)) is not None:
                label = " · ".join([*line, each.label])
                yield Figure(name, line, label, Decimal(value), each.unit, f"{key}:{name}")


def find(result: Result, name: str, line: tuple[str, ...]) -> Figure | None:
    """Whatever the case and the accents of the line's names. With no `name`, the first figure."""
    wanted = list(map(fold, line))
    named = (each for each in figures(result) if name in ("", each.name))
    return next((each for each in named if list(map(fold, each.line)) == wanted), None)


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
