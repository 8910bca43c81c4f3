"""What a reader must know to trust an answer, beyond the rows that were left out."""

from collections.abc import Iterator

import polars as pl

from balcao.core.tables.values import ROW
from consultor.rules.analyses import directions, expressions, statuses, wording
from consultor.rules.analyses.spec import Needs, Unit
from consultor.rules.queries import periods, restating, totalling
from consultor.rules.queries.joining import Joined
from consultor.rules.queries.selecting import MATCH, Selection
from consultor.rules.queries.spec import Filter, Grain, How, Query, Total


def notices(selection: Selection) -> list[tuple[str, str]]:
    """What goes wherever the answer does, a slide too. Each has the remedy, for whoever asked."""
    return [*_void_rows(selection), *_both_directions(selection)]


def of(selection: Selection) -> Iterator[str]:
    used = _headers(selection)
    yield from (f"Período incompleto ({name}): {part}." for name, part in incomplete(selection))
    yield from _comparison(selection)
    yield from _averages(selection)
    yield from _join(selection, used)
    table = selection.table
    if table.excluded:
        count = wording.counted(len(table.excluded), "linha do arquivo", "linhas do arquivo")
        lead = "a" if len(table.excluded) == 1 else "como a"
        row = table.file_row(table.excluded[0].row)
        yield f"Fora da tabela desde a leitura: {count}, {lead} {row}."
    for note in table.notes:
        about = {header for header in table.headers if note.startswith(f"Coluna “{header}”")}
        if not about or about & used:
            yield note


def _totals(query: Query) -> list[Total]:
    return [each for m in query.measures for each in (m, m.per) if isinstance(each, Total)]


def _filters(query: Query) -> list[Filter]:
    return [*query.filters, *(each for total in _totals(query) for each in total.filters)]


def _headers(selection: Selection) -> set[str]:
    query, headers = selection.query, selection.table.headers
    nodes = (expressions.parse(total.of, headers) for total in _totals(query) if total.of)
    measured = {header for node in nodes for header in expressions.headers_in(node)}
    return {*measured, *query.groups, *(each.column for each in _filters(query)), query.date}


def _is_in_sight(query: Query, header: str) -> bool:
    """Whoever groups by a column, or picks values of it, already knows what it holds."""
    picked = {each.column for each in _filters(query) if each.operator != "!="}
    return header in query.groups or header in picked


def _void_rows(selection: Selection) -> Iterator[tuple[str, str]]:
    table = selection.table
    for column in statuses.find(table):
        if _is_in_sight(selection.query, column.header) or not column.spellings(*statuses.VOID):
            continue
        void = table.cells[column.header].filter(
            column.rows(table, *statuses.VOID) & selection.is_chosen
        )
        if len(void):
            values = restating.listed([f"“{each}”" for each in void.unique().sort().head(5)], "ou")
            count = wording.counted(len(void), "linha", "linhas")
            yield (
                f"A conta inclui {count} com {values} em “{column.header}”.",
                "Para tirar, peça o filtro.",
            )


def _both_directions(selection: Selection) -> Iterator[tuple[str, str]]:
    """Money in and money out, added up because both are written as positive."""
    query, table = selection.query, selection.table
    is_money = query.measures[0].how is How.SUM and selection.units[0] is Unit.MONEY
    if not is_money or (selection.rows["top:0"] < 0).any():
        return
    column = directions.find(table)
    if not column or _is_in_sight(query, column.header):
        return
    sides = (directions.IN, directions.OUT)
    added = selection.rows.filter(selection.gives_to(0), pl.col("top:0") != 0)[ROW]
    is_added = table.cells[ROW].is_in(added.implode())
    found = [table.cells[column.header].filter(column.rows(table, s) & is_added) for s in sides]
    if all(map(len, found)):
        yield (
            f"A soma junta “{found[0][0]}” e “{found[1][0]}”, de “{column.header}”, sem subtrair.",
            "Para separar, agrupe ou filtre por essa coluna.",
        )


def incomplete(selection: Selection) -> Iterator[tuple[str, str]]:
    """Each period that the sheet has only a part of: its name, and which part."""
    query, timeline = selection.query, selection.timeline
    if not timeline:
        return
    for window in timeline.windows:
        start, end, name = window.period.start, window.period.end, periods.name(window.period)
        if start and timeline.starts_late(start):
            yield name, f"os dados começam em {wording.day(timeline.first)}"
        if end and timeline.is_cut_short(end):
            yield name, f"os dados vão até {wording.day(timeline.last)}"
    pers = (each.per for each in query.measures if isinstance(each.per, Grain))
    for grain in dict.fromkeys((query.grain, *pers)):
        if not grain or grain in periods.CYCLES:
            continue
        for window in timeline.windows:
            for number in sorted(
                {periods.number(grain, end) for end in (window.first, window.last)}
            ):
                if timeline.is_partial(grain, number, window):
                    start, end = periods.days(grain, number)
                    days = map(wording.day, (max(start, window.first), min(end, window.last)))
                    yield periods.label(grain, number), f"só há dados de {' a '.join(days)}"


def _comparison(selection: Selection) -> Iterator[str]:
    timeline = selection.timeline
    if not (timeline and selection.query.versus):
        return
    now, before = timeline.windows
    if timeline.is_uneven():
        yield (
            "Os períodos comparados não têm a mesma cobertura: "
            f"{wording.counted(now.length, 'dia', 'dias')} ({periods.name(now.period)}) contra "
            f"{wording.number(before.length)} ({periods.name(before.period)})."
        )
    if now.first <= before.last and before.first <= now.last:
        yield "Os períodos comparados têm dias em comum, que contam nos dois."


def _averages(selection: Selection) -> Iterator[str]:
    for measure in selection.query.measures:
        if isinstance(measure.per, Grain):
            sides = range(2 if selection.query.versus else 1)
            counts = (pl.select(totalling.divisor(selection, measure.per, s)).item() for s in sides)
            nouns = periods.NOUNS[measure.per]
            which = " com movimento na planilha" if measure.per in {Grain.DAY, Grain.HOUR} else ""
            counted = " contra ".join(wording.counted(count, *nouns) for count in counts)
            yield f"A média por {nouns[0]} de todo o período divide por {counted}{which}."


def _join(selection: Selection, used: set[str]) -> Iterator[str]:
    table = selection.table
    if not isinstance(table, Joined):
        return
    for header, count in table.disputed.items():
        if header not in used:
            continue
        cause = f"a outra planilha dá mais de um valor de “{header}” para a mesma chave"
        if count * 2 > table.matches.count():
            raise Needs(
                f"Não dá para cruzar assim: {cause}, na maioria das linhas. Faça a pergunta a "
                "partir da outra planilha, ou deixe nela uma linha por chave."
            )
        yield f"Em {wording.counted(count, 'linha', 'linhas')}, {cause}, e ele ficou em branco."
    for total in _totals(selection.query):
        if totalling.is_held_once(selection, total):
            yield (
                f"“{total.of}” vem da outra planilha e conta uma vez por “{table.key}”, só para as "
                "chaves que têm linhas aqui."
            )
        elif (
            total.of in table.added
            and total.how in {How.SUM, How.MEAN, How.MEDIAN}
            and selection.rows[MATCH].drop_nulls().is_duplicated().any()
        ):
            yield f"“{total.of}” vem da outra planilha e conta uma vez a cada linha desta."
