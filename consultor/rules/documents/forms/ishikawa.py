"""The Ishikawa diagram as text: one effect, and its possible causes under the six Ms."""

from typing import Literal, Self

from pydantic import BaseModel

from consultor.rules.documents import blocks, wording
from consultor.rules.documents.case import Case, Lead
from consultor.rules.documents.structure import Citations, Document, Part

Category = Literal["Método", "Mão de obra", "Máquina", "Material", "Medição", "Meio ambiente"]

# The words that place a hypothesis under each M, and what to ask when none is there.
CATEGORIES: dict[Category, tuple[str, str]] = {
    "Método": ("processo rotina padrão", "O trabalho é feito sempre do mesmo jeito?"),
    "Mão de obra": (
        "equipe treinamento funcionário vendedor motorista pessoas rotatividade",
        "Quem faz o trabalho foi treinado e tem tempo para ele?",
    ),
    "Máquina": (
        "sistema equipamento máquina veículo site software manutenção",
        "Algum equipamento ou sistema falha ou limita o trabalho?",
    ),
    "Material": (
        "insumo estoque fornecedor matéria embalagem",
        "Os insumos e as informações chegam certos e no prazo?",
    ),
    "Medição": ("indicador medir métrica dados controle", "Quem mede o problema, e como?"),
    "Meio ambiente": (
        "mercado concorrência concorrente sazonalidade clima economia",
        "O que mudou no mercado ou no local quando o problema começou?",
    ),
}
MOST_CAUSES = 8


class Bone(BaseModel):
    category: Category
    cause: str
    how_to_check: str
    evidence: list[int]


def _effect(document: "Ishikawa", citations: Citations) -> list[str]:
    citations.of(document.evidence)
    return [blocks.paragraph(document.effect)]


def _causes(document: "Ishikawa", citations: Citations) -> list[str]:
    rows = [
        (category, bone.cause, citations.standing(bone.evidence), bone.how_to_check)
        for category in CATEGORIES
        for bone in document.causes
        if bone.category == category
    ]
    filled = {bone.category for bone in document.causes}
    unexplored = [(name, ask) for name, (_, ask) in CATEGORIES.items() if name not in filled]
    drawn = [blocks.table(("Categoria", "Possível causa", "Situação", "Como verificar"), rows)]
    if unexplored:
        drawn += [blocks.heading("Categorias a explorar com a equipe"), blocks.points(unexplored)]
    return drawn


class Ishikawa(Document):
    outline = (
        "números apurados",
        Part("Efeito analisado", "problema effect", _effect),
        Part("Causas por categoria", "6m diagrama ishikawa causes raiz", _causes, is_core=True),
    )

    effect: str
    causes: list[Bone]
    evidence: list[int]

    @classmethod
    def draft(cls, case: Case) -> Self:
        domain = case.leads[0].domain
        leads = [lead for lead in case.leads if lead.domain in (domain, None)]
        leads += [each for each in case.typical(domain) if each not in leads]
        said = case.said(domain)[:2]
        effect = (
            f"O problema, nas palavras do cliente: {wording.together(said)}."
            if said
            else "O cliente ainda não descreveu o problema. Como ponto de partida, o efeito "
            f"suposto é a dificuldade de {wording.inside(case.leads[0].objective)}."
        )
        causes = [
            Bone(
                category=_category(lead),
                cause=lead.text,
                how_to_check=lead.check,
                evidence=[lead.item.id] if lead.item else [],
            )
            for lead in leads[:MOST_CAUSES]
        ]
        return cls(effect=effect, causes=causes, evidence=[item.id for item in said])


def _category(lead: Lead) -> Category:
    if lead.cause:
        return lead.cause.category
    return max(CATEGORIES, key=lambda name: wording.overlap(lead.text, CATEGORIES[name][0]))
