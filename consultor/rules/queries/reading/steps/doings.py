"""Senses of the words of doing and getting, where the sheet has no column or value for them."""

from consultor.rules.queries.reading.matching.columns import NUMBERS, Role
from consultor.rules.queries.reading.matching.marks import Is, Mark
from consultor.rules.queries.reading.steps.state import Reading
from consultor.rules.queries.reading.vocabulary import lexicon, words

_LENGTHS = frozenset({"time", "wait", "late", "day", "hour", "minute", "second"})


def change(reading: Reading, mark: Mark) -> bool:
    """What "perdeu receita em relação a outubro" fell, and what "ganhou clientes" rose."""
    is_compared = len(reading.all(Is.PERIOD)) > 1 or (
        reading.all(Is.PERIOD) and reading.all(Is.OVER, Is.COMPARE)
    )
    is_finite = mark.is_verb and mark.plain.endswith(("ou", "eu", "ram", "mos"))
    if not (is_compared and is_finite and mark.concepts & {"lost", "won"}) or mark.hits:
        return False
    thing = reading.after(mark, Is.MORE, Is.LESS)
    if thing and (thing.kind is not Is.TERM or thing.lead not in {(), ("em",), ("de",)}):
        thing = None
    # "Quanto ganhamos" asks for the revenue.
    if thing is None and ("won" in mark.concepts or mark.fits):
        return False
    if thing and thing.is_plural and not (thing.is_money or thing.columns(*NUMBERS)):
        thing.is_counted = True
    mark.kind = Is.FALL if "lost" in mark.concepts else Is.RISE
    mark.concepts, mark.fits = frozenset(), []
    return True


def carried(reading: Reading, mark: Mark) -> bool:
    """Who "levou 300 sacas" took no time."""
    if "levar" not in words.forms(mark.plain) or not mark.is_verb:
        return False
    others = [it for it in reading.marks if it is not mark]
    measures = [it for it in others if _names_a_measure(it)]
    is_timed = any(it.concepts & _LENGTHS for it in others) or any(
        fit.column.concepts & _LENGTHS for it in measures for fit in it.fits
    )
    return bool(measures) and not is_timed and _idle(mark)


def generic(reading: Reading, mark: Mark) -> bool:
    """In "produção em sacas" and "quem produziu mais sacas", the measure says it all."""
    if not lexicon.has_trait(mark.concepts, "generic") or mark.hits or mark.is_listed:
        return False
    if reading.follows(mark, Is.BY, Is.SPLIT, Is.NOT, Is.COMPARE, Is.OVER):
        return False
    if mark.is_verb:
        return any(map(_names_a_measure, reading.marks)) and _idle(mark)
    what = reading.after(mark, Is.SUM, Is.MEAN)
    if what is None or what.is_listed or not (what.is_owned or "em" in what.lead):
        return False
    litres = reading.sheet.having(Role.COUNT, about="litres")
    # A "consumo médio de combustível" may be a distance for each litre.
    if "fuel" in what.concepts and len(litres) == 1 and not reading.all(Is.MEAN):
        what.measure(litres[0])
        reading.say(f"Tomei “{reading.typed(what)}” como a coluna “{litres[0].header}”.")
    return _names_a_measure(what) and _idle(mark)


def _names_a_measure(mark: Mark) -> bool:
    """A quantity: the cost of what was produced is not the production."""
    is_named = any(not fit.is_stand_in for fit in mark.columns(Role.COUNT))
    return mark.role is Role.COUNT or (mark.kind is Is.TERM and is_named and not mark.is_verb)


def _idle(mark: Mark) -> bool:
    mark.kind, mark.fits, mark.concepts = Is.IDLE, [], mark.concepts - {"time"}
    return True
