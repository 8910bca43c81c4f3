"""Flows that have ended."""

from balcao.core.db import sql
from gatte.flows.models import FlowRun
from gatte.flows.rules.program import Flow


def record(run: FlowRun, flow: Flow) -> None:
    """The caller holds the contact's lock."""
    sql.insert(run)
