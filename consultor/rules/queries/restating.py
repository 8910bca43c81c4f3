"""A query in words, with nothing left out, so that a misreading shows."""

import re
from collections.abc import Sequence

from balcao.core.text.normalising import shorten
from balcao.core.text.prose import capital
from consultor.rules.queries import periods
from consultor.rules.queries.spec import Filter, Grain, How, Measure, Order, Query, Total

_HOWS = {
    How.SUM: "soma de {}",
    How.MEAN: "média de {}",
    How.MEDIAN: "mediana de {}",
    How.MIN: "mínimo de {}",
    How.MAX: "máximo de {}",
    How.COUNT: "número de linhas com {}",
    How.DISTINCT: "número de valores distintos de {}",
}
_OPERATORS = {
    "=": "é",
    "!=": "não é",
    ">": "é maior que",
    "<": "é menor que",
    ">=": "é pelo menos",
    "<=": "é no máximo",
    "contains": "contém",
}


def restate(query: Query) -> str:
    measures = [f"{m.label} ({formula(m)})" if m.label else formula(m) for m in query.measures]
    parts = [listed(measures) + _by(query)]
    if when := timing(query):
        parts.append(when)
    if query.date and reads_dates(query):
        parts[-1] += f" (pela coluna {query.date})"
    if query.filters:
        parts.append(f"onde {conditions(query.filters)}")
    if query.having:
        parts.append(f"só quando {bounds(query)}")
    if ranking := _ranking(query):
        parts.append(ranking)
    if query.share:
        parts.append("com a participação no total")
    if query.project:
        nouns = periods.NOUNS[query.grain] if query.grain else ("período", "períodos")
        parts.append(f"com projeção de {query.project} {nouns[query.project > 1]}")
    if query.join:
        keys = dict.fromkeys(filter(None, (query.join.column, query.join.other_column)))
        parts.append(f"cruzando com a outra planilha por {' = '.join(keys)}")
    return ", ".join(parts)


def heading(query: Query) -> str:
    """Short enough for a list or a slide."""
    measures = listed([measure.label or formula(measure) for measure in query.measures])
    return shorten(capital(", ".join(filter(None, (measures + _by(query), timing(query))))), 120)


def reads_dates(query: Query) -> bool:
    is_averaged = any(isinstance(measure.per, Grain) for measure in query.measures)
    return bool(query.grain or query.period or query.versus or is_averaged)


def title(measure: Measure) -> str:
    return capital(measure.label or formula(measure))


def formula(measure: Measure) -> str:
    text = _total(measure)
    if isinstance(measure.per, Grain):
        return f"{text}, em média por {periods.NOUNS[measure.per][0]}"
    if measure.per:
        text = f"{text} ÷ {_total(measure.per)}"
    return f"{text}, em %" if measure.is_percent else text


def timing(query: Query) -> str:
    if query.period and query.versus:
        return f"{periods.name(query.period)} contra {periods.name(query.versus)}"
    return periods.during(query.period) if query.period else ""


def conditions(filters: Sequence[Filter]) -> str:
    alike: dict[object, list[Filter]] = {}
    for each in filters:
        key = (each.column, each.operator) if each.operator in {"=", "!="} else each
        alike.setdefault(key, []).append(each)
    return " e ".join(
        f"{same[0].column} {_OPERATORS[same[0].operator]} "
        + listed(
            [each.value or "vazio" for each in same], "ou" if same[0].operator == "=" else "nem"
        )
        for same in alike.values()
    )


def bounds(query: Query) -> str:
    return " e ".join(
        f"{_name(query, bound.measure)} {_OPERATORS[bound.operator]} {bound.value}"
        for bound in query.having
    )


def listed(items: Sequence[str], last: str = "e") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def _by(query: Query) -> str:
    by = [*query.groups, *([periods.NOUNS[query.grain][0]] if query.grain else [])]
    return f" por {listed(by)}" if by else ""


def _total(total: Total) -> str:
    of = total.of
    if negated := re.fullmatch(r"-\[([^]]+)]", of):
        of = f"{negated[1]} com o sinal trocado"
    # Arithmetic has its headers in brackets.
    elif re.search(r"] [-+*/] | [-+*/] \[", of):
        of = f"({of})"
    text = _HOWS[total.how].format(of) if of else "número de linhas"
    return f"{text} (se {conditions(total.filters)})" if total.filters else text


def _name(query: Query, at: int) -> str:
    if not 0 <= at < len(query.measures):
        return f"a medida {at}"
    return query.measures[at].label or formula(query.measures[at])


def _ranking(query: Query) -> str:
    if not query.order and not query.limit:
        return ""
    order = order_of(query)
    if order.by == "group":
        text = "em ordem decrescente" if order.descending else "em ordem crescente"
    elif order.by == "measure":
        text = "do maior para o menor" if order.descending else "do menor para o maior"
    else:
        text = "da maior alta à maior queda" if order.descending else "da maior queda à maior alta"
        text += " em %" if order.by == "relative" else ""
    if order.by != "group" and len(query.measures) > 1:
        text += f" em {_name(query, order.measure)}"
    if query.limit:
        text += ", só o primeiro" if query.limit == 1 else f", só os {query.limit} primeiros"
        if query.limit_each and (query.grain or query.groups):
            text += f" de cada {periods.NOUNS[query.grain][0] if query.grain else query.groups[0]}"
    return text


def order_of(query: Query) -> Order:
    """The order that the lines take, asked for or not."""
    if query.order:
        return query.order
    return Order(by="group", descending=False) if query.grain and not query.limit_each else Order()
