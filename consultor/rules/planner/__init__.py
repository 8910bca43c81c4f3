"""Planning a turn without a model."""

from consultor.rules.planner.turn import plan

__all__ = ["plan"]
