"""States that no cell spells: a row with a date of payment is paid, and dates make it late."""

from datetime import date

from consultor.rules.analyses import wording
from consultor.rules.analyses.statuses import Status
from consultor.rules.queries.reading.matching.columns import NUMBERS, Column, Role
from consultor.rules.queries.reading.matching.marks import Is, Mark
from consultor.rules.queries.reading.matching.sheet import Sheet
from consultor.rules.queries.reading.steps.state import Reading
from consultor.rules.queries.reading.vocabulary import lexicon
from consultor.rules.queries.spec import Filter, Operator

# The rows in a state, and the others. The second is empty when filters cannot say it.
Sides = tuple[list[Filter], list[Filter]]
# Each is the lack of the events beside it.
_LACKS = {
    "open": ("paid", "received", "solved", "delivery"),
    "active": ("dismissed", "cancelled", "inactive", "discontinued"),
    "inactive": ("active",),
    "absence": ("done", "attendance"),
}
_ENDINGS = ("delivery", "paid", "received", "solved", "shipment")


def chosen(reading: Reading, mark: Mark) -> Sides | None:
    sheet = reading.sheet
    if mark.concepts & {"late", "punctual"}:
        return _lateness(reading, mark)
    for name in sorted(mark.concepts & _LACKS.keys()):
        for event in _LACKS[name]:
            if sides := _happened(sheet.having(Role.FLAG, Role.DATE, about=event)):
                return sides[1], sides[0]
    if mark.is_verb or lexicon.of_kind(mark.concepts, "state") or mark.plain.startswith("entregue"):
        is_between = reading.says("time", "day") and not reading.all(Is.COUNT, Is.RATE)
        dates = [fit.column for fit in mark.columns(Role.DATE) if not fit.is_stand_in]
        is_a_column = any(fit.is_whole for fit in mark.columns(*NUMBERS))
        return None if is_between or is_a_column else _happened(dates[:1])
    return None


def is_a_delay(reading: Reading, mark: Mark) -> bool:
    """The "atraso médio" is a length of time, where "total em atraso" chooses rows."""
    is_a_figure = reading.follows(mark, Is.MEAN, Is.TOP, Is.BOTTOM, Is.SUM, Is.FORMULA, Is.MEDIAN)
    is_a_figure = is_a_figure or reading.precedes(mark, Is.MEAN, Is.MAX, Is.ABOVE, Is.SUM)
    return is_a_figure and mark.plain == "atraso" and mark.lead[-1:] not in {("em",), ("com",)}


def deadline(sheet: Sheet) -> tuple[Column, Column | None] | None:
    """The date that was promised, and the one that it is held against."""
    due = next(iter(sheet.having(Role.DATE, about="due")), None)
    ends = (it for name in _ENDINGS for it in sheet.having(Role.DATE, about=name) if it is not due)
    return (due, next(ends, None)) if due else None


def _happened(columns: list[Column]) -> Sides | None:
    for column in columns:
        if column.role is Role.FLAG:
            yes = next((text for text, flag in column.flags.items() if flag), "Sim")
            return _sides(column.header, "=", "!=", yes)
        if column.has_blanks:
            return _sides(column.header, "!=", "=", "")
    return None


def _lateness(reading: Reading, mark: Mark) -> Sides | None:
    sheet, is_late = reading.sheet, "late" in mark.concepts
    if is_a_delay(reading, mark):
        if not mark.columns(*NUMBERS) and (dates := deadline(sheet)) and dates[1]:
            mark.kind = Is.FORMULA
        return None
    sides = _happened(sheet.having(Role.FLAG, about="late"))
    if not sides and (flags := _happened(sheet.having(Role.FLAG, about="punctual"))):
        sides = flags[1], flags[0]
    if not sides and (days := sheet.having(*NUMBERS, about="late")):
        sides = _sides(days[0].header, ">", "<=", "0")
    sides = sides or _by_dates(reading, mark)
    if sides is None or is_late:
        return sides
    return (sides[1], sides[0]) if sides[1] else None


def _by_dates(reading: Reading, mark: Mark) -> Sides | None:
    sheet = reading.sheet
    if (expiry := sheet.having(Role.DATE, about="expiry")) and not deadline(sheet):
        return _sides(expiry[0].header, "<", ">=", wording.day(reading.today))
    if not (dates := deadline(sheet)):
        return None
    due, end = dates
    is_a_bill = bool(due.concepts & {"expiry"}) or bool(end and end.concepts & {"paid", "received"})
    if end and (not is_a_bill or reading.says("paid", "received") or not end.has_blanks):
        reading.say(f"Há atraso quando “{end.header}” passa de “{due.header}”.")
        return _sides(f"{end.formula} - {due.formula}", ">", "<=", "0")
    unpaid = _unpaid(sheet, end)
    if not unpaid:
        return None
    reading.say(f"Há atraso no que está em aberto e venceu antes de {wording.day(reading.today)}.")
    return [*unpaid, _before(due, reading.today)], []


def _unpaid(sheet: Sheet, end: Column | None) -> list[Filter]:
    for statuses in sheet.statuses:
        if spellings := statuses.spellings(Status.OPEN):
            return [Filter(column=statuses.header, value=each) for each in spellings]
    return [Filter(column=end.header)] if end else []


def _before(column: Column, day: date) -> Filter:
    return Filter(column=column.header, operator="<", value=wording.day(day))


def _sides(column: str, operator: Operator, opposite: Operator, value: str) -> Sides:
    return (
        [Filter(column=column, operator=operator, value=value)],
        [Filter(column=column, operator=opposite, value=value)],
    )
