"""How one app's finding is discussed in another, whose verdict comes back as a card.

An app registers its side, a `Casebook` or a `Forum`. Each side checks its own permissions.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import date
from uuid import UUID

from django.contrib.auth.models import User

from balcao.core import registry


@dataclass(frozen=True)
class Link:
    text: str
    url: str


@dataclass(frozen=True)
class Finding:
    id: int
    # The case that it belongs to, whose board takes the card.
    case: UUID
    case_name: str
    text: str
    # A first message about it, in Portuguese, that says what kind of finding it is.
    opening: str
    url: str


@dataclass(frozen=True)
class Task:
    """A card to be. Its finding may have been deleted since."""

    case: UUID
    finding: int | None
    title: str
    description: str
    owner: str = ""
    due: date | None = None


class Casebook(ABC):
    """Where findings and cards live. What a user may not see is None."""

    @abstractmethod
    def finding(self, user: User, pk: int) -> Finding | None:
        """None also for a record that is no finding."""

    @abstractmethod
    def board(self, user: User, case: UUID) -> Link | None:
        """The board, if the user may add a card to it."""

    @abstractmethod
    def add_card(self, user: User, task: Task) -> int:
        """Its id, or a Refusal."""

    @abstractmethod
    def card(self, user: User, pk: int) -> Link | None: ...


class Forum(ABC):
    """Where findings are discussed. What a user may not see is None."""

    @abstractmethod
    def entrance(self, user: User, finding: int) -> Link | None:
        """The page that lists a finding's conversations, and starts one."""

    @abstractmethod
    def verdict(self, user: User, card: int) -> Link | None:
        """The verdict that a card came from."""


def casebook() -> Casebook:
    return registry.of(Casebook)[0]  # type: ignore[type-abstract]


def forum() -> Forum:
    return registry.of(Forum)[0]  # type: ignore[type-abstract]
