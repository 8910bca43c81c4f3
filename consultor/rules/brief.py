"""Everything known about one engagement, as the planners and the documents read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum
from typing import Any

from balcao.core.text.normalising import words
from consultor.rules.catalog import Adapter, Cause, Domain, Playbook
from consultor.rules.items import Attached, Correction, Nature, Noted, Quantity
from consultor.rules.kinds import Order
from consultor.rules.phases import Phase, Work
from consultor.rules.previews import Proposal
from consultor.rules.queries.spec import Query
from consultor.rules.tracking import Standing


class Source(StrEnum):
    # A named fact, such as the size of the fleet.
    FACT = "fact"
    # Any other item of the case, in the client's own words.
    STATEMENT = "statement"
    HYPOTHESIS = "hypothesis"
    # Something to aim for, proposed by the consultant.
    GOAL = "goal"
    # A figure that cannot be computed yet: its formula, and the columns to send.
    REQUEST = "request"
    COMPUTED = "computed"


class Status(StrEnum):
    RECORDED = "recorded"
    NEEDS_VALIDATION = "needs_validation"
    CONFIRMED = "confirmed"
    REJECTED = "rejected"


@dataclass(frozen=True)
class Item:
    """One piece of evidence."""

    id: int
    source: Source
    status: Status
    text: str
    # A fact's label, a decision's or a step's task, or the name of a KPI or a method.
    label: str = ""
    domain: Domain | None = None
    formula: str = ""
    columns: tuple[str, ...] = ()
    # The problems that a hypothesis, a cause, a decision or a goal is about, by id.
    based_on: tuple[int, ...] = ()
    # For a computed result: its method, each figure's label and value, and where it comes from.
    method: str = ""
    figures: tuple[tuple[str, str], ...] = ()
    origin: str = ""
    chart: Mapping[str, Any] | None = field(default=None, hash=False)
    # For what the client said: the parts of `Noted`.
    nature: Nature | None = None
    quote: str = ""
    subject: str = ""
    quantity: Quantity | None = None
    owner: str = ""
    due: date | None = None
    key: str = ""
    position: int = 0
    # Its text is the consultant's, and must not be printed as a quotation.
    is_corrected: bool = False
    # The id of the fact that this is a second value for.
    rival: int | None = None


@dataclass(frozen=True)
class Sheet:
    """One dataset. Until it has been read, it has no headers."""

    id: int
    name: str
    headers: tuple[str, ...] = ()
    # The analyses that were run on it, the latest first, and then those that fit it.
    mappings: tuple[Proposal, ...] = ()

    def mapping(self, method: str) -> Proposal | None:
        return next((each for each in self.mappings if each.method == method), None)


@dataclass(frozen=True)
class Task:
    """One card of the board."""

    title: str
    description: str
    owner: str
    due: date | None
    is_done: bool = False
    evidence: tuple[int, ...] = ()
    # Its column.
    state: str = "todo"
    # The id of the client's decision that it stands for.
    decision: int | None = None
    measure: Standing | None = None


@dataclass(frozen=True)
class Appointment:
    """A check-in that is still to come."""

    id: int
    at: datetime
    topic: str


@dataclass(frozen=True)
class Said:
    by_user: bool
    text: str


@dataclass(frozen=True)
class Unanswered:
    """A question on data, and what was asked back about it."""

    question: str
    asked_back: str


@dataclass(frozen=True)
class Brief:
    today: date
    # The sector's, with the generic one's knowledge behind it.
    adapter: Adapter
    playbooks: Sequence[Playbook] = ()
    company: str = ""
    phase: Phase = Phase.ANAMNESE
    # By key. Each is also among the evidence.
    facts: Mapping[str, str] = field(default_factory=dict)
    # Oldest first, rejected hypotheses included.
    evidence: Sequence[Item] = ()
    cards: Sequence[Task] = ()
    deliverables: Sequence[Order] = ()
    # Every question put so far, and the one in the latest reply.
    asked: Sequence[str] = ()
    open_question: str = ""
    history: Sequence[Said] = ()
    # Oldest first.
    sheets: Sequence[Sheet] = ()
    # The names of the files that came with the message being answered.
    attached: Sequence[str] = ()
    # Soonest first.
    checkins: Sequence[Appointment] = ()
    # The last query that was answered, after its dataset's id. A follow-up changes it.
    last_query: tuple[int, Query] | None = None
    # The previous message's question, if it got one back. The reply completes it.
    unanswered: Unanswered | None = None
    # A question is waiting for its worker, and a follow-up will wait behind it.
    is_querying: bool = False

    @property
    def work(self) -> Work:
        """A decision that was just heard counts as the card that it is about to be."""
        has_card = bool(self.cards) or any(item.id < 0 for item in self.said(Nature.DECISION))
        has_lead = bool(self.said(Nature.PROBLEM) or self.of(Source.HYPOTHESIS))
        return Work(has_lead, has_card, self.deliverables)

    @property
    def has_queried(self) -> bool:
        return self.is_querying or self.last_query is not None

    def sheet_for(self, method: str) -> Sheet | None:
        """The newest dataset that a method can read."""
        return next((each for each in reversed(self.sheets) if each.mapping(method)), None)

    def of(self, *sources: Source) -> list[Item]:
        """The evidence from these sources that still stands."""
        standing = (e for e in self.evidence if e.status is not Status.REJECTED and not e.rival)
        return [e for e in standing if e.source in sources]

    def said(self, *natures: Nature) -> list[Item]:
        """The case's items of these kinds, in the order told. Steps are in the process's."""
        found = (e for e in self.of(Source.FACT, Source.STATEMENT) if e.nature in natures)
        return sorted(found, key=lambda item: item.position)

    def knowing(self, learned: "Learned", adapter: Adapter) -> "Brief":
        """The brief as it will be once a message is saved. The new items' ids are negative."""
        changes = {each.item: each for each in learned.corrections}
        evidence = []
        for item in self.evidence:
            if (change := changes.get(item.id)) is None:
                evidence.append(item)
            elif change.to:
                heard = _heard(change.to, item.id, item.position)
                label = item.label if item.key else heard.label
                if explained := change.to.about:
                    ids = tuple(e.id for e in self.evidence if e.quote == explained)
                    heard = replace(heard, based_on=ids)
                evidence.append(replace(heard, text=change.text or heard.text, label=label))
        last = max((item.position for item in evidence), default=0)
        for number, noted in enumerate(learned.items, 1):
            item = _heard(noted, -number, last + number if noted.nature is Nature.STEP else 0)
            if not any(_is_same(item, each) for each in evidence):
                about = (e.id for e in evidence if noted.about and e.quote == noted.about)
                evidence.append(replace(item, based_on=tuple(about)))
        return replace(
            self,
            adapter=adapter,
            company=self.company or learned.company,
            facts={item.key: item.text for item in evidence if item.key},
            evidence=evidence,
        )

    def cause(self, hypothesis: str) -> Cause | None:
        """The typical cause that a hypothesis repeats, if it repeats one."""
        wanted = words(hypothesis)
        return next((c for c in self.adapter.causes if words(c.statement) == wanted), None)

    def playbook(self, name: str) -> Playbook | None:
        """The method that a name stands for: exactly, or else as the longest name inside it."""
        padded = f" {' '.join(words(name))} "
        found = [
            (len(known), playbook)
            for playbook in self.playbooks
            for each in (playbook.method, playbook.title, *playbook.aliases)
            if (known := " ".join(words(each))) and f" {known} " in padded
        ]
        return max(found, key=lambda pair: pair[0])[1] if found else None


@dataclass(frozen=True)
class Fact:
    key: str
    label: str
    value: str


@dataclass(frozen=True)
class Learned:
    """What one message adds to the session."""

    company: str = ""
    items: tuple[Noted, ...] = ()
    corrections: tuple[Correction, ...] = ()
    files: tuple[Attached, ...] = ()


def _heard(noted: Noted, number: int, position: int) -> Item:
    return Item(
        number,
        Source.FACT if noted.key else Source.STATEMENT,
        Status.RECORDED,
        noted.text,
        noted.label,
        noted.domain,
        nature=noted.nature,
        quote=noted.quote,
        subject=noted.subject,
        quantity=noted.quantity,
        owner=noted.owner,
        due=noted.due,
        key=noted.key,
        position=position,
    )


def _is_same(new: Item, known: Item) -> bool:
    if new.key:
        return new.key == known.key
    return known.source is Source.STATEMENT and words(new.quote) == words(known.quote)
