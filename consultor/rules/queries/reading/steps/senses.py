"""Giving each term one sense. The first of `_SENSES` that takes it decides."""

from collections.abc import Callable

from balcao.core.text.dates import WEEKDAYS
from consultor.rules.analyses.directions import IN, OUT
from consultor.rules.queries.reading.matching.columns import (
    FEW_VALUES,
    NUMBERS,
    Role,
    is_tag,
)
from consultor.rules.queries.reading.matching.fitting import SAME, SYNONYM, Fit
from consultor.rules.queries.reading.matching.marks import RANKS, Is, Mark
from consultor.rules.queries.reading.matching.values import Match
from consultor.rules.queries.reading.steps import dating, doings, naming, picking, refusals, states
from consultor.rules.queries.reading.steps.state import Reading
from consultor.rules.queries.reading.vocabulary import lexicon
from consultor.rules.queries.spec import Grain

_FLOWS = {
    IN: {"inflow", "received", "revenue"},
    OUT: {"outflow", "expense", "paid", "cost", "purchase", "shipment", "usage"},
}
_ADVERBS = {
    Is.DAILY: Grain.DAY,
    Is.WEEKLY: Grain.WEEK,
    Is.MONTHLY: Grain.MONTH,
    Is.QUARTERLY: Grain.QUARTER,
    Is.HALF_YEARLY: Grain.SEMESTER,
    Is.YEARLY: Grain.YEAR,
}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_LABELS = (Role.LABEL, Role.FLAG, Role.CALENDAR)
_AMOUNTS = frozenset({"revenue", "expense", "cost"})
_MONEY = _AMOUNTS | {"sale", "purchase"}


def settle(reading: Reading) -> None:
    is_shouted = reading.text.istitle() or reading.text.isupper()
    for mark in reading.marks:
        if mark.words[0].typed[0].isupper() and mark.lead and not is_shouted:
            # "A Vale" is a name, and no verb.
            mark.concepts -= {"idle", "firm"}
        if mark.kind in _ADVERBS:
            # A hotel's "diária" is a column.
            if not naming.take(reading, mark, [it for it in mark.columns(*NUMBERS) if it.is_whole]):
                mark.kind, mark.grain = Is.GRAIN, _ADVERBS[mark.kind]
        elif mark.kind is Is.TERM and not any(sense(reading, mark) for sense in _SENSES):
            mark.kind = Is.UNKNOWN
        elif mark.plain == "total" and _is_the_whole(reading, mark):
            mark.measure(reading.sheet.amounts[0])
        refusals.another_sheets(reading, mark)
        refusals.rows_for_an_entity(reading, mark)


def _is_the_whole(reading: Reading, mark: Mark) -> bool:
    """In "gorjeta sobre o total", it is the rows' amount."""
    earlier, following = reading.marks[: reading.place(mark)], reading.after(mark)
    parts = [it for it in earlier if it.role is Role.MONEY]
    return (
        mark.kind is Is.SUM
        and len(reading.sheet.amounts) == 1
        and reading.follows(mark, Is.DIVIDED, Is.OVER, Is.SHARE)
        and (following is None or following.kind in {Is.BY, Is.PERIOD})
        and any(it.column not in reading.sheet.amounts for it in parts)
        and not any(it.kind in {Is.LABEL, Is.VALUE, Is.GRAIN} for it in earlier)
    )


def _after_its_value(reading: Reading, mark: Mark) -> bool:
    """In "último exercício", the second word only says which column the first is in."""
    last = reading.before(mark)
    if not last or last.kind is not Is.VALUE or mark.lead or last.is_plural:
        return False
    if any(fit.column is last.column for fit in mark.fits):
        mark.kind, mark.fits = Is.IDLE, []
    return mark.kind is Is.IDLE


