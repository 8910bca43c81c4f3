"""A conversation's states, and the moves between them."""

from enum import StrEnum


class State(StrEnum):
    IDLE = "STATE_IDLE"
    MENU = "STATE_MENU"
    AI_FREE = "STATE_AI_FREE"
    TICKET_FLOW_S1 = "STATE_TICKET_FLOW_S1"
    TICKET_FLOW_S2 = "STATE_TICKET_FLOW_S2"
    TICKET_FLOW_S3 = "STATE_TICKET_FLOW_S3"
    TICKET_FLOW_S4 = "STATE_TICKET_FLOW_S4"
    TICKET_FLOW_DONE = "STATE_TICKET_FLOW_DONE"
    LEAD_FLOW_S1 = "STATE_LEAD_FLOW_S1"
    LEAD_FLOW_S2 = "STATE_LEAD_FLOW_S2"
    LEAD_FLOW_S3 = "STATE_LEAD_FLOW_S3"
    LEAD_FLOW_S4 = "STATE_LEAD_FLOW_S4"
    LEAD_FLOW_DONE = "STATE_LEAD_FLOW_DONE"
    DEMO_FLOW_S1 = "STATE_DEMO_FLOW_S1"
    DEMO_FLOW_S2 = "STATE_DEMO_FLOW_S2"
    DEMO_FLOW_DONE = "STATE_DEMO_FLOW_DONE"
    # Any step that is not one of the seed's.
    FLOW = "STATE_FLOW"
    HUMAN = "STATE_HUMAN"
    CLOSED = "STATE_CLOSED"


FREE = (State.IDLE, State.MENU, State.AI_FREE)
TICKET_STEPS = (
    State.TICKET_FLOW_S1,
    State.TICKET_FLOW_S2,
    State.TICKET_FLOW_S3,
    State.TICKET_FLOW_S4,
)
LEAD_STEPS = (State.LEAD_FLOW_S1, State.LEAD_FLOW_S2, State.LEAD_FLOW_S3, State.LEAD_FLOW_S4)
DEMO_STEPS = (State.DEMO_FLOW_S1, State.DEMO_FLOW_S2)
STEPS = (*TICKET_STEPS, *LEAD_STEPS, *DEMO_STEPS, State.FLOW)
DONE = (State.TICKET_FLOW_DONE, State.LEAD_FLOW_DONE, State.DEMO_FLOW_DONE)


def _flow(steps: tuple[State, ...], done: State) -> dict[State, tuple[State, ...]]:
    """A flow starts at its first step, moves freely among them, and ends from its last."""
    among = {step: (*(other for other in steps if other is not step), State.FLOW) for step in steps}
    return {**among, steps[0]: (*FREE, *among[steps[0]]), done: (steps[-1],)}


# For each state, the states that can lead to it.
SOURCES: dict[State, tuple[State, ...]] = {
    State.IDLE: (*STEPS, *DONE),
    State.MENU: (State.IDLE, State.AI_FREE, *STEPS, State.HUMAN),
    State.AI_FREE: (State.IDLE, State.MENU),
    **_flow(TICKET_STEPS, State.TICKET_FLOW_DONE),
    **_flow(LEAD_STEPS, State.LEAD_FLOW_DONE),
    **_flow(DEMO_STEPS, State.DEMO_FLOW_DONE),
    State.FLOW: (*FREE, *TICKET_STEPS, *LEAD_STEPS, *DEMO_STEPS),
    State.HUMAN: (*FREE, *STEPS, *DONE),
    State.CLOSED: (*FREE, *STEPS, *DONE, State.HUMAN),
}
