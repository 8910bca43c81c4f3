"""What follows "por": a group, a unit of time, a divisor, or the measure of a ranking."""

from consultor.rules.queries.reading.matching.columns import FEW_VALUES, Column, Role
from consultor.rules.queries.reading.matching.fitting import SAME
from consultor.rules.queries.reading.matching.marks import RANKS, SORTS, Is, Mark
from consultor.rules.queries.reading.steps import dating
from consultor.rules.queries.reading.steps.state import Reading, use
from consultor.rules.queries.reading.vocabulary import lexicon
from consultor.rules.queries.spec import Grain

# An average of these "por mês" is of the months' totals.
_FLOWING = frozenset(
    {"revenue", "sale", "expense", "purchase", "profit", "inflow", "outflow", "usage", "output"}
)
_CYCLES = frozenset({Grain.WEEKDAY, Grain.HOUR})


def read(reading: Reading) -> None:
    for by in reading.free(Is.BY, Is.SPLIT):
        mark = reading.after(by)
        is_ranked = reading.all(*RANKS, *SORTS)
        if mark and mark.kind is Is.COUNT and not is_ranked and reading.precedes(mark, Is.MEASURE):
            # "Por número de filhos".
            use(mark)
            mark = reading.after(mark)
        while mark and _take(reading, mark):
            use(by)
            mark = _next_in_list(reading, mark)


def group(reading: Reading, mark: Mark, column: Column | None = None) -> None:
    use(mark)
    reading.grouped.append(mark)
    if mark.kind is Is.GRAIN and mark.grain:
        _in_time(reading, mark, mark.grain)
    elif column := column or mark.column:
        reading.add_group(column)


def is_averaged_over(reading: Reading, mark: Mark) -> bool:
    """A "média de vendas por mês" is one figure, and a "ticket médio por mês" one a month."""
    column, means = mark.column, reading.all(Is.MEAN)
    is_an_order = column is not None and column is reading.sheet.order
    if is_an_order and reading.says("ticket"):
        return True
    if not means or reading.per or mark.is_listed:
        return False
    figures = reading.free(Is.MEASURE, Is.MONEY, Is.ROWS, Is.FLOW, Is.FORMULA)
    adds_up = not any(it.role is Role.LEVEL or it.kind is Is.FORMULA for it in figures)
    is_counted = adds_up and any(it.is_counted or it.kind is Is.COUNT for it in reading.marks)
    if mark.kind is Is.LABEL:
        return is_counted or is_an_order or bool(adds_up and column and column.is_unique)
    if mark.grain in _CYCLES or not reading.sheet.dates or not adds_up:
        return False
    is_a_noun = means[0].plain in {"media", "average"} and not reading.follows(means[0], Is.MEASURE)
    is_flowing = any(it.concepts & _FLOWING for it in figures)
    is_flowing = is_flowing and not any(it.plain.startswith("valor") for it in figures)
    is_said = is_a_noun or "em" in means[0].lead or not reading.follows(mark, Is.BY)
    return is_counted or is_flowing or is_said


def _next_in_list(reading: Reading, mark: Mark) -> Mark | None:
    if mark not in reading.grouped:
        return None
    following = reading.after(mark, Is.DATE)
    if following and following.plain in {"x", "/"}:
        use(following)
        following = reading.after(following)
    elif following and not following.is_listed:
        return None
    return following if following and following.kind in {Is.LABEL, Is.GRAIN} else None


def _take(reading: Reading, mark: Mark) -> bool:
    """Whether "por" makes sense before this mark."""
    if mark.kind is Is.DATE:
        mark.kind, mark.grain, reading.date = Is.GRAIN, Grain.DAY, reading.date or mark.column
    is_a_line = mark.kind in {Is.GRAIN, Is.LABEL}
    is_each_row = mark.kind is Is.ROWS and not mark.is_plural
    if (mark.kind is Is.GRAIN and reading.project) or (
        is_each_row and reading.all(Is.MEAN, Is.FORMULA)
    ):
        use(mark)
    elif (is_a_line and is_averaged_over(reading, mark)) or (
        is_each_row and reading.free(Is.MEASURE, Is.MONEY)
    ):
        reading.per = mark
        use(mark)
    elif is_a_line:
        group(reading, mark)
    elif mark.kind is Is.MEASURE and mark.column:
        return _take_number(reading, mark, mark.column)
    elif mark.kind is Is.VALUE and mark.column and lexicon.of_kind(mark.concepts, "label", "party"):
        options = [mark.column.header, f"{mark.column.header} {mark.filters[0].value}"]
        question = f"“{reading.typed(mark)}” é um valor, e não uma coluna. Quer por {{}}?"
        raise reading.doubt(question, mark, options)
    else:
        # "Pago por Pix", "ranking por faturamento".
        figures = {
            Is.VALUE,
            Is.COUNT,
            Is.SUM,
            Is.MEAN,
            Is.MONEY,
            Is.FORMULA,
            Is.FLOW,
            Is.MEASURE,
            Is.RATE,
        }
        return mark.kind in figures or (mark.kind is Is.ROWS and mark.is_plural)
    return True


def _take_number(reading: Reading, mark: Mark, column: Column) -> bool:
    earlier = [it for it in reading.marks[: reading.place(mark)] if not it.is_used]
    is_measured = any(it.kind in {Is.MEASURE, Is.MONEY} and not it.is_verb for it in earlier)
    if not is_measured and reading.all(*RANKS, *SORTS):
        return True
    is_a_trait = column.role is Role.LEVEL or column.concepts & {"children", "instalments", "pets"}
    if not is_a_trait and (is_measured or reading.says("expense", "cost", "paid")):
        reading.per = mark
        use(mark)
    elif (
        not is_measured
        and (reading.base or any(it.kind is Is.LABEL for it in earlier))
        and not is_a_trait
    ):
        # "Clientes por quantidade".
        return True
    elif column.variety <= 2 * FEW_VALUES:
        group(reading, mark)
    return mark.is_used


def _in_time(reading: Reading, mark: Mark, grain: Grain) -> None:
    sheet = reading.sheet
    held, year = sheet.calendar(grain.value), sheet.calendar("year")
    is_named = grain is not Grain.MONTH and any(fit.score > SAME for fit in mark.fits)
    if held and (is_named or not sheet.dates):
        is_fixed = year and any(
            f.column == year.header for it in reading.chosen for f in it.filters
        )
        if year and year.variety > 1 and grain is Grain.MONTH and not is_fixed:
            reading.add_group(year)
        reading.add_group(held)
        return
    dating.column(reading)
    if reading.grain and {reading.grain, grain} & _CYCLES:
        raise reading.doubt("Agrupo por uma unidade de tempo de cada vez. Qual delas?", mark)
    # "Por ano e mês" is by month.
    reading.grain = min(reading.grain or grain, grain, key=list(Grain).index)
