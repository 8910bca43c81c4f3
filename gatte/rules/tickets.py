"""A ticket's states, and how the bot puts them."""

from enum import StrEnum

from gatte.rules.answers import Priority
from gatte.rules.texts import Text


class TicketState(StrEnum):
    OPEN = "open"
    IN_PROGRESS = "in_progress"
    WAITING_CUSTOMER = "waiting_customer"
    RESOLVED = "resolved"
    CLOSED = "closed"


UNRESOLVED = (TicketState.OPEN, TicketState.IN_PROGRESS, TicketState.WAITING_CUSTOMER)

STATUS_TEXT = {state: Text[f"STATUS_{state.name}"] for state in TicketState}
PRIORITY_TEXT = {priority: Text[f"PRIORITY_{priority.name}"] for priority in Priority}
