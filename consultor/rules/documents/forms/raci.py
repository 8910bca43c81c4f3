"""The RACI matrix, with a column for each letter so that any number of roles fits a page."""

from typing import Self

from pydantic import BaseModel

from balcao.core.text.normalising import words
from consultor.rules.documents import blocks, wording, work
from consultor.rules.documents.case import Case
from consultor.rules.documents.structure import Citations, Document, Part

_HEADER = ("Atividade", "R: executa", "A: aprova", "C: é consultado", "I: é informado")


class Assignment(BaseModel):
    activity: str
    responsible: str
    accountable: str
    consulted: str
    informed: str
    evidence: list[int]


def _matrix(document: "Raci", citations: Citations) -> list[str]:
    rows = document.assignments
    citations.of(cited for row in rows for cited in row.evidence)
    cells = ((r.activity, r.responsible, r.accountable, r.consulted, r.informed) for r in rows)
    return [blocks.paragraph(document.scope), blocks.table(_HEADER, cells)]


_NAMES = "matriz raci papeis responsaveis atividades"


class Raci(Document):
    outline = ("números apurados", Part("Responsabilidades", _NAMES, _matrix, is_core=True))

    scope: str
    assignments: list[Assignment]

    @classmethod
    def draft(cls, case: Case) -> Self:
        said = wording.together(case.statements[:2])
        scope = f"Quem faz o quê para responder ao que ouvimos: {said}. " if said else ""
        scope += (
            "As atividades e quem as executa vêm do quadro; os demais papéis são uma proposta."
            if case.brief.cards
            else "As atividades e os papéis são uma proposta, feita a partir de hipóteses."
        )
        scope += " Troque cada cargo por um nome e mantenha um único aprovador por atividade."
        jobs = work.planned(case)
        return cls(scope=scope, assignments=[_assignment(job, jobs) for job in jobs])


def _assignment(job: work.Job, jobs: list[work.Job]) -> Assignment:
    peers = (
        other.who.removesuffix(work.SUGGESTED)
        for other in jobs
        if other.domain == job.domain and words(other.who)[:2] != words(job.who)[:2]
    )
    return Assignment(
        activity=job.what,
        responsible=job.who,
        accountable=wording.DIRECTOR,
        consulted=next(peers, "Consultor"),
        informed=wording.TEAMS[job.domain] if job.domain else "Líderes das áreas",
        evidence=job.evidence,
    )
