"""What to look into, and what to do about it."""

from consultor.rules.strategy.areas import domain_of
from consultor.rules.strategy.causes import likely_causes, standing, support
from consultor.rules.strategy.methods import kpi, likely_kpis, playbooks
from consultor.rules.strategy.priorities import domains, monthly, resting_on
from consultor.rules.strategy.remedies import behind, cards

__all__ = [
    "behind",
    "cards",
    "domain_of",
    "domains",
    "kpi",
    "likely_causes",
    "likely_kpis",
    "monthly",
    "playbooks",
    "resting_on",
    "standing",
    "support",
]
