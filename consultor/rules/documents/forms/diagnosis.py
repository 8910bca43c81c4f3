"""The executive diagnosis: a summary, the top findings and a 90-day roadmap."""

from datetime import timedelta
from typing import Self

from pydantic import BaseModel, Field

from consultor.rules.brief import Item, Source
from consultor.rules.documents import blocks, figures, wording, work
from consultor.rules.documents.case import Case, Lead
from consultor.rules.documents.structure import Citations, Document, Part

TOP = 5
# Figures leave room for the causes that explain them.
MOST_COMPUTED = 3
MONTHS = {"Primeiro mês": 30, "Segundo mês": 60, "Terceiro mês": 90}


class Finding(BaseModel):
    """Its status and the client's words are printed from `evidence`."""

    title: str
    why_it_matters: str
    how_to_check: str
    evidence: list[int]


class Milestone(BaseModel):
    what: str
    who: str
    when: str
    state: str
    evidence: list[int]


class Stage(BaseModel):
    title: str
    actions: list[Milestone]


def _findings(document: "Diagnosis", citations: Citations) -> list[str]:
    drawn = []
    for number, finding in enumerate(document.findings, 1):
        ids = finding.evidence
        standing = citations.standing(ids)
        is_open = standing.endswith(("validar", "validada"))
        computed = citations.of(ids, Source.COMPUTED)
        lines = {
            "Situação": f"{standing}.",
            "Nos dados": " ".join(filter(None, (_in_data(e, finding.title) for e in computed))),
            "Nas palavras do cliente": citations.quote(ids, Source.STATEMENT),
            "Dado informado": citations.quote(ids, Source.FACT),
            "Por que importa": finding.why_it_matters,
            "Como verificar" if is_open else "Como acompanhar": finding.how_to_check,
        }
        drawn += [blocks.heading(f"{number}. {finding.title}"), blocks.points(lines.items())]
    return drawn


def _in_data(item: Item, title: str) -> str:
    """Under a result's own title go its other findings; under a cause, its main one."""
    main, _, others = item.text.partition("\n")
    return others if wording.clause(main) in title else wording.sentence(wording.headline(item))


def _figures(document: "Diagnosis", citations: Citations) -> list[str]:
    return figures.sections(citations.computed())


def _roadmap(document: "Diagnosis", citations: Citations) -> list[str]:
    drawn = []
    for stage in document.roadmap:
        citations.of(cited for action in stage.actions for cited in action.evidence)
        rows = [(a.what, a.who, a.when, a.state) for a in stage.actions]
        table = blocks.table(("Ação", "Responsável", "Prazo", "Situação"), rows)
        drawn += [blocks.heading(stage.title), table]
    return drawn


class Diagnosis(Document):
    outline = (
        "resumo",
        Part("Principais achados", "findings hipoteses causas diagnostico", _findings),
        Part("Memória de cálculo", "tabelas formulas", _figures),
        Part("Roadmap de 90 dias", "plano acao cronograma timeline plan", _roadmap),
        "dados a enviar",
    )

    findings: list[Finding] = Field(max_length=TOP)
    roadmap: list[Stage]

    @classmethod
    def draft(cls, case: Case) -> Self:
        findings = [_measured(item, case) for item in case.computed[:MOST_COMPUTED]]
        findings += map(_suspected, case.leads)
        return cls(findings=findings[:TOP], roadmap=_stages(case))


def _measured(item: Item, case: Case) -> Finding:
    tested = [lead for lead in case.leads if item in lead.basis]
    said = [each.id for each in case.statements if item.domain and each.domain == item.domain]
    formula = f" ({wording.inside(item.formula)})" if item.formula and not item.figures else ""
    return Finding(
        title=wording.headline(item),
        why_it_matters=f"É a medida do objetivo de {wording.inside(tested[0].objective)}."
        if tested
        else "É o ponto de partida contra o qual o resultado das ações será comparado.",
        how_to_check=f"Repetir o cálculo todo mês{formula}.",
        evidence=[item.id, *said[:1]],
    )


def _suspected(lead: Lead) -> Finding:
    follow = (
        f"Medir todo mês o indicador {lead.kpi.name}."
        if lead.kpi and lead.is_confirmed
        else lead.check
    )
    return Finding(
        title=lead.text, why_it_matters=lead.effect, how_to_check=follow, evidence=lead.evidence
    )


def _stages(case: Case) -> list[Stage]:
    today = case.brief.today
    jobs = sorted([*work.on_board(case), *work.proposed(case)], key=lambda job: job.due)
    names = ", ".join(kpi.name for kpi in case.kpis[:3])
    measure = f"os indicadores ({names})" if names else "o efeito das ações"
    reviews = {
        "Segundo mês": "Rever as hipóteses com os dados coletados e ajustar o plano",
        "Terceiro mês": f"Medir {measure} e decidir o próximo ciclo",
    }
    stages = []
    for title, days in MONTHS.items():
        end = today + timedelta(days=days)
        rows = [_milestone(job) for job in jobs if job.due <= end]
        jobs = [job for job in jobs if job.due > end]
        if review := reviews.get(title):
            who, when = wording.DIRECTOR, f"{end:%d/%m/%Y}"
            rows.append(Milestone(what=review, who=who, when=when, state="Proposta", evidence=[]))
        stages.append(Stage(title=f"{title}, até {end:%d/%m/%Y}", actions=rows))
    stages.append(Stage(title="Depois deste ciclo", actions=list(map(_milestone, jobs))))
    return [stage for stage in stages if stage.actions]


def _milestone(job: work.Job) -> Milestone:
    return Milestone(
        what=job.what, who=job.who, when=job.when, state=job.state, evidence=job.evidence
    )
