"""The 5W2H, in two tables so that it fits a page."""

from typing import Self

from pydantic import BaseModel

from consultor.rules.documents import blocks, wording, work
from consultor.rules.documents.case import Case
from consultor.rules.documents.structure import Citations, Document, Part


class Action(BaseModel):
    what: str
    why: str
    who: str
    when: str
    where: str
    how: str
    how_much: str
    evidence: list[int]


def _plan(document: "ActionPlan", citations: Citations) -> list[str]:
    actions = document.actions
    citations.of(cited for action in actions for cited in action.evidence)
    return [
        blocks.paragraph(document.purpose),
        blocks.heading("O quê, quem, quando e onde"),
        blocks.table(
            ("O quê", "Quem", "Quando", "Onde"), ((a.what, a.who, a.when, a.where) for a in actions)
        ),
        blocks.heading("Por quê, como e quanto"),
        blocks.table(
            ("O quê", "Por quê", "Como", "Quanto"),
            ((a.what, a.why, a.how, a.how_much) for a in actions),
        ),
    ]


_NAMES = "plano 5w2h tabela what why who when where how much por que quem quando onde como quanto"


class ActionPlan(Document):
    outline = ("números apurados", Part("Ações", _NAMES, _plan, is_core=True), "validação")

    purpose: str
    actions: list[Action]

    @classmethod
    def draft(cls, case: Case) -> Self:
        origin = (
            "As ações, os responsáveis e os prazos são os do quadro."
            if case.brief.cards
            else "As ações, os responsáveis e os prazos são propostas para a direção aprovar."
        )
        said = wording.together(case.statements[:2])
        return cls(
            purpose=f"Este plano responde ao que ouvimos: {said}. {origin}" if said else origin,
            actions=[
                Action(
                    what=job.what,
                    why=job.why,
                    who=job.who,
                    when=f"{job.when} (concluída)" if job.is_done else job.when,
                    where=job.where,
                    how=job.how,
                    how_much=job.cost,
                    evidence=job.evidence,
                )
                for job in work.planned(case)
            ],
        )
