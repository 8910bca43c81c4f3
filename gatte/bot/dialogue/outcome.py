"""What a turn does, as it is worked out."""

from dataclasses import dataclass, field

from balcao.core.retrieval.values import Hit
from gatte.bot import position
from gatte.bot.dialogue.effects import Effect
from gatte.bot.scene import Account, Heard, Scene
from gatte.company.rules.texts import Text
from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.memory import Draft, Expectation, Kind, Memory, Option, Slot
from gatte.conversations.rules.states import STEPS, State
from gatte.flows.rules.program import Flow


@dataclass
class Outcome:
    message: Heard
    scene: Scene
    state: State
    memory: Memory
    # The states entered, in order.
    path: list[State] = field(default_factory=list)
    paragraphs: list[str] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    # What the reply came from, and the titles that it offers.
    articles: list[Hit] = field(default_factory=list)
    suggestions: list[Hit] = field(default_factory=list)
    # The questions that found no answer, each with what it was taken for.
    missed: dict[str, Intent] = field(default_factory=dict)
    # The reply is complete: a flow's step is not to be asked after it.
    is_complete: bool = False
    flow: Flow | None = None
    # The names of the files that go with the reply.
    files: list[str] = field(default_factory=list)
    # The answers that came with the request for a flow, by slot.
    early: dict[str, str] = field(default_factory=dict)
    # What this turn adds to the scene: details for the contact, and the account that a code opened.
    remembered: dict[Slot, str] = field(default_factory=dict)
    verified: Account | None = None

    @property
    def running(self) -> Flow:
        assert self.flow is not None
        return self.flow

    @property
    def at(self) -> position.Position:
        return position.within(self.running, self.draft)

    @property
    def known(self) -> dict[Slot, str]:
        return {**self.scene.known, **self.remembered}

    @property
    def draft(self) -> Draft:
        return self.memory.draft

    @property
    def is_in_flow(self) -> bool:
        return self.state in STEPS

    @property
    def has_handed_over(self) -> bool:
        return self.state is State.HUMAN

    @property
    def reply(self) -> str:
        return "\n\n".join(self.paragraphs)

    def go(self, state: State) -> None:
        if state is not self.state:
            self.state = state
            self.path.append(state)

    def converse(self) -> None:
        """Inside a flow, an answer is an aside."""
        if not self.is_in_flow:
            self.go(State.AI_FREE)

    def say(self, text: Text, /, **values: object) -> None:
        self.paragraphs.append(self.scene.wording(text, **values))

    def expect(
        self, kind: Kind, subject: str = "", *, about: str = "", options: tuple[Option, ...] = ()
    ) -> None:
        """The last paragraph asks for this."""
        self.memory.asked = Expectation(
            kind=kind,
            subject=subject,
            question=self.paragraphs[-1],
            options=options,
            at=self.scene.now,
            about=about,
        )

    def offer(self, offer: str, text: Text, /, *, about: str = "", **values: object) -> None:
        self.say(text, **values)
        self.expect(Kind.OFFER, offer, about=about)

    def keep_expecting(self) -> None:
        """The message answered nothing, and ends nothing."""
        self.memory.asked = self.memory.asked or self.scene.memory.asked

    def hand_over_files(self) -> tuple[int, ...]:
        files, self.memory.files = tuple(self.memory.files), []
        return files


def numbered(options: tuple[Option, ...]) -> str:
    return "\n".join(f"*{n}* {option.label}" for n, option in enumerate(options, 1))
