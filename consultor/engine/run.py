"""What the actions of one turn share."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.contrib.auth.models import User

from balcao.core.text.normalising import words
from consultor.models import Dataset, Deliverable, Session
from consultor.rules.brief import Brief
from consultor.rules.kinds import Order
from consultor.services import briefs, deliverables
from consultor.services.noting import Saved

# Whether the action changed anything, and what to tell the consultant.
Result = tuple[bool, str]


@dataclass
class Run:
    session: Session
    user: User | None
    message_id: int | None
    # A person sent the actions themselves, with no planner.
    by_hand: bool
    saved: Saved
    # Of each deliverable, before the turn.
    fingerprints: Mapping[int, str]
    text: str
    # The turn's one question, if it has one.
    question: str = ""
    # The deliverables that the turn's caller waits for.
    awaited: list[int] = field(default_factory=list)
    # Likewise the datasets being read, and the analyses.
    datasets: list[int] = field(default_factory=list)
    analyses: list[int] = field(default_factory=list)
    # The files that came with the message.
    uploads: list[Dataset] = field(default_factory=list)

    def brief(self) -> Brief:
        return briefs.read(self.session)

    def asks(self, question: str) -> bool:
        return bool(self.question) and words(question)[: len(words(self.question))] == words(
            self.question
        )

    def follow(self) -> list[Deliverable]:
        """Have the other documents follow this turn's changes. Returns those that now will."""
        kept = [each for each in deliverables.follow(self.session) if each.pk not in self.awaited]
        rewritten = [each for each in kept if self.fingerprints.get(each.pk) != each.fingerprint]
        self.awaited += [each.pk for each in rewritten]
        return rewritten

    def write(self, order: Order) -> bool:
        deliverable, changed = deliverables.request(self.session, order, self.user)
        if self.by_hand:
            deliverables.fix(deliverable)
        if deliverable.is_being_written:
            self.awaited.append(deliverable.pk)
        return changed
