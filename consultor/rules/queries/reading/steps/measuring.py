"""Which marks ask for a figure, and which of "soma", "média" and the like goes with each."""

from consultor.rules.queries.reading.matching.columns import NUMBERS
from consultor.rules.queries.reading.matching.marks import RANKS, SORTS, Is, Mark
from consultor.rules.queries.reading.steps import dating, defaults, flows, ratios, totals
from consultor.rules.queries.reading.steps.state import Reading, use
from consultor.rules.queries.reading.vocabulary import lexicon
from consultor.rules.queries.spec import How, Measure

_HOWS = {
    Is.SUM: How.SUM,
    Is.MEAN: How.MEAN,
    Is.MEDIAN: How.MEDIAN,
    Is.MAX: How.MAX,
    Is.MIN: How.MIN,
}
_RELATING = (Is.COMPARE, Is.OVER, Is.SHARE, Is.RATE)


def read(reading: Reading) -> None:
    if _first_or_last(reading):
        return
    marks = _named(reading) or _called_a_mean(reading)
    found: dict[Measure, Mark | None] = {}
    for mark in marks:
        # A formula may have used the column after it: "preço médio do litro".
        if not (mark.is_used and mark.kind is Is.MEASURE):
            for measure in _measures(reading, mark, marks):
                found.setdefault(measure, mark)
    found = found or dict.fromkeys(defaults.measures(reading, _hows(reading, None, [])))
    reading.measures, reading.measured = list(found), list(found.values())
    for mark in list(dict.fromkeys(filter(None, reading.measured)))[1:]:
        if not _has_a_place(reading, mark):
            raise reading.unclear(mark)
    for mark in reading.free(Is.ADJECTIVE) if marks else ():
        own = {fit.column.header for fit in mark.fits}
        if own and own.isdisjoint(it.of for it in marks) and not mark.concepts & {"dear", "cheap"}:
            question = (
                f"Ordeno pela medida que mostro, e “{reading.typed(mark)}” é outra. Qual fica?"
            )
            raise reading.doubt(question, mark)
    flows.read(reading)
    ratios.divide(reading)
    reading.take(Is.MONEY, Is.ROWS, Is.ADJECTIVE, Is.HOW_MUCH, Is.COUNT, Is.FLOW, Is.SUM)


def _first_or_last(reading: Reading) -> bool:
    """As in "quando foi a última compra"."""
    ends = reading.free(Is.LATEST, Is.EARLIEST)
    is_when = reading.free(Is.WHEN, Is.DATE) or not reading.all(Is.HOW_MUCH, Is.WHICH, Is.WHO)
    if not ends or not is_when or reading.free(Is.MEASURE, Is.FLOW):
        return False
    how = How.MAX if ends[0].kind is Is.LATEST else How.MIN
    reading.measures, reading.measured = (
        [Measure(how=how, of=dating.column(reading).header)],
        [None],
    )
    reading.take(Is.WHEN, Is.ROWS, Is.MONEY, ends[0].kind)
    return True


def _named(reading: Reading) -> list[Mark]:
    """A vaguer word beside a measure only repeats it: "gasto com frete", "valor do lucro"."""
    worked = [
        it
        for it in reading.free(Is.FORMULA)
        if "price" in it.concepts or lexicon.of_kind(it.concepts, "formula")
    ]
    found = [*(it for it in reading.marks if it.is_counted), *reading.free(Is.MEASURE), *worked]
    for mark in reading.free(Is.COUNT):
        if reading.after(mark, Is.DISTINCT, Is.SUM, Is.MEAN) not in found:
            mark.is_counted = True
            found.append(mark)
    for mark in reading.free(Is.HOW_MUCH) if any(it.is_counted for it in found) else ():
        # "Quantos pedidos e quanto faturamos" are two figures.
        is_listed = any(it.is_listed for it in reading.all(Is.HOW_MUCH, Is.COUNT)) and reading.all(
            Is.COUNT
        )
        if is_listed and not reading.free(Is.MEASURE, Is.FORMULA):
            mark.kind = Is.MONEY
            found.append(mark)
            use(*(it for it in reading.free(Is.MONEY) if it is not mark))
    for mark in reading.free(Is.MONEY, Is.ROWS) if found else ():
        # A revenue is never a discount.
        is_another = "revenue" in mark.concepts and not reading.all(*RANKS)
        is_another = is_another and all(lexicon.has_trait(it.concepts, "aside") for it in found)
        is_related = mark.kind is Is.MONEY and bool(reading.free(*_RELATING))
        # "O desconto representa quantos % das vendas".
        leading = (Is.SHARE, Is.OVER, *[Is.RATE] * bool(reading.all(Is.SHARE)))
        is_related = is_related or (mark.is_money and reading.follows(mark, *leading))
        if not mark.is_verb and (is_another or is_related or _is_in_a_list(reading, mark)):
            found.append(mark)
    vague = [
        it
        for it in found
        if it.kind is Is.MEASURE
        and (it.is_verb or (it.words[0].stem in {"valor", "gasto"} and len(it.words) == 1))
    ]
    if len(vague) < len(set(found)) and not reading.all(*_RELATING):
        use(*(mark for mark in vague if not _is_in_a_list(reading, mark)))
    return sorted({it for it in found if it.is_counted or not it.is_used}, key=reading.place)


