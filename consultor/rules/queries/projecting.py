"""A straight line through a series' complete periods, carried forward with its range."""

from dataclasses import dataclass
from decimal import Decimal

from consultor.rules.analyses import wording
from consultor.rules.analyses.spec import Needs
from consultor.rules.queries import periods
from consultor.rules.queries.ranking import Ranking
from consultor.rules.queries.selecting import PERIOD
from consultor.rules.queries.spec import MAX_LINES

MIN_PERIODS = 6
CONFIDENCE = Decimal("0.95")


@dataclass(frozen=True)
class Estimate:
    period: int
    value: Decimal
    low: Decimal
    high: Decimal


class Projection:
    """Least squares, with the prediction interval of a new period."""

    def __init__(self, ranking: Ranking) -> None:
        query, timeline = ranking.query, ranking.selection.timeline
        grain = query.grain
        assert grain
        assert timeline
        nouns = periods.NOUNS[grain]
        if ranking.is_cut:
            raise Needs(
                f"A série passa de {wording.number(MAX_LINES)} {nouns[1]}. Encurte o período."
            )
        series = {line[PERIOD]: line["measure:0"] for line in ranking.lines}
        ends = {min(series), max(series)}
        self.partial = {n for n in ends if timeline.is_partial(grain, n, timeline.windows[0])}
        # The periods that the line goes through.
        self.known: dict[int, Decimal] = {
            n: value for n, value in series.items() if value is not None and n not in self.partial
        }
        count = len(self.known)
        if count < max(MIN_PERIODS, query.project):
            raise Needs(
                f"Para essa projeção preciso de pelo menos {max(MIN_PERIODS, query.project)} "
                f"{nouns[1]} sem faltar dias, e a série tem {count}."
            )
        self._centre = Decimal(sum(self.known)) / count
        self._mean = sum(self.known.values(), Decimal(0)) / count
        self._spread = sum((n - self._centre) ** 2 for n in self.known)
        self.slope = sum((n - self._centre) * v for n, v in self.known.items()) / Decimal(
            self._spread
        )
        misses = sum((value - self.trend(n)) ** 2 for n, value in self.known.items())
        self._variance = Decimal(misses) / (count - 2)
        self.estimates = [self._estimate(max(series) + 1 + step) for step in range(query.project)]
        first, last = (periods.label(grain, end(self.known)) for end in (min, max))
        say = ranking.selection.say
        say(
            f"Projeção por tendência linear (mínimos quadrados) sobre {count} {nouns[1]}, "
            f"de {first} a {last}. A faixa é o intervalo de previsão de "
            f"{wording.percent(CONFIDENCE)}. O método não considera sazonalidade."
        )
        for number in sorted(self.partial):
            say(f"Fora do cálculo da tendência, por faltarem dias: {periods.label(grain, number)}.")
        if any(each.value != self.trend(each.period) for each in self.estimates):
            say("A reta passa abaixo de zero, o que a série nunca fez: a projeção para em zero.")

    def trend(self, period: int) -> Decimal:
        return self._mean + self.slope * (period - self._centre)

    def _estimate(self, period: int) -> Estimate:
        count = len(self.known)
        leverage = 1 + Decimal(1) / count + (period - self._centre) ** 2 / self._spread
        margin = _student(count - 2) * (self._variance * leverage).sqrt()
        values = [self.trend(period) + step for step in (0, -margin, margin)]
        if min(self.known.values()) >= 0:
            values = [max(value, Decimal(0)) for value in values]
        return Estimate(period, *values)


def _student(freedom: int) -> Decimal:
    # SciPy is slow to load, and only a projection needs it.
    from scipy.special import stdtrit

    return Decimal(float(stdtrit(freedom, float(1 + CONFIDENCE) / 2)))
