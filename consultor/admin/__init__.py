"""consultor's admin pages."""

from consultor.admin import content, data, firm, sessions, work

__all__ = ["content", "data", "firm", "sessions", "work"]
