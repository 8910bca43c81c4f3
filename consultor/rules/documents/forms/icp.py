"""The ideal customer profile: the sector's criteria, beside what the client said."""

from typing import Self

from consultor.rules.brief import Source
from consultor.rules.catalog import Criterion, Domain
from consultor.rules.documents import blocks, wording
from consultor.rules.documents.case import Case
from consultor.rules.documents.structure import Citations, Document, Part

MOST_QUOTED = 6
_ABOUT_CUSTOMERS = "cliente público venda canal ticket região rota carga produto segmento serviço"
_ANY_FIRM = (
    Criterion(name="Margem", good="Paga o preço de tabela", bad="Só compra com desconto"),
    Criterion(name="Recorrência", good="Volta a comprar", bad="Compra uma vez"),
    Criterion(name="Pagamento", good="Paga em dia", bad="Atrasa com frequência"),
)
_CHECKS = (
    "Envie uma planilha com cliente, data, valor e custo de cada venda do último ano.",
    "Ordene os clientes por margem e confira os critérios nos melhores e nos piores.",
    "Mantenha os critérios que separam os dois grupos e use-os para escolher quem abordar.",
)


def _start(document: "Icp", citations: Citations) -> list[str]:
    items = citations.of(document.evidence, Source.FACT, Source.STATEMENT)
    return [blocks.bullets(map(wording.shown, items))]


def _profile(document: "Icp", citations: Citations) -> list[str]:
    rows = ((each.name, each.good, each.bad) for each in document.criteria)
    return [
        "Este perfil é uma hipótese, baseada no que é típico do setor e ainda não validada com a "
        "carteira de clientes.",
        blocks.table(("Critério", "Cliente ideal", "Cliente a evitar"), rows),
    ]


def _checks(document: "Icp", citations: Citations) -> list[str]:
    return [blocks.bullets(document.how_to_validate)]


class Icp(Document):
    outline = (
        "números apurados",
        Part("O que sabemos dos clientes", "contexto", _start),
        Part("Perfil proposto", "icp ideal criterios qualificacao", _profile, is_core=True),
        Part("Como validar", "validacao", _checks),
    )

    criteria: list[Criterion]
    how_to_validate: list[str]
    evidence: list[int]

    @classmethod
    def draft(cls, case: Case) -> Self:
        known = [
            item.id
            for item in (*case.facts, *case.statements)
            if item.domain is Domain.REVENUE
            or wording.overlap(_ABOUT_CUSTOMERS, f"{item.label} {item.text}")
        ]
        criteria = [
            Criterion(
                name=each.name,
                good=case.marked(each.good, "hipótese"),
                bad=case.marked(each.bad, "hipótese"),
            )
            for each in case.brief.adapter.profile or _ANY_FIRM
        ]
        return cls(criteria=criteria, how_to_validate=list(_CHECKS), evidence=known[:MOST_QUOTED])
