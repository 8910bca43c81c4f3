"""What a question measures, and how each measure is totalled."""

from consultor.rules.queries.reading import flows, formulas, lexicon, timing
from consultor.rules.queries.reading.columns import NUMBERS, Role
from consultor.rules.queries.reading.grouping import RANKS
from consultor.rules.queries.reading.marks import Is, Mark
from consultor.rules.queries.reading.state import Reading, headers, use
from consultor.rules.queries.spec import Filter, Grain, How, Measure, Total

HOWS = {Is.SUM: How.SUM, Is.MEAN: How.MEAN, Is.MEDIAN: How.MEDIAN, Is.MAX: How.MAX, Is.MIN: How.MIN}
ROWS = Measure(how=How.COUNT)
_GOODS = {"product", "category", "description", "brand"}


def read(reading: Reading) -> None:
    if _first_or_last(reading):
        return
    marks = _named(reading)
    for mark in marks:
        for measure in _measures(reading, mark, marks):
            if measure not in reading.measures:
                reading.measures.append(measure)
                reading.measured.append(mark)
    if not reading.measures:
        for measure in _unnamed(reading):
            reading.measures.append(measure)
            reading.measured.append(None)
    _flows(reading)
    _divided(reading)
    reading.take(Is.MONEY, Is.ROWS, Is.ADJECTIVE, Is.HOW_MUCH, Is.COUNT, Is.FLOW, Is.SUM)


def _first_or_last(reading: Reading) -> bool:
    """ "Quando foi a última compra"."""
    ends = reading.free(Is.LATEST, Is.EARLIEST)
    is_when = reading.free(Is.WHEN, Is.DATE) or not reading.all(Is.HOW_MUCH, Is.WHICH, Is.WHO)
    if not ends or not is_when or reading.free(Is.MEASURE):
        return False
    how = How.MAX if ends[0].kind is Is.LATEST else How.MIN
    reading.measures, reading.measured = (
        [Measure(how=how, of=timing.date_column(reading).header)],
        [None],
    )
    reading.take(Is.WHEN, Is.ROWS, Is.MONEY, ends[0].kind)
    return True


def _named(reading: Reading) -> list[Mark]:
    """The marks that each ask for a figure. A vaguer word beside one only repeats it."""
    exact = [
        it
        for it in reading.marks
        if it.is_counted or (it.kind in {Is.MEASURE, Is.FORMULA} and not it.is_used)
    ]
    exact = [
        it
        for it in exact
        if it.kind is not Is.FORMULA or it.concepts & {"margin", "ticket", "balance"}
    ]
    if any(it.is_counted and it.kind is not Is.VALUE for it in exact):
        exact = [it for it in exact if not (it.is_verb and it.kind is Is.MEASURE)]
    for mark in reading.free(Is.COUNT):
        following = reading.after(mark, Is.DISTINCT, Is.SUM, Is.MEAN)
        if following is None or (
            following not in exact and (following.kind is not Is.MEASURE or following.is_used)
        ):
            mark.is_counted = True
            exact.append(mark)
    nouns = [it for it in reading.free(Is.MONEY, Is.ROWS) if not it.is_verb and it not in exact]
    for mark in nouns:
        following = reading.after(mark, *HOWS)
        is_one_of_a_list = mark.is_listed or bool(
            following and following.is_listed and following.kind not in {Is.VALUE, Is.PERIOD}
        )
        is_compared = reading.free(Is.COMPARE, Is.OVER, Is.SHARE, Is.RATE) and mark.kind is Is.MONEY
        if exact and (is_one_of_a_list or is_compared):
            exact.append(mark)
    is_vague = [it for it in exact if _is_vague(it)]
    if len(is_vague) < len(exact):
        for mark in is_vague:
            following = reading.after(mark, *HOWS)
            is_apart = mark.is_listed or reading.all(Is.RATE, Is.SHARE, Is.COMPARE, Is.OVER)
            if not is_apart and not (following and following.is_listed):
                exact.remove(mark)
                use(mark)
    return sorted(exact, key=reading.place)


def _is_vague(mark: Mark) -> bool:
    return mark.kind is Is.MEASURE and (mark.is_verb or mark.plain in {"valor", "gasto", "gastos"})


