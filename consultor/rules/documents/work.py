"""What is to be done: the board's cards, and the remedies proposed for the leads."""

from dataclasses import dataclass
from datetime import date, timedelta

from balcao.core.text.normalising import shorten, words
from consultor.rules import strategy
from consultor.rules.brief import Task
from consultor.rules.catalog import DOMAIN_NAMES, Domain, Remedy
from consultor.rules.documents import wording
from consultor.rules.documents.case import Case, Lead

MOST_LEADS = 5
TITLE_LENGTH = 120
DAYS_TO_VALIDATE = 14
DAYS_WITHOUT_DATE = 30
SUGGESTED = " (sugestão)"
_OWN_TIME = "Horas do responsável; compras exigem orçamento"


@dataclass(frozen=True)
class Job:
    what: str
    why: str
    who: str
    where: str
    how: str
    cost: str
    due: date
    when: str
    state: str
    domain: Domain | None
    evidence: list[int]
    is_done: bool = False


def planned(case: Case) -> list[Job]:
    """The board, or a proposal while it is empty. Never empty."""
    return sorted(on_board(case) or proposed(case), key=lambda job: job.due)


def on_board(case: Case) -> list[Job]:
    return [_from_card(card, case) for card in case.brief.cards]


def proposed(case: Case) -> list[Job]:
    """The remedies that are not on the board."""
    taken = [words(card.title) for card in case.brief.cards]
    covered = {cited for card in case.brief.cards for cited in card.evidence}
    jobs: dict[str, Job] = {}
    for lead in case.leads[:MOST_LEADS]:
        if not lead.cause and lead.item and lead.item.id in covered:
            continue
        for remedy in remedies(lead):
            if words(remedy.title) not in taken:
                jobs.setdefault(remedy.title, _from_remedy(remedy, lead, case))
    return list(jobs.values())


def remedies(lead: Lead) -> list[Remedy]:
    return lead.cause.remedies if lead.cause else [_first_move(lead)]


def _first_move(lead: Lead) -> Remedy:
    verb = "Tratar a causa" if lead.is_confirmed else "Validar a hipótese"
    fix = "Combinar a correção com quem faz o trabalho, testar em pequena escala e medir o efeito."
    return Remedy(
        title=shorten(f"{verb}: {wording.inside(lead.text)}", TITLE_LENGTH),
        how=fix if lead.is_confirmed else lead.check,
        owner=_owner(lead.domain),
        where=_place(lead.domain),
        cost=_OWN_TIME,
        days=DAYS_TO_VALIDATE,
    )


def _from_remedy(remedy: Remedy, lead: Lead, case: Case) -> Job:
    due = case.brief.today + timedelta(days=remedy.days)
    return Job(
        what=case.marked(remedy.title, "meta"),
        why=_reason(lead),
        who=remedy.owner,
        where=remedy.where,
        how=case.marked(remedy.how, "meta"),
        cost=case.marked(remedy.cost, "hipótese"),
        due=due,
        when=f"{due:%d/%m/%Y}",
        state="Proposta",
        domain=lead.domain,
        evidence=[lead.item.id] if lead.item else [],
    )


def _from_card(card: Task, case: Case) -> Job:
    matches = [
        (cause, remedy)
        for cause in case.brief.adapter.causes
        for remedy in cause.remedies
        if words(remedy.title) == words(card.title)
    ]
    causes = [cause for cause, _ in matches]
    remedy = matches[0][1] if matches else None
    linked = [lead for lead in case.leads if lead.item and lead.item.id in card.evidence]
    lead = next(iter(linked or [lead for lead in case.leads if lead.cause in causes]), None)
    domain = lead.domain if lead else strategy.domain_of(f"{card.title} {card.description}")
    said = [item for item in case.statements if wording.overlap(card.title, item.text)][:1]
    if lead:
        why, evidence = _reason(lead), [lead.item.id] if lead.item else []
    elif any(cited not in case.items for cited in card.evidence):
        why, evidence = "A hipótese que motivou a ação foi descartada: rever se ainda vale.", []
    elif said:
        why, evidence = f"Responde ao relato {wording.together(said)}.", [said[0].id]
    else:
        aim = wording.OBJECTIVES[domain] if domain else "Cumprir o que foi combinado no quadro"
        why, evidence = f"{aim}.", []

    how = card.description.strip()
    if not words(how) or case.is_discarded(how):
        how = remedy.how if remedy else _approach(lead)
    due = card.due or case.brief.today + timedelta(remedy.days if remedy else DAYS_WITHOUT_DATE)
    return Job(
        what=case.marked(card.title, "meta"),
        why=why,
        who=card.owner.strip() or f"{remedy.owner if remedy else _owner(domain)}{SUGGESTED}",
        where=remedy.where if remedy else _place(domain),
        how=case.marked(how, "meta"),
        cost=case.marked(remedy.cost, "hipótese") if remedy else _OWN_TIME,
        due=due,
        when=f"{due:%d/%m/%Y}{'' if card.due else SUGGESTED}",
        state="Concluída" if card.is_done else "No quadro",
        domain=domain,
        evidence=evidence,
        is_done=card.is_done,
    )


def _approach(lead: Lead | None) -> str:
    if lead and not lead.is_confirmed:
        return f"Começar por verificar a hipótese: {wording.inside(lead.check)}."
    return "Combinar com o responsável o que será entregue e conferir o resultado no prazo."


def _reason(lead: Lead) -> str:
    return f"{lead.standing}: {wording.inside(lead.text)}."


def _owner(domain: Domain | None) -> str:
    return wording.OWNERS[domain] if domain else wording.DIRECTOR


def _place(domain: Domain | None) -> str:
    return DOMAIN_NAMES[domain] if domain else "Gestão da empresa"
