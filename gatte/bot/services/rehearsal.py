"""What the bot would do with a stranger's message. No conversation is stored."""

from datetime import datetime
from typing import Any

from gatte.bot.commands import Reading
from gatte.bot.dialogue import policy
from gatte.bot.scene import Heard
from gatte.bot.services import reading
from gatte.bot.services.scene import DatabaseScene
from gatte.bot.teaching.rules.trials import Trial
from gatte.contacts.models import Contact
from gatte.conversations.rules.memory import Memory
from gatte.flows.rules.definition import Call
from gatte.flows.rules.requests import Request
from gatte.flows.rules.values import Missing


class StrangersScene(DatabaseScene):
    """Past the greeting, with someone who has no records."""

    place = None
    asked_by_staff = ()
    accounts = ()
    had_privacy_notice = True
    asked_for_code = False
    may_ask_for_code = True

    def __init__(self, now: datetime | None = None) -> None:
        super().__init__(Contact(), None, None)
        self.memory = Memory(greeted=True)
        self.now = now or self.now

    def look_up(self, call: Call, request: Request, occasion: str) -> Any:
        """A rehearsal asks nothing of another system."""
        raise Missing(call.call)


def read(text: str, now: datetime | None = None) -> Reading:
    return reading.read(Heard(text), StrangersScene(now))


def trial(text: str) -> Trial:
    scene = StrangersScene()
    found = reading.read(Heard(text), scene)
    outcome = policy.decide(found, scene)
    return Trial(text, outcome, found.by_claude or scene.claude_wrote)