def _hows(reading: Reading, mark: Mark | None, marks: list[Mark]) -> list[How]:
    """Each word such as "média" goes to the figure that it is next to."""
    found = []
    for word in reading.all(*HOWS):
        last, following = reading.before(word, *HOWS), reading.after(word, *HOWS)
        owner = (
            last if last in marks and not word.lead else following if following in marks else None
        )
        if owner is None and marks:
            owner = min(marks, key=lambda it: abs(reading.place(it) - reading.place(word)))
        is_shared = (
            mark is not None
            and mark.is_listed
            and owner is following
            and reading.before(mark) is owner
        )
        if owner is mark or is_shared:
            found.append((word, HOWS[word.kind]))
            use(word)
    # In "média do valor total" the second word belongs to the amount.
    hows = [
        how
        for word, how in found
        if how is not How.SUM or len(found) == 1 or any(w.is_listed for w, _ in found[1:])
    ]
    return list(dict.fromkeys(hows))


def _measures(reading: Reading, mark: Mark, marks: list[Mark]) -> list[Measure]:
    hows = _hows(reading, mark, marks)
    use(mark)
    if mark.kind is Is.FORMULA:
        return [_formula(reading, mark, hows)]
    if mark.kind is Is.MONEY or (mark.kind is Is.ROWS and not mark.is_counted and _is_money(mark)):
        return _of_amount(reading, mark, hows)
    if mark.kind is Is.MEASURE:
        return _of(reading, mark, mark.of, mark.role, hows)
    if set(hows) - {How.SUM} and not reading.per:
        raise reading.doubt(
            f"“{reading.typed(mark)}” por qual período ou coluna? Diga, por exemplo, “por mês”."
        )
    return [count(reading, mark)]


def count(reading: Reading, mark: Mark | None) -> Measure:
    sheet, column = reading.sheet, mark.column if mark else None
    if mark is None:
        return ROWS
    if mark.kind is Is.GRAIN:
        if mark.grain is not Grain.DAY:
            raise reading.doubt(
                f"Não sei contar “{reading.typed(mark)}”. Peça a lista deles.", mark
            )
        return Measure(how=How.DISTINCT, of=timing.date_column(reading).header)
    is_goods = column is not None and bool(column.concepts & _GOODS) and mark.how is None
    is_sold = mark.kind is Is.VALUE or reading.says(
        "sale", "purchase", "outflow", "inflow", "output"
    )
    if sheet.quantity and ((is_goods and is_sold) or "quantity" in mark.concepts):
        is_ranked = mark.kind is Is.LABEL and bool(reading.thresholds or reading.says("stock"))
        if not is_ranked:
            return Measure(of=sheet.quantity.header)
    if mark.kind is Is.LABEL and column:
        if column.subject("record") and column.has_blanks and not column.is_code:
            return Measure(how=How.COUNT, filters=(Filter(column=column.header, operator="!="),))
        is_a_name = column.is_party and not column.is_code and sheet.is_roster(column)
        return (
            ROWS if column.is_unique or is_a_name else Measure(how=How.DISTINCT, of=column.header)
        )
    order = sheet.order
    if mark.concepts & {"order", "sale", "invoice", "purchase"} and order and not order.is_unique:
        return Measure(how=How.DISTINCT, of=order.header)
    return ROWS


def _is_money(mark: Mark) -> bool:
    return lexicon.has_trait(mark.concepts, "money")


def _of(
    reading: Reading, mark: Mark | None, of: str, role: Role | None, hows: list[How]
) -> list[Measure]:
    hows = hows or [_usual_how(reading, mark, role)]
    column = reading.sheet.column(of)
    is_a_balance = column and "balance" in column.concepts and reading.sheet.has_flows
    if is_a_balance and role is Role.MONEY and hows == [How.SUM]:
        options = ["entradas menos saídas", "menor saldo", "maior saldo", "saldo médio"]
        raise reading.doubt(
            f"“{of}” é um saldo corrido, que não se soma. Quer {{}}?", mark, options
        )
    return [Measure(how=how, of=of) for how in hows]


