"""Small turns of phrase that every document shares."""

from collections.abc import Iterable

from balcao.core.text import prose
from balcao.core.text.normalising import words
from consultor.rules.brief import Item, Source, Status
from consultor.rules.catalog import Domain, Kpi
from consultor.rules.keywords import terms

TYPICAL = "Hipótese típica, não validada"
COMPUTED = "Calculado com os dados"
DIRECTOR = "Direção"
OWNERS = {
    Domain.REVENUE: "Responsável comercial",
    Domain.OPERATIONS: "Responsável pela operação",
    Domain.FINANCE: "Responsável financeiro",
    Domain.PEOPLE: "Responsável por pessoas",
}
TEAMS = {
    Domain.REVENUE: "Equipe comercial",
    Domain.OPERATIONS: "Equipe da operação",
    Domain.FINANCE: "Equipe administrativa",
    Domain.PEOPLE: "Toda a equipe",
}
OBJECTIVES = {
    Domain.REVENUE: "Vender com mais previsibilidade",
    Domain.OPERATIONS: "Entregar o combinado, sem retrabalho",
    Domain.FINANCE: "Proteger o caixa e a margem",
    Domain.PEOPLE: "Manter uma equipe estável e preparada",
}
_LABELS = {
    Source.FACT: "Dado informado",
    Source.STATEMENT: "Relato do cliente",
    Source.HYPOTHESIS: "Hipótese a validar",
    Source.GOAL: "Meta proposta",
    Source.REQUEST: "Dados a enviar",
    Source.COMPUTED: COMPUTED,
}


def standing(item: Item) -> str:
    """How far a piece of evidence can be trusted."""
    if item.source is Source.HYPOTHESIS and item.status is Status.CONFIRMED:
        return "Hipótese confirmada"
    return _LABELS[item.source]


def shown(item: Item) -> str:
    """The evidence in its own words."""
    if item.source is Source.STATEMENT:
        return f"“{item.text.strip()}”"
    is_named = item.label and item.source is not Source.GOAL and not holds(item.text, item.label)
    return f"{item.label}: {item.text}" if is_named else item.text


def together(items: Iterable[Item]) -> str:
    return "; ".join(clause(headline(item)) for item in items)


def headline(item: Item) -> str:
    """A result has a finding on each line, the main one first."""
    return shown(item).partition("\n")[0] if item.method else shown(item)


def direction(kpi: Kpi) -> str:
    return "Aumentar" if kpi.better == "higher" else "Reduzir"


def spreadsheet(columns: Iterable[str]) -> str:
    return f"uma planilha com as colunas {prose.listing(list(columns))}"


def clause(text: str) -> str:
    return text.strip().rstrip(".;")


def sentence(text: str) -> str:
    text = text.strip()
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def inside(text: str) -> str:
    return prose.mid_sentence(clause(text))


def holds(text: str, part: str) -> bool:
    wanted = " ".join(words(part))
    return bool(wanted) and f" {wanted} " in f" {' '.join(words(text))} "


def overlap(one: str, other: str) -> int:
    return len({term for term in terms(one) if not term.isdigit()} & set(terms(other)))
