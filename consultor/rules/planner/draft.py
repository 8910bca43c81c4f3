"""A plan in the making."""

from dataclasses import dataclass, field, replace

from consultor.rules import actions, phases, router, sourcing
from consultor.rules.actions import Action, Plan, Type
from consultor.rules.brief import Brief, Item, Source, Status, Task
from consultor.rules.catalog import DOMAIN_NAMES, Cause, Domain
from consultor.rules.fields import Fields
from consultor.rules.kinds import Kind, Order, Style


@dataclass
class Draft:
    # As it will be once the actions so far have run.
    brief: Brief
    paragraphs: list[str] = field(default_factory=list)
    planned: list[Action] = field(default_factory=list)
    # The message being answered.
    text: str = ""

    @property
    def work(self) -> phases.Work:
        has_hypothesis = bool(self.brief.of(Source.HYPOTHESIS))
        return phases.Work(has_hypothesis, bool(self.brief.cards), self.brief.deliverables)

    def say(self, *sentences: str) -> None:
        if paragraph := " ".join(filter(None, sentences)):
            self.paragraphs.append(paragraph)

    def do(self, action: Action) -> None:
        if action not in self.planned:
            self.planned.append(action)

    def analyze(self, action: actions.Analyze) -> bool:
        """Say whether it will give figures, and not only a request for data."""
        self.do(action)
        return bool(self.brief.attached) or self.can_compute(action)

    def can_compute(self, action: actions.Analyze) -> bool:
        return sourcing.resolve(action, self.brief, text=self.text) is not None

    def suspect(self, causes: list[Cause]) -> None:
        for domain in dict.fromkeys(cause.domain for cause in causes):
            texts = tuple(cause.statement for cause in causes if cause.domain is domain)
            self.do(actions.Diagnose(DOMAIN_NAMES[domain], hypotheses=texts))
            for text in texts:
                self.suppose(text, domain)

    def suppose(self, hypothesis: str, domain: Domain | None = None) -> None:
        number = -len(self.brief.evidence) - 1
        item = Item(number, Source.HYPOTHESIS, Status.NEEDS_VALIDATION, hypothesis, domain=domain)
        self.brief = replace(self.brief, evidence=[*self.brief.evidence, item])

    def add_cards(self, cards: tuple[actions.Card, ...]) -> None:
        self.do(actions.UpdateKanban(cards))
        tasks = [Task(card.title, card.description, card.owner, card.due) for card in cards]
        self.brief = replace(self.brief, cards=[*self.brief.cards, *tasks])

    def write(self, order: Order) -> Order:
        """An existing document keeps the title, sections and format that it was ordered with."""
        existing = next((each for each in self.brief.deliverables if each.key == order.key), None)
        if existing is None:
            self.brief = replace(self.brief, deliverables=[*self.brief.deliverables, order])
        order = existing or order
        is_map = order.kind is Kind.PROCESS_MAP
        self.do(actions.Write(order, Type.DESIGN_PROCESS_MAP if is_map else Type.CREATE_DOC))
        return order

    def refresh(self) -> list[Order]:
        """Have every document written again that this turn has not asked for yet."""
        written = {each.order.key for each in self.planned if isinstance(each, actions.Write)}
        others = (o for o in self.brief.deliverables if o.kind is not Kind.MEMO)
        return [self.write(order) for order in others if order.key not in written]

    def finish(self) -> Plan:
        return Plan("\n\n".join(self.paragraphs), tuple(self.planned) or (actions.Collect(),))


def process_map(style: Style) -> Order:
    return router.document(Kind.PROCESS_MAP, Fields({"style": style.value}))
