"""A query as a form's entries: flat, all text, and named by path ("measures.0.filters.1.value").

Any entries can be shown again as they were typed. Only `read` needs them to make a query.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from consultor.rules.analyses.spec import Needs
from consultor.rules.queries import posting
from consultor.rules.queries.spec import Grain, Query

Entries = Mapping[str, str]
# The value of a measure's `per` when it is divided by another total.
BY_TOTAL = "total"
# Each list, and the entry that a new line of it starts with.
_FIRST = {"measures": "how", "groups": "column", "filters": "column", "having": "value"}
_LIST = re.compile(r"measures|groups|having|(measures\.\d{1,3}\.(per\.)?)?filters")


def of(query: Query) -> dict[str, str]:
    entries = dict(_flat(query.model_dump(mode="json"), ""))
    for at in range(len(query.groups)):
        entries[f"groups.{at}.column"] = entries.pop(f"groups.{at}")
    for at, measure in enumerate(query.measures):
        if measure.per and not isinstance(measure.per, Grain):
            entries[f"measures.{at}.per"] = BY_TOTAL
    if order := query.order:
        entries["order.descending"] = "yes" if order.descending else "no"
    return entries | {"project": str(query.project or "")}


def _flat(value: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | list):
        for name, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flat(each, f"{path}.{name}" if path else str(name))
    elif value is not None and value is not False:
        yield path, "on" if value is True else str(value)


def lines(entries: Entries, path: str) -> list[str]:
    """The paths of a list's lines. A removed line leaves a gap, so that none is renamed."""
    line = re.compile(rf"{re.escape(path)}\.(0|[1-9][0-9]{{0,2}})\.")
    numbers = {int(found[1]) for name in entries if (found := line.match(name))}
    return [f"{path}.{number}" for number in sorted(numbers)]


def number(line: str) -> str:
    return line.rpartition(".")[2]


def add(entries: Entries, path: str) -> dict[str, str]:
    if not _LIST.fullmatch(path):
        return dict(entries)
    following = max((int(number(line)) + 1 for line in lines(entries, path)), default=0)
    return {**entries, f"{path}.{following}.{_FIRST[number(path)]}": ""}


def drop(entries: Entries, line: str) -> dict[str, str]:
    return {name: value for name, value in entries.items() if not name.startswith(f"{line}.")}


def read(entries: Entries) -> Query:
    """A line left blank is no part of the query. One filled in part raises Needs."""
    measures = lines(entries, "measures")

    def given(path: str, *names: str) -> dict[str, Any]:
        found = {name: entries.get(f"{path}.{name}" if path else name) for name in names}
        return {name: value for name, value in found.items() if value}

    def filters(path: str) -> Iterator[dict[str, Any]]:
        for line in lines(entries, path):
            if "column" in (each := given(line, "column", "operator", "value")):
                yield each
            elif "value" in each:
                raise Needs(f"Escolha a coluna do filtro “{each['value'][:60]}”.")

    def total(path: str) -> dict[str, Any]:
        return {**given(path, "how", "of"), "filters": list(filters(f"{path}.filters"))}

    def measure(path: str) -> dict[str, Any]:
        each = total(path) | given(path, "per", "is_percent", "label")
        return each | {"per": total(f"{path}.per")} if each.get("per") == BY_TOTAL else each

    def with_measure(path: str, part: str, *names: str) -> dict[str, Any]:
        chosen = entries.get(f"{path}.measure")
        if chosen and f"measures.{chosen}" not in measures:
            raise Needs(f"{part} usa uma medida que foi retirada. Escolha outra.")
        return {
            **given(path, *names),
            "measure": measures.index(f"measures.{chosen}") if chosen else 0,
        }

    join = given("join", "dataset", "column", "other_column")
    if "dataset" in join and "column" not in join:
        raise Needs("Escolha a coluna que liga as duas planilhas.")
    for name, label in (("limit", "o limite de linhas"), ("project", "os períodos a projetar")):
        if not re.fullmatch(r"[0-9]{0,9}", entries.get(name, "")):
            raise Needs(f"Use um número inteiro para {label}.")
    return posting.read(
        {
            **given("", "date", "grain", "limit", "limit_each", "share", "project"),
            "measures": list(map(measure, measures)),
            "groups": [
                c for line in lines(entries, "groups") for c in given(line, "column").values()
            ],
            **{name: given(name, "start", "end") or None for name in ("period", "versus")},
            "filters": list(filters("filters")),
            "having": [
                with_measure(line, "Um corte", "operator", "value")
                for line in lines(entries, "having")
                if given(line, "value")
            ],
            "order": with_measure("order", "A ordem", "by", "descending")
            if given("order", "by")
            else None,
            "join": join if "dataset" in join else None,
        }
    )
