"""The evidence memo. It reports rows as they are, and gives no figure for data not yet sent."""

from collections.abc import Callable
from typing import Self

from pydantic import BaseModel

from consultor.rules.brief import Item, Source
from consultor.rules.documents import blocks, figures, sections, wording
from consultor.rules.documents.case import Case
from consultor.rules.documents.structure import Citations, Document, Part, Point

_ALL_REJECTED = "Tudo o que este memorando registrava foi descartado ou já foi respondido."


class Entry(BaseModel):
    source: Source
    title: str
    details: list[Point]
    evidence: list[int]


def _entries(*sources: Source, lead: str = "") -> Callable[["Memo", Citations], list[str]]:
    def draw(document: "Memo", citations: Citations) -> list[str]:
        entries = [entry for entry in document.entries if entry.source in sources]
        citations.of(cited for entry in entries for cited in entry.evidence)
        drawn = [lead if entries else "", blocks.bullets(e.title for e in entries if not e.details)]
        for entry in entries:
            if entry.details:
                details = blocks.points((point.label, point.text) for point in entry.details)
                drawn += [blocks.heading(entry.title), details]
            if entry.source is Source.COMPUTED:
                drawn += map(figures.table, citations.of(entry.evidence, Source.COMPUTED))
        return drawn

    return draw


_NO_FIGURE = "Ainda não há valor: ele será calculado quando a planilha chegar."
_PARTS = (
    Part("Números apurados", "resultados", _entries(Source.COMPUTED)),
    Part("O que o cliente informou", "fatos relatos", _entries(Source.FACT, Source.STATEMENT)),
    Part("Hipóteses", "achados causas", _entries(Source.HYPOTHESIS)),
    Part("Dados a enviar", "formulas colunas", _entries(Source.REQUEST, lead=_NO_FIGURE)),
    Part("Metas e cenários", "objetivos", _entries(Source.GOAL, lead="Propostas, não medições.")),
)


class Memo(Document):
    entries: list[Entry]

    @classmethod
    def usual(cls, case: Case) -> tuple[Part | str, ...]:
        if _reported(case):
            return _PARTS
        if case.order.evidence:
            return (Part("Situação", "", lambda *_: [_ALL_REJECTED]), "perguntas")
        return ("hipóteses", "dados a enviar")

    @classmethod
    def draft(cls, case: Case) -> Self:
        return cls(entries=[_entry(item, case) for item in _reported(case)])


def _reported(case: Case) -> list[Item]:
    if case.order.evidence:
        return [item for item in case.items.values() if item.id in case.order.evidence]
    pending = sections.pending(case)
    return [e for e in case.items.values() if e.source is not Source.REQUEST or e in pending]


def _entry(item: Item, case: Case) -> Entry:
    title, evidence, details = wording.shown(item), [item.id], {}
    if item.source is Source.HYPOTHESIS:
        lead = case.lead(item.text, item)
        title, evidence = lead.text, lead.evidence
        details = {
            "Situação": f"{lead.standing}.",
            "Base": wording.together(lead.basis) or "Nenhum relato do cliente a sustenta ainda.",
            "Por que importa": lead.effect,
            "Como verificar": "" if lead.is_confirmed else lead.check,
        }
    elif item.source is Source.REQUEST:
        title = item.label or wording.standing(item)
        details = {
            "Fórmula": item.formula,
            "Colunas a enviar": "; ".join(item.columns) or item.text,
        }
    elif item.source is Source.COMPUTED:
        title = item.label or wording.standing(item)
        details = {"Resultado": item.text, "Origem": item.origin, "Fórmula": item.formula}
    elif item.source is Source.GOAL:
        title = case.marked(title, "meta")
    points = [Point(label=label, text=text, evidence=[]) for label, text in details.items() if text]
    return Entry(source=item.source, title=title, details=points, evidence=evidence)
