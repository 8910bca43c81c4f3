"""The lines that a question asks for with no "por": "quem", "qual loja", "a Ana ou o Bruno"."""

from itertools import pairwise

from consultor.rules.queries.reading.matching.columns import Column, Role
from consultor.rules.queries.reading.matching.marks import RANKS, SORTS, Is, Mark
from consultor.rules.queries.reading.steps import dating, grouping
from consultor.rules.queries.reading.steps.state import Reading, headers, use
from consultor.rules.queries.reading.vocabulary import lexicon
from consultor.rules.queries.spec import Filter, Grain

_PLACES = ("site", "city", "state", "region", "country", "place", "district")
_TOTALS = (Is.SUM, Is.MEAN, Is.MEDIAN, Is.HOW_MUCH, Is.COUNT, Is.RATE)
# A period of up to this many days is drawn day by day.
SHORT_DAYS = 31


def read(reading: Reading) -> None:
    _compared_values(reading)
    _question_words(reading)
    for mark in reading.free(Is.LABEL, Is.GRAIN):
        if mark.is_counted:
            continue
        if mark.kind is Is.GRAIN:
            _grain(reading, mark)
        elif mark.column:
            _label(reading, mark, mark.column)
    _goods_of_a_kind(reading)
    _series(reading)


def _compared_values(reading: Reading) -> None:
    """Each of the values that are compared gets a line."""
    values = [it for it in reading.chosen if it.kind is Is.VALUE]
    for column in dict.fromkeys(it.column for it in values if it.column):
        same = [it for it in values if it.column is column]
        if len(same) == 2 and same[0].opposite == same[1].filters:
            # "Fumantes e não fumantes" are everyone.
            reading.chosen = [it for it in reading.chosen if it not in same]
            reading.add_group(column)
            continue
        same = [it for it in same if it.filters[0].operator != "!="]
        before = [
            f for f in (reading.base.filters if reading.base else ()) if f.column == column.header
        ]
        is_compared = reading.free(Is.COMPARE, Is.ABOVE, Is.BELOW)
        is_a_choice = same and "ou" in same[-1].lead and reading.all(*RANKS)
        is_averaged = reading.all(Is.MEAN) and not reading.all(Is.SUM)
        if len(same) == 1 and before and is_compared:
            reading.implied += before
        elif len(same) < 2 or not (is_compared or is_a_choice or is_averaged):
            continue
        reading.take(Is.COMPARE, Is.BETWEEN, Is.WHO, Is.ABOVE, Is.BELOW)
        reading.add_group(column)


def _question_words(reading: Reading) -> None:
    is_named = any(
        it.column and (it.column.is_party or lexicon.of_kind(it.concepts, "party"))
        for it in reading.free(Is.LABEL)
        if not it.is_counted
    )
    for mark in reading.free(Is.WHO, Is.WHERE):
        # As in "horas de quem fuma" and "onde Status = Pago".
        is_relative = reading.place(mark) > 0 and not reading.all(*RANKS)
        if is_named or (
            is_relative and reading.precedes(mark, Is.VALUE, Is.NOT, Is.MEASURE, Is.LABEL)
        ):
            use(mark)
        else:
            grouping.group(reading, mark, (_who if mark.kind is Is.WHO else _where)(reading, mark))
    for mark in reading.free(Is.WHEN) if reading.all(*RANKS) else ():
        mark.kind, mark.grain = Is.GRAIN, Grain.DAY if reading.all(Is.TOP) else Grain.MONTH
        grouping.group(reading, mark)


def _who(reading: Reading, mark: Mark) -> Column:
    sheet, fixed = reading.sheet, {each.column for each in reading.chosen}
    parties = [it for it in sheet.having(Role.LABEL) if it.is_party and it not in fixed]
    parties.sort(key=lambda column: column.is_code)
    named = [it for it in sheet.having(Role.LABEL, about="name") if not it.own]
    meant = ["customer", "supplier"] * (not {"para", "pra"}.isdisjoint(mark.lead))
    meant += ["supplier"] * bool(mark.is_owned and reading.says("purchase"))
    meant += [
        n for it in reading.marks for c in sorted(it.concepts) for n in lexicon.concepts()[c].who
    ]
    for name in meant:
        for column in parties:
            if name in column.concepts:
                return named[0] if column.is_code and named else column
    if meant[:1] == ["customer"] and "carrier" not in meant:
        if sheet.identifier and not named:
            return sheet.identifier
        # Who bought is never who carried.
        parties = [it for it in parties if "carrier" not in it.concepts]
    found = (
        [it for it in parties if reading.base and it.header in reading.base.groups]
        or named
        or list({column.subject("party"): column for column in reversed(parties)}.values())
        or sheet.having(Role.LABEL, about="description")
        or [it for it in sheet.having(Role.LABEL, about="code") if not it.own]
    )
    return _only(reading, mark, found)


def _where(reading: Reading, mark: Mark) -> Column:
    is_spent = bool(reading.says("expense"))
    names = ("category", "description") if is_spent else _PLACES
    found = [it for name in names for it in reading.sheet.having(Role.LABEL, about=name)]
    return _only(reading, mark, found[:1] if is_spent else found)


def _only(reading: Reading, mark: Mark, found: list[Column]) -> Column:
    if len(found) == 1:
        return found[0]
    options = [f"qual {each}" for each in headers(found or reading.sheet.having(Role.LABEL))]
    raise reading.doubt(f"Em “{reading.typed(mark)}”, você quer saber {{}}?", mark, options)


