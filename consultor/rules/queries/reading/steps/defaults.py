"""What is measured when no column is named. The other words say whether to add up or to count."""

from consultor.rules.queries.reading.matching.columns import NUMBERS, Role
from consultor.rules.queries.reading.matching.marks import RANKS, Is, Mark
from consultor.rules.queries.reading.steps import totals
from consultor.rules.queries.reading.steps.state import Reading, headers
from consultor.rules.queries.reading.vocabulary import lexicon
from consultor.rules.queries.spec import How, Measure, Total

_COUNTS = frozenset({How.COUNT, How.DISTINCT})


def measures(reading: Reading, hows: list[How]) -> list[Measure]:
    sheet, base = reading.sheet, reading.base
    for adjective in reading.free(Is.ADJECTIVE):
        return _of_adjective(reading, adjective, hows)
    money, rows = [*reading.free(Is.MONEY), *reading.all(Is.FLOW)], reading.free(Is.ROWS)
    nouns = [mark for mark in money if not (mark.is_verb or mark.plain == "sai")]
    if base and not nouns and not rows and not (money and base.measures[0].how is How.COUNT):
        return _as_before(reading, list(base.measures), hows)
    if not nouns and sheet.quantity and _is_in_units(reading, money):
        reading.say(f"Medi por “{sheet.quantity.header}”. Para o valor, peça “em valor”.")
        return [Measure(of=sheet.quantity.header)]
    is_a_rate = bool(reading.all(Is.RATE) and reading.chosen) and not reading.all(Is.SHARE)
    if is_a_rate and not nouns and _is_a_rate_of_rows(reading, rows):
        return [totals.count(reading, next(iter(rows), None))]
    if money or is_a_rate or _is_of_money(reading, rows, hows):
        return totals.of_amount(reading, next(iter([*nouns, *money, *rows]), None), hows)
    if rows or (not hows and _is_of_events(reading)):
        return [totals.count(reading, next(iter(rows), None))]
    for mark in reading.chosen if reading.groups else ():
        # "Produtos com estoque zerado" are shown with their stock.
        if sheet.column(mark.of):
            return totals.of(reading, None, mark.of, mark.role, hows)
    if not (reading.has_lines or reading.chosen or reading.period or hows):
        raise reading.doubt("O que devo medir? Diga, por exemplo, {}.", None, _examples(reading))
    grades = sheet.having(Role.LEVEL, about="grade")
    is_graded = not sheet.amounts or any("student" in it.concepts for it in reading.groups)
    if len(grades) == 1 and is_graded and (hows or reading.all(*RANKS)):
        return totals.of(reading, None, grades[0].header, Role.LEVEL, hows)
    is_priced = sheet.amounts or sheet.sides or sheet.price
    # The "melhor operador" is not the one with most rows.
    is_judged = sheet.having(Role.COUNT) and reading.all(Is.TOP, Is.BOTTOM)
    return (
        totals.of_amount(reading, None, hows) if is_priced or hows or is_judged else [totals.ROWS]
    )


def _of_adjective(reading: Reading, mark: Mark, hows: list[How]) -> list[Measure]:
    if "common" in mark.concepts:
        return [totals.count(reading, next(iter(reading.free(Is.ROWS)), None))]
    for fit in sorted(mark.columns(*NUMBERS), key=lambda it: it.column is not reading.sheet.price):
        if "percent" not in fit.column.concepts:
            return totals.of(reading, mark, fit.column.header, fit.column.role, hows)
    if mark.concepts & {"dear", "cheap"}:
        return totals.of_amount(reading, mark, hows)
    options = headers(reading.sheet.having(*NUMBERS))
    raise reading.doubt(f"“{reading.typed(mark)}” em qual coluna: {{}}?", mark, options)


def _as_before(reading: Reading, before: list[Measure], hows: list[How]) -> list[Measure]:
    first = before[0]
    if not hows or reading.per or (hows == [How.SUM] and first.how in _COUNTS):
        return before
    if first.how in _COUNTS or isinstance(first.per, Total):
        raise reading.doubt("De qual coluna: {}?", None, headers(reading.sheet.having(*NUMBERS)))
    return [first.model_copy(update={"how": how, "per": None, "label": ""}) for how in hows]


def _is_in_units(reading: Reading, verbs: list[Mark]) -> bool:
    """The "produto mais vendido" sells the most units."""
    is_of_goods = any(column.concepts & {"product", "description"} for column in reading.groups)
    is_moved = any(it.plain.startswith(("vendid", "sai", "comprad", "sold")) for it in verbs)
    is_ordered = any(reading.follows(it, Is.MORE, Is.LESS) for it in reading.says("order"))
    return is_of_goods and (is_moved or is_ordered) and bool(reading.all(*RANKS))


def _is_a_rate_of_rows(reading: Reading, rows: list[Mark]) -> bool:
    """A "taxa de faltas" counts, and "quantos % das vendas são do site" adds up."""
    if any(it.words[0].plain == "quanto" for it in reading.all(Is.RATE, Is.HOW_MUCH)):
        return False
    is_of_sales = any(mark.is_money and "bill" not in mark.concepts for mark in rows)
    return not is_of_sales or any(not it.hits or it.is_a_state for it in reading.chosen)


def _is_of_money(reading: Reading, rows: list[Mark], hows: list[How]) -> bool:
    is_added = any(mark.plain.startswith("som") for mark in reading.all(Is.SUM))
    is_sized = any(reading.follows(mark, Is.TOP, Is.BOTTOM) for mark in rows)
    is_sized = is_sized or bool(rows and hows and not reading.per)
    return is_added or is_sized or bool(reading.all(Is.HOW_MUCH)) or any(it.is_money for it in rows)


def _is_of_events(reading: Reading) -> bool:
    """Absences, causes and whoever "atendeu mais" are counted. What is owed is added up."""
    is_owed = any(mark.plain == "inadimplencia" for mark in reading.marks)
    if is_owed or reading.says("open", "paid", "received"):
        return False
    is_done = any(lexicon.of_kind(mark.concepts, "record") for mark in reading.all(Is.IDLE))
    is_done = is_done or any(
        it.plain.startswith(("feit", "realizad")) and reading.follows(it, Is.MORE, Is.LESS)
        for it in reading.all(Is.IDLE)
    )
    is_of_causes = any(it.concepts & {"reason", "topic", "incident"} for it in reading.groups)
    states = (mark for mark in reading.chosen if mark.kind is Is.VALUE and mark.is_a_state)
    return is_done or is_of_causes or any(states)


def _examples(reading: Reading) -> list[str]:
    sheet = reading.sheet
    what = next(iter(headers([*sheet.amounts, *sheet.having(*NUMBERS)])), "quantas linhas")
    labels = [it.header for it in sheet.having(Role.LABEL) if not it.is_code and not it.is_unique]
    return [f"{what} por {way}" for way in labels[:1] + ["mês"] * bool(sheet.dates)] or [what]
