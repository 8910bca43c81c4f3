"""The figures that a card's editor offers as its measure."""

from typing import Any

from consultor.models import Analysis, Card
from consultor.rules import tracking
from consultor.rules.tracking import Figure
from consultor.services import tracking as measures
from consultor.views.forms import FIGURE

# Of one answer. A question with a filter reaches any other line.
MOST_FIGURES = 100
# The option of a measure whose baseline is gone. Left as it is, it changes nothing.
LOST = "lost"


def of(card: Card) -> dict[str, Any]:
    standing = measures.standings([card]).get(card.pk)
    start = standing.baseline if standing else None
    chosen = _value(start.analysis, start.figure) if start and start.figure else ""
    answers = measures.baselines(card.session).reverse()
    return {
        "standing": standing,
        "chosen": chosen or (LOST if standing else ""),
        "is_lost": standing and not chosen,
        "baselines": [(each, _options(each, chosen)) for each in answers],
    }


def _options(answer: Analysis, chosen: str) -> list[tuple[str, Figure]]:
    figures = tracking.figures(answer.as_query, answer.as_result)
    every = ((_value(answer.pk, each), each) for each in figures)
    return [pair for n, pair in enumerate(every) if n < MOST_FIGURES or pair[0] == chosen]


def _value(answer: int, figure: Figure) -> str:
    return FIGURE.dump_json((answer, figure.name, figure.line)).decode()
