"""Where each card's measure stands, read from the pinned answers as they are now."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from balcao.core.errors import Invalid
from consultor.models import Analysis, Card, Session
from consultor.rules import tracking
from consultor.rules.analyses.spec import Result
from consultor.rules.tracking import Measure, Reading, Standing


@dataclass(frozen=True)
class Choice:
    """A figure of the pinned answer that is to be the baseline, and the target as typed."""

    analysis: int
    target: str
    figure: str = ""
    line: tuple[str, ...] = ()


def baselines(session: Session) -> QuerySet[Analysis]:
    pinned = session.analyses.questions().filter(is_pinned=True, state=Analysis.State.DONE)
    return pinned.select_related("dataset").defer("dataset__preview")


def chosen(session: Session, choice: Choice) -> tuple[Measure, Analysis]:
    answer = baselines(session).filter(pk=choice.analysis).first()
    if answer is None:
        raise Invalid(_("A measure is an answer that is pinned in this session."), field="measure")
    if not (figure := tracking.find(answer.as_query, answer.as_result, choice.figure, choice.line)):
        raise Invalid(_("This answer has no such figure or line."), field="measure")
    try:
        target = tracking.target(choice.target, figure)
    except tracking.BadTarget as error:
        raise Invalid(str(error), field="measure") from None
    measure = Measure(
        series=answer.series,
        figure=figure.name,
        line=figure.line,
        label=figure.label,
        formula=tracking.formula(answer.as_query),
        unit=figure.unit,
        target=target,
    )
    return measure, answer


def standings(cards: Iterable[Card]) -> dict[int, Standing]:
    """By card, for those with a measure. However many they are, an answer is read once."""
    measured = [(card, card.as_measure) for card in cards if card.measure]
    if not measured:
        return {}
    runs = Analysis.objects.filter(
        session__in={card.session_id for card, _measure in measured},
        series__in={measure.series for _card, measure in measured},
        is_pinned=True,
    )
    listed = runs.select_related("dataset").defer("result", "dataset__preview")
    # An answer that is being withdrawn loses its evidence first.
    over = [
        each
        for each in listed.order_by("dataset", "pk")
        if each.state == Analysis.State.FAILED
        or (each.state == Analysis.State.DONE and each.evidence_id)
    ]

    @cache
    def result(run: Analysis) -> Result | None:
        stored = runs.filter(pk=run.pk).values_list("result", flat=True).first()
        return Result.model_validate(stored) if stored else None

    def reading(run: Analysis, measure: Measure) -> Reading:
        if (found := result(run)) is None:
            return Reading(run.pk, str(run.dataset), None)
        figure = tracking.find(run.as_query, found, measure.figure, measure.line)
        is_incomplete = bool(figure and figure.period in found.incomplete)
        return Reading(run.pk, str(run.dataset), figure, is_incomplete, found.months)

    def standing(card: Card, measure: Measure) -> Standing:
        own = [
            run for run in over if (run.session_id, run.series) == (card.session_id, measure.series)
        ]
        first = next((run for run in own if run.pk == card.baseline_id), None)
        last = own[-1] if own and not (first and first.dataset_id == own[-1].dataset_id) else None
        baseline, current = (reading(run, measure) if run else None for run in (first, last))
        evidence = next((run.evidence_id for run in own if run.evidence_id), None)
        return Standing(measure, baseline, current, evidence)

    return {card.pk: standing(card, measure) for card, measure in measured}
