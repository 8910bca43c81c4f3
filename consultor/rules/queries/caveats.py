"""What a reader must know to trust an answer, beyond the rows that were left out."""

import re
from collections.abc import Iterator

import polars as pl

from balcao.core.text.normalising import fold
from consultor.rules.analyses import expressions, wording
from consultor.rules.analyses.spec import Needs
from consultor.rules.queries import periods, restating, totalling
from consultor.rules.queries.joining import Joined
from consultor.rules.queries.selecting import MATCH, Selection
from consultor.rules.queries.spec import Grain, How, Query, Total

_STATUS = re.compile(r"status|situacao|\bsit\b|\bstate\b|estagio|etapa|\bfase\b|^tipo|operacao")
_VOID = r"(?i)^(\w+ )?(cancel|devol|estorn|anulad|denegad|returned|refunded|void)"
_NEGATED = r"(?i)^(n[aã]o|sem|not?) "
_VOID_FLAG = re.compile(r"^(cancel(ad[oa]|l?ed)|devolvid[oa]|estornad[oa]|returned)\??$")
_YES = r"(?i)^(sim|s|yes|y|true|verdadeiro|1|x)$"


def of(selection: Selection) -> Iterator[str]:
    used = _headers(selection)
    yield from _void_rows(selection)
    yield from _coverage(selection)
    yield from _averages(selection)
    yield from _join(selection, used)
    table = selection.table
    if table.excluded:
        count = wording.counted(len(table.excluded), "linha do arquivo", "linhas do arquivo")
        first = table.excluded[0]
        row = table.file_row(first.row)
        yield f"Fora da tabela desde a leitura: {count}. Linha {row}: {first.reason}"
    for note in table.notes:
        about = {header for header in table.headers if note.startswith(f"Coluna “{header}”")}
        if not about or about & used:
            yield note


def _totals(query: Query) -> list[Total]:
    return [each for m in query.measures for each in (m, m.per) if isinstance(each, Total)]


def _filtered(query: Query) -> set[str]:
    return {each.column for part in (query, *_totals(query)) for each in part.filters}


def _headers(selection: Selection) -> set[str]:
    query, headers = selection.query, selection.table.headers
    nodes = (expressions.parse(total.of, headers) for total in _totals(query) if total.of)
    measured = {header for node in nodes for header in expressions.headers_in(node)}
    return {*measured, *query.groups, *_filtered(query), query.date}


def _void_rows(selection: Selection) -> Iterator[str]:
    query, table = selection.query, selection.table
    # Whoever groups by a status, or picks one, already sees it.
    picked = {
        f.column for part in (query, *_totals(query)) for f in part.filters if f.operator != "!="
    }
    for header in table.headers:
        name = fold(header).replace("_", " ")
        is_flag = bool(_VOID_FLAG.match(name))
        if header in query.groups or header in picked or not (is_flag or _STATUS.search(name)):
            continue
        counts = table.cells[header].filter(selection.is_chosen).alias("text").value_counts()
        text = pl.col("text").str
        void = counts.filter(text.contains(_YES if is_flag else _VOID) & ~text.contains(_NEGATED))
        if void.height:
            values = restating.listed([f"“{each}”" for each in void["text"].sort().head(5)], "ou")
            count = wording.counted(int(void["count"].sum()), "linha", "linhas")
            yield f"A conta inclui {count} com {values} em “{header}”. Para tirar, peça o filtro."


def _coverage(selection: Selection) -> Iterator[str]:
    query, timeline = selection.query, selection.timeline
    if not timeline:
        return
    first, last = wording.day(timeline.first), wording.day(timeline.last)
    for window in timeline.windows:
        start, end, name = window.period.start, window.period.end, periods.name(window.period)
        if start and timeline.starts_late(start):
            yield f"Período incompleto ({name}): os dados começam em {first}."
        if end and timeline.is_cut_short(end):
            yield f"Período incompleto ({name}): os dados vão até {last}."
    if query.period and query.versus:
        now, before = timeline.windows
        if timeline.is_uneven():
            yield (
                "Os períodos comparados não têm a mesma cobertura: "
                f"{wording.counted(now.length, 'dia', 'dias')} ({periods.name(now.period)}) contra "
                f"{wording.number(before.length)} ({periods.name(before.period)})."
            )
        if now.first <= before.last and before.first <= now.last:
            yield "Os períodos comparados têm dias em comum, que contam nos dois."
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
                    yield (
                        f"Período incompleto ({periods.label(grain, number)}): só há dados de "
                        f"{wording.day(max(start, window.first))} a "
                        f"{wording.day(min(end, window.last))}."
                    )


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
