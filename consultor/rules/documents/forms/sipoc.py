"""The SIPOC of the flow that the process map draws."""

from typing import Self

from consultor.rules.documents import blocks, flows, wording
from consultor.rules.documents.case import Case
from consultor.rules.documents.structure import Citations, Document, Part

_NAMES = "sipoc fornecedores entradas processo saidas clientes suppliers inputs process outputs"


def _scope(document: "Sipoc", citations: Citations) -> list[str]:
    limits = {"Começa quando": document.trigger, "Termina com": document.outcome}
    return [blocks.paragraph(document.scope), blocks.points(limits.items())]


def _table(document: "Sipoc", citations: Citations) -> list[str]:
    rows = (
        ("S: fornecedores", "; ".join(document.suppliers)),
        ("I: entradas", "; ".join(document.inputs)),
        ("P: processo", "; ".join(document.steps)),
        ("O: saídas", "; ".join(document.outputs)),
        ("C: clientes", "; ".join(document.customers)),
    )
    return [
        "Fluxo típico, a validar com a equipe.",
        blocks.table(("Elemento", "Neste processo"), rows),
    ]


def _attention(document: "Sipoc", citations: Citations) -> list[str]:
    return [blocks.bullets(document.attention)]


class Sipoc(Document):
    outline = (
        "números apurados",
        Part("Escopo", "limites scope", _scope),
        Part("Do fornecedor ao cliente", f"{_NAMES} customers tabela", _table, is_core=True),
        Part("Pontos de atenção", "gargalos", _attention),
    )

    scope: str
    trigger: str
    outcome: str
    suppliers: list[str]
    inputs: list[str]
    steps: list[str]
    outputs: list[str]
    customers: list[str]
    attention: list[str]

    @classmethod
    def draft(cls, case: Case) -> Self:
        flow = flows.pick(case)
        process, unknown = flow.as_is, ["Levantar com quem faz o trabalho"]
        said = [item for item in case.statements if item.domain == flow.domain]
        tasks = [step.name for step in process.steps if len(step.next) < 2]
        return cls(
            scope=flows.caveat(flow, case),
            trigger=process.trigger,
            outcome=process.outcome,
            suppliers=flow.suppliers or unknown,
            inputs=flow.inputs or unknown,
            steps=tasks or unknown,
            outputs=flow.outputs or unknown,
            customers=flow.customers or unknown,
            attention=[f"Relato do cliente: {wording.shown(item)}" for item in said[:3]]
            + [
                f"Hipótese típica em “{step.name}”: {wording.inside(step.note)}."
                for step in process.steps
                if step.note
            ],
        )
