"""The order of a result's lines, and how many are shown."""

from typing import Literal

from consultor.rules.queries.reading import lexicon, timing
from consultor.rules.queries.reading.columns import Role
from consultor.rules.queries.reading.grouping import RANKS, SORTS
from consultor.rules.queries.reading.marks import Is, Mark
from consultor.rules.queries.reading.state import Reading, use
from consultor.rules.queries.spec import Grain, How, Order

# How many rows "as maiores vendas" lists.
USUAL_LIMIT = 10
_JUDGING = ("melhor", "pior", "best", "worst")


def read(reading: Reading) -> None:
    ranks, sorts = reading.take(*RANKS), reading.take(*SORTS)
    if len({_is_descending(reading, rank) for rank in ranks}) > 1:
        if not _both_ends(reading):
            reading.order = Order()
        return
    _limit(reading, ranks)
    base = reading.base
    has_lines = bool(reading.groups or reading.grain or (base and (base.groups or base.grain)))
    if ranks and not has_lines:
        _of_rows(reading, ranks[0])
        has_lines = bool(reading.groups or reading.grain)
    changes = reading.free(*timing.CHANGES)
    if changes or (reading.versus and ranks and reading.all(Is.COMPARE)):
        _changed(reading, changes, ranks, has_lines=has_lines)
    elif has_lines and sorts and sorts[-1].kind is Is.ALPHABETICAL:
        reading.order = Order(by="group", descending=False)
    elif has_lines and (ranks or sorts or reading.limit):
        is_down = _is_descending(reading, ranks[0]) if ranks else True
        is_down = is_down and not any(mark.kind is Is.ASCENDING for mark in sorts)
        by = base.order.by if base and base.order and base.order.by != "group" else "measure"
        if (
            base
            and base.order
            and not sorts
            and (not ranks or ranks[0].plain.startswith(("primeir", "top")))
        ):
            is_down = base.order.descending
        reading.order = Order(by=by, measure=_ranked_measure(reading, ranks), descending=is_down)
    if base and base.versus and reading.take(Is.RATE):
        reading.order = (reading.order or base.order or Order()).model_copy(
            update={"by": "relative"}
        )
    is_extreme = reading.measures[0].how in {How.MAX, How.MIN}
    is_each = all(reading.follows(it, Is.BY) for it in reading.grouped) and bool(reading.grouped)
    if (
        ranks
        and has_lines
        and not reading.limit
        and not (is_extreme and is_each)
        and _is_one(reading, ranks[0])
    ):
        reading.limit = 1
    reading.limit_each = reading.limit_each and bool(reading.limit)


def _both_ends(reading: Reading) -> bool:
    """ "A maior e a menor venda" are two figures. Of groups, the whole list shows both."""
    first = reading.measures[0]
    if first.how in {How.MAX, How.MIN}:
        reading.measures = [first.model_copy(update={"how": how}) for how in (How.MAX, How.MIN)]
    return first.how in {How.MAX, How.MIN}


def _is_descending(reading: Reading, rank: Mark) -> bool:
    is_down = rank.kind in {Is.MORE, Is.TOP}
    if rank.plain.startswith(_JUDGING):
        # The worst carrier has the most delays.
        said = [it.concepts for it in (*reading.measured, *reading.chosen) if it]
        return is_down != any(lexicon.has_trait(names, "bad") for names in said)
    is_reversed = any(lexicon.has_trait(mark.concepts, "reversed") for mark in reading.marks)
    return is_down != is_reversed


def _limit(reading: Reading, ranks: list[Mark]) -> None:
    for mark in reading.free(Is.NUMBER):
        number = mark.number or 0
        beside = (reading.before(mark), reading.after(mark))
        is_placed = any(
            it and (it.kind in {*RANKS, *SORTS} or it in reading.grouped) for it in beside
        )
        is_of_rows = bool(ranks) and reading.precedes(mark, Is.ROWS, Is.FLOW, Is.MEASURE, Is.MONEY)
        is_alone = reading.base is not None and len(reading.marks) == 1
        if (
            (is_placed or is_of_rows or is_alone)
            and number == int(number) > 0
            and not mark.concepts
        ):
            reading.limit = int(number)
            use(mark)
            return


def _is_one(reading: Reading, rank: Mark) -> bool:
    named = [it for it in reading.grouped if not reading.follows(it, Is.BY)]
    if not named:
        return rank.plain in {"maior", "menor", "melhor", "pior"} or bool(
            reading.base and reading.base.limit == 1
        )
    return not named[0].is_plural and not reading.all(*SORTS) and rank.plain != "top"


def _of_rows(reading: Reading, rank: Mark) -> None:
    """ "As 5 maiores vendas" are rows, each shown by what tells it from the others."""
    things = reading.all(Is.ROWS, Is.FLOW, Is.MEASURE, Is.MONEY)
    is_several = rank.words[-1].is_plural and rank.kind in {Is.TOP, Is.BOTTOM}
    is_several = is_several or any(
        it.is_plural and reading.before(rank) is it and rank.kind in {Is.MORE, Is.LESS}
        for it in things
    )
    if reading.measures[0].how not in {How.MAX, How.MIN}:
        raise reading.doubt(f"“{reading.typed(rank)}” entre quais? Diga, por exemplo, “por mês”.")
    if not (reading.limit or is_several):
        return
    reading.limit = reading.limit or USUAL_LIMIT
    labels = reading.sheet.having(Role.LABEL)
    own = [it for it in labels if it.is_unique] or sorted(labels, key=lambda it: -it.variety)
    reading.groups += own[:1]
    if not (own and own[0].is_unique) and reading.sheet.dates:
        timing.date_column(reading)
        reading.grain = Grain.DAY


def _ranked_measure(reading: Reading, ranks: list[Mark]) -> int:
    following = reading.after(ranks[0], Is.COUNT, Is.SUM, Is.MEAN) if ranks else None
    is_named = following is not None and following in reading.measured
    return reading.measured.index(following) if is_named else 0


def _changed(reading: Reading, changes: list[Mark], ranks: list[Mark], *, has_lines: bool) -> None:
    base = reading.base
    if not reading.versus and base and base.period and not reading.period:
        reading.period, reading.versus = base.period, base.versus or timing.previous(base.period)
    if not reading.versus:
        if reading.grain and not ranks:
            use(*changes, *reading.free(Is.RATE))
            reading.say("A série mostra cada período. Para a variação, diga os dois a comparar.")
            return
        raise reading.doubt(
            "Entre quais períodos devo comparar? Diga, por exemplo, “de 2024 para 2025”."
        )
    use(*changes)
    by: Literal["change", "relative"] = "relative" if reading.take(Is.RATE) else "change"
    is_up = not changes or changes[0].kind is not Is.FALL
    is_least = bool(ranks) and ranks[0].kind in {Is.LESS, Is.BOTTOM}
    if has_lines and not (reading.grain and not ranks):
        reading.order = Order(by=by, descending=is_up != is_least)