def _usual_how(reading: Reading, mark: Mark | None, role: Role | None) -> How:
    ranks = reading.free(*RANKS)
    has_lines = bool(
        reading.groups
        or reading.grain
        or (reading.base and (reading.base.groups or reading.base.grain))
    )
    is_one_row = bool(ranks) and not has_lines
    for rank in ranks:
        thing = reading.after(rank)
        # "A maior venda de cada vendedor" is one sale, where "o maior faturamento" is a sum.
        is_single = thing is not None and thing.kind in {Is.ROWS, Is.FLOW} and not thing.is_plural
        is_single = is_single and bool(
            thing and not thing.lead and not thing.concepts & {"expense", "revenue"}
        )
        is_each = not any(not reading.follows(it, Is.BY) for it in reading.grouped) and bool(
            reading.grouped
        )
        is_one_row = is_one_row or (rank.kind in {Is.TOP, Is.BOTTOM} and is_single) or is_each
    if is_one_row:
        is_least = ranks[0].kind in {Is.LESS, Is.BOTTOM}
        is_reversed = any(lexicon.has_trait(it.concepts, "reversed") for it in reading.marks)
        return How.MIN if is_least != is_reversed else How.MAX
    is_summed = (
        mark is not None and reading.follows(mark, Is.COUNT) and not mark.concepts & {"age", "time"}
    )
    is_dear = bool(reading.says("dear", "cheap"))
    return How.MEAN if (role is Role.LEVEL and not is_summed) or is_dear else How.SUM


def _of_amount(reading: Reading, mark: Mark | None, hows: list[How]) -> list[Measure]:
    sheet = reading.sheet
    if sheet.sides and not reading.all(Is.FLOW):
        return [Measure(of=column.header) for column in sheet.sides]
    of = (
        ""
        if sheet.sides
        else formulas.amount(
            reading, mark if mark and mark.kind is Is.MONEY and not mark.is_verb else None
        )
    )
    is_worded = mark is not None and bool(mark.concepts & {"amount", "revenue", "expense", "cost"})
    if not of and not sheet.sides:
        others = sheet.having(Role.COUNT)
        if is_worded or (len(others) > 1 and not sheet.quantity):
            options = headers(sheet.having(*NUMBERS))
            lack = "Não achei uma coluna de valores."
            raise reading.doubt(f"{lack} Qual devo usar: {{}}?" if options else lack, mark, options)
        if not others:
            return [count(reading, mark)]
        of = (sheet.quantity or others[0]).header
    column = sheet.column(of)
    return _of(reading, mark, of, column.role if column else Role.MONEY, hows)


def _formula(reading: Reading, mark: Mark, hows: list[How]) -> Measure:
    if "balance" in mark.concepts and (reading.sheet.has_flows or "resultado" not in mark.plain):
        return flows.net(reading, mark)
    if "balance" in mark.concepts:
        return Measure(of=formulas.profit(reading, mark), label="Resultado")
    income = formulas.amount(reading)
    if "margin" in mark.concepts:
        gain = formulas.profit(reading, mark)
        reading.take(Is.RATE)
        if reading.says("amount") and not reading.all(Is.RATE):
            use(*reading.says("amount"))
            return Measure(of=gain, label="Margem")
        return Measure(of=gain, per=Total(of=income), is_percent=True, label="Margem")
    if not income:
        raise reading.doubt("O ticket médio precisa de uma coluna de valores, que não achei.", mark)
    order = reading.sheet.order
    if order and not order.is_unique:
        return Measure(
            of=income, per=Total(how=How.DISTINCT, of=order.header), label="Ticket médio"
        )
    return Measure(how=How.MEAN, of=income, label="Ticket médio")


