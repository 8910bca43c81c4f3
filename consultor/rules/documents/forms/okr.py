"""Objectives and key results. A key result has a number only if the client gave it."""

from typing import Literal, Self

from pydantic import BaseModel

from balcao.core.text import figures, prose
from consultor.rules.brief import Source
from consultor.rules.catalog import Kpi
from consultor.rules.documents import blocks, wording, work
from consultor.rules.documents.case import Case, Lead
from consultor.rules.documents.structure import Citations, Document, Part

MOST_OBJECTIVES = 4


class KeyResult(BaseModel):
    """Its figures are printed from `evidence`: write none."""

    kpi: str
    direction: Literal["Aumentar", "Reduzir"]
    evidence: list[int]


class Objective(BaseModel):
    title: str
    cause: str
    key_results: list[KeyResult]
    initiatives: str
    evidence: list[int]


def result(kpi: Kpi, case: Case) -> KeyResult:
    names = [kpi.name, *kpi.aliases]
    stated = [
        item
        for item in (*case.facts, *case.statements)
        if figures.numbers(item.text)
        and any(wording.holds(f"{item.label} {item.text}", name) for name in names)
    ]
    return KeyResult(
        kpi=kpi.name,
        direction="Aumentar" if kpi.better == "higher" else "Reduzir",
        evidence=[item.id for item in (*case.measured(kpi), *stated[-2:])],
    )


def results(lead: Lead, case: Case) -> list[KeyResult]:
    """The lead's own indicator, and another of its domain that the lead speaks of."""
    if lead.kpi:
        second = case.nearest_kpi(f"{lead.text} {lead.objective}", lead.domain, besides=lead.kpi)
        return [result(kpi, case) for kpi in (lead.kpi, second) if kpi]
    return [KeyResult(kpi="Casos do problema por mês", direction="Reduzir", evidence=[])]


def reference(key_result: KeyResult, citations: Citations) -> str:
    measured = citations.of(key_result.evidence, Source.COMPUTED)
    stated = citations.quote(key_result.evidence, Source.FACT, Source.STATEMENT)
    known = [f"Calculado: {wording.clause(item.text)}" for item in measured]
    known += [f"Do cliente: {stated}"] if stated else []
    return ". ".join(known) or "Medir no primeiro mês"


def has_figures(key_results: list[KeyResult], known: str) -> bool:
    return any(figures.unsupported(each.kpi, known, loosely=True) for each in key_results)


def _objectives(document: "Okr", citations: Citations) -> list[str]:
    drawn = [
        blocks.paragraph(
            "Objetivos propostos para o próximo trimestre. Cada resultado-chave tem um indicador "
            "e uma direção; o valor da meta é fixado pela empresa depois da primeira medição."
        )
    ]
    for number, objective in enumerate(document.objectives, 1):
        lines = {
            citations.standing(objective.evidence): wording.sentence(objective.cause),
            "Nas palavras do cliente": citations.quote(objective.evidence, Source.STATEMENT),
            "Iniciativas": objective.initiatives,
        }
        rows = [(r.kpi, r.direction, reference(r, citations)) for r in objective.key_results]
        drawn += [
            blocks.heading(f"{number}. {objective.title}"),
            blocks.points(lines.items()),
            blocks.table(("Resultado-chave", "Direção", "Referência"), rows),
        ]
    return drawn


_OBJECTIVES = Part("Objetivos e resultados-chave", "okr okrs kr krs", _objectives, is_core=True)


class Okr(Document):
    objectives: list[Objective]

    @classmethod
    def usual(cls, case: Case) -> tuple[Part | str, ...]:
        goals = ("metas",) if case.brief.of(Source.GOAL) else ()
        return ("números apurados", _OBJECTIVES, *goals, "dados a enviar", "validação")

    @classmethod
    def draft(cls, case: Case) -> Self:
        aims: dict[str, list[Lead]] = {}
        for lead in case.leads:
            aims.setdefault(lead.objective, []).append(lead)
        chosen = list(aims.values())[:MOST_OBJECTIVES]
        return cls(objectives=[_objective(leads, case) for leads in chosen])

    def faults(self, known: str) -> set[str]:
        has_any = any(has_figures(each.key_results, known) for each in self.objectives)
        return {"objectives"} if has_any else set()


def _objective(leads: list[Lead], case: Case) -> Objective:
    lead = leads[0]
    cards = [job.what for job in work.on_board(case) if lead.item and lead.item.id in job.evidence]
    remedies = [case.marked(remedy.title, "meta") for remedy in work.remedies(lead)]
    titles = dict.fromkeys([*cards, *remedies] if lead.cause else cards or remedies)
    return Objective(
        title=case.marked(lead.objective, "meta"),
        cause=lead.text,
        key_results=list({r.kpi: r for each in leads for r in results(each, case)}.values()),
        initiatives=f"{prose.capital(prose.listing([wording.inside(t) for t in titles]))}.",
        evidence=lead.evidence,
    )
