"""The order of a result's lines, and how many are shown."""

from typing import Literal

from consultor.rules.queries.reading.matching.columns import Role
from consultor.rules.queries.reading.matching.marks import CHANGES, RANKS, SORTS, Is, Mark
from consultor.rules.queries.reading.steps import dating, timing
from consultor.rules.queries.reading.steps.state import Reading, use
from consultor.rules.queries.reading.vocabulary import lexicon, periods
from consultor.rules.queries.spec import Grain, How, Order

# How many rows "as maiores vendas" lists.
USUAL_LIMIT = 10
_EXTREMES = (How.MAX, How.MIN)
_JUDGING = ("melhor", "pior", "best", "worst")


def read(reading: Reading) -> None:
    ranks, sorts = reading.take(*RANKS), reading.take(*SORTS)
    if len({_is_descending(reading, rank) for rank in ranks}) > 1:
        _both_ends(reading)
        return
    _limit(reading, ranks)
    if ranks and not reading.has_lines:
        _of_rows(reading, ranks[0])
    changes, base = reading.free(*CHANGES), reading.base
    if changes or (reading.versus and ranks and reading.all(Is.COMPARE)):
        _changed(reading, changes, ranks)
    elif reading.has_lines and (ranks or sorts or reading.limit):
        reading.order = _order(reading, ranks, sorts)
    if base and base.versus and reading.take(Is.RATE):
        order = reading.order or base.order or Order()
        reading.order = order.model_copy(update={"by": "relative"})
    is_of_each = reading.measures[0].how in _EXTREMES and reading.is_for_each
    if ranks and reading.has_lines and not is_of_each and _is_one(reading, ranks[0]):
        reading.limit = reading.limit or 1
    reading.limit_each = reading.limit_each and bool(reading.limit)


def _order(reading: Reading, ranks: list[Mark], sorts: list[Mark]) -> Order:
    kinds = {mark.kind for mark in sorts}
    if Is.ALPHABETICAL in kinds:
        return Order(by="group", descending=False)
    before = reading.base.order if reading.base else None
    before = before if before and before.by != "group" else None
    # "Só os 3 primeiros" keeps the order that there was.
    if before and not sorts and (not ranks or ranks[0].plain.startswith(("primeir", "top"))):
        return before
    is_down = Is.ASCENDING not in kinds and (not ranks or _is_descending(reading, ranks[0]))
    by = before.by if before else "measure"
    return Order(by=by, measure=_ranked_measure(reading, ranks), descending=is_down)


def _both_ends(reading: Reading) -> None:
    """The "maior e menor venda" are two figures. Of groups, the whole list shows both."""
    first = reading.measures[0]
    if first.how in _EXTREMES:
        reading.measures = [first.model_copy(update={"how": how}) for how in _EXTREMES]
    else:
        reading.order = Order()


def _is_descending(reading: Reading, rank: Mark) -> bool:
    is_down = rank.kind in {Is.MORE, Is.TOP}
    if rank.plain.startswith(_JUDGING):
        # The worst carrier has the most delays.
        said = [it.concepts for it in (*reading.measured, *reading.chosen) if it]
        return is_down != any(lexicon.has_trait(names, "bad") for names in said)
    is_reversed = lexicon.has_trait(reading.concepts, "reversed")
    return is_down != is_reversed


def _limit(reading: Reading, ranks: list[Mark]) -> None:
    for rank in ranks:
        if len(rank.words) > 1 and (place := periods.ORDINALS.get(rank.words[0].plain[:-1])):
            reading.limit = place
            reading.say(f"Listei até o {place}º lugar.")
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
    """The "5 maiores vendas" are rows, each shown by what tells it from the others."""
    things = reading.all(Is.ROWS, Is.FLOW, Is.MEASURE, Is.MONEY)
    is_several = rank.words[-1].is_plural and rank.kind in {Is.TOP, Is.BOTTOM}
    is_several = is_several or any(
        it.is_plural and reading.before(rank) is it and rank.kind in {Is.MORE, Is.LESS}
        for it in things
        if not it.plain.endswith("mos")
    )
    if reading.measures[0].how not in _EXTREMES or reading.all(Is.RISE, Is.FALL):
        raise reading.doubt(f"“{reading.typed(rank)}” entre quais? Diga, por exemplo, “por mês”.")
    if not (reading.limit or is_several):
        return
    reading.limit = reading.limit or USUAL_LIMIT
    labels = reading.sheet.having(Role.LABEL)
    own = [it for it in labels if it.is_unique]
    names = sorted(labels, key=lambda it: (it is not reading.sheet.name, it.is_code, -it.variety))
    reading.groups += dict.fromkeys([*own[:1], *names[:1]])
    if not own and reading.sheet.dates:
        dating.column(reading)
        reading.grain = Grain.DAY


def _ranked_measure(reading: Reading, ranks: list[Mark]) -> int:
    following = reading.after(ranks[0], Is.COUNT, Is.SUM, Is.MEAN) if ranks else None
    is_named = following is not None and following in reading.measured
    return reading.measured.index(following) if is_named else 0


def _changed(reading: Reading, changes: list[Mark], ranks: list[Mark]) -> None:
    base = reading.base
    if not reading.versus and base and base.period and not reading.period:
        reading.period, reading.versus = base.period, base.versus or timing.previous(base.period)
    if not reading.sheet.dates:
        raise reading.doubt(
            "Sem uma coluna de datas, não calculo a variação. Posso pôr os períodos lado a lado, "
            "como em “compara 2024 com 2025”."
        )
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
    if reading.has_lines and not (reading.grain and not ranks):
        reading.order = Order(by=by, descending=is_up != is_least)
