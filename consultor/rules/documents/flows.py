"""The process that a map, a SIPOC and a RACI start from: the narrated one, or else a typical."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from balcao.core.text import prose
from balcao.core.text.normalising import fold, words
from consultor.rules import strategy
from consultor.rules.brief import Item
from consultor.rules.catalog import Domain, Flow
from consultor.rules.documents import wording
from consultor.rules.documents.board import Job
from consultor.rules.documents.case import Case
from consultor.rules.items import Nature
from consultor.rules.process import FINISH, MOST_STEPS, NOBODY, START, Process, Step

NEW = "Novo: "
# A decision about how work is done from now on, unlike an errand.
_ROUTINE = re.compile(
    r"\b(?:tod[oa]s? (?:[oa]s )?(?:dia|semana|mes|manha|noite|vez)|cada|sempre|antes d[eoa]"
    r"|diari|semanal|mensal|passa\w* a|a partir|por ultimo|confer|regist|anot|pesa)"
)


@dataclass(frozen=True)
class Narrative:
    name: str
    items: list[Item]


def narrated(case: Case) -> list[Narrative]:
    """Each process that was told, the one that the order names first."""
    by_name: dict[tuple[str, ...], Narrative] = {}
    for item in case.brief.said(Nature.STEP):
        told = by_name.setdefault(tuple(words(item.subject)), Narrative(item.subject, []))
        told.items.append(item)
    return sorted(by_name.values(), key=lambda told: (-fit(told, case), -len(told.items)))


def fit(told: Narrative, case: Case) -> int:
    subject, steps = case.order.subject, " ".join(item.text for item in told.items)
    return 3 * wording.overlap(subject, told.name) + wording.overlap(subject, steps)


def as_is(told: Narrative) -> Process:
    """Each step's id is its item's."""
    steps = [
        Step(id=str(item.id), name=task(item), lane=prose.capital(item.owner.strip()) or NOBODY)
        for item in told.items[:MOST_STEPS]
    ]
    name = prose.capital(told.name) or "Processo narrado"
    return Process(name=name, trigger=START, outcome=FINISH, steps=steps)


def to_be(told: Narrative, jobs: Sequence[Job]) -> Process:
    """A decided routine goes after the step that shares its words, or else its owner's step."""
    process = as_is(told)
    steps = list(process.steps)
    for job in reversed(jobs):
        if not job.decision or not _ROUTINE.search(fold(job.decision.text)):
            continue
        title, owner = job.card.title, prose.capital(job.card.owner.strip())
        fits = [2 * wording.overlap(title, s.name) + (s.lane == owner) for s in process.steps]
        if max(fits) and len(steps) < MOST_STEPS:
            near = process.steps[fits.index(max(fits))]
            new = Step(id=str(job.decision.id), name=NEW + title, lane=owner or near.lane)
            steps.insert(steps.index(near) + 1, new)
    return process.model_copy(update={"steps": steps})


def task(step: Item) -> str:
    return prose.capital(wording.clause(step.label)) or wording.gist(step) or step.text


def typical(case: Case) -> Flow | None:
    """The sector's flow that is nearest to the subject, or else to the problems."""
    subject = case.order.subject
    wanted = [strategy.domain_of(subject), *(each.item.domain for each in case.findings)]
    wanted += [*(item.domain for item in case.hypotheses), Domain.OPERATIONS]

    def nearness(flow: Flow) -> tuple[int, int]:
        rank = wanted.index(flow.domain) if flow.domain in wanted else len(wanted)
        return wording.overlap(subject, flow.as_is.name), -rank

    flows = (flow for flow in case.brief.adapter.flows if case.allows(_said_in(flow)))
    return max(flows, key=nearness, default=None)


def _said_in(flow: Flow) -> str:
    steps = [f"{s.name} {s.lane}" for each in (flow.as_is, flow.to_be) for s in each.steps]
    return " ".join([flow.as_is.name, *steps])
