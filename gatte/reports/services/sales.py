"""How far leads got."""

from dataclasses import dataclass

from django.db.models import Case, CharField, OuterRef, Subquery, Value, When
from django.db.models.functions import Cast, Coalesce

from balcao.core.models import TransitionLog
from gatte.reports.rules import Period
from gatte.reports.services import scope
from gatte.sales.models import Lead

STAGES = (Lead.State.NEW, Lead.State.CONTACTED, Lead.State.QUALIFIED, Lead.State.WON)


@dataclass(frozen=True)
class Stage:
    state: str
    reached: int
    lost: int


def funnel(period: Period) -> list[Stage]:
    created = scope.rows(Lead, scope.during(period))
    loss = TransitionLog.objects.filter(
        record_type=Lead._meta.label_lower,
        record_id=Cast(OuterRef("pk"), CharField()),
        target=Lead.State.LOST,
    )
    # A loss with no history was at least a new lead.
    last = Coalesce(Subquery(loss.values("source")[:1]), Value(Lead.State.NEW.value))
    # Filtering by state instead would have the database read every lead ever lost.
    marked = created.annotate(lost_at=Case(When(state=Lead.State.LOST, then=last)))
    lost_at = scope.tally(marked, "lost_at")
    furthest = scope.tally(created, "state") + lost_at
    return [
        Stage(stage.value, sum(furthest[later] for later in STAGES[position:]), lost_at[stage])
        for position, stage in enumerate(STAGES)
    ]
