"""A result's lines: what is counted, what the rows are grouped by, and which groups are shown."""

from consultor.rules.queries.reading import lexicon, timing
from consultor.rules.queries.reading.columns import FEW_VALUES, Column, Role
from consultor.rules.queries.reading.marks import Is, Mark
from consultor.rules.queries.reading.state import Reading, headers, use
from consultor.rules.queries.spec import Filter, Grain, How

RANKS = (Is.MORE, Is.LESS, Is.TOP, Is.BOTTOM)
SORTS = (Is.DESCENDING, Is.ASCENDING, Is.ALPHABETICAL)
_THINGS = (Is.ROWS, Is.LABEL, Is.VALUE, Is.FLOW, Is.GRAIN)
_FLOWING = {
    "revenue",
    "sale",
    "expense",
    "purchase",
    "profit",
    "inflow",
    "outflow",
    "usage",
    "output",
}
_PLACES = ("site", "city", "state", "region", "country", "place", "district")


def read(reading: Reading) -> None:
    _counted(reading)
    for mark in reading.free(Is.BY, Is.SPLIT):
        _by(reading, mark)
    _asked(reading)
    _compared_values(reading)
    _loose(reading)
    _in_time(reading)


def _counted(reading: Reading) -> None:
    for mark in reading.free(Is.COUNT, Is.MORE, Is.LESS, Is.SUM, Is.MEAN, Is.RATE, Is.SHARE):
        thing = reading.after(mark, Is.DISTINCT, Is.SUM, Is.MEAN)
        if thing is None or thing.kind not in _THINGS or thing.is_listed:
            continue
        if mark.kind is Is.COUNT:
            thing.is_counted = thing.kind is not Is.VALUE or not thing.is_verb
        elif thing.kind is Is.GRAIN or not thing.is_plural or thing.is_verb:
            continue
        elif mark.kind in {Is.MORE, Is.LESS}:
            is_money = lexicon.has_trait(thing.concepts, "money") or thing.kind is Is.FLOW
            is_made = any(
                it.plain.startswith(("fez", "fiz", "fech", "realiz")) for it in reading.marks
            )
            thing.is_counted = not thing.lead and (
                not is_money or is_made or "bill" in thing.concepts
            )
        elif mark.kind in {Is.RATE, Is.SHARE}:
            thing.is_counted = (
                thing.kind is Is.LABEL and bool(reading.chosen) and mark.kind is Is.RATE
            )
        elif thing.lead == ("de",) and mark.plain[:3] != "som" and thing.kind is not Is.FLOW:
            is_money = lexicon.has_trait(thing.concepts, "money")
            is_a_value = thing.kind is Is.VALUE and not _is_an_event(thing)
            thing.is_counted = not is_money and not is_a_value
    for mark in reading.take(Is.DISTINCT):
        beside = (reading.before(mark), reading.after(mark))
        for thing in [it for it in beside if it and it.kind is Is.LABEL][:1]:
            thing.is_counted, thing.how = (
                bool(reading.all(Is.COUNT, *RANKS) or not reading.all(Is.WHICH)),
                How.DISTINCT,
            )


def _is_an_event(mark: Mark) -> bool:
    return bool(mark.column and mark.column.concepts & {"status", "incident"}) or bool(
        lexicon.of_kind(mark.concepts, "state")
    )


def _group(reading: Reading, mark: Mark, column: Column | None = None) -> None:
    use(mark)
    reading.grouped.append(mark)
    column = column or mark.column
    if mark.kind is Is.GRAIN and mark.grain:
        held = reading.sheet.calendar(mark.grain.value)
        if held and (
            not reading.sheet.dates
            or (any(fit.score > 1 for fit in mark.fits) and mark.grain is not Grain.MONTH)
        ):
            year = reading.sheet.calendar("year")
            is_fixed = (
                any(f.column == year.header for it in reading.chosen for f in it.filters)
                if year
                else True
            )
            if year and year.variety > 1 and mark.grain is Grain.MONTH and not is_fixed:
                reading.groups.append(year)
            column = held
        else:
            timing.date_column(reading)
            # "Por ano e mês" is by month.
            finer = list(Grain).index
            if reading.grain and {reading.grain, mark.grain} & {Grain.WEEKDAY, Grain.HOUR}:
                raise reading.doubt(
                    "Agrupo por uma unidade de tempo de cada vez. Qual delas?", mark
                )
            reading.grain = min(reading.grain or mark.grain, mark.grain, key=finer)
            return
    if column and column not in reading.groups:
        reading.groups.append(column)


