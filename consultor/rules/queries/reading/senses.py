"""Giving each term one sense: a column, a value, a name for the rows, or none."""

from collections.abc import Callable, Sequence

from balcao.core.tables.values import Kind
from balcao.core.text.dates import WEEKDAYS
from consultor.rules.analyses.directions import IN, OUT
from consultor.rules.queries.reading import lexicon, states, timing
from consultor.rules.queries.reading.columns import FEW_VALUES, NUMBERS, Column, Role, is_tag
from consultor.rules.queries.reading.fitting import Fit
from consultor.rules.queries.reading.marks import Is, Mark
from consultor.rules.queries.reading.state import Reading, headers
from consultor.rules.queries.reading.values import MOST_LISTED, Hit, Match
from consultor.rules.queries.spec import Filter, Grain

# Two columns that fit within this of each other are a doubt.
TIE = 0.02
_FLOWS = {
    IN: {"inflow", "received", "revenue"},
    OUT: {"outflow", "expense", "paid", "cost", "purchase"},
}
_GRAINS = {
    Is.DAILY: Grain.DAY,
    Is.WEEKLY: Grain.WEEK,
    Is.MONTHLY: Grain.MONTH,
    Is.QUARTERLY: Grain.QUARTER,
    Is.HALF_YEARLY: Grain.SEMESTER,
    Is.YEARLY: Grain.YEAR,
}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_LABELS = (Role.LABEL, Role.FLAG, Role.CALENDAR)


def settle(reading: Reading) -> None:
    for mark in reading.marks:
        if mark.kind in _GRAINS:
            _adverb(reading, mark)
        elif mark.kind is Is.TERM and not any(sense(reading, mark) for sense in _SENSES):
            mark.kind = Is.UNKNOWN


def _adverb(reading: Reading, mark: Mark) -> None:
    whole = [fit for fit in mark.columns(*NUMBERS) if fit.is_whole]
    if whole:
        mark.measure(whole[0].column)
    else:
        mark.kind, mark.grain = Is.GRAIN, _GRAINS[mark.kind]


def _grain(reading: Reading, mark: Mark) -> bool:
    names = [each.name for each in lexicon.of_kind(mark.concepts, "grain")]
    is_by = reading.follows(mark, Is.BY, Is.SPLIT)
    if not names or any(fit.is_whole for fit in mark.columns(Role.LABEL)):
        return False
    if mark.plain == "periodo" and not is_by:
        return False
    is_a_unit = mark.is_plural and names[0] in {"day", "hour"} and not is_by
    is_a_unit = is_a_unit and not reading.follows(mark, Is.WHICH, Is.TOP, Is.BOTTOM)
    counted = reading.before(mark)
    if counted and counted.kind is Is.NUMBER and not reading.precedes(mark, Is.MORE, Is.TOP):
        is_a_unit = not reading.follows(counted, Is.TOP, Is.WHICH) and "os" not in counted.lead
    if is_a_unit or (names[0] == "hour" and is_by and mark.columns(Role.COUNT)):
        if not mark.columns(*NUMBERS):
            mark.kind = Is.FORMULA
        return mark.kind is Is.FORMULA
    mark.kind, mark.grain = Is.GRAIN, Grain(names[0])
    return True


def _dated(reading: Reading, mark: Mark) -> bool:
    """ "Por mês de pagamento" and "abertos em março" say which date, and choose no status."""
    dates, last = mark.columns(Role.DATE), reading.before(mark)
    if not dates or dates[0].is_stand_in:
        return False
    is_named = dates[0].score > 1 and not mark.is_plural
    is_said = any(word.plain in {"data", "date", "dt"} for word in mark.words)
    is_of_grain = last is not None and last.kind is Is.GRAIN and mark.is_owned
    is_between = bool(reading.all(Is.BETWEEN, Is.AT_MOST)) and not reading.all(Is.PERIOD, Is.NUMBER)
    is_when = mark.is_verb and reading.precedes(mark, Is.PERIOD) and "opened" in mark.concepts
    if not (is_named or is_said or is_when or is_between or (is_of_grain and not mark.is_plural)):
        return False
    if is_between and not (is_named or is_said) and (mark.is_plural or mark.columns(*NUMBERS)):
        return False
    mark.kind, mark.column = Is.DATE, dates[0].column
    if not dates[0].column.own or is_tag(mark.concepts):
        mark.column = reading.sheet.dates[0]
    return True


