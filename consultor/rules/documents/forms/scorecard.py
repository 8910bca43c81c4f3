"""The balanced scorecard: each perspective takes the leads of one domain."""

from typing import Self

from pydantic import BaseModel

from consultor.rules.brief import Source
from consultor.rules.catalog import Domain
from consultor.rules.documents import blocks, wording, work
from consultor.rules.documents.case import Case
from consultor.rules.documents.forms import okr
from consultor.rules.documents.structure import Citations, Document, Part

PERSPECTIVES = {
    Domain.FINANCE: "Financeira",
    Domain.REVENUE: "Clientes",
    Domain.OPERATIONS: "Processos internos",
    Domain.PEOPLE: "Aprendizado e crescimento",
}
MOST_AIMS = 3


class Aim(BaseModel):
    objective: str
    measure: okr.KeyResult
    initiative: str
    evidence: list[int]


class Perspective(BaseModel):
    name: str
    aims: list[Aim]
    evidence: list[int]


def _perspectives(document: "Scorecard", citations: Citations) -> list[str]:
    drawn = [
        blocks.paragraph(
            "Leia de baixo para cima: a equipe sustenta os processos, que atendem os clientes, "
            "que trazem o resultado. O valor de cada meta é fixado depois da primeira medição."
        )
    ]
    for perspective in document.perspectives:
        said = citations.quote(perspective.evidence, Source.STATEMENT)
        rows = [
            (
                aim.objective,
                f"{aim.measure.kpi} ({aim.measure.direction.lower()})",
                okr.reference(aim.measure, citations),
                aim.initiative,
                citations.standing(aim.evidence),
            )
            for aim in perspective.aims
        ]
        drawn += [
            blocks.heading(perspective.name),
            said and blocks.labelled("Nas palavras do cliente", said),
            blocks.table(("Objetivo", "Indicador", "Referência", "Iniciativa", "Origem"), rows),
        ]
    return drawn


_NAMES = f"bsc scorecard mapa estrategico objetivos {' '.join(PERSPECTIVES.values())}"


class Scorecard(Document):
    outline = (
        "números apurados",
        Part("Perspectivas", _NAMES, _perspectives, is_core=True),
        "validação",
    )

    perspectives: list[Perspective]

    @classmethod
    def draft(cls, case: Case) -> Self:
        return cls(perspectives=[_perspective(domain, case) for domain in PERSPECTIVES])

    def faults(self, known: str) -> set[str]:
        measures = [aim.measure for each in self.perspectives for aim in each.aims]
        is_whole = len(self.perspectives) == len(PERSPECTIVES)
        return set() if is_whole and not okr.has_figures(measures, known) else {"perspectives"}


def _perspective(domain: Domain, case: Case) -> Perspective:
    leads = [lead for lead in case.leads if lead.domain == domain] or case.typical(domain)[:1]
    aims = [
        Aim(
            objective=case.marked(lead.objective, "meta"),
            measure=okr.results(lead, case)[0],
            initiative=case.marked(work.remedies(lead)[0].title, "meta"),
            evidence=[lead.item.id] if lead.item else [],
        )
        for lead in leads[:MOST_AIMS]
    ]
    unexplored = Aim(
        objective=wording.OBJECTIVES[domain],
        measure=okr.KeyResult(kpi="Problemas da área por mês", direction="Reduzir", evidence=[]),
        initiative="Ouvir o responsável pela área e começar a registrar os problemas",
        evidence=[],
    )
    said = [item.id for item in case.statements if item.domain == domain]
    return Perspective(name=PERSPECTIVES[domain], aims=aims or [unexplored], evidence=said[:2])