def _grain(reading: Reading, mark: Mark) -> bool:
    grains = [Grain(each.name) for each in lexicon.of_kind(mark.concepts, "grain")]
    is_by = reading.follows(mark, Is.BY, Is.SPLIT)
    is_a_label = any(fit.is_whole for fit in mark.columns(Role.LABEL))
    if not grains or is_a_label or (mark.plain == "periodo" and not is_by):
        return False
    if mark.is_plural and grains[0] in {Grain.YEAR, Grain.MONTH, Grain.WEEK}:
        # "Faltas no ano" are not measured in years.
        mark.fits = [it for it in mark.fits if it.is_head or mark.plain in it.column.phrase]
    if is_by and grains[0] is Grain.HOUR and mark.columns(Role.COUNT):
        return False
    if is_by or not _is_a_length(reading, mark, grains[0]):
        mark.kind, mark.grain = Is.GRAIN, grains[0]
    elif not mark.columns(*NUMBERS):
        mark.kind = Is.FORMULA
    return mark.kind is not Is.TERM


def _is_a_length(reading: Reading, mark: Mark, grain: Grain) -> bool:
    """As in "30 dias de atraso", and not in "os 3 dias com mais vendas"."""
    last = reading.before(mark)
    if last and last.kind is Is.NUMBER and not reading.precedes(mark, Is.MORE, Is.TOP):
        return not reading.follows(last, Is.TOP, Is.WHICH) and "os" not in last.lead
    is_ranked = reading.follows(mark, Is.WHICH, Is.TOP, Is.BOTTOM)
    return mark.is_plural and grain in {Grain.DAY, Grain.HOUR} and not is_ranked


def _date(reading: Reading, mark: Mark) -> bool:
    """Both "por mês de pagamento" and "abertos em março" name a date, and choose no status."""
    dates = [fit for fit in mark.columns(Role.DATE) if not fit.is_stand_in]
    if not dates:
        return False
    is_said = any(word.plain in {"data", "date", "dt"} for word in mark.words)
    is_when = mark.is_verb and "opened" in mark.concepts and reading.precedes(mark, Is.PERIOD)
    is_an_end = reading.all(Is.BETWEEN, Is.AT_MOST) and not reading.all(Is.PERIOD, Is.NUMBER)
    is_named = (
        dates[0].score > SAME
        or (mark.is_owned and reading.follows(mark, Is.GRAIN))
        or (is_an_end and not mark.columns(*NUMBERS))
    )
    if is_said or is_when or (is_named and not mark.is_plural):
        mark.kind = Is.DATE
        mark.column = reading.sheet.dates[0] if is_tag(mark.concepts) else dates[0].column
    return mark.kind is Is.DATE


def _group(reading: Reading, mark: Mark) -> bool:
    is_next = mark.is_listed and reading.follows(mark, Is.LABEL)
    fits, numbers = mark.columns(*_LABELS), mark.columns(*NUMBERS)
    if not fits or not (is_next or reading.follows(mark, Is.BY, Is.SPLIT)):
        return False
    best, is_a_value = fits[0], mark.has(Match.WHOLE)
    is_another = (
        (numbers and numbers[0].score > best.score)
        or (
            not best.is_head
            and (is_a_value or mark.concepts & _MONEY or lexicon.of_kind(mark.concepts, "record"))
        )
        or (best.is_stand_in and is_a_value and not lexicon.of_kind(mark.concepts, "party"))
    )
    return not is_another and naming.take(reading, mark, fits)


