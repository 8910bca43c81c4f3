"""How far leads got."""

from dataclasses import dataclass

from django.db.models import CharField, OuterRef, Subquery
from django.db.models.functions import Cast

from balcao.core.models import TransitionLog
from gatte.models import Lead
from gatte.rules.reporting import Period
from gatte.services.reports import scope

STAGES = (Lead.State.NEW, Lead.State.CONTACTED, Lead.State.QUALIFIED, Lead.State.WON)


@dataclass(frozen=True)
class Stage:
    state: str
    reached: int
    lost: int


def funnel(period: Period) -> list[Stage]:
    created = scope.rows(Lead, period)
    loss = TransitionLog.objects.filter(
        record_type=Lead._meta.label_lower,
        record_id=Cast(OuterRef("pk"), CharField()),
        target=Lead.State.LOST,
    )
    lost_at = scope.tally(
        created.filter(state=Lead.State.LOST).annotate(stage=Subquery(loss.values("source")[:1])),
        "stage",
    )
    # A loss with no history was at least a new lead.
    lost_at[Lead.State.NEW] += lost_at.pop(None, 0)
    furthest = scope.tally(created, "state") + lost_at
    return [
        Stage(stage.value, sum(furthest[later] for later in STAGES[position:]), lost_at[stage])
        for position, stage in enumerate(STAGES)
    ]
