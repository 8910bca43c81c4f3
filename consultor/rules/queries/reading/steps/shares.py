"""Shares and rates: of one measure in another, of some rows in the rest, or of each line."""

from consultor.rules.queries.reading.matching.columns import Role
from consultor.rules.queries.reading.matching.marks import CHANGES, Is, Mark
from consultor.rules.queries.reading.steps import formulas
from consultor.rules.queries.reading.steps.state import Reading, use
from consultor.rules.queries.reading.vocabulary import lexicon
from consultor.rules.queries.spec import Filter, How, Measure, Total


def read(reading: Reading) -> None:
    asked = reading.free(Is.SHARE, Is.RATE)
    is_moved = reading.versus or reading.all(*CHANGES) or (reading.base and reading.base.versus)
    second = reading.measured[1] if len(reading.measured) == len(reading.measures) == 2 else None
    is_a_pair = second and reading.measured[0] and reading.measures[1].per is None
    if is_a_pair and second and not second.is_listed and (asked or reading.free(Is.OVER)):
        _ratio(reading, asked)
        return
    if not asked or (is_moved and not any(reading.precedes(it, Is.VALUE) for it in asked)):
        return
    first = reading.measures[0]
    column = reading.sheet.column(first.of)
    use(*asked)
    if first.is_percent or (column and column.role is Role.LEVEL and first.how is not How.COUNT):
        if not (
            first.is_percent
            or (column and column.concepts & {"percent", "discount", "attendance", "margin"})
        ):
            raise reading.doubt(f"“{first.of}” não se soma. O percentual é de quê, sobre o quê?")
        return
    reading.take(Is.OVER)
    part = _part(reading, asked[0])
    has_lines = bool(reading.groups or reading.grain or (reading.base and reading.base.groups))
    is_of_lines = any(
        reading.after(asked[0], Is.BY) is it or reading.before(asked[0]) is it
        for it in reading.grouped
    )
    is_of_lines = is_of_lines and not (part and part[0].is_a_state and asked[0].kind is Is.RATE)
    if part and not is_of_lines:
        filters = [each for mark in part for each in mark.filters]
        reading.chosen = [mark for mark in reading.chosen if mark not in part]
        reading.measures[0] = _across_sides(reading, first, filters) or _of_rows(first, filters)
    elif column and _is_a_part(reading, first, asked[0]):
        whole = _whole(reading, column.role)
        # The "% da meta" is how much of it was reached.
        top, bottom = (whole, first.of) if "target" in column.concepts else (first.of, whole)
        reading.measures[0] = Measure(of=top, per=Total(of=bottom), is_percent=True)
    elif column and asked[0].plain in {"taxa", "indice"}:
        raise reading.doubt(
            f"A taxa é “{first.of}” sobre qual coluna? Diga, por exemplo, “sobre o valor”."
        )
    elif has_lines or (reading.base and reading.base.filters):
        reading.share = True
    else:
        raise reading.doubt(
            f"“{reading.typed(asked[0])}” de quê? Diga a parte, ou por qual coluna."
        )


def _of_rows(measure: Measure, filters: list[Filter]) -> Measure:
    whole = Total(how=measure.how, of=measure.of)
    return Measure(
        how=whole.how, of=whole.of, filters=(*measure.filters, *filters), per=whole, is_percent=True
    )


def _across_sides(reading: Reading, measure: Measure, filters: list[Filter]) -> Measure | None:
    """Taxes as a share of the income: the part is on one side, and the whole on the other."""
    sheet = reading.sheet
    if not reading.all(Is.FLOW) or not sheet.rows([*filters, *reading.implied]).is_empty():
        return None
    if sheet.sides or sheet.is_signed:
        raise reading.doubt("A parte e o todo estão em lados opostos. Peça um de cada vez.")
    whole = Total(how=measure.how, of=measure.of, filters=tuple(reading.implied))
    reading.implied = []
    return _of_rows(measure, filters).model_copy(update={"per": whole})


def _ratio(reading: Reading, asked: list[Mark]) -> None:
    top, bottom = reading.measures
    first = reading.measured[0]
    assert first
    # In "quantos % do valor é frete" the whole comes first.
    is_turned = bool(asked) and reading.before(first) is asked[-1] and not reading.all(Is.OVER)
    second = reading.measured[1]
    is_turned = is_turned and bool(
        second and not {"no", "na", "nos", "nas", "em"} & set(second.lead)
    )
    if is_turned and first.lead[-1:] != ("de",):
        top, bottom = bottom, top
    use(*asked, *reading.free(Is.OVER))
    per = Total(how=bottom.how, of=bottom.of, filters=bottom.filters)
    reading.measures = [top.model_copy(update={"per": per, "is_percent": True})]
    reading.measured = [first]


def _is_a_part(reading: Reading, measure: Measure, asked: Mark) -> bool:
    """A "percentual de desconto" is of the amount, and a "taxa de refugo" of the output."""
    column = reading.sheet.column(measure.of)
    assert column
    is_aside = lexicon.has_trait(column.concepts, "aside") or "scrap" in column.concepts
    return is_aside and asked.kind is Is.RATE and column not in reading.sheet.amounts


def _whole(reading: Reading, role: Role) -> str:
    sheet = reading.sheet
    made = [*sheet.having(Role.COUNT, about="output"), *filter(None, [sheet.quantity])]
    whole = formulas.amount(reading) if role is Role.MONEY else made[0].header if made else ""
    if not whole:
        raise reading.doubt("O percentual é sobre qual coluna? Diga, por exemplo, “sobre o valor”.")
    return whole


def _part(reading: Reading, asked: Mark) -> list[Mark]:
    """Of the question's filters, those that make the part. The others hold for the whole too."""
    chosen = sorted(reading.chosen, key=reading.place)
    chosen = [it for it in chosen if it.kind is not Is.PERIOD]
    kept = [
        it for it in chosen if not (reading.follows(it, Is.NOT) and it.hits and len(chosen) > 1)
    ]
    chosen = kept or chosen
    if not chosen:
        return []
    earlier = [it for it in chosen if reading.place(it) < reading.place(asked)]
    following = [it for it in chosen if reading.before(it, Is.LABEL, Is.NOT) is asked]
    states = [it for it in chosen if it.is_a_state or it.is_verb]
    is_subject = asked.kind is Is.SHARE or bool(reading.all(Is.SHARE))
    picked = next(
        filter(None, (earlier if is_subject else [], following, states[-1:], chosen[-1:]))
    )
    same = {each.filters[0].column for each in picked[:1]}
    return [it for it in chosen if it.filters[0].column in same]
