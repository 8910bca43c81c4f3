"""pachai's admin pages."""

from pachai.admin import records

__all__ = ["records"]