def _grouping(reading: Reading, mark: Mark) -> bool:
    last = reading.before(mark)
    is_next = last is not None and last.kind is Is.LABEL and mark.is_listed
    if not (is_next or reading.follows(mark, Is.BY, Is.SPLIT)):
        return False
    fits, numbers = mark.columns(*_LABELS), mark.columns(*NUMBERS)
    if not fits or (numbers and numbers[0].score > fits[0].score):
        return False
    if not fits[0].is_head and (_is_money(mark) or _has(mark, Match.WHOLE)):
        return False
    if (
        fits[0].is_stand_in
        and _has(mark, Match.WHOLE)
        and not lexicon.of_kind(mark.concepts, "party")
    ):
        return False
    return _column(reading, mark, fits)


def _flow(reading: Reading, mark: Mark) -> bool:
    signs = [sign for sign, names in _FLOWS.items() if names & mark.concepts]
    if len(signs) != 1 or not reading.sheet.has_flows:
        return False
    held = reading.sheet.directions
    is_a_value = any(
        (hit.match is Match.WHOLE or not mark.concepts & {"inflow", "outflow", "expense"})
        and hit.match is not Match.SYNONYM
        and not (held and held.header == hit.column.header)
        and not (hit.match is Match.PART and (mark.is_verb or "revenue" in mark.concepts))
        for hit in mark.hits
    )
    if is_a_value or any(fit.is_whole and "cost" in mark.concepts for fit in mark.fits):
        return False
    if mark.concepts & {"paid", "received"} and _has(mark, Match.SYNONYM):
        # "Quanto paguei" is what went out and is settled.
        settled = next(hit for hit in mark.hits if hit.match is Match.SYNONYM)
        if not held or settled.column.header != held.header:
            reading.implied += settled.filters()
    mark.kind, mark.sign = Is.FLOW, signs[0]
    return True


def _whole_header(reading: Reading, mark: Mark) -> bool:
    fits = [
        f for f in mark.fits if f.is_whole and not f.is_stand_in and f.column.role is not Role.DATE
    ]
    if not fits:
        return False
    best = fits[0].column
    if best.is_number and best.own and mark.is_verb and _has(mark, Match.WHOLE):
        return False
    if best.role is Role.LABEL and fits[0].score < 0.95 and _has(mark, Match.WHOLE):
        return False
    if best.role is Role.LABEL and _is_money(mark) and not mark.concepts & {"account"}:
        return False
    if (
        best.role is Role.LABEL
        and mark.is_verb
        and lexicon.of_kind(mark.concepts, "record", "state")
    ):
        return False
    if best.role is Role.MONEY and lexicon.of_kind(mark.concepts, "record") and not _is_money(mark):
        # "Notas" are the rows, though a column is called "Valor da nota".
        fits = [fit for fit in fits if fit.column.role is Role.LABEL or fit.score > 1]
    if is_tag(mark.concepts) and "name" in mark.concepts and fits and fits[0].column.own:
        return False
    return bool(fits) and _column(reading, mark, fits)


def _weekday(reading: Reading, mark: Mark) -> bool:
    days = [at for at, name in enumerate(_WEEKDAYS) if name in mark.concepts]
    if not days or not reading.sheet.dates:
        return False
    column = timing.date_column(reading)
    mark.kind, mark.column = Is.VALUE, column
    mark.filters = [Filter(column=column.header, value=WEEKDAYS[at]) for at in days]
    mark.opposite = [each.model_copy(update={"operator": "!="}) for each in mark.filters]
    return True


def _whole_value(reading: Reading, mark: Mark) -> bool:
    return _value(reading, mark, Match.WHOLE)