def _flow(reading: Reading, mark: Mark) -> bool:
    signs = [sign for sign, names in _FLOWS.items() if names & mark.concepts]
    if len(signs) != 1 or not reading.sheet.has_flows:
        return False
    # "Despesas pagas" are those whose column "Pago" says so.
    is_flagged = mark.plain.endswith(("a", "as", "o", "os")) and mark.columns(Role.FLAG)
    if _is_beside_a_column(reading, mark) or (is_flagged and not mark.plain.endswith("mos")):
        return False
    held = reading.sheet.directions
    hits = [hit for hit in mark.hits if not held or hit.column.header != held.header]
    # "Compras" is a line of the statement, and "paguei" is not its "PAGAMENTO".
    is_general = mark.is_verb or mark.concepts & {"inflow", "outflow", "expense", "revenue"}
    is_a_value = any(
        h.match is Match.WHOLE or (h.match is Match.PART and not is_general) for h in hits
    )
    if is_a_value or ("cost" in mark.concepts and any(fit.is_whole for fit in mark.fits)):
        return False
    if mark.concepts & {"paid", "received"}:
        # What was paid went out, and is settled.
        settled = [hit for hit in hits if hit.match is Match.SYNONYM]
        reading.implied += settled[0].filters() if settled else []
    mark.kind, mark.sign = Is.FLOW, signs[0]
    return True


def _is_beside_a_column(reading: Reading, mark: Mark) -> bool:
    """In "receita x meta" each word is a column, and the first chooses no rows."""
    named = {fit.column for it in reading.marks for fit in it.columns(*NUMBERS) if fit.is_whole}
    sides = set(reading.sheet.sides or ())
    return any(fit.is_whole and fit.column in sides for fit in mark.fits) and bool(named - sides)


def _whole_header(reading: Reading, mark: Mark) -> bool:
    fits = [fit for fit in mark.fits if fit.is_whole and _may_be(reading, mark, fit)]
    if fits and mark.has(Match.WHOLE) and fits[0].score <= SAME:
        column = fits[0].column
        is_weak = column.role is Role.LABEL and fits[0].score <= SYNONYM
        if is_weak or is_tag(mark.concepts) or (column.is_number and mark.is_verb):
            return False
    if "name" in mark.concepts and fits and fits[0].column.own:
        return False
    if lexicon.of_kind(mark.concepts, "record") and not mark.concepts & _MONEY:
        # "Notas" are the rows, though a column is called "Valor da nota".
        fits = [fit for fit in fits if fit.column.role is not Role.MONEY or fit.score > SAME]
    return naming.take(reading, mark, fits)


def _may_be(reading: Reading, mark: Mark, fit: Fit) -> bool:
    column, sheet = fit.column, reading.sheet
    if fit.is_stand_in or column.role is Role.DATE:
        return False
    if column.role is Role.LABEL:
        is_an_event = mark.is_verb and (not fit.is_whole or bool(mark.concepts))
        is_in_units = mark.plain == "unidades" and not reading.follows(
            mark, Is.WHICH, Is.NUMBER, Is.TOP
        )
        # "Atendimentos" are the rows, and not the kinds in "Procedimento".
        is_an_event = is_an_event or (
            "service" in column.concepts - mark.concepts and "appointment" in mark.concepts
        )
        return not (is_an_event or mark.concepts & _MONEY or (is_in_units and sheet.quantity))
    if "balance" in column.concepts and mark.plain.startswith(("sobr", "result", "fluxo")):
        # What was left over is in less out, and no running balance.
        return not sheet.has_flows or fit.score > SAME
    if sheet.amounts == [column] and "sale" in mark.concepts and len(mark.words) == 1:
        # "Vendas" are the rows and their amount, also where that is called "Valor da venda".
        return fit.score > SAME and (column.is_whole or not reading.follows(mark, Is.COUNT))
    if column.role is Role.MONEY and reading.follows(mark, Is.COUNT):
        return fit.score > SAME or mark.is_verb
    if "quantity" in column.concepts and len(mark.words) == 1:
        # Neither "vendeu" nor "pedidos" means a column of the units sold or ordered.
        if "order" in mark.concepts and not mark.is_verb:
            return any(plain.endswith("s") for plain, _ in column.own)
        return not (mark.concepts & _MONEY and (sheet.amounts or sheet.price))
    return True


