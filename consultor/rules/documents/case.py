"""One engagement, read for writing: its findings in order of weight, with what bears on each."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from balcao.core.text import figures
from consultor.rules.brief import Brief, Item, Source, Status
from consultor.rules.documents import stakes, wording
from consultor.rules.documents.stakes import Stake
from consultor.rules.items import REAIS, Nature
from consultor.rules.kinds import Order
from consultor.rules.strategy import assumptions, denials

REVENUE = "faturamento"
_BECAUSE = re.compile(r",? (?:e )?(?:isso )?(?:acontece |ocorre |é )?(?:porque|pq|pois|j[áa] que) ")


@dataclass
class Finding:
    """A problem that the client told, or a computed result."""

    item: Item
    stake: Stake | None
    causes: list[Item] = field(default_factory=list)
    hypotheses: list[Item] = field(default_factory=list)
    decisions: list[Item] = field(default_factory=list)

    @property
    def is_computed(self) -> bool:
        return self.item.source is Source.COMPUTED

    @property
    def text(self) -> str:
        return " ".join(each.text for each in (self.item, *self.causes))


class Case:
    def __init__(self, order: Order, brief: Brief) -> None:
        self.order, self.brief = order, brief
        self.items = {item.id: item for item in brief.of(*Source)}
        self.computed = brief.of(Source.COMPUTED)
        self.facts = brief.said(Nature.FACT)
        self.disputed = {item.rival for item in brief.evidence if item.rival}
        self.playbook = brief.playbook(order.title) or brief.playbook(order.subject)

    @cached_property
    def revenue(self) -> Item | None:
        """The whole firm's, when it has a period and no rival."""
        for fact in self.facts:
            is_firms = fact.key == REVENUE and not fact.subject and fact.id not in self.disputed
            if is_firms and stakes.monthly(fact.quantity):
                return fact
        return None

    @cached_property
    def findings(self) -> list[Finding]:
        """By the money at stake over a year; then results; then what has a figure or a cause."""
        revenue = self.revenue.quantity if self.revenue else None
        items = (*self.brief.said(Nature.PROBLEM), *self.computed)
        found = {item.id: Finding(item, stakes.of(item, revenue)) for item in items}
        for cause in self.brief.said(Nature.CAUSE):
            for finding in _about(cause, found):
                finding.causes.append(cause)
        for decision in self.brief.said(Nature.DECISION):
            for finding in _about(decision, found):
                finding.decisions.append(decision)

        def weight(each: Finding) -> tuple[object, ...]:
            is_explained = bool(each.causes or each.decisions)
            money = each.stake.in_a_year if each.stake else 0
            is_money = each.item.quantity is not None and each.item.quantity.unit == REAIS
            return -money, not each.is_computed, not is_money, not is_explained

        ranked = sorted(found.values(), key=weight)
        for hypothesis in self.hypotheses:
            if first := next((f for f in ranked if f.item.id in hypothesis.based_on), None):
                first.hypotheses.append(hypothesis)
        return ranked

    @cached_property
    def hypotheses(self) -> list[Item]:
        """Confirmed ones first. None that was denied, or that repeats a figure since corrected."""
        corrected = [item for item in self.items.values() if item.is_corrected]
        old = {n for e in corrected for n in figures.amounts(e.quote) - figures.amounts(e.text)}
        held = [
            item
            for item in self.brief.of(Source.HYPOTHESIS)
            if not assumptions.label_of(item.text)
            and not old & figures.amounts(item.text)
            and (item.status is Status.CONFIRMED or self.allows(item.text))
        ]
        return sorted(held, key=lambda item: item.status is not Status.CONFIRMED)

    @cached_property
    def loose_causes(self) -> list[Item]:
        """Those that the client tied to no problem."""
        tied = {cause.id for finding in self.findings for cause in finding.causes}
        return [cause for cause in self.brief.said(Nature.CAUSE) if cause.id not in tied]

    @cached_property
    def requests(self) -> list[Item]:
        """The requests for data that no computed figure has answered."""
        answered = {item.label for item in self.computed}
        asked = (item for item in self.brief.of(Source.REQUEST) if item.label not in answered)
        return [item for item in asked if self.allows(" ".join([item.label, *item.columns]))]

    def finding(self, item: int) -> Finding | None:
        return next((each for each in self.findings if each.item.id == item), None)

    def gist(self, item: Item) -> str:
        """A problem's stops before the cause that its sentence gives, which is shown apart."""
        finding = self.finding(item.id)
        effect, *rest = _BECAUSE.split(item.text, maxsplit=1)
        if finding and rest and any(wording.holds(rest[0], e.text) for e in finding.causes):
            item = replace(item, text=effect)
        return wording.gist(item)

    def allows(self, stock: str) -> bool:
        return not denials.rules_out(stock, self.brief)

    def is_typical(self, hypothesis: Item) -> bool:
        """A sector's stock cause, which nobody has confirmed for this firm."""
        return hypothesis.status is not Status.CONFIRMED and bool(self.brief.cause(hypothesis.text))

    def remedy(self, hypothesis: Item) -> str:
        cause = self.brief.cause(hypothesis.text)
        return next(
            (r.title for r in (cause.remedies if cause else ()) if self.allows(r.title)), ""
        )

    def bearing_on(self, name: str, least: int = 1) -> list[Item]:
        """What was said or computed that shares words with a name, the closest first."""
        told = [*(each.item for each in self.findings), *self.facts]
        told += self.brief.said(Nature.CAUSE, Nature.GOAL)
        fit = {e: wording.overlap(name, f"{e.label} {e.subject} {e.text}") for e in told}
        return sorted((item for item in fit if fit[item] >= least), key=lambda item: -fit[item])


def _about(item: Item, findings: dict[int, Finding]) -> list[Finding]:
    """The problems that it was tied to, or else those whose own sentence has it."""
    tied = [findings[each] for each in item.based_on if each in findings]
    return tied or [each for each in findings.values() if wording.holds(each.item.text, item.text)]
