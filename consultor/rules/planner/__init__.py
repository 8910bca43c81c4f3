"""Planning a turn without a model."""

from consultor.rules.planner.schedule import resumed
from consultor.rules.planner.steps import narrated
from consultor.rules.planner.turn import errands, goes_on, plan
from consultor.rules.planner.wording import cannot

__all__ = ["cannot", "errands", "goes_on", "narrated", "plan", "resumed"]
