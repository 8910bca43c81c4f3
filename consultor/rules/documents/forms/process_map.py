"""The process map, in words. The diagram is drawn from the same steps."""

from typing import Self

from balcao.core.text import prose
from consultor.rules.brief import Item
from consultor.rules.documents import blocks, flows, wording
from consultor.rules.documents.case import Case
from consultor.rules.documents.structure import Citations, Document, Part, Point
from consultor.rules.kinds import Style
from consultor.rules.process import END, Process

MOST_QUOTED = 5


def _scope(document: "ProcessMap", citations: Citations) -> list[str]:
    process = document.process
    lines = {
        "Começa quando": process.trigger,
        "Termina com": process.outcome,
        "Quem participa": prose.listing(list(dict.fromkeys(s.lane for s in process.steps))),
    }
    return [blocks.paragraph(document.scope), blocks.points(lines.items())]


def _steps(document: "ProcessMap", citations: Citations) -> list[str]:
    process = document.process
    codes = {step.id: f"E{n}" for n, step in enumerate(process.steps, 1)} | {END: "Fim"}
    rows = [
        (
            codes[step.id],
            f"Decisão: {step.name}" if len(step.next) > 1 else step.name,
            step.lane,
            "; ".join(
                ": ".join(filter(None, [branch.label.strip(), codes[branch.to]]))
                for branch in process.branches(step)
            ),
        )
        for step in process.steps
    ]
    header = ("Etapa", "O que acontece", "Quem faz", "Segue para")
    return ["Fluxo típico, a validar com a equipe.", blocks.table(header, rows)]


def _notes(document: "ProcessMap", citations: Citations) -> list[str]:
    steps = enumerate(document.process.steps, 1)
    noted = blocks.points((f"E{n}, {step.name}", step.note.strip()) for n, step in steps)
    return [blocks.paragraph(document.about_notes), noted] if noted else []


def _reports(document: "ProcessMap", citations: Citations) -> list[str]:
    citations.of(cited for point in document.reports for cited in point.evidence)
    return [blocks.points((point.label, point.text) for point in document.reports)]


class ProcessMap(Document):
    outline = (
        "números apurados",
        Part("Escopo", "limites raias lanes participantes atores", _scope),
        Part("Etapas e decisões", "fluxo processo mapa passos steps", _steps, is_core=True),
        Part("Pontos de atenção", "gargalos notas mudancas melhorias", _notes),
        Part("Onde os relatos entram no fluxo", "dores", _reports),
    )

    scope: str
    process: Process
    about_notes: str
    reports: list[Point]

    @classmethod
    def draft(cls, case: Case) -> Self:
        flow = flows.pick(case)
        is_proposal = case.order.style is Style.TO_BE
        process = flow.to_be if is_proposal else flow.as_is
        tied = (_tie(item, process, item.domain == flow.domain) for item in case.statements)
        return cls(
            scope=("Esta é a proposta de como o processo pode funcionar. " if is_proposal else "")
            + flows.caveat(flow, case),
            process=process,
            about_notes="O que muda em relação ao processo atual; prazos e números são metas."
            if is_proposal
            else "O que costuma dar errado nestas etapas. São hipóteses: para verificá-las, "
            "acompanhe alguns casos reais do começo ao fim.",
            reports=list(filter(None, tied))[:MOST_QUOTED],
        )

    def diagram(self) -> Process:
        return self.process


def _tie(item: Item, process: Process, is_of_domain: bool) -> Point | None:
    fits = [
        2 * wording.overlap(item.text, step.name) + wording.overlap(item.text, step.note)
        for step in process.steps
    ]
    # One word in a note is chance, unless the statement is about this very domain.
    if max(fits) >= (1 if is_of_domain else 3):
        position = fits.index(max(fits))
        label = f"Provavelmente em E{position + 1}, {process.steps[position].name}"
    elif is_of_domain:
        label = "No processo como um todo"
    else:
        return None
    return Point(label=label, text=wording.shown(item), evidence=[item.id])
