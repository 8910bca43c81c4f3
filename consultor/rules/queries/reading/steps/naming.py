"""The column that a term names, when several fit, and what naming it asks for."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from balcao.core.tables.values import Kind
from consultor.rules.queries.reading.matching.columns import IDENTIFIERS, Column, Role, is_tag
from consultor.rules.queries.reading.matching.fitting import SAME, Fit
from consultor.rules.queries.reading.matching.marks import Is, Mark
from consultor.rules.queries.reading.steps.state import Reading, headers
from consultor.rules.queries.reading.vocabulary import lexicon

# Two columns that fit within this of each other are a doubt.
TIE = 0.02
_AVERAGES = (Is.MEAN, Is.MEDIAN, Is.MAX, Is.MIN)
Option = TypeVar("Option")


def narrowed(options: list[Option], tests: Iterable[Callable[[Option], object]]) -> list[Option]:
    """Each test in turn keeps those that pass it, unless none does."""
    for test in tests:
        options = list(filter(test, options)) or options
    return options


def take(reading: Reading, mark: Mark, fits: Sequence[Fit]) -> bool:
    """Makes the mark the best of these columns. False when there is none."""
    if not fits:
        return False
    column = _best(reading, mark, fits)
    if column.role is Role.LABEL and column.is_code and fits[0].score <= SAME:
        column = by_name(reading, mark) or column
    if asks_how_many(reading, mark):
        mark.kind = Is.COUNT
    elif column.is_number or _is_averaged(reading, mark, column):
        mark.measure(column)
    elif column.role is Role.FLAG and not reading.follows(mark, Is.BY, Is.SPLIT):
        mark.equals(column, [text for text, flag in column.flags.items() if flag] or ["Sim"])
    else:
        mark.kind, mark.column = Is.LABEL, column
    return True


def asks_how_many(reading: Reading, mark: Mark) -> bool:
    """A "quantidade de pedidos" counts them, where "quantidade de produtos" adds up a column."""
    things = reading.after(mark)
    if "quantity" not in mark.concepts or len(mark.words) > 1 or mark.is_plural or not things:
        return False
    is_goods = things.concepts & {"product", "quantity"} or any(
        hit.column.is_of_goods for hit in things.hits
    )
    return things.kind is Is.TERM and things.lead[-1:] == ("de",) and not is_goods


def by_name(reading: Reading, mark: Mark) -> Column | None:
    """The column that names what the mark is about, where another only has its code."""
    sheet = reading.sheet
    codes_said = {"codigo", "cod", "id", *IDENTIFIERS} & {word.stem for word in mark.words}
    if is_tag(mark.concepts) or codes_said:
        return None
    subject = mark.fits[0].column.subject("party", "label") if mark.fits else ""
    for column in sheet.having(Role.LABEL, about=subject) if subject else ():
        if not column.is_code and len(column.own) == 1:
            return column
    is_a_person = bool(lexicon.of_kind(mark.concepts, "party"))
    if sheet.name is None:
        codes = (it for it in sheet.having(Role.LABEL, about="code") if not it.own)
        return next(codes, None) if is_a_person and not mark.fits else None
    is_theirs = "product" in mark.concepts or (is_a_person and "name" in sheet.name.concepts)
    return sheet.name if is_theirs else None


def _is_averaged(reading: Reading, mark: Mark, column: Column) -> bool:
    """Numbers that looked like labels are a measure in "média de quartos"."""
    if column.kind is not Kind.NUMBER or column.role is not Role.LABEL:
        return False
    if column.is_unique or column is reading.sheet.order:
        return False
    is_before = reading.precedes(mark, *_AVERAGES) and not reading.follows(mark, Is.BY, Is.WHICH)
    is_beside = is_before or reading.follows(mark, *_AVERAGES)
    return is_beside and not column.concepts & {"code", "number", "site"}


def _best(reading: Reading, mark: Mark, fits: Sequence[Fit]) -> Column:
    sheet = reading.sheet
    # The question's other words may finish a header: "cidade" and, later, "destino".
    said = reading.concepts - mark.concepts - {"amount", "total", "quantity"}
    named = {it.fits[0].column for it in reading.marks if it.fits and it is not mark}
    tied = narrowed(
        [fit.column for fit in fits if fits[0].score - fit.score < TIE],
        (
            lambda it: it.concepts & said,
            lambda it: it in named,
            lambda it: it in sheet.amounts and mark.concepts == {"amount"},
            lambda it: it in sheet.amounts or it is sheet.quantity or it is sheet.price,
            lambda it: not (it.is_number and it.concepts & {"minimum", "maximum", "percent"}),
            lambda it: it.is_number or not it.is_code,
            lambda it: not it.is_a_copy,
        ),
    )
    if len(tied) > 1:
        raise reading.doubt(f"“{reading.typed(mark)}” é qual coluna: {{}}?", mark, headers(tied))
    return tied[0]
