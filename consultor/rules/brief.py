"""Everything known about one engagement, as the planners and the documents read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum

from balcao.core.text.normalising import words
from consultor.rules.catalog import Adapter, Cause, Domain, Playbook
from consultor.rules.kinds import Order
from consultor.rules.phases import Phase
from consultor.rules.previews import Proposal


class Source(StrEnum):
    # A named fact, such as the size of the fleet.
    FACT = "fact"
    # The client's own words about a problem or a goal.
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
    # A fact's label, or the name of a KPI or a method.
    label: str = ""
    domain: Domain | None = None
    formula: str = ""
    columns: tuple[str, ...] = ()
    # The statements that suggested a hypothesis, by id.
    based_on: tuple[int, ...] = ()
    # For a computed result: its method, each figure's label and value, and where it comes from.
    method: str = ""
    figures: tuple[tuple[str, str], ...] = ()
    origin: str = ""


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


@dataclass(frozen=True)
class Said:
    by_user: bool
    text: str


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

    def sheet_for(self, method: str) -> Sheet | None:
        """The newest dataset that a method can read."""
        return next((each for each in reversed(self.sheets) if each.mapping(method)), None)

    def of(self, *sources: Source) -> list[Item]:
        """The evidence from these sources that still stands."""
        return [e for e in self.evidence if e.source in sources and e.status is not Status.REJECTED]

    def knowing(self, learned: "Learned", adapter: Adapter) -> "Brief":
        """The brief as it will be once a message is saved. The new items' ids are negative."""
        facts = {fact.key: fact.value for fact in learned.facts}
        labels = {fact.label for fact in learned.facts}
        said = [words(item.text) for item in self.of(Source.STATEMENT)]
        added = [Item(0, Source.FACT, Status.RECORDED, f.value, f.label) for f in learned.facts] + [
            Item(0, Source.STATEMENT, Status.RECORDED, statement.text, domain=statement.domain)
            for statement in learned.statements
            if words(statement.text) not in said
        ]
        kept = [e for e in self.evidence if not (e.source is Source.FACT and e.label in labels)]
        return replace(
            self,
            adapter=adapter,
            company=self.company or learned.company,
            facts={**self.facts, **facts},
            evidence=kept + [replace(item, id=-n) for n, item in enumerate(added, 1)],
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
class Statement:
    text: str
    domain: Domain | None = None


@dataclass(frozen=True)
class Learned:
    """What one message adds to the session."""

    company: str = ""
    sector: str = ""
    facts: tuple[Fact, ...] = ()
    statements: tuple[Statement, ...] = ()

    def with_facts(self, more: Sequence[Fact]) -> "Learned":
        """Add a model's facts. Its "empresa" is the company; the sector is only ever ours."""
        named = {fact.key: fact for fact in (*more, *self.facts)}
        company = named.pop("empresa", None)
        named.pop("setor", None)
        name = self.company or (company.value[:200] if company else "")
        return replace(self, company=name, facts=tuple(named.values()))
