"""The flows on offer, as definitions that both readers and the policy take."""

from dataclasses import dataclass

from gatte.company.rules.texts import Text
from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.memory import Slot
from gatte.conversations.rules.states import State
from gatte.tickets.rules.states import Priority

# Each of these is a field of the contact (`contacts.KEPT`), kept for the next flow.
KEPT = (Slot.NAME, Slot.EMAIL, Slot.COMPANY)
# These are about the person, and outlast the flow that asked for them.
PERSONAL = (*KEPT, Slot.DOCUMENT)


@dataclass(frozen=True)
class Step:
    slot: Slot
    state: State
    ask: Text
    ask_again: Text
    # What skipping it stores. None when it cannot be skipped.
    default: str | None = None


@dataclass(frozen=True)
class Flow:
    name: str
    # When it is wanted, for Claude.
    description: str
    intent: Intent
    # Asks whether to start it, when the request was not explicit.
    offer: Text
    steps: tuple[Step, ...]
    done: State

    @property
    def slots(self) -> list[Slot]:
        return [step.slot for step in self.steps]


TICKET = Flow(
    "ticket",
    "The customer asks to open a support ticket.",
    Intent.OPEN_TICKET,
    Text.OFFER_TICKET,
    (
        Step(Slot.NAME, State.TICKET_FLOW_S1, Text.ASK_NAME, Text.BAD_NAME),
        Step(Slot.EMAIL, State.TICKET_FLOW_S2, Text.ASK_EMAIL, Text.BAD_EMAIL, ""),
        Step(Slot.DESCRIPTION, State.TICKET_FLOW_S3, Text.ASK_DESCRIPTION, Text.BAD_DESCRIPTION),
        Step(
            Slot.PRIORITY,
            State.TICKET_FLOW_S4,
            Text.ASK_PRIORITY,
            Text.BAD_PRIORITY,
            Priority.MEDIUM,
        ),
    ),
    State.TICKET_FLOW_DONE,
)
LEAD = Flow(
    "lead",
    "The customer wants to buy, to get a quote or to hear from sales.",
    Intent.CAPTURE_LEAD,
    Text.OFFER_LEAD,
    (
        Step(Slot.NAME, State.LEAD_FLOW_S1, Text.ASK_NAME, Text.BAD_NAME),
        Step(Slot.COMPANY, State.LEAD_FLOW_S2, Text.ASK_COMPANY, Text.BAD_COMPANY, ""),
        Step(Slot.INTEREST, State.LEAD_FLOW_S3, Text.ASK_INTEREST, Text.BAD_INTEREST),
        Step(Slot.EMAIL, State.LEAD_FLOW_S4, Text.ASK_EMAIL, Text.BAD_EMAIL, ""),
    ),
    State.LEAD_FLOW_DONE,
)
DEMO = Flow(
    "demo",
    "The customer wants to book a demonstration, or to move the one that they have.",
    Intent.SCHEDULE_DEMO,
    Text.OFFER_DEMO,
    (
        Step(Slot.WHEN, State.DEMO_FLOW_S1, Text.ASK_WHEN, Text.BAD_WHEN),
        Step(Slot.CONFIRMATION, State.DEMO_FLOW_S2, Text.ASK_CONFIRMATION, Text.BAD_CONFIRMATION),
    ),
    State.DEMO_FLOW_DONE,
)

FLOWS = {flow.name: flow for flow in (TICKET, LEAD, DEMO)}
# The flow and the step that a conversation is in, by its state.
FLOW_AT = {step.state: flow for flow in FLOWS.values() for step in flow.steps}
STEP_AT = {step.state: step for flow in FLOWS.values() for step in flow.steps}
