"""What a method asks for, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, Self, TypeVar

from pydantic import BaseModel, model_validator

from consultor.rules.analyses.statuses import Status

V = TypeVar("V")


class Needs(Exception):
    """A column or parameter is missing or unusable. The message asks for it, in pt-BR."""

    def __init__(
        self, message: str, *, roles: Sequence[str] = (), params: Sequence[str] = ()
    ) -> None:
        super().__init__(message)
        self.roles = tuple(roles)
        self.params = tuple(params)


class Holds(StrEnum):
    """What a column or parameter holds."""

    CATEGORY = "category"  # Spellings that differ in case, accents or spaces are one.
    TEXT = "text"
    NUMBER = "number"
    RATE = "rate"  # 40%, 0,4 and 40 are all 0.4.
    DATE = "date"
    FLAG = "flag"


class Unit(StrEnum):
    MONEY = "money"  # Reais.
    RATE = "rate"  # A fraction.
    COUNT = "count"
    NUMBER = "number"
    DAYS = "days"
    HOURS = "hours"
    TEXT = "text"


@dataclass(frozen=True)
class Role:
    """A column that a method reads. `cues` are words of headers that suggest it, best first."""

    name: str
    label: str
    holds: Holds
    cues: tuple[str, ...] = ()
    is_required: bool = True
    # An empty cell has a meaning, such as an order not yet delivered.
    may_be_blank: bool = False
    # Ignoring such a column gives a wrong answer, so it is used even when nobody names it.
    is_implied: bool = False
    # It only informs, so an unreadable cell does not cost its row.
    is_advisory: bool = False
    # Words that rule a header out, whatever cue it has.
    unlike: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Param:
    name: str
    label: str
    holds: Holds
    default: str = ""
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Method:
    name: str
    title: str
    formula: str
    roles: tuple[Role, ...]
    params: tuple[Param, ...] = ()
    # False when parameters of the roles' names can stand in for the columns.
    needs_table: bool = True
    # Any other role names a stage, and holds the date on which it was reached.
    takes_stage_dates: bool = False
    # Rows with these statuses do not count.
    leaves_out: tuple[Status, ...] = ()
    # The role that it adds up by group, and in which money in must not meet money out.
    ranks: str = ""

    def role(self, name: str) -> Role:
        return next(role for role in self.roles if role.name == name)


@dataclass(frozen=True)
class Request:
    """One analysis. Every value is text as typed, so a request is stored as it is."""

    method: str
    # Role -> a header, or arithmetic over headers.
    columns: Mapping[str, str] = field(default_factory=dict)
    params: Mapping[str, str] = field(default_factory=dict)
    # Each is HEADER=VALUE, or the same with !=, >, <, >= or <=.
    filters: Sequence[str] = ()


class Label(BaseModel):
    label: str
    unit: Unit


class LeftOut(BaseModel):
    row: int
    reason: str


class Point(BaseModel):
    label: str
    value: str
    # Opens the point's rows, through `running.rows_behind`.
    key: str
    # The second series: a cumulative share, or a fitted value.
    line: str | None = None


class Chart(BaseModel):
    """In a waterfall each point is a step from the one before, except those in `totals`."""

    kind: Literal["bar", "line", "pareto", "waterfall"]
    title: str
    unit: Unit
    points: list[Point]
    line_label: str = ""
    line_unit: Unit | None = None
    totals: list[str] = []


class Result(BaseModel):
    """Numbers are decimal strings, and rates are fractions.

    A figure that is not defined is null, and `not_defined` gives the reason. A figure's name,
    an entry of `row_keys` and a point's key each open source rows through `running.rows_behind`.
    """

    method: str
    title: str = ""
    figures: dict[str, str | None]
    table: list[dict[str, str | None]]
    rows_used: int
    rows_excluded: list[LeftOut]
    formula: str
    assumptions: list[str]
    not_defined: dict[str, str] = {}
    findings: list[str] = []
    # The assumptions that go wherever the findings do: what became of statuses, directions and
    # balances.
    notices: list[str] = []
    figure_labels: dict[str, Label] = {}
    column_labels: dict[str, Label] = {}
    row_keys: list[str] = []
    chart: Chart | None = None
    # The order of the table's columns and of the figures, which PostgreSQL does not keep.
    column_order: list[str] = []
    figure_order: list[str] = []
    # Of an answer: how many months its file covers, and the periods that it has only a part of.
    months: int = 0
    incomplete: list[str] = []

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        self.column_order = self.column_order or list(self.column_labels)
        self.figure_order = self.figure_order or list(self.figures)
        self.column_labels = _ordered(self.column_labels, self.column_order)
        self.table = [_ordered(row, self.column_order) for row in self.table]
        self.figures = _ordered(self.figures, self.figure_order)
        self.figure_labels = _ordered(self.figure_labels, self.figure_order)
        return self


def _ordered(values: dict[str, V], order: Sequence[str]) -> dict[str, V]:
    return {name: values[name] for name in order if name in values} | values


class Change(BaseModel):
    """One figure, before and after. A rate's `difference` is in points, as a fraction."""

    figure: str
    label: str
    unit: Unit
    before: str | None
    after: str | None
    difference: str | None
    relative: str | None
    sentence: str
