"""What any plan gets from the case and the library. It searches by meaning, so hold no lock."""

import re
from dataclasses import replace

from django.utils import timezone

from balcao.core.text import dates
from balcao.core.text.normalising import fold, words
from consultor.rules import actions, claims, notes, planner, questions, strategy
from consultor.rules.actions import Action, Plan, Type
from consultor.rules.brief import Brief, Source, Status
from consultor.rules.catalog import Domain
from consultor.rules.items import Nature
from consultor.rules.listening.heard import Act, Heard
from consultor.rules.strategy import denials
from consultor.services import library

MOST_HYPOTHESES = 3
_NAMES_A_MOVE = re.compile(
    r"\b(?:fase|etapa|volt|conclu|encerr|finaliz|avanc|pul[ae]|segu|vamos|ir\b|pass[ae])"
)


def vetted(
    plan: Plan, heard: Heard, brief: Brief, errands: tuple[Action, ...], unserved: tuple[str, ...]
) -> Plan:
    """Claude's plan, with no claim of a deed, and a refusal for each request that it leaves undone.

    `errands` replace its own actions on the same records.
    """
    asked_for = heard.said(Act.REQUEST, Act.QUESTION)
    dropped = {Type.SCHEDULE_CHECKIN} & {each.type for each in errands}
    if not planner.goes_on(heard) and not _NAMES_A_MOVE.search(fold(" ".join(asked_for))):
        dropped.add(Type.TRANSICAO_ESTADO)
    changed = {fold(each.title) for each in errands if isinstance(each, actions.ChangeCard)}
    kept: list[Action] = []
    for each in plan.actions:
        if isinstance(each, actions.UpdateKanban) and each.cards:
            others = tuple(card for card in each.cards if fold(card.title) not in changed)
            kept += [replace(each, cards=others)] if others else []
        elif isinstance(each, actions.Collect) and denials.rules_out(each.question, brief):
            kept.append(replace(each, question=""))
        elif each.type not in dropped:
            kept.append(each)
    kept += errands

    def is_dropped(sentence: str) -> bool:
        is_denied = questions.is_question(sentence) and denials.rules_out(sentence, brief)
        return is_denied or claims.is_claim(sentence)

    message, requests = claims.without(plan.message, is_dropped), heard.said(Act.REQUEST)
    is_idle = all(isinstance(each, actions.Collect) for each in kept)
    has_claimed = any(map(claims.is_claim, questions.sentences(plan.message)))
    # Claude's own account of what it served is worth nothing once its words were all it had.
    undone = unserved or (requests if is_idle and (has_claimed or not message) else ())
    kept += [actions.Refused("?", notes.cannot(request)) for request in dict.fromkeys(undone)]
    return Plan(message, tuple(kept))


def implied(
    heard: Heard, brief: Brief, planned: tuple[Action, ...], *, suggests: bool
) -> tuple[Action, ...]:
    """What follows from a message's items, whoever planned it. `brief` holds them already."""
    changed = [each.to for each in heard.learned.corrections if each.to]
    told = {each.nature for each in (*heard.learned.items, *changed)}
    found: list[Action] = []
    amended = _amended(heard, brief)
    if amended or any(item.id < 0 for item in brief.said(Nature.DECISION)):
        found.append(actions.Decide(amended))
    ordered = [each.order.key for each in planned if isinstance(each, actions.Write)]
    if (narrated := planner.narrated(brief)) and narrated.key not in ordered:
        found.append(actions.Write(narrated, Type.DESIGN_PROCESS_MAP))
    if Nature.DENIAL in told and (ruled_out := _ruled_out(brief)):
        found.append(actions.Judge(ruled_out, Status.REJECTED))
    is_planned = any(isinstance(each, actions.Diagnose) for each in planned)
    if suggests and not is_planned and Nature.PROBLEM in told:
        leads = _leads(brief, None, only_new=True)
        found += [actions.Diagnose(hypotheses=tuple(leads), about=leads)] if leads else []
    return tuple(found)


def informed(action: Action, brief: Brief, *, by_hand: bool) -> Action:
    """A diagnosis with no hypotheses gets the library's. A model's lose those that were denied."""
    if not isinstance(action, actions.Diagnose) or action.about:
        return action
    if action.hypotheses:
        denied = frozenset() if by_hand else library.denied(brief)
        kept = [
            text
            for text in action.hypotheses
            if by_hand or not (text in denied or denials.rules_out(text, brief))
        ]
        return replace(action, hypotheses=tuple(kept))
    area = strategy.domain_of(action.area)
    leads = _leads(brief, area, only_new=False)
    typical = _typical(brief, area) if by_hand and not leads else ()
    return replace(action, hypotheses=tuple(leads) or typical, about=leads)


def _amended(heard: Heard, brief: Brief) -> tuple[tuple[int, tuple[str, ...]], ...]:
    """Corrected decisions whose card is to follow, each with the fields that it corrects."""
    cards, found = {card.decision: card for card in brief.cards}, []
    for each in heard.learned.corrections:
        if each.to and each.to.nature is Nature.DECISION and (card := cards.get(each.item)):
            said = f" {' '.join(words(each.to.quote))} "
            is_handed = each.to.owner != card.owner and f" {fold(each.to.owner)} " in said
            is_moved = each.to.due != card.due and dates.read(each.to.quote, timezone.localtime())
            if fields := ("owner",) * is_handed + ("due",) * bool(is_moved):
                found.append((each.item, fields))
    return tuple(found)


def _leads(brief: Brief, area: Domain | None, *, only_new: bool) -> dict[str, str]:
    """Each cause's statement, with its problem's words. The client's own cause needs no guess."""
    explained = {n for item in brief.said(Nature.CAUSE) for n in item.based_on}
    problems = [
        p
        for p in brief.said(Nature.PROBLEM)
        if not only_new or (p.id < 0 and p.id not in explained)
    ]
    known = {
        tuple(words(item.text))
        for item in brief.evidence
        if item.source is Source.HYPOTHESIS and (only_new or item.status is Status.REJECTED)
    }
    leads = [
        (lead.cause.statement, lead.problem.text)
        for lead in library.leads(brief, problems)
        if area in (None, lead.cause.domain) and tuple(words(lead.cause.statement)) not in known
    ]
    return dict(leads[:MOST_HYPOTHESES])


def _typical(brief: Brief, area: Domain | None) -> tuple[str, ...]:
    """For someone who asks outright: the sector's first causes in the domains in play."""
    rejected = {item.text for item in brief.evidence if item.status is Status.REJECTED}
    closed = library.denied(brief) | rejected
    complained = strategy.domains(replace(brief, evidence=brief.said(Nature.PROBLEM)))
    domains = [area] if area else complained or list(Domain)
    causes = [cause for cause in brief.adapter.causes if cause.statement not in closed]
    each = max(MOST_HYPOTHESES // len(domains), 1)
    found = [c for domain in domains for c in [c for c in causes if c.domain is domain][:each]]
    return tuple(cause.statement for cause in found[:MOST_HYPOTHESES])


def _ruled_out(brief: Brief) -> tuple[int, ...]:
    held = [i for i in brief.of(Source.HYPOTHESIS) if i.status is Status.NEEDS_VALIDATION]
    denied = library.denied(brief) if held else frozenset()
    return tuple(i.id for i in held if i.text in denied or denials.rules_out(i.text, brief))
