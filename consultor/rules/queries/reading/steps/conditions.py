"""The rows that a question chooses by their values, or by what they have and lack."""

from itertools import pairwise

from consultor.rules.queries.reading.matching.columns import Column
from consultor.rules.queries.reading.matching.marks import RANKS, Is, Mark
from consultor.rules.queries.reading.steps.state import Reading, use
from consultor.rules.queries.reading.vocabulary import words
from consultor.rules.queries.spec import Filter

HAVING = frozenset({"com", "tem", "teve", "tiveram", "possuem", "with"})


def read(reading: Reading) -> None:
    for mark in reading.free(Is.LABEL, Is.DATE, Is.MEASURE):
        if mark.column and (found := _had_or_lacked(reading, mark, mark.column)):
            reading.choose(mark, [found])
    is_negated = False
    for mark in reading.free(Is.VALUE):
        following = reading.after(mark)
        if following and following.kind is Is.EITHER:
            use(mark, following)
        elif reading.follows(mark, Is.INCLUDING):
            use(mark)
        else:
            # "Sem SP e RJ" takes both out.
            goes_on = is_negated and mark.is_listed and reading.follows(mark, Is.VALUE)
            is_negated = _takes_negation(reading, mark) or goes_on or _goes_too(reading, mark)
            _choose(reading, mark, is_negated=is_negated)


def say_either(reading: Reading) -> None:
    """No query finds who bought both "café e arroz"."""
    lines = [it for it in reading.grouped if not reading.follows(it, Is.BY)]
    lines += [it for it in reading.marks if it.is_counted and it.kind is not Is.VALUE]
    for first, second in pairwise(it for it in reading.chosen if it.kind is Is.VALUE):
        column = second.column
        if not lines or column is None or column is not first.column or column in reading.groups:
            continue
        is_had = column.is_of_goods or any(it.is_verb for it in reading.marks)
        if is_had and "e" in second.lead and second.filters[0].operator != "!=":
            reading.say(
                f"Li “{reading.typed(first)} e {reading.typed(second)}” como um ou outro: basta "
                "ter um deles para entrar."
            )


def negation(reading: Reading, mark: Mark) -> Mark | None:
    last = reading.before(mark, Is.IDLE)
    # "Sem as vendas da Ana" and "tirando o canal site" negate past a noun.
    if last and last.kind in {Is.ROWS, Is.LABEL, Is.MONEY, Is.FLOW} and mark.kind is Is.VALUE:
        last = reading.before(last, Is.IDLE)
    if last is None or last.is_used:
        return None
    # "Todos menos a Ana", and not "quem vendeu menos na loja".
    is_but = last.kind is Is.LESS and mark.lead[:1] in {(), ("o",), ("a",), ("os",), ("as",)}
    is_but = is_but and (
        last.is_listed
        or bool(last.lead and mark.lead)
        or (reading.follows(last, Is.LABEL, Is.PERIOD) and bool(mark.lead))
        or reading.place(last) == 0
    )
    return last if last.kind is Is.NOT or is_but else None


def _takes_negation(reading: Reading, mark: Mark) -> bool:
    if found := negation(reading, mark):
        found.kind = Is.NOT
        use(found)
    return found is not None


def _goes_too(reading: Reading, mark: Mark) -> bool:
    """After "tira o site", "e o WhatsApp também" takes out another."""
    before = reading.base.filters if reading.base else ()
    signs = {each.operator for each in before if each.column == mark.filters[0].column}
    return signs == {"!="} and "tambem" in words.plains(reading.text)


def _choose(reading: Reading, mark: Mark, *, is_negated: bool) -> None:
    if is_negated and not mark.opposite:
        raise reading.doubt(f"Não sei tirar “{reading.typed(mark)}”. Diga o que deve ficar.", mark)
    reading.choose(mark, mark.opposite if is_negated else mark.filters)
    # "O vendedor Bruno" names no group, but "vendedores sem o Bruno" does.
    last = reading.before(mark, Is.EQUAL)
    is_its_name = last and last.kind is Is.LABEL and last.column is mark.column
    if last and is_its_name and not reading.follows(last, Is.BY, Is.WHICH):
        use(last, reading.before(mark))


def _had_or_lacked(reading: Reading, mark: Mark, column: Column) -> Filter | None:
    """As in "sem ocorrência", "com desconto" and "telefone em branco"."""
    following, denial = reading.after(mark), negation(reading, mark)
    if following and following.kind is Is.BLANK:
        use(following, denial)
        return Filter(column=column.header, operator="!=" if denial else "=")
    if denial is None:
        if not _is_had(reading, mark) or any(it.mark is mark for it in reading.thresholds):
            return None
        if mark.kind is Is.MEASURE:
            return Filter(column=column.header, operator=">", value="0")
        return Filter(column=column.header, operator="!=") if column.has_blanks else None
    if denial.kind is not Is.NOT:
        return None
    if mark.kind is Is.MEASURE:
        # "Sem o frete" would take it out of an amount, which is not choosing rows.
        if denial.plain not in {"sem", "nao", "without"} or {"o", "a", "os"} & set(mark.lead):
            return None
        use(denial)
        is_zero = (column.numbers == 0).any() or not column.has_blanks
        return Filter(column=column.header, value="0" if is_zero else "")
    is_a_name = following and following.kind is Is.VALUE and following.column is column
    if is_a_name or not column.has_blanks:
        return None
    use(denial)
    return Filter(column=column.header)


def _is_had(reading: Reading, mark: Mark) -> bool:
    last = reading.before(mark)
    if last and last.kind is Is.RATE and mark.kind is not Is.MEASURE and mark.lead == ("de",):
        return True
    is_used = last is not None and last.kind is Is.IDLE and last.plain.endswith("am")
    is_of_rows = reading.follows(mark, Is.ROWS, Is.LABEL, Is.VALUE, Is.COUNT, Is.RATE, Is.PERIOD)
    is_ranked = reading.precedes(mark, *RANKS, Is.MEAN, Is.MAX, Is.MIN)
    return (is_used or not HAVING.isdisjoint(mark.lead)) and is_of_rows and not is_ranked
