"""The sentences that answer a query. The first stands alone."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

import polars as pl

from balcao.core.text.normalising import shorten
from consultor.rules.analyses import wording
from consultor.rules.analyses.report import divide
from consultor.rules.analyses.spec import Unit
from consultor.rules.queries import periods, restating
from consultor.rules.queries.presenting import Presentation, shown
from consultor.rules.queries.projecting import Projection
from consultor.rules.queries.ranking import SHARE, Line
from consultor.rules.queries.restating import listed
from consultor.rules.queries.selecting import PERIOD
from consultor.rules.queries.spec import How

# How many lines a sentence names.
NAMED = 5


def findings(presentation: Presentation) -> list[str]:
    first, *rest = dict.fromkeys(_Answer(presentation).sentences())
    query, timeline = presentation.query, presentation.selection.timeline
    if query.versus and timeline and timeline.is_uneven():
        now, before = (wording.counted(each.length, "dia", "dias") for each in timeline.windows)
        first += f" Atenção: são {now} de dados contra {before}."
    return [first, *rest]


class _Answer:
    def __init__(self, presentation: Presentation) -> None:
        self.figures = presentation.figures
        self.projection = presentation.projection
        self.ranking = presentation.ranking
        self.selection = presentation.selection
        query = self.query = presentation.query
        self.at = self.ranking.order.measure
        self.column = f"measure:{self.at}"
        self.measure = query.measures[self.at]
        self.unit = self.selection.units[self.at]
        when = [periods.during(query.period)] if query.period and not query.versus else []
        where = [f"onde {restating.conditions(query.filters)}"] if query.filters else []
        self.scope = "".join(f", {part}" for part in (*when, *where))
        self.subject = restating.title(self.measure) + self.scope

    def sentences(self) -> Iterator[str]:
        query, ranking = self.query, self.ranking
        if self.selection.rows.is_empty():
            yield f"Nenhuma linha atende à pergunta{self.scope}."
            return
        if not self.selection.keys:
            yield self._overall()
        elif self.projection:
            yield from self._projected(self.projection)
        elif query.having:
            yield self._passing()
        elif ranking.within:
            count = len(ranking.lines)
            yield f"{self.subject}: {self._named(ranking.lines, count, ranking.by or self.column)}."
        elif query.versus:
            if ranking.order.by in {"change", "relative"}:
                yield f"{self._mover(ranking.by, rises=ranking.order.descending)} {self._overall()}"
            elif query.limit:
                yield f"{self._leader()} {self._overall()}"
            else:
                yield self._overall()
                yield self._mover(f"change:{self.at}", rises=True)
                yield self._mover(f"change:{self.at}", rises=False)
        elif ranking.by:
            yield f"{self._leader()} {self._total()}"
        elif query.limit:
            named = self._named(ranking.lines, len(ranking.lines), self.column)
            yield f"{self.subject}: {named}. {self._total()}"
        else:
            yield from self._series()
        if self.selection.keys and len(query.measures) > 1 and not query.versus:
            yield f"No conjunto: {self._overall()}"

    def _value(self, line: Line, at: int | None = None) -> str:
        at = self.at if at is None else at
        return shown(line[f"measure:{at}"], self.selection.units[at])

    def _name(self, line: Line) -> str:
        name = shorten(self.ranking.name(line), 120)
        grain, timeline = self.query.grain, self.selection.timeline
        if grain and timeline and grain not in periods.CYCLES:
            sides = ((line[PERIOD] - each.shift, each) for each in timeline.windows)
            if any(timeline.is_partial(grain, number, window) for number, window in sides):
                return f"{name} (incompleto)"
        # A bare code says nothing: "Loja 7" does.
        is_code = len(self.selection.keys) == len(self.query.groups) == 1 and name.isdigit()
        return f"{self.query.groups[0]} {name}" if is_code else name

    def _named(self, lines: Sequence[Line], count: int, column: str = "") -> str:
        """The first of `count` lines, each with its value in a column, if one is given."""
        names = [self._name(line) for line in lines[:NAMED]]
        if column:
            unit = Unit.RATE if column.startswith("relative") else self.unit
            names = [
                f"{n} ({shown(line[column], unit)})" for n, line in zip(names, lines, strict=False)
            ]
        more = count - len(names)
        return listed([*names, f"mais {wording.number(more)}"] if more else names)

    def _best(self, column: str, *, highest: bool) -> pl.DataFrame:
        values = pl.col(column)
        return self.ranking.kept.filter(values == (values.max() if highest else values.min()))

    def _all(self, lines: pl.DataFrame) -> str:
        return self._named(lines.head(NAMED).rows(named=True), lines.height)

    def _overall(self) -> str:
        sentences = []
        for at, measure in enumerate(self.query.measures):
            value = (
                self._change(self.figures, at)
                if self.query.versus
                else self._value(self.figures, at)
            )
            sentences.append(f"{restating.title(measure)}{'' if at else self.scope}: {value}")
        if self.figures.get(SHARE) is not None:
            whole = shown(self.figures["whole"], self.selection.units[0])
            sentences[0] += f", ou {wording.percent(self.figures[SHARE])} do total de {whole}"
        return ". ".join(sentences).removesuffix(".") + "."

    def _change(self, line: Line, at: int) -> str:
        assert self.query.period
        assert self.query.versus
        unit, change = self.selection.units[at], line[f"change:{at}"]
        text = (
            f"{self._value(line, at)} {periods.during(self.query.period)}, contra "
            f"{shown(line[f'before:{at}'], unit)} {periods.during(self.query.versus)}"
        )
        if change is None:
            return text
        if not change:
            return f"{text}, sem variação"
        return f"{text}, {'alta' if change > 0 else 'queda'} de {self._size(line, at)}"

    def _size(self, line: Line, at: int) -> str:
        unit, relative = self.selection.units[at], line[f"relative:{at}"]
        size = _difference(line[f"change:{at}"], unit)
        if relative is None or unit is Unit.RATE:
            return size
        return f"{size} ({wording.percent(abs(relative))})"

    def _mover(self, column: str, *, rises: bool) -> str:
        best = self._best(column, highest=rises)
        if best.is_empty():
            return "Nenhum grupo tem valor nos dois períodos para comparar."
        line = best.row(0, named=True)
        asked, opposite = ("alta", "queda") if rises else ("queda", "alta")
        kind = " percentual" if column.startswith("relative") else ""
        if not line[column]:
            return f"Não houve {asked}{kind}: {self._all(best)} sem variação."
        lead = f"A maior {asked}{kind}"
        if (line[column] > 0) != rises:
            lead = f"Não houve {asked}{kind}. A menor {opposite}"
        if best.height > 1:
            size = _difference(line[column], self.unit)
            size = wording.percent(abs(line[column])) if kind else size
            return f"{lead} tem empate entre {self._all(best)}: {size}."
        before = shown(line[f"before:{self.at}"], self.unit)
        return (
            f"{lead} foi {'de' if self.query.groups else 'em'} {self._name(line)}: "
            f"{self._size(line, self.at)}, de {before} para {self._value(line)}."
        )

    def _leader(self) -> str:
        ranking, column = self.ranking, self.column
        highest = ranking.order.descending or not ranking.by
        best = self._best(column, highest=highest)
        if best.is_empty():
            return f"{self.subject}: {wording.NOT_DEFINED}."
        first = best.row(0, named=True)
        if ranking.kept.height == 1 and self.selection.keys == [PERIOD]:
            return f"{self.subject}: {self._value(first)} em {self._name(first)}."
        if ranking.kept.height == 1:
            return f"{self.subject}: só há {self._name(first)}, com {self._value(first)}."
        if best.height > 1:
            place = "em primeiro" if highest else "no menor valor"
            text = f"{self._all(best)} empatam {place}, com {self._value(first)} cada"
        else:
            place = "vem em primeiro" if highest else "tem o menor valor"
            if self.unit is Unit.TEXT:
                place = "tem a data mais recente" if highest else "tem a data mais antiga"
            text = f"{self._name(first)} {place}, com {self._value(first)}{self._part(first)}"
            second = ranking.kept.row(1, named=True)
            if ranking.by and second[column] is not None and self.unit is not Unit.TEXT:
                gap = _difference(first[column] - second[column], self.unit)
                side = "à frente" if highest else "abaixo"
                text += f", {gap} {side} de {self._name(second)} ({self._value(second)})"
        rest = [line for line in ranking.lines[max(best.height, 2) :] if line[column] is not None]
        if self.query.limit and rest:
            text += f". Depois: {self._named(rest, len(rest), column)}"
        return f"{self.subject}: {text}."

    @property
    def _adds_up(self) -> bool:
        return self.measure.how in {How.SUM, How.COUNT} and not self.measure.per

    def _part(self, line: Line) -> str:
        if not self._adds_up or (self.ranking.every[self.column] < 0).any():
            return ""
        share = divide(line[self.column], self.figures[self.column])
        return "" if share is None else f" ({wording.percent(share)} do total)"

    def _total(self) -> str:
        lead = "O total é" if self._adds_up else "No conjunto, é"
        text = f"{lead} {self._value(self.figures)}"
        if (
            self._adds_up
            and not self.at
            and len(self.ranking.lines) > 1
            and "shown:0" in self.figures
        ):
            together = {self.column: self.figures["shown:0"]}
            count = wording.number(len(self.ranking.lines))
            text += f"; os {count} da tabela somam {self._value(together)}{self._part(together)}"
        return f"{text}."

    def _passing(self) -> str:
        kept, every = self.ranking.kept, self.ranking.every
        nouns = periods.NOUNS[self.query.grain] if self.query.grain else ("", "")
        what = f"valores de {listed(self.query.groups)}" if self.query.groups else nouns[1]
        what = "combinações" if len(self.selection.keys) > 1 else what
        lead = f"De {wording.number(every.height)} {what}" if every.height > 1 else "De um só grupo"
        lead += self.scope
        bounds = restating.bounds(self.query)
        if kept.is_empty():
            return f"{lead}, não há caso em que {bounds}."
        names = self._named(self.ranking.lines, kept.height, self.column)
        return f"{lead}, há {wording.number(kept.height)} em que {bounds}: {names}."

    def _series(self) -> Iterator[str]:
        high, low = (self._best(self.column, highest=each) for each in (True, False))
        if high.is_empty() or self.ranking.kept.height == 1 or self.unit is Unit.TEXT:
            yield self._leader()
            return
        top, bottom = high.row(0, named=True), low.row(0, named=True)
        whole = f"{self._value(self.figures)} no {'total' if self._adds_up else 'conjunto'}"
        if top[self.column] == bottom[self.column]:
            yield f"{self.subject}: {whole}, com {self._value(top)} em {self._all(high)}."
            return
        yield (
            f"{self.subject}: {whole}. O maior valor é o de {self._all(high)}, "
            f"com {self._value(top)}, e o menor, o de {self._all(low)}, "
            f"com {self._value(bottom)}."
        )
        if self.selection.keys == [PERIOD] and self.query.grain not in periods.CYCLES:
            before, last = self.ranking.kept.sort(PERIOD).tail(2).rows(named=True)
            yield (
                f"A série termina em {self._name(last)} com {self._value(last)}, contra "
                f"{self._value(before)} em {self._name(before)}."
            )

    def _projected(self, projection: Projection) -> Iterator[str]:
        grain = self.query.grain
        assert grain
        ends = dict.fromkeys((projection.estimates[0], projection.estimates[-1]))
        parts = [
            f"{shown(each.value, self.unit)} em {periods.label(grain, each.period)} (entre "
            f"{shown(each.low, self.unit)} e {shown(each.high, self.unit)})"
            for each in ends
        ]
        yield f"{self.subject}: a projeção é de {listed(parts)}."
        if projection.slope:
            way = "alta" if projection.slope > 0 else "queda"
            size = _difference(projection.slope, self.unit)
            yield f"A tendência é de {way} de {size} por {periods.NOUNS[grain][0]}."


def _difference(value: Decimal, unit: Unit) -> str:
    if unit is Unit.RATE:
        points = wording.number(abs(value) * 100, 1)
        is_one = abs(value) * 100 < 2
        return f"{points} {'ponto percentual' if is_one else 'pontos percentuais'}"
    return shown(abs(value), unit)
