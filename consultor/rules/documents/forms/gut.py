"""The GUT matrix. Its scores are the consultant's hypothesis, and the product is ours."""

from typing import Self

from pydantic import BaseModel, Field

from consultor.rules.documents import blocks, wording
from consultor.rules.documents.case import Case
from consultor.rules.documents.structure import Citations, Document, Part

MOST_PROBLEMS = 10
_SCALE = (
    "As notas são hipótese do consultor, de 1 (menor) a 5 (maior), e devem ser revistas com a "
    "equipe. G é a gravidade do dano, U a urgência de agir e T a tendência de piorar."
)
_HEADER = ("Problema", "Situação", "G", "U", "T", "G × U × T (hipótese)")


class Problem(BaseModel):
    text: str
    gravity: int = Field(ge=1, le=5)
    urgency: int = Field(ge=1, le=5)
    trend: int = Field(ge=1, le=5)
    evidence: list[int]

    @property
    def score(self) -> int:
        return self.gravity * self.urgency * self.trend


def _matrix(document: "Gut", citations: Citations) -> list[str]:
    ranked = sorted(document.problems, key=lambda problem: -problem.score)
    rows = [
        (
            p.text,
            citations.standing(p.evidence),
            *map(str, (p.gravity, p.urgency, p.trend, p.score)),
        )
        for p in ranked
    ]
    first = [wording.inside(p.text) for p in ranked if p.score == ranked[0].score]
    verdict = (
        blocks.labelled("Tratar primeiro", f"{first[0]}.")
        if len(first) == 1
        else blocks.labelled("Empate no topo, para a equipe decidir", f"{'; '.join(first)}.")
    )
    return [blocks.paragraph(document.basis), _SCALE, blocks.table(_HEADER, rows), verdict]


_NAMES = "matriz gut ranking prioridades gravidade urgencia tendencia notas"


class Gut(Document):
    outline = ("números apurados", Part("Priorização", _NAMES, _matrix, is_core=True), "validação")

    basis: str
    problems: list[Problem]

    @classmethod
    def draft(cls, case: Case) -> Self:
        leads, said = case.leads[:MOST_PROBLEMS], wording.together(case.statements[:3])
        basis = (
            f"A matriz ordena as possíveis causas do que ouvimos: {said}."
            if said
            else "A matriz ordena possíveis causas, ainda sem relato do cliente que as sustente."
        )
        if not all(lead.cause for lead in leads):
            basis += " As que não têm referência no setor começam com a nota do meio da escala."
        return cls(
            basis=basis,
            problems=[
                Problem(
                    text=lead.text,
                    gravity=lead.scores[0],
                    urgency=lead.scores[1],
                    trend=lead.scores[2],
                    evidence=lead.evidence,
                )
                for lead in leads
            ],
        )
