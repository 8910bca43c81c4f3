"""Asking back about a term whose sense this sheet cannot serve."""

from consultor.rules.queries.reading.matching.columns import Header, Role
from consultor.rules.queries.reading.matching.marks import RANKS, Is, Mark
from consultor.rules.queries.reading.steps.state import Reading, headers
from consultor.rules.queries.reading.vocabulary import lexicon


def rows_for_an_entity(reading: Reading, mark: Mark) -> None:
    """Customers are told apart, named or ranked only by a column that holds them."""
    if mark.kind is not Is.ROWS or lexicon.of_kind(mark.concepts, "record"):
        return
    is_distinct = reading.precedes(mark, Is.DISTINCT) or reading.follows(mark, Is.DISTINCT)
    is_picked = reading.follows(mark, Is.WHO) or bool(
        reading.all(*RANKS)
        and (reading.place(mark) == 0 or reading.follows(mark, Is.WHICH, Is.TOP))
    )
    if (is_distinct and lexicon.of_kind(mark.concepts, "party", "label")) or (
        is_picked and lexicon.of_kind(mark.concepts, "party")
    ):
        options = headers(reading.sheet.having(Role.LABEL))
        question = f"Nenhuma coluna identifica “{reading.typed(mark)}”."
        raise reading.doubt(question + " Uso {}?" * bool(options), mark, options)


def another_sheets(reading: Reading, mark: Mark) -> None:
    """What we bought is not in the sheet of sales, when the file has one of purchases."""
    table = reading.sheet.table
    is_ours = mark.plain.endswith(("ei", "di", "mos")) or (
        mark.is_plural and not reading.says("customer") and not any(it.hits for it in reading.marks)
    )
    for name, other in (("purchase", "sale"), ("sale", "purchase")):
        held = [it for it in table.sheets if name in Header(it).concepts]
        if (
            is_ours
            and name in mark.concepts
            and held
            and other in Header(table.sheet).concepts - {name}
        ):
            raise reading.doubt(
                f"Li a aba “{table.sheet}”, e isso está na aba “{held[0]}”. Envie o arquivo de "
                "novo, escolhendo essa aba."
            )