def _rows(reading: Reading, mark: Mark) -> bool:
    if mark.is_verb or (_has(mark, Match.PART) and reading.sheet.has_flows):
        return False
    names = [it.name for it in lexicon.of_kind(mark.concepts, "record")]
    is_a_value = _has(mark, Match.SYNONYM) and lexicon.has_trait(mark.concepts, "bad")
    if is_a_value or not any(map(reading.sheet.is_of, names)):
        return False
    if any(fit.is_head and fit.column.role is Role.COUNT for fit in mark.fits):
        return "absence" in names and not reading.follows(mark, Is.BY) and _as_rows(mark)
    return _as_rows(mark)


def _as_rows(mark: Mark) -> bool:
    mark.kind = Is.ROWS
    return True


def _synonym(reading: Reading, mark: Mark) -> bool:
    is_the_amount = lexicon.of_kind(mark.concepts, "money") and not lexicon.of_kind(
        mark.concepts, "state"
    )
    if is_the_amount and mark.concepts & {"revenue", "expense", "cost"}:
        return False
    is_plain = mark.plain.endswith(("ou", "aram", "eu", "mos", "ei"))
    if is_plain and mark.concepts & {"shipment", "appointment", "booking", "order"}:
        return False
    return _value(reading, mark, Match.SYNONYM)


def _state(reading: Reading, mark: Mark) -> bool:
    found = states.chosen(reading, mark)
    if found:
        mark.kind, (mark.filters, mark.opposite) = Is.VALUE, found
    return mark.kind is not Is.TERM


def _part_of_header(reading: Reading, mark: Mark) -> bool:
    if is_tag(mark.concepts) and not mark.concepts & {"name", "code"}:
        return False
    fits = [
        fit
        for fit in mark.fits
        if not fit.is_stand_in
        and (fit.column.is_number or fit.column.role is Role.FLAG or fit.is_head)
        and fit.column.role is not Role.DATE
        and not (fit.column.role is Role.LABEL and (mark.is_verb or _is_money(mark)))
    ]
    return bool(fits) and _column(reading, mark, fits)


def _quantity(reading: Reading, mark: Mark) -> bool:
    if "quantity" not in mark.concepts:
        return False
    held = reading.sheet.quantity
    if held and "stock" in held.concepts and reading.says("sale", "order"):
        return False
    following = reading.after(mark)
    is_of_things = following is not None and following.lead[-1:] == ("de",)
    if reading.sheet.quantity and not (is_of_things and following and _is_countable(following)):
        mark.measure(reading.sheet.quantity)
    elif mark.is_plural:
        return False
    else:
        mark.kind = Is.COUNT
    return True


def _is_countable(mark: Mark) -> bool:
    """ "Quantidade de pedidos" counts them, where "quantidade de produtos" adds up a column."""
    is_goods = mark.concepts & {"product", "quantity"} or any(
        hit.column.concepts & {"product", "category", "description"} for hit in mark.hits
    )
    return not is_goods and mark.kind is Is.TERM


def _concept(reading: Reading, mark: Mark) -> bool:
    if mark.concepts & {"profit", "margin", "balance", "time"} or (
        "ticket" in mark.concepts and not mark.is_plural
    ):
        mark.kind = Is.FORMULA
    elif lexicon.of_kind(mark.concepts, "adjective"):
        mark.kind = Is.ADJECTIVE
    elif "amount" in mark.concepts or (
        mark.concepts & {"sale", "purchase", "revenue"} and _is_the_amount(reading, mark)
    ):
        mark.kind = Is.MONEY
    return mark.kind is not Is.TERM


def _stand_in(reading: Reading, mark: Mark) -> bool:
    fits = [fit for fit in mark.fits if fit.is_stand_in and fit.is_head]
    fits = [fit for fit in fits if fit.column.role is not Role.DATE]
    is_theirs = mark.is_verb and not mark.plain.endswith(("mos", "ei"))
    if "expense" in mark.concepts and is_theirs and reading.sheet.is_of("revenue"):
        mark.kind = Is.MONEY
        return True
    if mark.is_verb or lexicon.of_kind(mark.concepts, "record"):
        fits = [fit for fit in fits if fit.column.is_number]
    if not fits or _has(mark, Match.PART):
        return False
    _column(reading, mark, fits)
    if mark.column:
        reading.say(f"Tomei “{reading.typed(mark)}” como a coluna “{mark.column.header}”.")
    return True


