"""The board's cards, each with the finding that it acts on."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from balcao.core.text.normalising import words
from consultor.rules.actions import SUGGESTED
from consultor.rules.brief import Item, Task
from consultor.rules.catalog import Remedy
from consultor.rules.documents import wording
from consultor.rules.documents.case import Case, Finding

TO_DO = "todo"
COLUMNS = {
    TO_DO: "A fazer",
    "in_progress": "Em andamento",
    "blocked": "Bloqueada",
    "done": "Concluída",
}


@dataclass(frozen=True)
class Job:
    card: Task
    decision: Item | None
    findings: list[Finding]
    hypothesis: Item | None
    # The sector's stock remedy that it repeats, if it does.
    remedy: Remedy | None

    @property
    def is_suggestion(self) -> bool:
        """Stock that nobody has taken up."""
        card = self.card
        is_stock = bool(self.remedy) or card.title.startswith(SUGGESTED)
        return is_stock and not (self.decision or card.owner or card.state != TO_DO)

    @property
    def when(self) -> str:
        return f"{self.card.due:%d/%m/%Y}" if self.card.due else ""


def jobs(case: Case) -> list[Job]:
    """By date, with suggestions last. None is kept that the client's denials rule out."""
    stock = {tuple(words(r.title)): r for c in case.brief.adapter.causes for r in c.remedies}
    found = [
        _job(card, stock.get(tuple(words(card.title.removeprefix(SUGGESTED)))), case)
        for card in case.brief.cards
    ]
    kept = (job for job in found if not job.is_suggestion or case.allows(job.card.title))
    return sorted(kept, key=lambda job: (job.is_suggestion, job.card.due or date.max))


def _job(card: Task, remedy: Remedy | None, case: Case) -> Job:
    cited = {*card.evidence, card.decision}
    findings = [
        each
        for each in case.findings
        if any(item.id in cited for item in (each.item, *each.decisions, *each.hypotheses))
    ]
    decision = case.items.get(card.decision or 0)
    if not (findings or remedy):
        findings = _closest(card.title, case, is_decided=decision is not None)
    hypothesis = next((item for item in case.hypotheses if item.id in cited), None)
    return Job(card, decision, findings, hypothesis, remedy)


def _closest(task: str, case: Case, *, is_decided: bool) -> list[Finding]:
    """The one finding that has most of a task's words to itself, if there is one."""
    findings = case.findings
    topics = [wording.topics(each.text) for each in findings]
    spread = Counter(topic for each in topics for topic in each)
    # What the firm counts, such as its pupils or lorries, turns up in any of its tasks.
    spread.update(wording.topics(" ".join(f.quantity.unit for f in case.facts if f.quantity)))
    if is_decided:
        # A decision's tie to what the client called a problem is in the case, or was undone there.
        told = (each.item.text for each in findings if not each.is_computed)
        spread.update(wording.topics(" ".join(told)))
    # Its opening verb says what to do, and nothing of the problem.
    own = {topic for topic in wording.topics(task.partition(" ")[2]) if spread[topic] == 1}
    fits = [len(own & each) for each in topics]
    best = max(fits, default=0)
    return [findings[fits.index(best)]] if best and fits.count(best) == 1 else []
