"""What a denial rules out. "Não atendemos convênio" rules out whatever speaks of insurers."""

from consultor.rules.brief import Brief, Item
from consultor.rules.items import Nature
from consultor.rules.strategy import cues

# These frame a denial, or turn up in any cause, and name nothing that was denied.
_FRAME = cues.roots(
    """nunca nem sem ninguém nenhum nenhuma jamais nada problema problemas causa motivo questão caso
    culpa razão temos tem têm há houve existe teve tivemos foi era está estão atendemos trabalhamos
    usamos fazemos vendemos damos aceitamos disse afirmou garantiu garante negou nega descartou
    descartado descartamos acha segundo ele ela eles dono dona empresa cliente clientes hoje aqui
    sempre todo todos toda bem bom boa ótimo normal certo dia falta ver relação mesmo já ainda
    porque pois isso sendo ano anos mês meses"""
)


def subjects(denial: Item, brief: Brief) -> set[str]:
    """Its words, less those of the trouble that it declines to explain."""
    named = {root for root in cues.roots(denial.text) - _FRAME if root.isalpha()}
    affirmed = " ".join(item.text for item in brief.said(Nature.PROBLEM, Nature.CAUSE))
    return named - cues.roots(affirmed) or named


def rules_out(text: str, brief: Brief) -> bool:
    """Whether a stock cause, question, KPI or remedy speaks of something that was denied."""
    used = cues.roots(text)
    return any(subjects(denial, brief) & used for denial in brief.said(Nature.DENIAL))
