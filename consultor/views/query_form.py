"""The query's form, laid out from its entries. A rarer part is folded away while it is empty."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from consultor.models import Dataset, Session
from consultor.rules.queries import entries as paths
from consultor.rules.queries import spec
from consultor.rules.queries.entries import BY_TOTAL, Entries
from consultor.rules.queries.spec import Grain, How

Options = Mapping[Any, str]
SIGNS = {"=": "=", "!=": "≠", ">": ">", "<": "<", ">=": "≥", "<=": "≤"}


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    value: str
    # "select", "column" for a header or arithmetic, or an input's type.
    kind: str
    options: Sequence[tuple[str, str]] = ()
    hint: str = ""
    # Other fields depend on it.
    redraws: bool = False
    has_focus: bool = False


@dataclass(frozen=True)
class Part:
    fields: Sequence[Field] = ()
    parts: Sequence["Part"] = ()
    # The words that unfold it.
    fold: str = ""
    is_open: bool = False
    # The line that its button removes, and the lists that its buttons add to.
    drops: str = ""
    adds: Sequence[tuple[str, str]] = ()


class QueryForm:
    """`changed` is the path that was just added to or taken from, whose part stays unfolded."""

    def __init__(
        self, session: Session, sheets: Sequence[Dataset], entries: Entries, changed: str = ""
    ) -> None:
        self.redraw = reverse("consultor:query-form", args=[session.pk])
        self._sheets, self._changed = {str(each.pk): each for each in sheets}, changed
        self._sheet = self._sheets.get(entries.get("dataset", ""), sheets[-1])
        self._other = self._sheets.get(entries.get("join.dataset", ""))
        self._entries = {"dataset": str(self._sheet.pk), **entries}
        for name in ("measures", "groups"):
            if not paths.lines(self._entries, name):
                self._entries = paths.add(self._entries, name)
        known = (self._sheet, self._other) if self._other else (self._sheet,)
        self._columns = [column for each in known for column in each.as_preview.columns]
        self.headers = list(dict.fromkeys(column.header for column in self._columns))

    @property
    def parts(self) -> list[Part]:
        sheet = self._select("dataset", _("Spreadsheet"), self._names(), redraws=True)
        measures = self._lines("measures")
        return [
            Part([sheet]),
            Part(
                parts=[self._measure(line, is_alone=len(measures) == 1) for line in measures],
                adds=self._adds("measures", _("Another measure"), spec.MAX_MEASURES),
            ),
            self._groups(),
            self._time(),
            self._filters("filters", _("Filter")),
            self._versus(),
            self._ranking(),
            self._rarer(),
        ]

    def _measure(self, line: str, *, is_alone: bool) -> Part:
        divisors = {"": _("Nothing"), BY_TOTAL: _("Another total")}
        divisors |= {
            grain: _("Each %(period)s") % {"period": n.lower()} for grain, n in _grains().items()
        }
        is_ratio = self._entries.get(f"{line}.per") == BY_TOTAL
        divisor = Part(
            self._total(f"{line}.per", _("Divisor")),
            [self._filters(f"{line}.per.filters", _("Filter on the divisor"))],
        )
        more = Part(
            [
                self._input(f"{line}.label", _("Name of the measure")),
                self._select(f"{line}.per", _("Divide by"), divisors, redraws=True),
                self._input(f"{line}.is_percent", _("As a percentage"), "checkbox"),
            ],
            [*[divisor] * is_ratio, self._filters(f"{line}.filters", _("Filter on this measure"))],
            fold=_("Name it, divide it or filter it"),
            is_open=self._uses(
                *(f"{line}.{each}" for each in ("label", "per", "is_percent", "filters"))
            ),
        )
        label = _("Calculate") if is_alone else self._measures()[paths.number(line)]
        return Part(self._total(line, label), [more], drops="" if is_alone else line)

    def _total(self, path: str, label: str) -> list[Field]:
        hows = {
            How.SUM: _("Sum"),
            How.MEAN: _("Mean"),
            How.MEDIAN: _("Median"),
            How.MIN: _("Smallest"),
            How.MAX: _("Largest"),
            How.COUNT: _("Count"),
            How.DISTINCT: _("Count of distinct values"),
        }
        hint = _("A column, or [A] * [B]")
        return [
            self._select(f"{path}.how", label, hows),
            self._input(f"{path}.of", pgettext("a sum of a column", "Of"), "column", hint),
        ]

    def _groups(self) -> Part:
        lines = self._lines("groups")
        parts = [
            Part([self._column(f"{line}.column", _("Group by"))], drops=line * (len(lines) > 1))
            for line in lines
        ]
        return Part(parts=parts, adds=self._adds("groups", _("Another group"), spec.MAX_GROUPS))

    def _time(self) -> Part:
        dates = [column.header for column in self._columns if column.kind == "date"]
        grain = self._select("grain", _("Split in time by"), {"": "—", **_grains()})
        fields = [*self._period("period", _("Period from"), _("Period until")), grain]
        return Part([*fields, self._column("date", _("Column of dates"), dates)])

    def _period(self, path: str, start: str, end: str) -> list[Field]:
        return [
            self._input(f"{path}.start", start, "date"),
            self._input(f"{path}.end", end, "date"),
        ]

    def _filters(self, path: str, label: str) -> Part:
        signs = {**SIGNS, "contains": _("contains")}
        parts = [
            Part(
                [
                    self._column(f"{line}.column", label),
                    self._select(f"{line}.operator", _("Condition"), signs),
                    self._input(f"{line}.value", _("Value"), hint=_("blank")),
                ],
                drops=line,
            )
            for line in self._lines(path)
        ]
        return Part(parts=parts, adds=self._adds(path, label, spec.MAX_FILTERS))

    def _versus(self) -> Part:
        fields = self._period("versus", _("Other period from"), _("Other period until"))
        return Part(fields, fold=_("Compare with another period"), is_open=self._uses("versus"))

    def _ranking(self) -> Part:
        keys = {
            "": _("The usual order"),
            "measure": _("The measure"),
            "group": _("Name or date"),
            "change": _("Difference between the periods"),
            "relative": _("Change in per cent"),
        }
        ways = {"yes": _("Largest first"), "no": _("Smallest first")}
        order = [self._select("order.by", _("Order by"), keys, redraws=True)]
        if self._entries.get("order.by"):
            order += [self._select("order.descending", _("Direction"), ways), *self._which("order")]
        limit = [
            self._input("limit", _("Keep only the first")),
            self._input("limit_each", _("In each period, or first group"), "checkbox"),
        ]
        bounds = [
            Part(
                [
                    *self._which(line),
                    self._select(
                        f"{line}.operator", _("Keep totals that are"), {">": ">", **SIGNS}
                    ),
                    self._input(f"{line}.value", _("Value")),
                ],
                drops=line,
            )
            for line in self._lines("having")
        ]
        return Part(
            order,
            [
                Part(limit),
                Part([self._input("share", _("Show each line’s share"), "checkbox")]),
                *bounds,
            ],
            fold=_("Order, limit and share"),
            is_open=self._uses("order.by", "limit", "limit_each", "share", "having"),
            adds=self._adds("having", _("Cut by the total"), spec.MAX_FILTERS),
        )

    def _rarer(self) -> Part:
        others = {pk: name for pk, name in self._names().items() if pk != str(self._sheet.pk)}
        join = [self._select("join.dataset", _("Join with"), {"": "—", **others}, redraws=True)]
        if self._other:
            mine, theirs = self._sheet.as_preview.headers, self._other.as_preview.headers
            join += [
                self._column("join.column", _("Key in this sheet"), mine),
                self._column("join.other_column", _("Key in the other, if it differs"), theirs),
            ]
        return Part(
            join,
            [Part([self._input("project", _("Periods to project"))])],
            fold=_("Join two sheets, or project a trend"),
            is_open=self._uses("join.dataset", "project"),
        )

    def _which(self, path: str) -> list[Field]:
        """It is asked only when there is a choice, or when the chosen measure was removed."""
        measures, name = self._measures(), f"{path}.measure"
        chosen = self._entries.get(name)
        if chosen and chosen not in measures:
            measures = {chosen: _("Removed"), **measures}
        return [self._select(name, _("Which measure"), measures)] if len(measures) > 1 else []

    def _measures(self) -> dict[str, str]:
        lines = enumerate(self._lines("measures"), 1)
        return {paths.number(line): _("Measure %(number)s") % {"number": n} for n, line in lines}

    def _names(self) -> dict[str, str]:
        return {pk: str(each) for pk, each in self._sheets.items()}

    def _lines(self, path: str) -> list[str]:
        return paths.lines(self._entries, path)

    def _adds(self, path: str, label: str, most: int) -> list[tuple[str, str]]:
        return [(path, label)] if len(self._lines(path)) < most else []

    def _uses(self, *roots: str) -> bool:
        names = [self._changed, *(name for name, value in self._entries.items() if value)]
        return any(f"{name}.".startswith(f"{root}.") for name in names for root in roots)

    def _input(self, name: str, label: str, kind: str = "text", hint: str = "") -> Field:
        return Field(name, label, self._entries.get(name, ""), kind, hint=hint)

    def _column(self, name: str, label: str, among: Sequence[str] | None = None) -> Field:
        headers = self.headers if among is None else among
        if self._entries.get(name, "") not in ("", *headers):
            # Arithmetic, or a column of another sheet: it can be mended only as text.
            return self._input(name, label, "column")
        return self._select(name, label, {"": "—", **{header: header for header in headers}})

    def _select(self, name: str, label: str, options: Options, *, redraws: bool = False) -> Field:
        """A value that is not among the options becomes one, and so is not lost."""
        value = self._entries.get(name, "")
        listed = [(str(each), text) for each, text in options.items()]
        listed += [(value, value)] if value and value not in options else []
        is_new = name.rpartition(".")[0] in self._lines(self._changed)[-1:]
        has_focus = is_new and name.endswith((".how", ".column"))
        return Field(name, label, value, "select", listed, redraws=redraws, has_focus=has_focus)


def _grains() -> dict[str, str]:
    return {
        Grain.DAY: _("Day"),
        Grain.WEEK: _("Week"),
        Grain.MONTH: _("Month"),
        Grain.QUARTER: _("Quarter"),
        Grain.SEMESTER: _("Half-year"),
        Grain.YEAR: _("Year"),
        Grain.WEEKDAY: _("Day of the week"),
        Grain.HOUR: _("Hour"),
    }
