"""A ticket's states and priorities, and how the bot puts them."""

from enum import StrEnum

from gatte.company.rules.texts import Text


class TicketState(StrEnum):
    OPEN = "open"
    IN_PROGRESS = "in_progress"
    WAITING_CUSTOMER = "waiting_customer"
    RESOLVED = "resolved"
    CLOSED = "closed"


class Priority(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"
    CRITICAL = "critical"


UNRESOLVED = (TicketState.OPEN, TicketState.IN_PROGRESS, TicketState.WAITING_CUSTOMER)

STATUS_TEXT = {state: Text[f"STATUS_{state.name}"] for state in TicketState}
PRIORITY_TEXT = {priority: Text[f"PRIORITY_{priority.name}"] for priority in Priority}