def _part_of_value(reading: Reading, mark: Mark) -> bool:
    is_plain = mark.is_verb and bool(mark.concepts)
    is_plain = is_plain or bool(mark.concepts & {"expense", "idle"})
    return not is_plain and _value(reading, mark, Match.PART)


def _last_resort(reading: Reading, mark: Mark) -> bool:
    sheet = reading.sheet
    names = [it.name for it in lexicon.of_kind(mark.concepts, "record", "party", "label")]
    is_paying = bool(mark.concepts & {"paid", "received"}) and not sheet.statuses
    if _is_the_amount(reading, mark) or (is_paying and "idle" not in mark.concepts):
        mark.kind = Is.MONEY
    elif any(lexicon.concepts()[name].rows and sheet.is_of(name) for name in names):
        mark.kind = Is.IDLE if mark.is_verb else Is.ROWS
    elif (dates := mark.columns(Role.DATE)) and not dates[0].is_stand_in:
        is_event = mark.is_verb or lexicon.of_kind(mark.concepts, "state")
        mark.kind, mark.column = (Is.DATE if is_event else Is.ROWS), dates[0].column
        if mark.is_plural and not mark.is_verb:
            mark.kind = Is.ROWS
    elif "idle" in mark.concepts and not reading.follows(mark, Is.BY, Is.SPLIT):
        mark.kind = Is.IDLE
    elif fits := [fit for fit in mark.columns(*_LABELS) if not fit.is_stand_in]:
        return _column(reading, mark, fits)
    return mark.kind is not Is.TERM


def _is_the_amount(reading: Reading, mark: Mark) -> bool:
    """Whether a word for money fits this sheet: payables have no "faturamento"."""
    sheet = reading.sheet
    if mark.is_verb and mark.concepts & {"sale", "purchase"}:
        return sheet.is_of("sale") or sheet.is_of("purchase")
    if "outflow" in mark.concepts or "inflow" in mark.concepts:
        return mark.is_verb or mark.plain.startswith("sai")
    for concept in lexicon.of_kind(mark.concepts & {"revenue", "expense", "cost"}, "money"):
        if sheet.is_of(concept.name) or sheet.concepts.isdisjoint(concept.never):
            return True
    return False


def _is_money(mark: Mark) -> bool:
    return bool(mark.concepts & {"sale", "purchase", "revenue", "expense", "cost"})


def _has(mark: Mark, match: Match) -> bool:
    return any(hit.match is match for hit in mark.hits)


def _column(reading: Reading, mark: Mark, fits: Sequence[Fit]) -> bool:
    column = _best_column(reading, mark, fits)
    following = reading.after(mark)
    is_how_many = "quantity" in mark.concepts and len(mark.words) == 1 and not mark.is_plural
    if is_how_many and following and following.lead[-1:] == ("de",) and _is_countable(following):
        mark.kind = Is.COUNT
        return True
    if column.is_number:
        mark.measure(column)
    elif column.role is Role.FLAG and not reading.follows(mark, Is.BY, Is.SPLIT):
        yes = [text for text, flag in column.flags.items() if flag] or ["Sim"]
        mark.kind, mark.column = Is.VALUE, column
        mark.filters = [Filter(column=column.header, value=text) for text in yes]
        mark.opposite = [each.model_copy(update={"operator": "!="}) for each in mark.filters]
    else:
        mark.kind, mark.column = Is.LABEL, column
    return True


def _best_column(reading: Reading, mark: Mark, fits: Sequence[Fit]) -> Column:
    tied = [fit.column for fit in fits if fits[0].score - fit.score < TIE]
    sheet = reading.sheet
    # The other words of the question may finish a header: "cidade" ... "destino".
    said = frozenset().union(*(each.concepts for each in reading.marks if each is not mark))
    narrowings: tuple[Callable[[Column], object], ...] = (
        lambda it: (it.concepts - mark.concepts) & said - {"amount", "total", "quantity"},
        lambda it: it in sheet.amounts or it is sheet.quantity or it is sheet.price,
        lambda it: not it.is_number or not it.concepts & {"minimum", "maximum", "percent"},
        lambda it: it.is_number or not it.is_code,
        lambda it: not it.header.endswith("(outra planilha)"),
    )
    for keeps in narrowings:
        tied = [column for column in tied if keeps(column)] or tied
    if len(tied) > 1:
        raise reading.doubt(f"“{reading.typed(mark)}” é qual coluna: {{}}?", mark, headers(tied))
    return tied[0]


