"""Who did not buy, or what did not sell: the lines with none of the rows that are described."""

from consultor.rules.analyses import wording
from consultor.rules.queries.reading.matching.marks import Is, Mark
from consultor.rules.queries.reading.steps import dating
from consultor.rules.queries.reading.steps.state import Reading, Threshold, use
from consultor.rules.queries.spec import Filter, How, Measure

_TRADE = frozenset({"sale", "purchase", "order", "revenue", "appointment", "outflow"})
_ONLY = frozenset({"so", "somente", "apenas"})


def find(reading: Reading) -> None:
    """It runs before the filters, as those who "não compraram café" are not the other rows."""
    for mark in reading.marks:
        if (
            mark.is_verb
            and mark.concepts & _TRADE
            and _ONLY.intersection(mark.lead[1:])
            and mark.lead[0] == "que"
        ):
            raise reading.doubt(
                f"Não sei achar quem só “{reading.typed(mark)}” isso. Posso listar quem "
                "comprou um item, ou quem não o comprou. Qual você quer?"
            )
    for denial in reading.free(Is.NOT):
        earlier = reading.marks[: reading.place(denial)]
        who = next((it for it in earlier if it.kind in {Is.LABEL, Is.WHO}), None)
        deed = _deed(reading, denial)
        if not (who and deed) or (who.column and who.column.is_unique):
            continue
        if reading.follows(who, Is.BY) or any(it.kind in {Is.MONEY, Is.ROWS} for it in earlier):
            continue
        use(denial)
        if reading.follows(who, Is.COUNT):
            use(reading.before(who, Is.IDLE))
        reading.lacking, reading.base = denial, None
        reading.thresholds.append(Threshold(None, "=", "0"))
        return


def read(reading: Reading) -> None:
    """Moves what follows the denial into a count, which must be zero."""
    if (denial := reading.lacking) is None:
        return
    lacked = [it for it in reading.chosen if reading.place(it) > reading.place(denial)]
    filters = [each for mark in lacked for each in mark.filters]
    if period := reading.period:
        header = dating.column(reading).header
        if period.start:
            filters.append(Filter(column=header, operator=">=", value=wording.day(period.start)))
        if period.end:
            filters.append(Filter(column=header, operator="<=", value=wording.day(period.end)))
    is_more = len(reading.thresholds) > 1 or reading.versus or reading.grain or reading.limit
    if is_more or not (filters and reading.groups):
        raise reading.doubt(
            "Só sei listar quem está na planilha e não aparece num período ou com um item, como "
            "em “clientes que não compraram em março”. Pode perguntar assim?"
        )
    reading.chosen = [it for it in reading.chosen if it not in lacked]
    reading.measures = [Measure(how=How.COUNT, filters=tuple(filters))]
    reading.measured, reading.period = [None], None
    reading.say("Quem não tem nenhuma linha na planilha não entra na lista.")


def _deed(reading: Reading, denial: Mark) -> Mark | None:
    deed = reading.after(denial)
    if deed and deed.kind is Is.IDLE and not deed.concepts & _TRADE:
        deed = reading.after(deed)
        if deed and deed.kind is Is.VALUE and deed.column and denial.plain == "nao":
            # "Não fizeram escova".
            return deed if deed.column.concepts & {"product", "service"} else None
    if deed is None or deed.kind not in {Is.MONEY, Is.ROWS, Is.IDLE, Is.LABEL}:
        return None
    # "Sem as vendas da Ana" takes rows out.
    is_bare = denial.plain == "nao" or (denial.plain == "sem" and not deed.lead)
    is_narrowed = denial.plain == "sem" and reading.precedes(deed, Is.VALUE)
    return deed if is_bare and not is_narrowed and deed.concepts & _TRADE else None
