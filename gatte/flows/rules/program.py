"""A definition as the engine runs it: each step knows the one that follows."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from gatte.conversations.rules.memory import Slot
from gatte.conversations.rules.states import State
from gatte.flows.rules import stock, values
from gatte.flows.rules.definition import (
    DEMO,
    ENDINGS,
    LEAD,
    TICKET,
    Ask,
    Book,
    Call,
    Definition,
    FlowDefinition,
    If,
    Say,
    Step,
    Type,
)

# Moves a booking, whichever flow made it.
MOVE = "reschedule"
CHOOSE_CALENDAR = "Qual destas opções você prefere?"

_ROLES = {Type.NAME: Slot.NAME, Type.EMAIL: Slot.EMAIL, Type.DOCUMENT: Slot.DOCUMENT}
# The seed's slots, each with its state.
_STATES: dict[str, dict[str, State]] = {
    TICKET: {
        Slot.NAME: State.TICKET_FLOW_S1,
        Slot.EMAIL: State.TICKET_FLOW_S2,
        Slot.DESCRIPTION: State.TICKET_FLOW_S3,
        Slot.PRIORITY: State.TICKET_FLOW_S4,
    },
    LEAD: {
        Slot.NAME: State.LEAD_FLOW_S1,
        Slot.COMPANY: State.LEAD_FLOW_S2,
        Slot.INTEREST: State.LEAD_FLOW_S3,
        Slot.EMAIL: State.LEAD_FLOW_S4,
    },
    DEMO: {Slot.WHEN: State.DEMO_FLOW_S1, Slot.CONFIRMATION: State.DEMO_FLOW_S2},
}
_DONE = {TICKET: State.TICKET_FLOW_DONE, LEAD: State.LEAD_FLOW_DONE, DEMO: State.DEMO_FLOW_DONE}
SEED_AT = {state: (name, slot) for name, own in _STATES.items() for slot, state in own.items()}


@dataclass(frozen=True)
class Node:
    # Made from what the step does, so that it outlasts a move or a new version.
    key: str
    place: str
    step: Step
    # The keys of what follows, and of what follows a condition that fails. Empty at the end.
    after: str = ""
    otherwise: str = ""
    # What the readers know an answer as, wherever in a message it comes.
    role: Slot | None = None


class Flow:
    def __init__(self, name: str, definition: FlowDefinition, title: str = "") -> None:
        self.name, self.definition = name, definition
        self.title = definition.title or title or name.replace("_", " ").capitalize()
        self.description, self.examples = definition.description, definition.examples
        self.written = " ".join((self.title, self.description, *self.examples))
        self.states = _STATES.get(name, {})
        self.done = _DONE.get(name)
        listed = list(_asking_which(list(_flattened(definition.steps, f"flows.{name}.steps"))))
        keys = _keys([step for _, step in listed])
        self._keys: dict[str, list[str]] = {}
        for (place, _), key in zip(listed, keys, strict=True):
            self._keys.setdefault(place, []).append(key)
        self.asks: dict[str, Ask] = {}
        # By slot. Of two names, e-mails or documents, only the first is the customer's own.
        self.roles: dict[str, Slot] = {}
        for step in (step for _, step in listed if isinstance(step, Ask)):
            self.asks.setdefault(step.ask, step)
            if (role := self._role(step)) and role not in self.roles.values():
                self.roles[step.ask] = role
        self.nodes = [self._node(key, *each) for key, each in zip(keys, listed, strict=True)]
        self.at = {node.key: node for node in self.nodes}
        # The slots that only ask which calendar.
        self.picks = {
            step.ask for place, step in listed if isinstance(step, Ask) and self._keys[place][1:]
        }
        # Every value that a step names.
        self.named = {
            *values.named(definition.model_dump(mode="json")["steps"]),
            *(step.condition.value for _, step in listed if isinstance(step, If)),
        }

    def has(self, kind: type) -> bool:
        return any(isinstance(node.step, kind) for node in self.nodes)

    def state_at(self, slot: str) -> State:
        return self.states.get(slot, State.FLOW)

    def _node(self, key: str, place: str, step: Step) -> Node:
        own = self._keys[place]
        after = own[1] if key != own[-1] else self._following(place)
        if isinstance(step, If):
            then, otherwise = (self._keys.get(f"{place}.{b}.0", [after]) for b in ("then", "else"))
            return Node(key, place, step, then[0], otherwise[0])
        role = self.roles.get(step.ask) if isinstance(step, Ask) else None
        return Node(key, place, step, "" if isinstance(step, ENDINGS) else after, role=role)

    def _following(self, place: str) -> str:
        branch, _, index = place.rpartition(".")
        if sibling := self._keys.get(f"{branch}.{int(index) + 1}"):
            return sibling[0]
        parent = branch.rpartition(".")[0]
        return self._following(parent) if parent in self._keys else ""

    def _role(self, ask: Ask) -> Slot | None:
        if ask.type in _ROLES:
            return _ROLES[ask.type]
        if ask.ask == Slot.PRIORITY:
            return Slot.PRIORITY if ask.options == stock.PRIORITIES else None
        is_seeds = ask.ask in self.states or (ask.ask == Slot.COMPANY and ask.keep)
        is_free = ask.ask in (Slot.COMPANY, Slot.INTEREST, Slot.DESCRIPTION)
        return Slot(ask.ask) if is_seeds and is_free and ask.type is Type.TEXT else None


class Bot:
    """One version of the menu and the flows. Nothing in it changes, so threads can share one."""

    def __init__(self, definition: Definition, version: int) -> None:
        self.definition, self.version, self.menu = definition, version, definition.menu
        self.has_stock_menu = self.menu == stock.DEFINITION.menu
        labels = {each.flow: each.label for each in reversed(self.menu) if "{" not in each.label}
        # Those that are on.
        self.flows = {
            name: Flow(name, flow, labels.get(name, ""))
            for name, flow in definition.flows.items()
            if flow.enabled
        }

    def flow(self, name: str) -> Flow | None:
        return _MOVING if name == MOVE else self.flows.get(name)

    def serving(self, name: str) -> Flow | None:
        """The flow for a wish. With the demo off, a wish to book is for the one that books."""
        booking = [flow for flow in self.flows.values() if name == DEMO and flow.has(Book)]
        return self.flow(name) or (booking[0] if len(booking) == 1 else None)


def _flattened(steps: Sequence[Step], place: str) -> Iterator[tuple[str, Step]]:
    for index, step in enumerate(steps):
        here = f"{place}.{index}"
        yield here, step
        if isinstance(step, If):
            yield from _flattened(step.then, f"{here}.then")
            yield from _flattened(step.otherwise, f"{here}.else")


def _asking_which(listed: list[tuple[str, Step]]) -> Iterator[tuple[str, Step]]:
    """With a question before each booking that has several calendars."""
    taken = {step.ask for _, step in listed if isinstance(step, Ask)}
    names = (f"agenda_{n}" if n > 1 else "agenda" for n in count(1))
    for place, step in listed:
        if isinstance(step, Book) and len(step.calendars) > 1:
            slot, text = next(n for n in names if n not in taken), step.text or CHOOSE_CALENDAR
            yield place, Ask(ask=slot, type=Type.CHOICE, text=text, options=step.calendars)
        yield place, step


def _keys(steps: Sequence[Step]) -> list[str]:
    seen: Counter[str] = Counter()
    keys = []
    for step in steps:
        key = _key(step)
        seen[key] += 1
        keys.append(key if seen[key] == 1 else f"{key}#{seen[key]}")
    return keys


def _key(step: Step) -> str:
    match step:
        case Ask():
            return f"ask:{step.ask}"
        case Say():
            return f"say:{zlib.crc32(step.say.encode()):08x}"
        case If():
            return f"if:{step.condition.value}"
        case Call():
            return f"call:{step.save or step.call}"
    return f"do:{step.do}"


_MOVING = Flow(MOVE, FlowDefinition(title="Remarcar", steps=(Book(do="book"),)))
# Conversations that a release left in mid-form are on this one too.
STOCK = Bot(stock.DEFINITION, 0)