def _value(reading: Reading, mark: Mark, match: Match) -> bool:
    hits = [hit for hit in mark.hits if hit.match is match]
    beside = [each for each in (reading.before(mark), reading.after(mark)) if each]
    named = [
        hit
        for hit in mark.hits
        if any(fit.column is hit.column for each in beside[:1] for fit in each.fits[:1])
        and not mark.is_listed
        and set(mark.lead) <= {"de", "do", "da"}
        and not beside[0].is_plural
    ]
    if not hits:
        return False
    hit = _best_hit(reading, mark, named or hits)
    typed, column = reading.typed(mark), hit.column
    is_several = len(hit.values) > 1 and hit.match is Match.PART
    is_people = column.is_party and not column.concepts & {"supplier", "company", "description"}
    if (is_several and is_people) or (len(hit.values) > MOST_LISTED and not hit.text):
        question = f"Há mais de um “{typed}” em “{column.header}”. Qual: {{}}?"
        raise reading.doubt(question, mark, sorted(hit.values))
    if hit.match is Match.PART and not is_several:
        reading.say(f"Tomei “{typed}” como “{hit.values[0]}”, em “{column.header}”.")
    others = [it for it in mark.hits if it.match is Match.SYNONYM and it.column is not column]
    if others and not mark.concepts and not named:
        reading.say(f"Tomei “{typed}” como “{column.header}”, e não “{others[0].column.header}”.")
    mark.kind, mark.column = Is.VALUE, column
    mark.filters, mark.opposite = hit.filters(), hit.filters(is_negated=True)
    return True


def _best_hit(reading: Reading, mark: Mark, hits: list[Hit]) -> Hit:
    way = "destination" if {"para", "pra", "pro", "to"} & set(mark.lead) else "origin"
    others = [each for each in reading.marks if each is not mark]
    said = {fit.column for each in others for fit in each.fits if fit.is_head}
    grouped = {
        fit.column for each in others if reading.follows(each, Is.BY) for fit in each.fits[:1]
    }
    siblings = {it.column for each in others for it in each.hits if len(each.hits) == 1}
    narrowings: tuple[Callable[[Hit], object], ...] = (
        lambda it: it.column not in grouped,
        lambda it: it.column in said,
        lambda it: way in it.column.concepts and (way == "destination" or mark.is_owned),
        lambda it: it.column in siblings,
        lambda it: (
            it.column.header in {f.column for f in reading.base.filters} if reading.base else 0
        ),
        lambda it: (
            it.column.kind is Kind.TEXT and it.column.variety <= FEW_VALUES
            if it.match is Match.WHOLE
            else 0
        ),
        lambda it: not it.column.concepts & {"description"},
    )
    for keeps in narrowings:
        hits = [hit for hit in hits if keeps(hit)] or hits
    cells = reading.sheet.table.cells
    rows = [cells[hit.column.header].is_in(hit.values) for hit in hits[1:] and hits]
    if any((each != rows[0]).any() for each in rows):
        options = [f"{hit.column.header} {hit.text or hit.values[0]}" for hit in hits]
        question = f"“{reading.typed(mark)}” está em mais de uma coluna. Qual: {{}}?"
        raise reading.doubt(question, mark, options)
    return hits[0]


_SENSES: tuple[Callable[[Reading, Mark], bool], ...] = (
    _grain,
    _dated,
    _grouping,
    _flow,
    _whole_header,
    _whole_value,
    _weekday,
    _rows,
    _synonym,
    _state,
    _part_of_header,
    _quantity,
    _concept,
    _stand_in,
    _part_of_value,
    _last_resort,
)
