"""What the local reader finds in a message, each thing worked out once and only if it is asked."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from balcao.core.retrieval.values import Found, Hit, Verdict
from gatte.bot import position
from gatte.bot.commands import Commands, Confirm
from gatte.bot.reading import digits, mood
from gatte.bot.reading.acts import Act
from gatte.bot.reading.matching import CLEAR, Match
from gatte.bot.reading.wishes import Wish, asks
from gatte.bot.scene import Heard, Scene
from gatte.conversations.rules.intents import INFORMATIVE, MISSES, Intent
from gatte.conversations.rules.memory import Expectation
from gatte.tickets.rules import protocols

# From this confidence up, a wish is not taken for the answer to a question.
SURE = 0.6
# What only says something, however sure the classifier is of it.
TELLING = (Act.PROBLEM, Act.NOT_SOLVED, Act.DETAIL, Act.UNKNOWN, Act.OUT_OF_SCOPE, Act.SKIP)
STALLING = (Act.WAIT, Act.ACKNOWLEDGE)
# A taught example that a message only resembles gives way to a classifier this sure.
SURER_THAN_A_LESSON = 0.8

Value = TypeVar("Value")


class _Once(Generic[Value]):
    """Python 3.11's `cached_property` has one lock for all instances, and so for all turns."""

    def __init__(self, work_out: Callable[[Any], Value]) -> None:
        self._work_out = work_out

    def __get__(self, clues: "Clues", owner: type) -> Value:
        value = vars(clues)[self._work_out.__name__] = self._work_out(clues)
        return value


class Clues:
    def __init__(self, message: Heard, scene: Scene) -> None:
        self.message, self.scene = message, scene
        self.text = message.text.strip()
        self._matches: dict[str, Sequence[Match]] = {}

    @_Once
    def at(self) -> position.Position | None:
        return position.at(self.scene)

    @_Once
    def digit(self) -> int | None:
        return digits.choice(self.text)

    @_Once
    def protocol(self) -> str | None:
        return protocols.find(self.text)

    @_Once
    def lesson(self) -> Wish | None:
        return self.scene.lessons.recall(self.text)

    @_Once
    def wishes(self) -> tuple[Wish, ...]:
        """By priority. No taught example overrides a plain request for a person."""
        if self.digit is not None or not self.text:
            return (Wish(Act.UNKNOWN, 0.0, self.text, is_certain=True),)
        found = self.scene.classifiers.wishes(self.text)
        first, lesson = found[0], self.lesson
        if lesson is None or (
            first.act is Act.PERSON and (first.is_certain or not lesson.is_certain)
        ):
            return found
        is_surer = first.act.intent not in MISSES and first.confidence >= SURER_THAN_A_LESSON
        return found if is_surer and not lesson.is_certain else (lesson,)

    @property
    def wish(self) -> Wish:
        return self.wishes[0]

    @_Once
    def odds(self) -> Mapping[Act, float]:
        return self.scene.classifiers.odds(self.text)

    @_Once
    def is_question(self) -> bool:
        return mood.is_question(self.text)

    @_Once
    def found(self) -> Found:
        has_words = self.digit is None and any(map(str.isalnum, self.text))
        return self.scene.search(self.text) if has_words else Found()

    @property
    def matches(self) -> Sequence[Match]:
        """The firm's own flows, the likeliest first."""
        return self.matches_of(self.text)

    @property
    def matches_a_flow(self) -> bool:
        return bool(self.matches) and self.matches[0].chance >= CLEAR

    @property
    def was_searched(self) -> bool:
        return "found" in vars(self)

    @property
    def is_title(self) -> bool:
        """Whether it is an article's title, or one of its listed questions."""
        return self.found.verdict is not Verdict.NONE and self.found.hits[0].is_exact

    @property
    def is_request(self) -> bool:
        """Whether it plainly asks the bot to do something, other than to inform."""
        if not self.at and self.matches_a_flow and (self.matches[0].is_exact or asks(self.text)):
            return True
        wish = self.wish
        is_social = wish.act.intent in (Intent.SMALLTALK, *INFORMATIVE)
        return wish.act not in TELLING and not is_social and self.weight(wish) >= SURE

    @property
    def is_statement(self) -> bool:
        """Whether a message only tells something, so that it can be meant for a person to read."""
        if self.is_request or self.is_question or self.is_title:
            return False
        if self.wish.act.intent in INFORMATIVE:
            return not self.found.is_strong and self.wish.act is not Act.HAS_QUESTION
        is_social = self.wish.act.intent in (Intent.SMALLTALK, Intent.MENU_OPEN)
        return self.wish.act in TELLING or not (is_social and self.weight(self.wish) >= SURE)

    def matches_of(self, text: str) -> Sequence[Match]:
        if text not in self._matches:
            matcher = self.scene.matcher if any(map(str.isalpha, text)) else None
            self._matches[text] = matcher.matches(text) if matcher else ()
        return self._matches[text]

    def sounds_like(self, flow: str) -> bool:
        """Whether the classifier takes a flow's examples for the same wish as this message."""
        matcher = self.scene.matcher
        return bool(matcher and matcher.sounds_like(flow, self.wish.act.intent))

    def search(self, wish: Wish) -> Found:
        return self.found if wish.clause == self.text else self.scene.search(wish.clause)

    def is_sample(self, hit: Hit) -> bool:
        """The samples and the examples were written together. A firm's own articles know better."""
        entry = self.scene.article(hit.key)
        return entry is not None and entry.is_sample

    def weight(self, wish: Wish) -> float:
        """The confidence in a wish's intent, over all the acts that share it."""
        if wish.is_certain or wish.clause != self.text or wish is self.lesson:
            return wish.confidence
        shared = sum(odds for act, odds in self.odds.items() if act.intent is wish.act.intent)
        return min(max(shared, wish.confidence), 1.0) if wish.confidence else 0.0

    def says(self, *acts: Act, least: float = 0.5) -> bool:
        """Whether the message does one of these, and asks for nothing else."""
        if self.wish.act not in acts:
            return False
        return self.wish.is_certain or max(self.wish.confidence, self.chance(*acts)) >= least

    def yes_or_no(self, asked: Expectation) -> Commands:
        if self.says(Act.YES) or self.says(Act.NO):
            return [Confirm(asked, agrees=self.wish.act is Act.YES)]
        return ()

    def chance(self, *acts: Act) -> float:
        return sum(self.odds[act] for act in acts)