def _unnamed(reading: Reading) -> list[Measure]:
    """With no column named, the question's other words say whether to add up or to count."""
    sheet, base = reading.sheet, reading.base
    for word in reading.all(Is.MEAN, Is.MAX, Is.MIN):
        # A school's sheet has a column called "Média".
        named = [
            fit.column for fit in word.columns(*NUMBERS) if fit.is_whole or word.kind is Is.MEAN
        ]
        if named and not reading.free(Is.MONEY, Is.ROWS, Is.FLOW):
            word.measure(named[0])
            use(word)
            return _of(reading, word, word.of, word.role, _hows(reading, None, []))
    hows = _hows(reading, None, [])
    money = [*reading.free(Is.MONEY), *reading.all(Is.FLOW)]
    nouns = [it for it in money if not it.is_verb]
    rows = reading.free(Is.ROWS)
    for mark in reading.free(Is.ADJECTIVE):
        if "common" in mark.concepts:
            return [count(reading, next(iter(rows), None))]
        fits = [fit for fit in mark.columns(*NUMBERS) if "percent" not in fit.column.concepts]
        if fits:
            return _of(reading, mark, fits[0].column.header, fits[0].column.role, hows)
        if not mark.concepts & {"dear", "cheap"}:
            raise reading.doubt(
                f"“{reading.typed(mark)}” em qual coluna: {{}}?",
                mark,
                headers(sheet.having(*NUMBERS)),
            )
        return _of_amount(reading, mark, hows)
    if base and not nouns and not rows and not (money and base.measures[0].how is How.COUNT):
        return _as_before(reading, hows)
    if not nouns and sheet.quantity and _is_in_units(reading, money):
        reading.say(f"Medi por “{sheet.quantity.header}”. Para o valor, peça “em valor”.")
        return [Measure(of=sheet.quantity.header)]
    is_asked = bool(reading.all(Is.HOW_MUCH)) or any(
        it.plain.startswith("som") for it in reading.all(Is.SUM)
    )
    is_of_rows = any(
        not reading.follows(it, Is.RATE) or not reading.chosen for it in rows if _is_money(it)
    )
    is_sized = bool(rows) and (
        (bool(hows) and not reading.per)
        or any(reading.follows(it, Is.TOP, Is.BOTTOM) for it in rows)
    )
    is_rate = bool(reading.all(Is.RATE)) and bool(reading.chosen)
    is_rate = is_rate and not any(it.plain.startswith("quanto ") for it in reading.all(Is.RATE))
    if is_rate and not nouns and not (is_of_rows or reading.all(Is.SHARE)):
        is_by_value = any(_is_money(it) and "bill" not in it.concepts for it in rows)
        is_an_event = any(
            it.kind is not Is.VALUE or not it.hits or it.concepts or _is_a_state(it)
            for it in reading.chosen
        )
        if not is_by_value or is_an_event:
            return [count(reading, next(iter(rows), None))]
    if money or is_asked or is_of_rows or is_sized or is_rate:
        return _of_amount(reading, next(iter([*nouns, *money, *rows]), None), hows)
    events = [it for it in reading.chosen if it.kind is Is.VALUE and _is_a_state(it)]
    is_owed = bool(reading.says("open", "paid", "received"))
    if rows or (events and not is_owed and not hows):
        return [count(reading, next(iter(rows), None))]
    if compared := [
        it for it in reading.chosen if it.of and sheet.column(it.of) and reading.groups
    ]:
        return _of(reading, None, compared[0].of, compared[0].role, hows)
    if not (reading.groups or reading.grain or reading.chosen or reading.period or hows):
        raise reading.doubt("O que devo medir? Diga, por exemplo, {}.", None, examples(reading))
    grades = sheet.having(Role.LEVEL, about="grade")
    if len(grades) == 1 and not sheet.amounts and (hows or reading.all(*RANKS)):
        return _of(reading, None, grades[0].header, Role.LEVEL, hows)
    has_amount = bool(sheet.amounts or sheet.sides or sheet.price)
    return _of_amount(reading, None, hows) if has_amount or hows else [ROWS]


def examples(reading: Reading) -> list[str]:
    sheet = reading.sheet
    figures = headers([*sheet.amounts, *sheet.having(*NUMBERS)])[:1]
    labels = [it.header for it in sheet.having(Role.LABEL) if not it.is_code and not it.is_unique]
    what = figures[0] if figures else "quantas linhas"
    ways = [*labels[:1], *(["mês"] if sheet.dates else [])]
    return [f"{what} por {way}" for way in ways] or [what]


def _is_a_state(mark: Mark) -> bool:
    column = mark.column
    is_status = (
        column is None
        or column.role is Role.FLAG
        or bool(column.concepts & {"status", "incident", "stage"})
    )
    return is_status or bool(
        lexicon.of_kind(mark.concepts, "state") and lexicon.has_trait(mark.concepts, "bad")
    )


