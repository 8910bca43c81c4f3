"""Which things a question counts. It runs before the groups, as what is counted is not one."""

from consultor.rules.queries.reading.matching.marks import RANKS, Is, Mark
from consultor.rules.queries.reading.steps.state import Reading, use
from consultor.rules.queries.spec import How

_THINGS = (Is.ROWS, Is.LABEL, Is.VALUE, Is.FLOW, Is.GRAIN)
_MAKING = ("fez", "fiz", "fech", "realiz")


def read(reading: Reading) -> None:
    for word in reading.free(Is.COUNT, Is.MORE, Is.LESS, Is.SUM, Is.MEAN, Is.RATE):
        thing = reading.after(word, Is.DISTINCT, Is.SUM, Is.MEAN)
        if thing and thing.kind in _THINGS and not thing.is_listed:
            thing.is_counted = thing.is_counted or _counts(reading, word, thing)
    for thing in reading.free(Is.LABEL) if reading.thresholds and not reading.all(Is.BY) else ():
        if reading.follows(thing, Is.COUNT):
            # "Quantos clientes compraram mais de 10 mil" has a line for each.
            thing.is_counted = False
            use(reading.before(thing, Is.IDLE))
    for word in reading.take(Is.DISTINCT):
        if thing := reading.nearest(word, reading.all(Is.LABEL)):
            thing.is_counted = bool(reading.all(Is.COUNT, *RANKS) or not reading.all(Is.WHICH))
            thing.how = How.DISTINCT


def _counts(reading: Reading, word: Mark, thing: Mark) -> bool:
    if word.kind is Is.COUNT:
        return not (thing.is_verb and thing.kind in {Is.VALUE, Is.LABEL})
    if thing.kind is Is.GRAIN or thing.is_verb or not thing.is_plural:
        return False
    is_money = thing.is_money or thing.kind is Is.FLOW
    if word.kind in {Is.MORE, Is.LESS}:
        # "Quem fez mais vendas" counts them, and "o mês com mais vendas" adds them up.
        is_made = any(mark.plain.startswith(_MAKING) for mark in reading.marks)
        return not thing.lead and (is_made or not is_money or "bill" in thing.concepts)
    if word.kind is Is.RATE:
        return thing.kind is Is.LABEL and bool(reading.chosen)
    # "Total de pedidos" counts them, and "total dos pedidos" adds them up.
    is_a_kind = thing.kind is Is.VALUE and not thing.is_a_state
    return thing.lead == ("de",) and not (word.plain.startswith("som") or is_money or is_a_kind)
