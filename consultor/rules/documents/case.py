"""One engagement, read for writing: its leads in order of weight, and their indicators."""

from dataclasses import dataclass
from functools import cached_property

from balcao.core.text.normalising import words
from consultor.rules import grounding, questions, strategy
from consultor.rules.brief import Brief, Item, Source, Status
from consultor.rules.catalog import Cause, Domain, Kpi
from consultor.rules.documents import wording
from consultor.rules.kinds import Order
from consultor.rules.strategy import assumptions, measures

MOST_TYPICAL = 5
MOST_QUOTES = 2
MOST_KPIS = 6
# Gravity, urgency and trend of a hypothesis that no typical cause describes.
MIDDLING = (3, 3, 3)
_UNMEASURED = "As decisões do dia a dia são tomadas sem indicadores acompanhados com regularidade"


@dataclass(frozen=True)
class Lead:
    """A possible cause: one of the session's hypotheses, or a typical one standing in."""

    text: str
    item: Item | None
    cause: Cause | None
    domain: Domain | None
    kpi: Kpi | None
    basis: tuple[Item, ...]

    @property
    def evidence(self) -> list[int]:
        return [item.id for item in (self.item, *self.basis) if item]

    @property
    def is_confirmed(self) -> bool:
        return self.item is not None and self.item.status is Status.CONFIRMED

    @property
    def standing(self) -> str:
        return wording.standing(self.item) if self.item else wording.TYPICAL

    @property
    def scores(self) -> tuple[int, int, int]:
        cause = self.cause
        return (cause.gravity, cause.urgency, cause.trend) if cause else MIDDLING

    @property
    def objective(self) -> str:
        if self.cause:
            return wording.clause(self.cause.objective)
        return wording.OBJECTIVES[self.domain] if self.domain else "Decidir com base em dados"

    @property
    def effect(self) -> str:
        if self.cause:
            return wording.sentence(self.cause.effect)
        if self.kpi:
            return f"O efeito, ainda não medido, deve aparecer no indicador {self.kpi.name}."
        return "O plano se apoia nesta premissa; se ela cair, as prioridades mudam."

    @property
    def check(self) -> str:
        if self.cause:
            return wording.sentence(self.cause.check)
        cases = "Rever casos recentes com quem faz o trabalho e contar em quantos isso aconteceu."
        if not self.kpi:
            return cases
        return f"{cases} Medir o indicador {self.kpi.name}."


