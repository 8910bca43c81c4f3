"""A plan in the making. Its words explain, answer or ask: the engine reports what was done."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from consultor.rules import actions, phases, sourcing
from consultor.rules.actions import Action, Plan, Type
from consultor.rules.brief import Brief
from consultor.rules.kinds import Kind, Order


@dataclass
class Draft:
    # As it will be once the message is saved, and the documents ordered so far exist.
    brief: Brief
    now: datetime
    # The message being answered.
    text: str = ""
    paragraphs: list[str] = field(default_factory=list)
    planned: list[Action] = field(default_factory=list)
    # What a request cannot go on without.
    needed: str = ""

    @property
    def work(self) -> phases.Work:
        return self.brief.work

    def say(self, *sentences: str) -> None:
        paragraph = " ".join(filter(None, sentences))
        if paragraph and paragraph not in self.paragraphs:
            self.paragraphs.append(paragraph)

    def do(self, action: Action) -> None:
        if action not in self.planned:
            self.planned.append(action)

    def need(self, question: str) -> None:
        """A turn has one question, so a second is put as a statement."""
        if self.needed:
            self.say(f"Falta também dizer: {question.rstrip('?')}.")
        self.needed = self.needed or question

    def can_compute(self, action: actions.Analyze) -> bool:
        return sourcing.resolve(action, self.brief, text=self.text) is not None

    def write(self, order: Order) -> None:
        """An existing document keeps the title, sections and format that it was ordered with."""
        existing = next((each for each in self.brief.deliverables if each.key == order.key), None)
        if existing is None:
            self.brief = replace(self.brief, deliverables=[*self.brief.deliverables, order])
        is_map = order.kind is Kind.PROCESS_MAP
        self.do(
            actions.Write(existing or order, Type.DESIGN_PROCESS_MAP if is_map else Type.CREATE_DOC)
        )

    def finish(self) -> Plan:
        return Plan("\n\n".join(self.paragraphs), tuple(self.planned), self.needed)