def _has_a_place(reading: Reading, mark: Mark) -> bool:
    """A second figure is listed, compared, bounded or ranked. A stray one may be a filter."""
    if reading.all(*_RELATING) or any(it.mark in reading.measured for it in reading.thresholds):
        return True
    first = reading.marks[reading.place(mark) - 1]
    is_listed = mark.is_listed or (
        first.kind in {*_HOWS, Is.COUNT, Is.HOW_MUCH, Is.WHICH} and first.is_listed
    )
    return is_listed or bool(reading.has_lines and reading.all(*RANKS, *SORTS))


def _is_in_a_list(reading: Reading, mark: Mark) -> bool:
    following = reading.after(mark, *_HOWS)
    goes_on = following and following.is_listed and following.kind not in {Is.VALUE, Is.PERIOD}
    return bool(goes_on) or (mark.is_listed and reading.place(mark) > 0)


def _called_a_mean(reading: Reading) -> list[Mark]:
    """A school's sheet has a column called "Média"."""
    for mark in (
        () if reading.free(Is.MONEY, Is.ROWS, Is.FLOW) else reading.all(Is.MEAN, Is.MAX, Is.MIN)
    ):
        for fit in mark.columns(*NUMBERS):
            if fit.is_whole or mark.kind is Is.MEAN:
                mark.measure(fit.column)
                return [mark]
    return []


def _hows(reading: Reading, mark: Mark | None, marks: list[Mark]) -> list[How]:
    own = []
    for word in reading.all(*_HOWS):
        last, following = reading.before(word, *_HOWS), reading.after(word, *_HOWS)
        nearest = reading.nearest(word, marks)
        owner = (
            last
            if last in marks and not word.lead
            else following
            if following in marks
            else nearest
        )
        # "Média de frete e peso" is of both.
        is_shared = mark and mark.is_listed and reading.before(mark) is owner is following
        if owner is mark or is_shared:
            own.append(word)
    use(*own)
    # In "média do valor total" the last word belongs to the amount.
    is_a_list = len(own) == 1 or any(word.is_listed for word in own[1:])
    return list(dict.fromkeys(_HOWS[it.kind] for it in own if is_a_list or it.kind is not Is.SUM))


def _measures(reading: Reading, mark: Mark, marks: list[Mark]) -> list[Measure]:
    hows = _hows(reading, mark, marks)
    use(mark)
    if mark.kind is Is.FORMULA:
        return [ratios.named(reading, mark, hows)]
    if mark.kind is Is.MEASURE:
        return totals.of(reading, mark, mark.of, mark.role, hows)
    if mark.kind is Is.MONEY or (mark.is_money and not mark.is_counted):
        return totals.of_amount(reading, mark, hows)
    if set(hows) - {How.SUM} and not reading.per:
        question = f"“{reading.typed(mark)}” por qual período ou coluna? Por exemplo, “por mês”."
        raise reading.doubt(question)
    amounts = reading.sheet.amounts
    is_plain = marks == [mark] and not reading.all(Is.COUNT, *RANKS, *_RELATING)
    if hows == [How.SUM] and mark.kind is not Is.LABEL and len(amounts) == 1 and is_plain:
        # "Total de pedidos" may be how many or how much.
        return [totals.count(reading, mark), Measure(of=amounts[0].header)]
    return [totals.count(reading, mark)]
