"""consultor's admin pages."""

from consultor.admin import content, firm, sessions, work

__all__ = ["content", "firm", "sessions", "work"]
