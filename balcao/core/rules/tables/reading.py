"""Offered at this path. The code is in `balcao.core.tables`."""

from balcao.core.tables.reading import read
from balcao.core.tables.table import Table
from balcao.core.tables.values import Limits, Options, Unreadable

__all__ = ["Limits", "Options", "Table", "Unreadable", "read"]
