"""One question on one sheet. Each step uses some marks, and one left over is asked about."""

import difflib
from datetime import date

from consultor.rules.queries.reading.matching import marking
from consultor.rules.queries.reading.matching.columns import FEW_VALUES, Role
from consultor.rules.queries.reading.matching.marks import Is, Mark
from consultor.rules.queries.reading.matching.sheet import Sheet
from consultor.rules.queries.reading.steps import (
    absences,
    arithmetic,
    bounds,
    conditions,
    counting,
    durations,
    following,
    formulas,
    grouping,
    measuring,
    projections,
    ranking,
    senses,
    shares,
    subjects,
    timing,
)
from consultor.rules.queries.reading.steps.state import Doubt, Reading, headers, use
from consultor.rules.queries.reading.vocabulary import words
from consultor.rules.queries.spec import Bound, Filter, Query

WHY = (
    "Os dados mostram o que mudou, e não o porquê. Posso comparar dois períodos, como em "
    "“compara fevereiro com março por produto”."
)
_STEPS = (
    arithmetic.read,
    durations.read,
    formulas.read,
    bounds.read,
    absences.find,
    conditions.read,
    projections.read,
    timing.read,
    counting.read,
    grouping.read,
    subjects.read,
    measuring.read,
    shares.read,
    ranking.read,
    absences.read,
    conditions.say_either,
)
# These say nothing more once the rest of the question is read.
_HARMLESS = (Is.WHICH, Is.IDLE, Is.INCLUDING, Is.CLEAR)


def begin(text: str, sheet: Sheet, today: date) -> Reading:
    marks, remarks = marking.mark(words.split(text), sheet, today)
    return Reading(text, sheet, today, marks, remarks)


def query(reading: Reading, last: Query | None) -> Query:
    """Raises Doubt. `last` is the query before, if it was on this sheet."""
    if reading.all(Is.WHY):
        raise Doubt(WHY)
    reading.base = last
    senses.settle(reading)
    if last and not following.is_follow_up(reading):
        reading.base = None
    if reading.all(Is.CLEAR):
        reading.take(Is.LABEL, Is.VALUE, Is.GRAIN, Is.DATE)
    for mark in reading.all(Is.UNKNOWN, Is.BEYOND):
        raise _unknown(reading, mark)
    for step in _STEPS:
        step(reading)
    having = _having(reading)
    for mark in unused(reading):
        raise reading.unclear(mark)
    found = Query(
        measures=tuple(reading.measures),
        groups=tuple(headers(reading.groups)),
        date=reading.date.header if reading.date else "",
        grain=reading.grain,
        period=reading.period,
        versus=reading.versus,
        filters=filters(reading),
        having=having,
        order=reading.order,
        limit=reading.limit,
        limit_each=reading.limit_each,
        share=reading.share,
        project=reading.project,
    )
    return following.over(found, reading.base, reading) if reading.base else found


def filters(reading: Reading) -> tuple[Filter, ...]:
    chosen = [each for mark in reading.chosen for each in mark.filters]
    for mark in reading.chosen:
        # Several values of a column are alternatives, but several texts must all be contained.
        rivals = [it for it in reading.chosen if it.column is mark.column and it.hits]
        if len(rivals) > 1 and mark.filters[0].operator == "contains":
            chosen.remove(mark.filters[0])
            chosen += [each.model_copy(update={"operator": "="}) for each in mark.opposite]
    return tuple(dict.fromkeys((*chosen, *reading.implied)))


def unused(reading: Reading) -> list[Mark]:
    reading.take(*_HARMLESS)
    if reading.groups or reading.grain or len(reading.measures) > 1:
        reading.take(Is.COMPARE, Is.BETWEEN)
    for mark in reading.free(Is.BETWEEN):
        # "Entre os analistas".
        among = reading.after(mark)
        mark.is_used = bool(among and among.is_used and among.lead[-1:] in {("os",), ("as",)})
    # A verb that only names the row's own event, as "enviadas" does.
    use(
        *(
            it
            for it in reading.free(Is.DATE)
            if it.column is reading.date or it.is_verb or it.is_owned
        )
    )
    # A dash or a "sobre" that only leads to something that was used.
    for mark in reading.free(Is.MINUS, Is.OVER):
        following = reading.after(mark)
        mark.is_used = following is None or (
            following.is_used and following not in reading.measured[1:]
        )
    return [mark for mark in reading.marks if not mark.is_used]


def _having(reading: Reading) -> tuple[Bound, ...]:
    found = []
    for each in reading.thresholds:
        at = reading.measured.index(each.mark) if each.mark in reading.measured else 0
        found.append(
            Bound.model_validate({"measure": at, "operator": each.operator, "value": each.value})
        )
    return tuple(found)


def _unknown(reading: Reading, mark: Mark) -> Doubt:
    typed, sheet = reading.typed(mark), reading.sheet
    if mark.kind is Is.BEYOND:
        return reading.doubt(
            f"Não sei calcular “{typed}”. Sei somar, contar, tirar média, mediana, mínimo e "
            "máximo, comparar períodos e projetar.",
            mark,
        )
    labels = [it for it in sheet.having(Role.LABEL) if it.variety <= 5 * FEW_VALUES]
    known = {
        value: words.squeezed(words.plains(value))
        for it in labels
        for value in it.sample.unique().sort()
    }
    known |= {column.header: column.key for column in sheet.columns}
    key = words.squeezed([word.plain for word in mark.words])
    by_key = {each: name for name, each in known.items()}
    by_key |= {plain: name for name in known for plain in words.plains(name)[:1] if len(plain) > 3}
    close = list(
        dict.fromkeys(by_key[it] for it in difflib.get_close_matches(key, by_key, 3, 0.75))
    )
    if close:
        return reading.doubt(f"Não achei “{typed}” na planilha. Quis dizer {{}}?", mark, close)
    last = reading.before(mark)
    if last and last.kind is Is.BY and labels:
        return reading.doubt(
            f"Não há uma coluna “{typed}”. Agrupo por {{}}?", mark, headers(labels)
        )
    if mark.concepts & {"revenue", "expense", "cost", "net", "gross"} and sheet.amounts:
        return reading.doubt(
            f"Não achei “{typed}” na planilha. Quis dizer {{}}?", mark, headers(sheet.amounts)
        )
    if (
        last
        and last.kind is Is.LABEL
        and last.column
        and not (mark.concepts or mark.is_verb or last.is_plural)
    ):
        values = last.column.sample.unique(maintain_order=True).to_list()
        return reading.doubt(
            f"Não achei “{typed}” em “{last.column.header}”. Seria {{}}?", mark, values
        )
    columns = ", ".join(sheet.table.headers[:30])
    question = (
        f"Não achei “{typed}” nas colunas nem nos valores da planilha. As colunas são: {columns}."
    )
    return reading.doubt(f"{question} A que você se refere?", mark)
