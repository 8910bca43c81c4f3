"""Holding a query against a sheet, before anything is computed."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import TypeVar

from balcao.core.tables.table import Table
from balcao.core.tables.values import Kind
from consultor.rules.analyses import expressions, filters, literals
from consultor.rules.analyses.spec import Needs
from consultor.rules.queries import periods, restating
from consultor.rules.queries.spec import YEARS, Filter, Grain, How, Query, Total

ADDING = frozenset({How.SUM, How.COUNT, How.DISTINCT})
Say = Callable[[str], None]
AnyTotal = TypeVar("AnyTotal", bound=Total)


def checked(query: Query, table: Table, say: Say, *, is_repeat: bool = False) -> Query:
    """`table` is already joined. Raises Needs for what cannot be run as asked."""

    def known(chosen: Sequence[Filter]) -> tuple[Filter, ...]:
        return tuple(dict.fromkeys(_filter(each, table, say, is_repeat) for each in chosen))

    def total(each: AnyTotal) -> AnyTotal:
        how, of = _subject(each, table)
        return each.model_copy(update={"how": how, "of": of, "filters": known(each.filters)})

    measures = [
        total(
            each.model_copy(update={"per": total(each.per)})
            if isinstance(each.per, Total)
            else each
        )
        for each in query.measures
    ]
    query = query.model_copy(
        update={
            "measures": tuple(measures),
            "groups": tuple(dict.fromkeys(header(name, table) for name in query.groups)),
            "filters": known(query.filters),
            "date": _date(query, table),
        }
    )
    if Grain.HOUR in {query.grain, *(measure.per for measure in query.measures)}:
        moments = table.dates(query.date)
        if (moments == moments.dt.truncate("1d")).all():
            raise Needs(f"A coluna “{query.date}” tem só datas, sem a hora.")
    _check_periods(query)
    _check_measures(query)
    _check_lines(query)
    return query


def header(name: str, table: Table) -> str:
    if found := expressions.find(name, table.headers):
        return found
    raise expressions.absent(name, table.headers)


def _subject(total: Total, table: Table) -> tuple[How, str]:
    if not total.of.strip():
        if total.how not in {How.SUM, How.COUNT}:
            raise Needs(f"Diga a coluna a medir. As colunas são: {', '.join(table.headers)}.")
        return How.COUNT, ""
    if total.how is How.DISTINCT:
        return total.how, header(total.of, table)
    node = expressions.parse(total.of, table.headers)
    return total.how, node.name if isinstance(node, expressions.Header) else total.of.strip()


def _filter(chosen: Filter, table: Table, say: Say, is_repeat: bool) -> Filter:
    if filters.is_on_arithmetic(chosen, table):
        expressions.parse(chosen.column, table.headers)
        return chosen
    if chosen.operator != "contains" and not expressions.find(chosen.column, table.headers):
        # Text was split at its first sign, which may belong to a header such as "Atraso > 30".
        spaced = f"{chosen.column} {chosen.operator} "
        gap = " " if any(spaced in each for each in table.headers) else ""
        chosen = filters.parse(
            gap.join((chosen.column, chosen.operator, chosen.value)), table.headers
        )
    column, value = header(chosen.column, table), chosen.value.strip()
    chosen = chosen.model_copy(update={"column": column, "value": value})
    if chosen.operator == "contains" and not value:
        raise Needs(f"Diga o que “{column}” deve conter.")
    if written := filters.as_written(chosen, table):
        return written
    is_figure = table.kind(column) is Kind.NUMBER and literals.number(value) is not None
    if not is_repeat and not (is_figure and chosen.operator == "!="):
        raise filters.absent(chosen, table)
    say(f"Nenhuma linha tem “{value}” em “{column}”.")
    return chosen


def _date(query: Query, table: Table) -> str:
    if query.date:
        name = header(query.date, table)
        if restating.reads_dates(query) and table.dates(name).is_null().all():
            raise Needs(f"A coluna “{name}” não tem datas.")
        return name
    if not restating.reads_dates(query):
        return ""
    dated = [name for name in table.headers if table.kind(name) is Kind.DATE]
    if not dated:
        raise Needs("A planilha não tem uma coluna de datas, e a pergunta pede um período.")
    if len(dated) > 1:
        raise Needs(f"Qual data devo usar: {restating.listed(dated, 'ou')}?")
    return dated[0]


def _check_periods(query: Query) -> None:
    if query.versus and not query.period:
        raise Needs("Uma comparação precisa de dois períodos. Diga qual é o outro.")
    for period in filter(None, (query.period, query.versus)):
        if any(end.year not in YEARS for end in (period.start, period.end) if end):
            raise Needs(f"Confira o ano do período: {periods.name(period)}.")
        if (period.start or date.min) > (period.end or date.max):
            raise Needs(f"O período termina antes de começar: {periods.name(period)}.")
    if not query.project:
        return
    if not query.grain or query.grain in periods.CYCLES:
        raise Needs("Para projetar, diga se é por dia, semana, mês, trimestre, semestre ou ano.")
    is_ranked = query.order and (query.order.by != "group" or query.order.descending)
    if query.groups or len(query.measures) > 1:
        raise Needs("Projeto uma série por vez: uma só medida, sem grupos. Filtre o que interessa.")
    if query.versus or query.having or query.limit or query.share or is_ranked:
        raise Needs("A projeção usa a série inteira, sem comparação, corte ou classificação.")


def _check_measures(query: Query) -> None:
    for measure in query.measures:
        if measure.per is Grain.WEEKDAY:
            raise Needs(
                "Para a média de cada dia da semana, peça a média por dia, e agrupe por ele."
            )
        if isinstance(measure.per, Grain) and measure.how not in ADDING:
            raise Needs("A média por período vale para somas e contagens.")
    first = query.measures[0]
    if query.share and (first.per or first.how not in ADDING):
        raise Needs("A participação no total vale para somas e contagens.")
    for at in (restating.order_of(query).measure, *(bound.measure for bound in query.having)):
        if not 0 <= at < len(query.measures):
            raise Needs(f"Não há a medida {at}: a primeira é 0.")


def _check_lines(query: Query) -> None:
    ways = len(query.groups) + bool(query.grain)
    if query.order and query.order.by in {"change", "relative"} and not query.versus:
        raise Needs("Para ordenar pela variação, diga os dois períodos a comparar.")
    if not ways and (query.having or (query.limit or 1) > 1):
        raise Needs("Para escolher os maiores ou os menores, diga por qual coluna agrupar.")
    if query.limit_each and (ways < 2 or not query.limit):
        raise Needs("Os primeiros de cada grupo pedem um limite e dois agrupamentos.")
