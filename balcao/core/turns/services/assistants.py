"""What an app gives the turn pipeline."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, ClassVar, Generic, TypeVar
from uuid import UUID

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile

from balcao.core import registry
from balcao.core.inference.voice import Unheard
from balcao.core.jobs.services.broker import Queue
from balcao.core.turns.models import Attachment, Message, Thread, Turn

Decision = TypeVar("Decision")


@dataclass(frozen=True)
class Incoming:
    """A message to answer, or a burst of them read as one."""

    thread: Thread
    # What was typed and what was transcribed, in the order sent.
    text: str
    user: User | None = None
    payload: Mapping[str, Any] | None = None
    attachments: tuple[Attachment, ...] = ()
    # Both are None while a waiting caller's message is decided before it is stored.
    conversation: UUID | None = None
    message_id: int | None = None
    # The part of `text` that was transcribed from audio, and so may be misheard.
    spoken: str = ""
    # Why a voice note among the attachments added nothing to `text`.
    unheard: Unheard | None = None
    # The message of this thread that was quoted, or whose button or list row was tapped.
    quoted: Message | None = None


@dataclass(frozen=True)
class Placement:
    """The conversation that a message joins, and its state at that moment."""

    conversation: UUID
    state: str


@dataclass(frozen=True)
class Outcome:
    placement: Placement
    reply: str = ""
    engine: Turn.Engine = Turn.Engine.LOCAL
    result: Mapping[str, Any] = field(default_factory=dict)
    trace: Mapping[str, Any] = field(default_factory=dict)
    files: Sequence["UploadedFile[bytes]"] = ()


@dataclass(frozen=True)
class Burst:
    """How many of the waiting messages make the next turn, and when no more can join them."""

    size: int
    due_at: datetime


class Stale(Exception):
    """The world changed between deciding and committing. The turn is decided again."""


class Assistant(ABC, Generic[Decision]):
    name: ClassVar[str]
    queue: ClassVar[Queue] = Queue.TURNS
    # Whether voice notes are transcribed before it reads them.
    hears: ClassVar[bool] = False
    # The fields that its turns show in the API until their result fills them in.
    turn_defaults: ClassVar[Mapping[str, Any]] = {}

    @abstractmethod
    def place(self, incoming: Incoming) -> Placement:
        """Find or open the conversation for a new message. The thread is locked."""

    @abstractmethod
    def decide(self, incoming: Incoming) -> Decision:
        """Work out the answer. No transaction is open, and nothing may be written."""

    @abstractmethod
    def commit(self, incoming: Incoming, decision: Decision) -> Outcome:
        """Write the decision's state and records. The thread is locked."""

    @abstractmethod
    def apologise(self, incoming: Incoming) -> Outcome:
        """Answer a message whose turn keeps failing. The thread is locked."""

    @abstractmethod
    def may_read(self, user: User, thread: Thread) -> bool:
        """Whether a user may see the thread's turns and files."""

    def gather(self, thread: Thread, waiting: Sequence[Message]) -> Burst:
        """Group messages whose turns have a due time, oldest first. The thread is locked."""
        return Burst(1, waiting[0].created_at)

    def turn_fields(self, turn: Turn) -> Mapping[str, Any]:
        """What a turn adds in the API, whether or not it has a result yet."""
        return {**self.turn_defaults, **turn.result}

    def is_settled(self, turn: Turn) -> bool:
        """Whether the slow work that a finished turn started is over too."""
        return True

    def may_read_notes(self, user: User) -> bool:
        """Whether a user who may read a thread may also read its private notes."""
        return True

    def thread_for(self, party: str) -> int:
        """The id of the thread for someone who talks from the terminal, created if needed."""
        raise NotImplementedError(f"{self.name} does not talk in the terminal.")

    def warm_up(self) -> None:
        """Load or train whatever the first turn would otherwise wait for."""


def registered() -> list[Assistant[Any]]:
    return registry.of(Assistant)  # type: ignore[type-abstract]


def named(name: str) -> Assistant[Any]:
    return {each.name: each for each in registered()}[name]