class Case:
    def __init__(self, order: Order, brief: Brief) -> None:
        self.order, self.brief = order, brief
        self.known = grounding.sources(brief)
        self.items = {item.id: item for item in brief.of(*Source)}
        self.computed = brief.of(Source.COMPUTED)
        self.facts = brief.of(Source.FACT)
        self.statements = brief.of(Source.STATEMENT)
        self.company = brief.company.strip() or "a empresa"
        self.playbook = brief.playbook(order.title) or brief.playbook(order.subject)

    @cached_property
    def domains(self) -> list[Domain]:
        """Those in play, the main one first."""
        held = (item.domain for item in self.brief.of(Source.HYPOTHESIS))
        return list(dict.fromkeys(filter(None, [*strategy.domains(self.brief), *held])))

    @cached_property
    def leads(self) -> list[Lead]:
        """Never empty. Confirmed ones come first, then those that the client's words support."""
        # A stand-in for an unanswered question is a premise of the work, not a finding.
        raised = (i for i in self.brief.of(Source.HYPOTHESIS) if not assumptions.label_of(i.text))
        held = [self.lead(item.text, item) for item in raised]
        found = held or self.typical(None)[:MOST_TYPICAL] or [self.lead(_UNMEASURED, None)]
        return sorted(found, key=lambda lead: (not lead.is_confirmed, not lead.basis))

    @cached_property
    def kpis(self) -> list[Kpi]:
        """Those that are measured, then those that were asked for, then the leads'."""
        labelled = [e for e in self.brief.of(Source.COMPUTED, Source.REQUEST) if not e.method]
        labelled.sort(key=lambda item: item.source is not Source.COMPUTED)
        found: list[Kpi | None] = [kpi for kpi in self.brief.adapter.kpis if self.measured(kpi)]
        found += [strategy.kpi(self.brief, item.label) for item in labelled if item.label]
        found += [lead.kpi for lead in self.leads]
        chosen = list({kpi.name: kpi for kpi in found if kpi}.values())
        return (chosen or strategy.likely_kpis(self.brief))[:MOST_KPIS]

    def typical(self, domain: Domain | None) -> list[Lead]:
        """Typical causes that the session has neither taken up nor rejected."""
        taken = [words(e.text) for e in self.brief.evidence if e.source is Source.HYPOTHESIS]
        of_domain = (c for c in self.brief.adapter.causes if domain in (None, c.domain))
        for causes in (strategy.likely_causes(self.brief, domain), of_domain):
            if fresh := [c for c in causes if words(c.statement) not in taken]:
                return [self.lead(cause.statement, None) for cause in fresh]
        return []

    def lead(self, text: str, item: Item | None) -> Lead:
        cause = self.brief.cause(text)
        domain = cause.domain if cause else (item and item.domain) or strategy.domain_of(text)
        kpi = strategy.kpi(self.brief, cause.kpi) if cause else self.nearest_kpi(text, domain)
        ids = (*(item.based_on if item else ()), *strategy.support(text, domain, self.brief))
        said = [self.items[i] for i in dict.fromkeys(ids) if i in self.items]
        said = [each for each in said if each.source in (Source.STATEMENT, Source.FACT)]
        tested = measures.testing(cause, self.brief) if cause else self.measured(kpi)
        basis = (*(tested if item else ()), *said[:MOST_QUOTES])
        return Lead(self.marked(wording.clause(text), "hipótese"), item, cause, domain, kpi, basis)

    def nearest_kpi(
        self, text: str, domain: Domain | None, besides: Kpi | None = None
    ) -> Kpi | None:
        def fit(kpi: Kpi) -> int:
            named = wording.overlap(text, " ".join([kpi.name, *kpi.aliases]))
            return 2 * named + wording.overlap(text, " ".join(kpi.columns))

        kpis = (kpi for kpi in self.brief.adapter.kpis if kpi.domain == domain and kpi != besides)
        best = max(kpis, key=fit, default=None)
        return best if best and fit(best) else None

    def measured(self, kpi: Kpi | None) -> list[Item]:
        return measures.measuring(kpi, self.brief)

    def said(self, domain: Domain | None) -> list[Item]:
        """The client's statements about a domain, or all of them when none is about it."""
        return [item for item in self.statements if item.domain == domain] or self.statements

    def bearing_on(self, name: str) -> list[Item]:
        """The evidence that shares a word with a name, computed figures first."""
        effects = {lead.item.id: lead.effect for lead in self.leads if lead.item and lead.cause}
        return [
            item
            for item in self.within(None)
            if wording.overlap(name, f"{item.label} {item.text} {effects.get(item.id, '')}")
        ]

    def within(self, domain: Domain | None) -> list[Item]:
        """The evidence of one domain or of all, computed figures first."""
        found = (item for item in self.items.values() if domain in (None, item.domain))
        return sorted(found, key=lambda item: item.source is not Source.COMPUTED)

    def marked(self, text: str, mark: str) -> str:
        """The text, with a mark on each sentence whose figure is not the client's or computed."""
        return " ".join(
            each.strip()
            if grounding.is_grounded(each, self.known)
            else f"{each.strip().rstrip('.!?')} ({mark}){'.' * each.strip().endswith('.')}"
            for each in questions.sentences(" ".join(text.split()))
        )

    def is_discarded(self, text: str) -> bool:
        return repeats_rejected(text, self.brief)


def repeats_rejected(text: str, brief: Brief) -> bool:
    rejected = (item for item in brief.evidence if item.status is Status.REJECTED)
    return any(e.source is Source.HYPOTHESIS and wording.holds(text, e.text) for e in rejected)
