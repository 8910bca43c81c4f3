"""Planning a turn without a model."""

from consultor.rules.planner.asking import completed, pins
from consultor.rules.planner.measuring import adjusted
from consultor.rules.planner.schedule import resumed
from consultor.rules.planner.steps import narrated
from consultor.rules.planner.turn import errands, goes_on, plan

__all__ = ["adjusted", "completed", "errands", "goes_on", "narrated", "pins", "plan", "resumed"]
