"""A query. The local reader, Claude, the form and the API all fill this one type."""

import datetime
import re
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

Operator = Literal["=", "!=", ">", "<", ">=", "<=", "contains"]
SIGN = re.compile(r"!=|>=|<=|=|>|<")
# A result with more lines shows this many, and says so.
MAX_LINES = 2_000
MAX_MEASURES = 8
MAX_GROUPS = 4
MAX_FILTERS = 100
MAX_PROJECTED = 60
YEARS = range(1800, 3000)


def _as_typed(given: object) -> object:
    """A value is read as pt-BR, where JSON's 1.234 would be over a thousand."""
    return f"{Decimal(str(given)):f}".replace(".", ",") if type(given) in {int, float} else given


Typed = Annotated[str, BeforeValidator(_as_typed)]


class Part(BaseModel):
    # A misspelt field would be a part of the question dropped in silence.
    model_config = ConfigDict(extra="forbid", frozen=True)


class How(StrEnum):
    SUM = "sum"
    MEAN = "mean"
    MEDIAN = "median"
    MIN = "min"
    MAX = "max"
    COUNT = "count"
    DISTINCT = "distinct"


class Grain(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    QUARTER = "quarter"
    SEMESTER = "semester"
    YEAR = "year"
    WEEKDAY = "weekday"
    HOUR = "hour"


class Filter(Part):
    """Several `=` on one column are alternatives. An empty value stands for a blank cell.

    `>`, `<`, `>=` and `<=` also take arithmetic over [headers] as the column. A column of dates
    also takes a weekday's name as the value.
    """

    column: str
    operator: Operator = "="
    value: Typed = ""

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: object) -> object:
        """Takes "UF=PR" too, as the methods do."""
        if not isinstance(given, str):
            return given
        if not (sign := SIGN.search(given)):
            raise ValueError("Use COLUNA=VALOR, ou !=, >, <, >= e <=.")
        column, value = given[: sign.start()].strip(), given[sign.end() :].strip()
        return {"column": column, "operator": sign[0], "value": value}


class Total(Part):
    """One figure from many rows."""

    how: How = How.SUM
    # A header, or arithmetic over headers; one date less another gives days. Empty counts rows.
    of: str = ""
    # Of the query's rows, only these: the late orders, in "what share of orders is late".
    filters: tuple[Filter, ...] = Field(default=(), max_length=MAX_FILTERS)


class Measure(Total):
    # Divides it: by another total, or by the number of periods for "a monthly average".
    per: Total | Grain | None = None
    is_percent: bool = False
    # The asker's name for it, such as "Ticket médio". The restatement still gives its formula.
    label: str = ""

    @property
    def grows_with_rows(self) -> bool:
        return self.how in {How.SUM, How.COUNT, How.DISTINCT} and not self.per


class Period(Part):
    """Both days are inside it. Either end may be open."""

    start: datetime.date | None = None
    end: datetime.date | None = None


class Bound(Part):
    """Keeps the groups whose measure passes: "customers who bought over 10,000"."""

    measure: int = 0
    operator: Literal["=", "!=", ">", "<", ">=", "<="] = ">"
    value: Typed


class Order(Part):
    # `change` and `relative` need `versus`: the difference, and the same in per cent.
    by: Literal["measure", "group", "change", "relative"] = "measure"
    measure: int = 0
    descending: bool = True


class Join(Part):
    """Each row takes the columns of the one row of another dataset that has its key."""

    dataset: int
    column: str
    # The key's header in the other dataset, when it differs.
    other_column: str = ""


class Query(Part):
    measures: tuple[Measure, ...] = Field(min_length=1, max_length=MAX_MEASURES)
    groups: tuple[str, ...] = Field(default=(), max_length=MAX_GROUPS)
    # The column that `grain`, `period` and `versus` read. Empty when the sheet has only one.
    date: str = ""
    grain: Grain | None = None
    period: Period | None = None
    # The period that `period` is compared with.
    versus: Period | None = None
    filters: tuple[Filter, ...] = Field(default=(), max_length=MAX_FILTERS)
    having: tuple[Bound, ...] = Field(default=(), max_length=MAX_FILTERS)
    # With none: in time's order when there is a grain, else the largest first.
    order: Order | None = None
    limit: int | None = Field(default=None, ge=1)
    # The limit holds in each period or, with no grain, in each value of the first group: "the
    # best seller of each month".
    limit_each: bool = False
    # Adds each line's share of the whole. With no lines, the filtered rows' share of the sheet.
    share: bool = False
    join: Join | None = None
    # Periods of `grain` to project past the last one.
    project: int = Field(default=0, ge=0, le=MAX_PROJECTED)

    @property
    def is_in_time(self) -> bool:
        """Its lines are periods that follow one another, as weekdays and hours do not."""
        return self.grain not in {None, Grain.WEEKDAY, Grain.HOUR}
