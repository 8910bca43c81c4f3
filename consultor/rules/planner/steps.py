"""The work of each phase. Every step leaves that phase's minimum in place."""

from collections.abc import Callable
from dataclasses import replace

from balcao.core.text.normalising import words
from consultor.rules import actions, router, strategy
from consultor.rules.brief import Source
from consultor.rules.catalog import Domain
from consultor.rules.kinds import Kind, Style
from consultor.rules.phases import Phase
from consultor.rules.planner import hypotheses, wording
from consultor.rules.planner.draft import Draft, process_map

# The classic tool that helps most with a problem in each domain. Finance needs data instead.
COMPANIONS = {Domain.REVENUE: Kind.ICP, Domain.OPERATIONS: Kind.ISHIKAWA, Domain.PEOPLE: Kind.RACI}
# With this many hypotheses, in more than one domain, they need an order.
MANY = 4


def new_cards(draft: Draft) -> tuple[actions.Card, ...]:
    """Cards for the hypotheses that have none. One that has any is left as people arranged it."""
    brief = draft.brief
    titles = [words(card.title) for card in brief.cards]
    served = {number for card in brief.cards for number in card.evidence}
    waiting = [i for i in brief.evidence if i.source is not Source.HYPOTHESIS or i.id not in served]
    cards = strategy.cards(replace(brief, evidence=waiting))
    return tuple(card for card in cards if words(card.title) not in titles)


def _anamnesis(draft: Draft) -> None:
    draft.write(router.document(Kind.ANAMNESIS))
    draft.say(wording.ANAMNESIS_WRITTEN, wording.TO_VALIDATE)


def _as_is(draft: Draft) -> None:
    draft.write(process_map(Style.AS_IS))
    draft.say(wording.AS_IS_TYPICAL, _next_analysis(draft))


def _diagnosis(draft: Draft) -> None:
    brief = draft.brief
    suspected, domains = hypotheses.suspected(brief), strategy.domains(brief)
    draft.write(router.document(Kind.DIAGNOSIS))
    draft.say(wording.diagnosis(next(iter(suspected), None)))
    if kpis := strategy.likely_kpis(brief):
        draft.do(actions.ComputeKpis(tuple(kpi.name for kpi in kpis)))
    needs_order = len(suspected) >= MANY and len(domains) > 1
    fitting = [COMPANIONS.get(domain) for domain in domains[:1]] + [Kind.GUT] * needs_order
    kinds = [kind for kind in fitting if kind and not draft.work.has(kind)]
    for kind in kinds:
        draft.write(router.document(kind))
    draft.say(wording.indicators(kpis), wording.companions(kinds))


def _to_be(draft: Draft) -> None:
    draft.write(process_map(Style.TO_BE))
    draft.say(wording.aims(hypotheses.suspected(draft.brief)))
    draft.say(_next_analysis(draft))


def _plan(draft: Draft) -> None:
    cards = new_cards(draft)
    if cards:
        draft.add_cards(cards)
    order = draft.write(router.document(Kind.ACTION_PLAN))
    draft.say(wording.planned(cards) if cards else wording.written([order]))


def _next_analysis(draft: Draft) -> str:
    """Ask for the data of one analysis: that of the first hypothesis still without one."""
    brief = draft.brief
    done = {item.label for item in brief.of(Source.REQUEST, Source.COMPUTED)}
    for cause in hypotheses.suspected(brief):
        playbook = brief.playbook(cause.method)
        if playbook and playbook.columns and playbook.title not in done:
            if draft.analyze(actions.Analyze(playbook.method)):
                return wording.computing(playbook.title)
            return wording.analysis(playbook, cause)
    return ""


STEPS: dict[Phase, Callable[[Draft], None]] = {
    Phase.ANAMNESE: _anamnesis,
    Phase.AS_IS: _as_is,
    Phase.DIAGNOSTICO: _diagnosis,
    Phase.TO_BE: _to_be,
    Phase.PLANO: _plan,
}
