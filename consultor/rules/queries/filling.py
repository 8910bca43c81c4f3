"""The query as Claude fills it. Its docstrings are in the schema that Claude reads.

The API limits a schema's optional fields and unions, so this one has neither.
"""

from typing import Literal

from pydantic import BaseModel

from consultor.rules.queries import posting, spec
from consultor.rules.queries.spec import How, Operator, Query

Grain = Literal["", "day", "week", "month", "quarter", "semester", "year", "weekday", "hour"]
_ALIKE = {"groups", "filters", "having", "limit_each", "share", "project"}


class Filter(BaseModel):
    """Several `=` on one column are alternatives. An empty value stands for a blank cell."""

    column: str
    operator: Operator
    value: str


class Total(BaseModel):
    """`of` is a header, or arithmetic over headers. Empty, it counts rows."""

    how: How
    of: str
    filters: list[Filter]


class Measure(BaseModel):
    """`total`, divided by the one entry of `per` or by the number of `per_period`, if given."""

    label: str
    total: Total
    per: list[Total]
    per_period: Grain
    is_percent: bool


class Bound(BaseModel):
    """Keeps the groups whose measure, by its position from 0, passes."""

    measure: int
    operator: Literal["=", "!=", ">", "<", ">=", "<="]
    value: str


class Filled(BaseModel):
    """A query on a dataset. What does not apply is an empty string, an empty list or 0.

    Days are ISO, and both ends are inside. `versus_*` is the period compared with, which
    `order_by` "change" and "relative" need. `project` is how many more periods of `grain`.
    With `limit_each`, `limit` holds in each period or, with no grain, in each first group.
    """

    dataset: int
    measures: list[Measure]
    groups: list[str]
    date_column: str
    grain: Grain
    start: str
    end: str
    versus_start: str
    versus_end: str
    filters: list[Filter]
    having: list[Bound]
    order_by: Literal["", "measure", "group", "change", "relative"]
    order_measure: int
    ascending: bool
    limit: int
    limit_each: bool
    share: bool
    join_dataset: int
    join_column: str
    join_other_column: str
    project: int

    def as_query(self) -> Query:
        """Raises Needs."""
        order = {"by": self.order_by, "measure": self.order_measure}
        join = spec.Join(
            dataset=self.join_dataset, column=self.join_column, other_column=self.join_other_column
        )
        return posting.read(
            {
                **self.model_dump(include=_ALIKE),
                "measures": [_measure(each) for each in self.measures],
                "date": self.date_column,
                "grain": self.grain or None,
                "period": _period(self.start, self.end),
                "versus": _period(self.versus_start, self.versus_end),
                "order": {**order, "descending": not self.ascending} if self.order_by else None,
                "limit": self.limit or None,
                "join": join if self.join_dataset else None,
            }
        )


class Reading(BaseModel):
    """One `query`, or none and what to `ask_back`."""

    query: list[Filled]
    ask_back: str
    remarks: list[str]


def _measure(measure: Measure) -> dict[str, object]:
    return {
        **measure.total.model_dump(),
        "per": measure.per[0].model_dump() if measure.per else measure.per_period or None,
        "is_percent": measure.is_percent,
        # A name is printed beside computed figures, so it may not bring one of its own.
        "label": "" if any(map(str.isdigit, measure.label)) else measure.label,
    }


def _period(start: str, end: str) -> dict[str, str | None] | None:
    return {"start": start or None, "end": end or None} if start or end else None
