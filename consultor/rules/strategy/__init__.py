"""What to look into, and what to do about it."""

from consultor.rules.strategy.areas import domain_of
from consultor.rules.strategy.methods import kpi, likely_kpis
from consultor.rules.strategy.priorities import domains, resting_on

__all__ = ["domain_of", "domains", "kpi", "likely_kpis", "resting_on"]