def _whole_value(reading: Reading, mark: Mark) -> bool:
    # What "dá mais dinheiro" is not what is paid in cash.
    is_an_amount = (
        "amount" in mark.concepts
        and not mark.lead
        and reading.follows(mark, Is.MORE, Is.LESS, Is.HOW_MUCH)
    )
    return not is_an_amount and picking.take(reading, mark, Match.WHOLE)


def _weekday(reading: Reading, mark: Mark) -> bool:
    days = [day for day, name in zip(WEEKDAYS, _WEEKDAYS, strict=True) if name in mark.concepts]
    if days and reading.sheet.dates:
        mark.equals(dating.column(reading), days)
    return mark.kind is Is.VALUE


def _rows(reading: Reading, mark: Mark) -> bool:
    names = [it.name for it in lexicon.of_kind(mark.concepts, "record")]
    is_a_value = (mark.has(Match.PART) and reading.sheet.has_flows) or (
        mark.has(Match.SYNONYM) and lexicon.has_trait(mark.concepts, "bad")
    )
    # "Ausências" are the rows, where a column has their hours.
    is_a_measure = any(
        fit.is_head
        and not fit.is_stand_in
        and not ("absence" in names and fit.column.concepts & {"hour", "time"})
        for fit in mark.columns(Role.COUNT, *[Role.LEVEL] * ("grade" in mark.concepts))
    )
    if not (mark.is_verb or is_a_value or is_a_measure) and any(map(reading.sheet.is_of, names)):
        mark.kind = Is.ROWS
    return mark.kind is Is.ROWS


def _synonym(reading: Reading, mark: Mark) -> bool:
    if mark.concepts & _AMOUNTS and not lexicon.of_kind(mark.concepts, "state"):
        return False
    if states.is_a_delay(reading, mark):
        return False
    if mark.plain.endswith(("ou", "aram", "eu", "mos", "ei")):
        # What somebody did is no status: "fechou contratos" are not those that are "Encerrado".
        values = (value.lower() for hit in mark.hits for value in hit.values)
        is_spelt = "received" in mark.concepts or any(v.startswith(mark.plain[:4]) for v in values)
        is_routine = mark.concepts & {"shipment", "appointment", "booking", "order"}
        if is_routine or ("idle" in mark.concepts and not is_spelt):
            return False
    return picking.take(reading, mark, Match.SYNONYM)


def _state(reading: Reading, mark: Mark) -> bool:
    if found := states.chosen(reading, mark):
        mark.kind, (mark.filters, mark.opposite) = Is.VALUE, found
    return mark.kind is not Is.TERM


def _part_of_header(reading: Reading, mark: Mark) -> bool:
    is_vague = is_tag(mark.concepts) and not mark.concepts & {"name", "code"}
    is_an_event = mark.is_verb and any(fit.is_whole for fit in mark.columns(Role.DATE))
    if is_vague or is_an_event or (mark.concepts == {"time"} and _names_an_event(reading)):
        return False
    fits = [fit for fit in mark.fits if fit.is_head or fit.column.role is not Role.LABEL]
    fits = [fit for fit in fits if fit.is_head or fit.column.role is not Role.CALENDAR]
    return naming.take(reading, mark, [fit for fit in fits if _may_be(reading, mark, fit)])


def _names_an_event(reading: Reading) -> bool:
    """The "tempo de resolução" runs to a date, though a column has the "Tempo de resposta"."""
    return len(reading.sheet.dates) > 1 and any(
        any(fit.is_whole for fit in mark.columns(Role.DATE))
        and lexicon.of_kind(mark.concepts, "state")
        and not (mark.columns(*NUMBERS) or reading.precedes(mark, Is.PERIOD))
        for mark in reading.marks
    )