def _is_in_units(reading: Reading, verbs: list[Mark]) -> bool:
    """The "produto mais vendido" sells the most units."""
    is_of_goods = any(column.concepts & {"product", "description"} for column in reading.groups)
    said = [it.plain for it in verbs]
    is_moved = any(plain.startswith(("vendid", "sai", "comprad", "sold")) for plain in said)
    is_ordered = any(
        it.concepts & {"order"} and reading.follows(it, Is.MORE, Is.LESS) for it in reading.marks
    )
    return is_of_goods and (is_moved or is_ordered) and bool(reading.all(*RANKS))


def _as_before(reading: Reading, hows: list[How]) -> list[Measure]:
    assert reading.base
    measures = list(reading.base.measures)
    if not hows or (hows == [How.SUM] and measures[0].how in {How.COUNT, How.DISTINCT}):
        return measures
    first = measures[0]
    if reading.per is None and (
        first.how in {How.COUNT, How.DISTINCT} or isinstance(first.per, Total)
    ):
        raise reading.doubt("De qual coluna: {}?", None, headers(reading.sheet.having(*NUMBERS)))
    if reading.per:
        return measures
    return [first.model_copy(update={"how": how, "per": None, "label": ""}) for how in hows]


def _flows(reading: Reading) -> None:
    sheet = reading.sheet
    signs = list(dict.fromkeys(mark.sign for mark in reading.all(Is.FLOW)))
    first = reading.measures[0]
    amounts = {"", *headers(sheet.amounts)}
    if len(signs) == 2 and (reading.take(Is.LESS, Is.MINUS) or reading.says("balance")):
        if reading.says("balance") and len(reading.measures) == 1:
            sides = [_sided(reading, Measure(), sign) for sign in signs]
            reading.measures, reading.measured = [*sides, first], [None] * 3
        else:
            reading.measures = [flows.net(reading, None)]
    elif len(signs) == 2:
        reading.take(Is.COMPARE)
        reading.measures, reading.measured = (
            [_sided(reading, first, sign) for sign in signs],
            [None] * 2,
        )
    elif signs:
        sided = [_sided(reading, each, signs[0]) for each in reading.measures]
        reading.implied += flows.side(reading, signs[0]).filters
        reading.measures = [
            new.model_copy(update={"filters": old.filters, "label": old.label})
            for old, new in zip(reading.measures, sided, strict=True)
        ]
    elif (
        first.of in amounts
        and first.how is How.SUM
        and not reading.base
        and sheet.directions
        and not sheet.is_signed
    ):
        header = sheet.directions.header
        chosen = [each for mark in reading.chosen for each in mark.filters]
        rows = sheet.rows(chosen)
        is_mixed = (
            len({sheet.directions.signs.get(it, 0) for it in rows[header].unique()} - {0}) > 1
        )
        if is_mixed and header not in headers(reading.groups) and (column := sheet.column(header)):
            reading.groups.append(column)
            reading.say(f"Separei por “{header}”, para não somar entradas com saídas.")
    flows.without_balances(reading)


def _sided(reading: Reading, measure: Measure, sign: int) -> Measure:
    if measure.how in {How.COUNT, How.DISTINCT}:
        return measure.model_copy(update={"filters": flows.side(reading, sign).filters})
    base = reading.base
    is_inherited = (
        base is not None and measure in base.measures and not reading.sheet.column(measure.of)
    )
    is_a_side = bool(reading.sheet.sides) and measure.of in headers(reading.sheet.sides or ())
    total = flows.side(reading, sign, "" if is_inherited or is_a_side else measure.of)
    return measure.model_copy(
        update={"of": total.of, "filters": total.filters, "label": flows.LABELS[sign]}
    )


def _divided(reading: Reading) -> None:
    """ "Frete por kg", "pedidos por cliente", "média mensal"."""
    mark = reading.per
    if mark is None:
        return
    per: Total | Grain
    if mark.grain:
        timing.date_column(reading)
        per = mark.grain
    elif mark.kind is Is.MEASURE:
        per = Total(of=mark.of)
    else:
        counted = count(reading, mark) if mark.kind is Is.ROWS else None
        column = mark.column.header if mark.column else ""
        per = (
            Total(how=counted.how, of=counted.of) if counted else Total(how=How.DISTINCT, of=column)
        )
    reading.measures = [
        each.model_copy(update={"per": per, "how": How.SUM if each.how is How.MEAN else each.how})
        for each in reading.measures
    ]