def _by(reading: Reading, by: Mark) -> None:
    mark = reading.after(by)
    if mark and mark.kind in {Is.VALUE, Is.COUNT, Is.SUM, Is.MEAN, Is.MONEY, Is.FORMULA, Is.FLOW}:
        # "Pago por Pix", "ranking por faturamento".
        is_a_heading = mark.kind is Is.VALUE and lexicon.of_kind(mark.concepts, "label", "party")
        if not is_a_heading or mark.concepts & {"card"}:
            use(by)
        return
    while mark and not mark.is_used and _take(reading, mark):
        use(by)
        following = reading.after(mark, Is.DATE) if mark.kind is Is.GRAIN else reading.after(mark)
        if following and following.kind in {Is.COMPARE, Is.DIVIDED} and following.plain in "x/":
            use(following)
            mark = reading.after(following)
        else:
            mark = following if following and following.is_listed else None
        if mark and mark.kind not in {Is.LABEL, Is.GRAIN}:
            return
    if mark and mark.kind is Is.GRAIN and reading.project:
        use(by, mark)


def _take(reading: Reading, mark: Mark) -> bool:
    """What follows "por" is a group, a divisor, or the measure of a ranking."""
    if mark.kind is Is.DATE and mark.column:
        mark.kind, mark.grain = Is.GRAIN, Grain.DAY
        reading.date = reading.date or mark.column
    if mark.kind is Is.GRAIN and reading.project:
        use(mark)
    elif mark.kind in {Is.GRAIN, Is.LABEL} and _is_averaged_over(reading, mark):
        reading.per = mark
        use(mark)
    elif mark.kind in {Is.GRAIN, Is.LABEL}:
        _group(reading, mark)
    elif mark.kind is Is.ROWS and reading.all(Is.MEAN, Is.FORMULA):
        use(mark)
    elif mark.kind is Is.ROWS and not mark.is_plural and reading.free(Is.MEASURE, Is.MONEY):
        reading.per = mark
        use(mark)
    elif mark.kind is Is.MEASURE and mark.column:
        return _take_number(reading, mark, mark.column)
    else:
        return mark.kind is Is.ROWS and mark.is_plural
    return True


def _take_number(reading: Reading, mark: Mark, column: Column) -> bool:
    earlier = [it for it in reading.marks[: reading.place(mark)] if not it.is_used]
    figures = [it for it in earlier if it.kind in {Is.MEASURE, Is.MONEY} and not it.is_verb]
    is_ranked = bool(reading.all(*RANKS, *SORTS))
    if is_ranked and not figures:
        return True
    is_a_divisor = column.role is not Role.LEVEL and not column.concepts & {
        "children",
        "instalments",
        "pets",
    }
    if is_a_divisor and (figures or reading.says("expense", "cost", "paid")):
        reading.per = mark
        use(mark)
    elif column.variety <= FEW_VALUES:
        _group(reading, mark)
    else:
        return any(it.kind is Is.LABEL for it in earlier) and not figures
    return True


def _is_averaged_over(reading: Reading, mark: Mark) -> bool:
    """ "Média de vendas por mês" is one figure, and "ticket médio por mês" one for each month."""
    means = reading.all(Is.MEAN)
    if not means or reading.per or mark.is_listed:
        return False
    figures = list(reading.free(Is.MEASURE, Is.MONEY, Is.ROWS, Is.FLOW, Is.FORMULA))
    is_counted = any(it.is_counted for it in reading.marks) or bool(reading.all(Is.COUNT))
    is_counted = is_counted and all(it.role is not Role.LEVEL for it in figures)
    if mark.kind is Is.LABEL:
        return is_counted or mark.column is reading.sheet.order
    if mark.grain in {Grain.WEEKDAY, Grain.HOUR} or not reading.sheet.dates:
        return False
    if any(it.role is Role.LEVEL or it.kind is Is.FORMULA for it in figures):
        return False
    is_a_noun = means[0].plain in {"media", "average"} and not reading.follows(means[0], Is.MEASURE)
    is_a_noun = is_a_noun or "em" in means[0].lead
    is_of_amount = any(it.plain.startswith("valor") for it in figures)
    is_flowing = any(it.concepts & _FLOWING for it in figures) and not is_of_amount
    return is_counted or is_a_noun or is_flowing or not reading.follows(mark, Is.BY)