def _quantity(reading: Reading, mark: Mark) -> bool:
    held = reading.sheet.quantity
    last = reading.before(mark)
    if (
        held
        and reading.sheet.amounts
        and "each" in mark.concepts
        and last
        and last.role is Role.MONEY
    ):
        # "Custo unitário", where the column has the row's.
        mark.measure(held)
        mark.is_used, reading.per = True, mark
        return True
    is_not_sold = held and "stock" in held.concepts and reading.says("sale", "order")
    if "quantity" not in mark.concepts or is_not_sold:
        return False
    if held and not naming.asks_how_many(reading, mark):
        mark.measure(held)
    elif not mark.is_plural:
        mark.kind = Is.COUNT
    return mark.kind is not Is.TERM


def _worked_out(reading: Reading, mark: Mark) -> bool:
    sheet, names = reading.sheet, mark.concepts
    is_a_figure = bool(lexicon.of_kind(names, "formula")) and not (
        "ticket" in names and mark.is_plural
    )
    is_a_figure = (
        is_a_figure
        or bool(names & {"time", "minute"})
        or ("price" in names and all(it.is_stand_in and not it.is_head for it in mark.fits))
    )
    # An income statement has its profit as a line, and a comment may speak of delay.
    is_computable = (
        len(sheet.dates) > 1 if "time" in names else sheet.having(*NUMBERS, about="cost")
    )
    is_a_value = mark.hits and not is_computable
    if is_a_figure and not (is_a_value and "balance" not in names):
        mark.kind = Is.FORMULA
    elif lexicon.of_kind(names, "adjective") and reading.follows(mark, *RANKS):
        mark.kind = Is.ADJECTIVE
    elif (
        "amount" in names
        or (names & {"gross", "net"} and sheet.price and not sheet.amounts)
        or (names & {"sale", "purchase", "revenue"} and _is_the_amount(reading, mark))
    ):
        mark.kind = Is.MONEY
    return mark.kind is not Is.TERM


def _unnamed_column(reading: Reading, mark: Mark) -> bool:
    """A list of employees calls them "Nome". "Ocorrências por tipo" are by "Ocorrência"."""
    names = [it.name for it in lexicon.of_kind(mark.concepts, "party", "label")]
    column = naming.by_name(reading, mark) if any(map(reading.sheet.is_of, names)) else None
    for earlier in reading.all(Is.LABEL)[:1] if "type" in names and not mark.fits else ():
        if earlier.column and earlier.column.variety <= FEW_VALUES:
            earlier.is_counted, column = True, earlier.column
    if column:
        mark.kind, mark.column = Is.LABEL, column
    return column is not None


def _stand_in(reading: Reading, mark: Mark) -> bool:
    is_theirs = mark.is_verb and not mark.plain.endswith(("mos", "ei"))
    if "expense" in mark.concepts and is_theirs and reading.sheet.is_of("revenue"):
        # What a customer spent is our revenue.
        mark.kind = Is.MONEY
        return True
    if mark.has(Match.PART) or lexicon.of_kind(mark.concepts, "adjective"):
        return False
    is_an_event = mark.is_verb or lexicon.of_kind(mark.concepts, "record")
    fits = mark.columns(*NUMBERS, *(() if is_an_event else _LABELS))
    if mark.concepts & _MONEY and reading.sheet.amounts:
        fits = [fit for fit in fits if fit.column.role is not Role.COUNT]
    if (
        naming.take(reading, mark, [it for it in fits if it.is_stand_in and it.is_head])
        and mark.column
    ):
        reading.say(f"Tomei “{reading.typed(mark)}” como a coluna “{mark.column.header}”.")
    return mark.kind is not Is.TERM


def _identified(reading: Reading, mark: Mark) -> bool:
    """A CPF or an e-mail stands for the customer, when nothing better does."""
    column = reading.sheet.identifier
    if column and "customer" in mark.concepts and not mark.hits:
        mark.kind, mark.column = Is.LABEL, column
        reading.say(f"Tomei “{reading.typed(mark)}” como a coluna “{column.header}”.")
    return mark.kind is Is.LABEL


def _part_of_value(reading: Reading, mark: Mark) -> bool:
    is_plain = (mark.is_verb and mark.concepts) or mark.concepts & {"expense", "idle"}
    return not is_plain and picking.take(reading, mark, Match.PART)


