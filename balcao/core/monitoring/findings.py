"""Offered at this path. The code is in `balcao.core.ops.monitoring`."""

from balcao.core.ops.monitoring.findings import Finding, Level, checks, fault, note, ok

__all__ = ["Finding", "Level", "checks", "fault", "note", "ok"]