def _asked(reading: Reading) -> None:
    for mark in reading.free(Is.WHO, Is.WHERE):
        if any(
            not it.is_counted and it.column and it.column.is_party for it in reading.free(Is.LABEL)
        ):
            use(mark)
        else:
            _group(
                reading, mark, _who(reading, mark) if mark.kind is Is.WHO else _where(reading, mark)
            )
    for mark in reading.free(Is.WHEN):
        if reading.all(*RANKS):
            mark.kind, mark.grain = Is.GRAIN, Grain.DAY if reading.all(Is.TOP) else Grain.MONTH
            _group(reading, mark)


def _who(reading: Reading, mark: Mark) -> Column:
    sheet = reading.sheet
    fixed = {each.column for each in reading.chosen}
    parties = [it for it in sheet.having(Role.LABEL) if it.is_party and it not in fixed]
    parties.sort(key=lambda column: column.is_code)
    base = [it for it in parties if reading.base and it.header in reading.base.groups]
    meant = [
        name
        for it in reading.marks
        for c in sorted(it.concepts)
        for name in lexicon.concepts()[c].who
    ]
    if {"para", "pra"} & set(mark.lead):
        meant = ["customer", "supplier", *meant]
    named = [it for it in sheet.having(Role.LABEL, about="name") if not it.own]
    for name in meant:
        if found := [column for column in parties if name in column.concepts]:
            return named[0] if found[0].is_code and named else found[0]
    distinct = list({column.subject("party"): column for column in reversed(parties)}.values())
    found = base or named or distinct or sheet.having(Role.LABEL, about="description")
    found = found or [it for it in sheet.having(Role.LABEL, about="code") if not it.own]
    if len(found) == 1:
        return found[0]
    options = headers(found or sheet.having(Role.LABEL))
    raise reading.doubt("“Quem” é qual coluna: {}?", mark, [f"qual {each}" for each in options])


def _where(reading: Reading, mark: Mark) -> Column:
    sheet = reading.sheet
    is_spent = bool(reading.says("expense"))
    names = ("category", "description") if is_spent else _PLACES
    found = [it for name in names for it in sheet.having(Role.LABEL, about=name)]
    if len(found) == 1 or (found and is_spent):
        return found[0]
    options = headers(found or sheet.having(Role.LABEL))
    raise reading.doubt("“Onde” é qual coluna: {}?", mark, [f"qual {each}" for each in options])


def _compared_values(reading: Reading) -> None:
    """ "Compara a Ana com o Bruno" gives a line to each."""
    values = [it for it in reading.chosen if it.kind is Is.VALUE and it.column]
    for column in dict.fromkeys(it.column for it in values if it.column):
        same = [it for it in values if it.column is column and it.filters[0].operator != "!="]
        earlier = [
            f for f in (reading.base.filters if reading.base else ()) if f.column == column.header
        ]
        is_a_choice = "ou" in same[-1].lead and bool(reading.all(*RANKS)) if same else False
        is_compared = reading.free(Is.COMPARE) or is_a_choice or reading.free(Is.ABOVE, Is.BELOW)
        if is_compared and (len(same) > 1 or (same and earlier)):
            reading.implied += earlier if len(same) == 1 else []
            reading.take(Is.COMPARE, Is.BETWEEN, Is.WHO, Is.ABOVE, Is.BELOW)
            if is_a_choice:
                reading.groups[:] = [it for it in reading.groups if not reading.all(Is.WHO)]
            if column not in reading.groups:
                reading.groups.append(column)