def _restates_the_sheet(reading: Reading, mark: Mark) -> bool:
    """The word is true of every row, so it chooses none."""
    sheet = reading.sheet
    things = lexicon.of_kind(mark.concepts, "record", "party", "label")
    dates = [fit.column for fit in mark.columns(Role.DATE) if not fit.is_stand_in]
    is_paying = mark.concepts & {"paid", "received"} and "idle" not in mark.concepts
    if _is_the_amount(reading, mark) or (is_paying and not sheet.statuses):
        mark.kind = Is.MONEY
    elif any((each.rows or mark.is_money) and sheet.is_of(each.name) for each in things):
        mark.kind = Is.ROWS if not mark.is_verb else Is.MONEY if mark.is_money else Is.IDLE
    elif dates:
        is_an_event = mark.is_verb or (
            lexicon.of_kind(mark.concepts, "state") and not mark.is_plural
        )
        is_named = reading.follows(mark, Is.BY, Is.NOT)
        mark.kind = Is.ROWS if not is_an_event else Is.DATE if is_named else Is.IDLE
        mark.column = dates[0]
    elif ("idle" in mark.concepts or _is_the_firm(reading, mark)) and not reading.follows(
        mark, Is.BY, Is.SPLIT
    ):
        mark.kind = Is.IDLE
    elif mark.plain == "peso" and reading.all(Is.VALUE, Is.SUM):
        # "O peso do aluguel no total".
        mark.kind = Is.SHARE
    return mark.kind is not Is.TERM


def _is_the_firm(reading: Reading, mark: Mark) -> bool:
    is_one_of_many = mark.is_plural or reading.follows(mark, Is.WHICH, Is.COUNT, Is.NOT, *RANKS)
    is_ours = mark.lead[-1:] not in {(), ("que",), ("de",)} and not reading.precedes(
        mark, Is.NUMBER
    )
    return (
        "firm" in mark.concepts
        and is_ours
        and not is_one_of_many
        and not (reading.place(mark) == 0 and reading.all(*RANKS))
    )


def _any_word_of_a_header(reading: Reading, mark: Mark) -> bool:
    return naming.take(reading, mark, [it for it in mark.columns(*_LABELS) if not it.is_stand_in])


def _is_the_amount(reading: Reading, mark: Mark) -> bool:
    """Whether a word for money fits this sheet: payables have no "faturamento"."""
    sheet = reading.sheet
    if mark.is_verb and mark.concepts & {"sale", "purchase"}:
        return sheet.is_of("sale") or sheet.is_of("purchase")
    if mark.concepts & {"inflow", "outflow"}:
        return mark.is_verb or mark.plain in {"sai", "entra"}
    is_of_costs = sheet.amounts and all(it.concepts & {"cost", "expense"} for it in sheet.amounts)
    if is_of_costs and mark.concepts & _AMOUNTS == {"revenue"}:
        return False
    objects = (it for it in reading.marks if it is not mark and {"com", "de", "em"} & set(it.lead))
    is_spent_on = any(fit.is_whole for each in objects for fit in each.columns(Role.MONEY))
    return any(
        sheet.is_of(each.name)
        or sheet.concepts.isdisjoint(each.never)
        or (is_spent_on and each.name != "revenue")
        for each in lexicon.of_kind(mark.concepts & _AMOUNTS, "money")
    )


_SENSES: tuple[Callable[[Reading, Mark], bool], ...] = (
    _after_its_value,
    doings.change,
    doings.carried,
    _grain,
    _date,
    _group,
    _flow,
    _whole_header,
    _whole_value,
    _weekday,
    _rows,
    _synonym,
    _state,
    _part_of_header,
    _quantity,
    _worked_out,
    _unnamed_column,
    _stand_in,
    _identified,
    _part_of_value,
    _restates_the_sheet,
    _any_word_of_a_header,
    doings.generic,
)