def _label(reading: Reading, mark: Mark, column: Column) -> None:
    last = reading.before(mark)
    if last and last.kind is Is.COMPARE and reading.follows(last, Is.VALUE) and not mark.lead:
        # In "particular x convênio" one side is a value, and the other a whole column.
        question = f"“{reading.typed(mark)}” é uma coluna. Com qual valor devo comparar?"
        raise reading.doubt(question, mark)
    is_ranked = bool(reading.all(*RANKS, *SORTS, Is.RISE, Is.FALL) or reading.thresholds)
    # The "é" of "quem é o cliente" lists nothing.
    subjects = [
        it
        for it in reading.grouped
        if reading.follows(it, Is.WHO, Is.WHICH) or not (reading.follows(it, Is.BY) or it.is_listed)
    ]
    is_asked = reading.follows(mark, Is.WHICH, Is.COMPARE) or mark.lead[-1:] == ("que",)
    # "Categoria de produto", and "por cidade do cliente".
    is_an_owner = (mark.lead == ("de",) and reading.follows(mark, Is.LABEL)) or (
        mark.is_owned and last in reading.grouped and last not in subjects
    )
    if (
        column.subject("record")
        and not column.has_blanks
        and (reading.grouped or not (is_ranked or is_asked))
    ):
        mark.kind = Is.ROWS
    elif is_an_owner:
        use(mark)
    elif (
        is_ranked
        and (not subjects or last in subjects)
        and not (column.is_unique and reading.grouped and reading.all(*_TOTALS))
    ):
        # What is ranked comes last, so that a limit holds within the rest.
        reading.limit_each = reading.is_for_each
        grouping.group(reading, mark)
        _filled(reading, column)
    elif reading.place(mark) == 0 and reading.grouped and not reading.free(Is.MEASURE, Is.MONEY):
        mark.is_counted = True
    elif (
        is_asked
        or reading.place(mark) == 0
        or (mark.is_listed and last in reading.grouped)
        or _is_listed(reading, mark, column)
    ):
        grouping.group(reading, mark)
    else:
        # Every row that has one is meant: "idade média dos pacientes".
        use(mark)
        _filled(reading, column)


def _filled(reading: Reading, column: Column) -> None:
    if column.has_blanks:
        reading.implied.append(Filter(column=column.header, operator="!="))


def _is_listed(reading: Reading, mark: Mark, column: Column) -> bool:
    """As in "vendas dos vendedores"."""
    if reading.all(Is.SHARE) and not reading.chosen:
        return True
    is_a_kind = mark.lead == ("de",) or (mark.is_owned and reading.chosen)
    is_one_figure = reading.grouped or reading.all(*_TOTALS, Is.MAX, Is.MIN)
    return not (
        is_a_kind or is_one_figure or (column.is_unique and reading.all(Is.MEASURE, Is.MONEY))
    )


def _grain(reading: Reading, mark: Mark) -> None:
    is_an_adverb = not mark.concepts
    is_the_whole = mark.lead[-1:] in {("no",), ("do",), ("na",), ("da",)} and not mark.is_plural
    may_divide = is_an_adverb or (is_the_whole and mark.grain is not Grain.YEAR)
    if may_divide and not reading.project and grouping.is_averaged_over(reading, mark):
        reading.per = mark
    elif (
        is_the_whole
        and mark.grain
        and not (reading.period or (reading.base and reading.base.period))
    ):
        dating.latest(reading, mark.grain)
    elif not (is_the_whole or reading.project):
        grouping.group(reading, mark)
        reading.limit_each = is_an_adverb and bool(reading.groups)
    use(mark)


def _goods_of_a_kind(reading: Reading) -> None:
    """The "bebida mais vendida" is a product among the drinks."""
    sheet = reading.sheet
    if reading.has_lines or reading.base or not reading.all(*RANKS):
        return
    products = [
        it for it in sheet.having(Role.LABEL, about="product") if "category" not in it.concepts
    ]
    goods = min(products, key=lambda column: column.is_code, default=sheet.name)
    if reading.all(Is.RISE, Is.FALL) and reading.all(Is.FLOW):
        # "Qual despesa mais cresceu?"
        for column in [*sheet.having(Role.LABEL, about="category"), *filter(None, [goods])][:1]:
            reading.add_group(column)
        return
    if ("o", "que") in pairwise(reading.marks[0].lead):
        # "O que mais vende?"
        for column in [*filter(None, [goods]), *sheet.having(Role.LABEL, about="category")][:1]:
            reading.add_group(column)
            reading.limit = 1
        return
    for mark in reading.all(Is.VALUE):
        is_subject = reading.follows(mark, Is.WHICH, Is.NUMBER, Is.TOP) or reading.place(mark) == 0
        if goods and is_subject and not mark.is_owned and mark.column and mark.column.is_of_goods:
            grouping.group(reading, mark, goods)
            return


def _series(reading: Reading) -> None:
    """An "evolução", or a chart of one figure, runs in time."""
    sheet = reading.sheet
    is_drawn = reading.take(Is.CHART) and not (reading.has_lines or reading.base)
    is_a_series = reading.take(Is.SERIES)
    is_timed = reading.grain or any(column.role is Role.CALENDAR for column in reading.groups)
    if is_timed or reading.versus or not (is_a_series or is_drawn):
        return
    held = sheet.calendar("month") or sheet.calendar("year")
    if held and not sheet.dates:
        reading.add_group(held)
    elif is_a_series or sheet.dates:
        dating.column(reading)
        span = reading.period
        is_short = span and span.start and span.end and (span.end - span.start).days < SHORT_DAYS
        reading.grain = Grain.DAY if is_short else Grain.MONTH