def _loose(reading: Reading) -> None:
    """A column that is named with no "por" before it."""
    is_ranked = bool(reading.all(*RANKS, *SORTS, Is.RISE, Is.FALL) or reading.thresholds)
    is_totalled = bool(reading.all(Is.SUM, Is.MEAN, Is.MEDIAN, Is.HOW_MUCH, Is.COUNT, Is.RATE))
    subject = None
    for mark in reading.free(Is.LABEL, Is.GRAIN):
        last = reading.before(mark)
        if mark.is_counted:
            continue
        if mark.kind is Is.GRAIN:
            _loose_grain(reading, mark)
            subject = subject or (mark if mark in reading.grouped else None)
            continue
        column = mark.column
        assert column
        is_a_kind = bool(last and last.kind is Is.LABEL and mark.lead == ("de",))
        is_a_kind = is_a_kind or bool(
            last in reading.grouped and mark.is_owned and reading.all(Is.BY)
        )
        is_a_record = bool(column.subject("record")) and not column.has_blanks
        is_asked = reading.follows(mark, Is.WHICH, Is.COMPARE) or reading.place(mark) == 0
        is_asked = (
            is_asked or "que" in mark.lead[-1:] or (mark.is_listed and last in reading.grouped)
        )
        if is_a_kind and not is_a_record:
            use(mark)
        elif is_a_record and (
            reading.grouped or not (is_ranked or reading.follows(mark, Is.WHICH))
        ):
            mark.kind = Is.ROWS
        elif (
            is_ranked
            and (subject is None or last is subject)
            and not (is_totalled and column.is_unique and reading.grouped)
        ):
            subject = mark
            _group(reading, mark)
            # The line that is ranked comes last: the best seller of each store.
            reading.limit_each = len(reading.groups) + bool(reading.grain) > 1 and bool(
                reading.all(Is.BY)
            )
        elif (
            reading.place(mark) == 0 and reading.grouped and not reading.free(Is.MEASURE, Is.MONEY)
        ):
            mark.is_counted = True
        elif is_asked or _is_listed(reading, mark, column, is_totalled=is_totalled):
            _group(reading, mark)
        else:
            use(mark)
            if column.has_blanks:
                reading.implied.append(Filter(column=column.header, operator="!="))


def _is_listed(reading: Reading, mark: Mark, column: Column, *, is_totalled: bool) -> bool:
    """ "Vendas dos vendedores" lists them, and "idade média dos pacientes" does not."""
    if reading.all(Is.SHARE) and not reading.chosen:
        return True
    return not (is_totalled or reading.grouped or reading.all(Is.MAX, Is.MIN)) and (
        not column.is_unique or not reading.all(Is.MEASURE, Is.MONEY)
    )


def _loose_grain(reading: Reading, mark: Mark) -> None:
    is_an_adverb = not mark.concepts
    is_the_whole = mark.lead[-1:] in {("no",), ("do",), ("na",), ("da",)} and not mark.is_plural
    if reading.project:
        use(mark)
    elif (
        (is_an_adverb or is_the_whole)
        and _is_averaged_over(reading, mark)
        and (is_an_adverb or mark.grain is not Grain.YEAR)
    ):
        reading.per = mark
        use(mark)
    elif is_the_whole:
        _whole(reading, mark)
    else:
        _group(reading, mark)
        reading.limit_each = is_an_adverb and bool(reading.groups)


def _whole(reading: Reading, mark: Mark) -> None:
    """ "No ano" says nothing when the data or the period are of one year."""
    if reading.period or (reading.base and reading.base.period):
        use(mark)
    elif reading.sheet.dates and mark.grain:
        timing.latest(reading, mark.grain)
        use(mark)


def _in_time(reading: Reading) -> None:
    is_charted = bool(reading.take(Is.CHART))
    is_series = bool(reading.take(Is.SERIES)) and not reading.versus
    has_lines = bool(reading.groups or reading.grain or reading.base)
    if (is_series or (is_charted and not has_lines and not reading.versus)) and not reading.grain:
        held = reading.sheet.calendar("month") or reading.sheet.calendar("year")
        if any(column.role is Role.CALENDAR for column in reading.groups):
            return
        if reading.sheet.dates or not held:
            if is_series or reading.sheet.dates:
                timing.date_column(reading)
                span = reading.period
                is_short = span and span.start and span.end and (span.end - span.start).days < 32
                reading.grain = Grain.DAY if is_short else Grain.MONTH
        else:
            reading.groups.append(held)
