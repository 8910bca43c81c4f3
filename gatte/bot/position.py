"""Where in a flow a conversation stands."""

from dataclasses import dataclass

from gatte.bot.scene import Scene
from gatte.conversations.rules.memory import Draft, Slot
from gatte.conversations.rules.states import STEPS, State
from gatte.flows.rules.definition import Ask, Book, Type
from gatte.flows.rules.program import SEED_AT, STOCK, Flow, Node


@dataclass(frozen=True)
class Own:
    """A slot that only its flow knows."""

    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Position:
    flow: Flow
    node: Node
    # What the step waits for.
    slot: Slot | Own

    @property
    def ask(self) -> Ask | None:
        return self.node.step if isinstance(self.node.step, Ask) else None

    @property
    def name(self) -> str:
        """As its author calls it."""
        return self.ask.ask if self.ask else str(self.slot)

    @property
    def is_booking(self) -> bool:
        return isinstance(self.node.step, Book)

    @property
    def takes_yes_or_no(self) -> bool:
        return self.slot is Slot.CONFIRMATION or bool(self.ask and self.ask.type is Type.YES_NO)

    @property
    def is_free_text(self) -> bool:
        is_own_text = isinstance(self.slot, Own) and self.ask and self.ask.type is Type.TEXT
        return bool(is_own_text) or self.slot is Slot.DESCRIPTION


def at(scene: Scene) -> Position | None:
    """Before this turn."""
    state, draft = scene.state, scene.memory.draft
    if state not in STEPS:
        return None
    if draft.flow:
        return within(scene.flow_of(draft), draft)
    # Format 1 has only the state.
    name, slot = SEED_AT[state]
    flow = STOCK.flows[name]
    return Position(flow, flow.at.get(f"ask:{slot}") or flow.nodes[0], Slot(slot))


def within(flow: Flow, draft: Draft) -> Position:
    node = flow.at[draft.step]
    if isinstance(node.step, Ask):
        return Position(flow, node, slot_of(flow, node.step.ask))
    if isinstance(node.step, Book):
        return Position(flow, node, Slot.CONFIRMATION if draft.date and draft.time else Slot.WHEN)
    return Position(flow, node, Slot.CODE if draft.code_for else Slot.DOCUMENT)


def slot_of(flow: Flow, name: str) -> Slot | Own:
    return flow.roles.get(name) or Own(name)


def answer(draft: Draft, slot: Slot | Own) -> str | None:
    """Empty for one that was skipped."""
    return draft.own.get(slot.name) if isinstance(slot, Own) else draft.answers.get(slot)


def passed(flow: Flow, draft: Draft, state: State) -> list[str]:
    """The slots that were answered on the way to the step, in order."""
    if not draft.flow:
        return list(flow.asks)[: list(flow.states.values()).index(state)]
    steps = (flow.at[key].step for key in draft.trail)
    return [step.ask for step in steps if isinstance(step, Ask)]
