"""The value that a term names, when it is in several columns or is part of several values."""

from consultor.rules.queries.reading.matching.columns import FEW_VALUES
from consultor.rules.queries.reading.matching.marks import Is, Mark
from consultor.rules.queries.reading.matching.values import MOST_LISTED, Hit, Match
from consultor.rules.queries.reading.steps.naming import narrowed
from consultor.rules.queries.reading.steps.state import Reading


def take(reading: Reading, mark: Mark, match: Match) -> bool:
    """Makes the mark the best of its values that match so. False when there is none."""
    hits = [hit for hit in mark.hits if hit.match is match]
    if not hits:
        return False
    named = _in_the_named_column(reading, mark)
    hit = _best(reading, mark, named or hits)
    typed, column = reading.typed(mark), hit.column
    is_several = len(hit.values) > 1 and hit.match is Match.PART
    is_people = column.is_party and not column.concepts & {"supplier", "company", "description"}
    if (is_several and is_people) or (len(hit.values) > MOST_LISTED and not hit.text):
        question = f"Há mais de um “{typed}” em “{column.header}”. Qual: {{}}?"
        raise reading.doubt(question, mark, sorted(hit.values))
    if hit.match is Match.PART and not is_several:
        reading.say(f"Tomei “{typed}” como “{hit.values[0]}”, em “{column.header}”.")
    others = [it.column for it in mark.hits if it.match is Match.SYNONYM and it is not hit]
    if others and not mark.concepts and not named:
        reading.say(f"Tomei “{typed}” como “{column.header}”, e não “{others[0].header}”.")
    mark.kind, mark.column = Is.VALUE, column
    mark.filters, mark.opposite = hit.filters(), hit.filters(is_negated=True)
    return True


def _in_the_named_column(reading: Reading, mark: Mark) -> list[Hit]:
    """The "estado de São Paulo" is SP, though a city is spelt so."""
    last = reading.before(mark)
    if not last or not last.fits or last.is_plural or not set(mark.lead) <= {"de", "do", "da"}:
        return []
    return [hit for hit in mark.hits if hit.column is last.fits[0].column]


def _best(reading: Reading, mark: Mark, hits: list[Hit]) -> Hit:
    others = [each for each in reading.marks if each is not mark]
    grouped = {it.fits[0].column for it in others if it.fits and reading.follows(it, Is.BY)}
    said = {fit.column for each in others for fit in each.fits if fit.is_head}
    siblings = {each.hits[0].column for each in others if len(each.hits) == 1}
    earlier = {each.column for each in reading.base.filters} if reading.base else set()
    is_towards = not {"para", "pra", "pro", "to"}.isdisjoint(mark.lead)
    way = "destination" if is_towards else "origin" if mark.is_owned else ""
    hits = narrowed(
        hits,
        (
            lambda it: it.column not in grouped,
            lambda it: it.column in said,
            lambda it: way in it.column.concepts,
            lambda it: it.column in siblings,
            lambda it: it.column.header in earlier,
            lambda it: it.match is Match.WHOLE and it.column.variety <= FEW_VALUES,
            lambda it: "description" not in it.column.concepts,
        ),
    )
    cells = reading.sheet.table.cells
    first, *rest = (cells[hit.column.header].is_in(hit.values) for hit in hits)
    if any((rows != first).any() for rows in rest):
        options = [f"{hit.column.header} {hit.text or hit.values[0]}" for hit in hits]
        question = f"“{reading.typed(mark)}” está em mais de uma coluna. Qual: {{}}?"
        raise reading.doubt(question, mark, options)
    return hits[0]
