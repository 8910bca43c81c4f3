"""How far a question asks to project, and in what unit."""

from consultor.rules.queries import periods as calendar
from consultor.rules.queries.reading.matching.marks import Is, Mark
from consultor.rules.queries.reading.steps import dating
from consultor.rules.queries.reading.steps.state import Reading, use
from consultor.rules.queries.reading.vocabulary.periods import Stretch
from consultor.rules.queries.spec import MAX_PROJECTED, Grain

USUAL_PERIODS = 3
_WILL = frozenset({"vou", "vai", "vamos", "vao"})


def read(reading: Reading) -> None:
    is_to_come = any(_WILL & set(it.lead) for it in reading.says("sale", "revenue", "expense"))
    if not reading.take(Is.PROJECT) and not (is_to_come and reading.all(Is.PERIOD)):
        return
    last = dating.last_day(reading)
    said = next((mark.grain for mark in reading.free(Is.GRAIN)), None)
    reading.grain = said or (reading.base.grain if reading.base else None) or Grain.MONTH
    reading.project = USUAL_PERIODS
    for mark in reading.free(Is.PERIOD):
        # An earlier period is the history to project from.
        if mark.stretch and (not mark.stretch.has_year or mark.stretch.end > last):
            use(mark, *reading.free(Is.AT_MOST))
            _until(reading, mark.stretch, said)
    for mark in reading.take(Is.NUMBER)[:1]:
        _so_many(reading, mark)
    if not 0 < reading.project <= MAX_PROJECTED:
        raise reading.doubt(f"Projeto de 1 a {MAX_PROJECTED} períodos. Quantos você quer?")


def _until(reading: Reading, stretch: Stretch, said: Grain | None) -> None:
    last = dating.last_day(reading)
    if not stretch.has_year:
        stretch = stretch.in_year(last.year + (stretch.in_year(last.year).end <= last))
    is_its_own = stretch.length > 1 or stretch.grain in {Grain.DAY, Grain.WEEK}
    grain = reading.grain = said or (stretch.grain if is_its_own else Grain.MONTH)
    # "Os próximos 3 meses" are three, wherever the data end.
    since = (
        calendar.number(grain, stretch.start) - 1
        if stretch.is_relative
        else calendar.number(grain, last)
    )
    reading.project = calendar.number(grain, stretch.end) - since


def _so_many(reading: Reading, mark: Mark) -> None:
    reading.project = int(mark.number or 0)
    unit = reading.after(mark)
    for grain in Grain:
        if unit and grain.value in unit.concepts:
            reading.grain = grain
            use(unit)
