"""A turn being worked out."""

from dataclasses import dataclass, field

from gatte.rules.dialogue.effects import Effect
from gatte.rules.dialogue.memory import Draft, Memory, Offer
from gatte.rules.dialogue.world import Heard, World
from gatte.rules.intents import Finding, Intent, Understanding
from gatte.rules.states import State
from gatte.rules.texts import Text


@dataclass
class Talk:
    heard: Heard
    world: World
    state: State
    memory: Memory
    # What the previous turn offered. `memory.offer` is what this one offers.
    offered: Offer | None = None
    # Likewise for `memory.fresh_ticket` and `memory.answered_ticket`.
    fresh_ticket: str = ""
    answered_ticket: str = ""
    # The states entered, in order.
    path: list[State] = field(default_factory=list)
    paragraphs: list[str] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    # None when the message was an answer rather than a request.
    understanding: Understanding | None = None

    @property
    def text(self) -> str:
        return self.heard.text.strip()

    @property
    def draft(self) -> Draft:
        return self.memory.draft

    @property
    def reply(self) -> str:
        return "\n\n".join(self.paragraphs)

    def go(self, state: State) -> None:
        if state is not self.state:
            self.state = state
            self.path.append(state)

    def say(self, text: Text, /, **values: object) -> None:
        self.paragraphs.append(self.world.wording(text, **values))

    def offer(self, offer: Offer, text: Text, /, **values: object) -> None:
        self.memory.offer = offer
        self.say(text, **values)

    def take_as(self, intent: Intent) -> None:
        """Record an intent that a rule is certain of."""
        self.understanding = Understanding((Finding(intent, 1.0, self.text),))

    def hand_over_files(self) -> tuple[int, ...]:
        files, self.memory.files = tuple(self.memory.files), []
        return files
