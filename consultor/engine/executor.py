"""Running a turn's actions. The caller holds the session's lock."""

import logging
from collections.abc import Callable, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from balcao.core.errors import Refusal
from balcao.core.records.services.transitions import Move
from balcao.core.text import prose
from consultor.engine import findings
from consultor.engine.run import Result, Run
from consultor.rules import actions, kinds, notes, router, sourcing, strategy
from consultor.rules.actions import Action, Type
from consultor.rules.brief import Brief, Source
from consultor.rules.kinds import Kind
from consultor.rules.notes import Report, Status
from consultor.rules.strategy import measures
from consultor.services import cards, checkins, evidence, sessions

logger = logging.getLogger(__name__)


def execute(run: Run, planned: Sequence[Action]) -> list[Report]:
    """One report for each action, in the order given.

    They run in the order of _HANDLERS: a document sees the evidence and cards of its own turn,
    so running the same actions again finds nothing new.
    """
    resolved = [_resolve(run, action) for action in planned]
    stages = list(_HANDLERS)
    in_order = sorted(enumerate(resolved), key=lambda pair: stages.index(type(pair[1])))
    reports = {position: _attempt(run, action) for position, action in in_order}
    _link_cards(run)
    return [reports[position] for position in range(len(planned))]


def _resolve(run: Run, action: Action) -> Action:
    """A named method is an analysis, or else a document."""
    if not isinstance(action, actions.Analyze) or action.type is not Type.APLICAR_METODOLOGIA:
        return action
    brief = run.brief()
    playbook = brief.playbook(action.method)
    if sourcing.resolve(action, brief):
        return action
    if kinds.named(action.method) and not action.dataset:
        return actions.Write(router.document(action.method), action.type)
    if playbook and not playbook.columns:
        return actions.Write(router.document(playbook.title), action.type)
    return action


def _attempt(run: Run, action: Action) -> Report:
    try:
        with transaction.atomic():
            changed, detail = _HANDLERS[type(action)](run, action)
    except Refusal as refusal:
        status, detail = Status.REFUSED, refusal.reason
    except Exception:
        logger.exception("The action %s failed", action.type)
        status, detail = Status.FAILED, f"A ação {action.type} falhou por um erro interno."
    else:
        return Report(action.type, Status.DONE if changed else Status.UNCHANGED, detail)
    run.session.refresh_from_db()
    return Report(action.type, status, detail)


def _refuse(run: Run, action: actions.Refused) -> Result:
    raise Refusal(action.reason)


def _collect(run: Run, action: actions.Collect) -> Result:
    saved = evidence.save_facts(run.session, action.facts, run.message_id)
    run.learned |= saved
    assumed = [
        evidence.record(run.session, Source.HYPOTHESIS, text)[1] for text in action.assumptions
    ]
    if action.question and run.asks(action.question):
        return True, run.question
    if saved or any(assumed):
        return True, "Contexto da sessão atualizado."
    # With nothing of its own to save, it reports on what the message itself taught.
    if run.learned and not action.facts and not action.assumptions and not action.question:
        return True, "O que foi dito ficou no contexto da sessão."
    return False, "Nada novo para anotar ou perguntar."


def _kanban(run: Run, action: actions.UpdateKanban) -> Result:
    brief = run.brief()
    planned = action.cards or strategy.cards(brief)
    if not planned:
        raise Refusal("Não há cartões para criar: falta uma hipótese para agir sobre ela.")
    changed = [c for c in planned if cards.plan(run.session, c, _cited(c, brief))]
    titles = prose.listing([f"“{card.title}”" for card in changed])
    detail = f"No quadro: {titles}." if changed else "O quadro já estava assim."
    return bool(changed), " ".join([detail, *action.problems])


def _cited(card: actions.Card, brief: Brief) -> list[int]:
    hypotheses = strategy.behind(card, brief)
    return [*hypotheses, *measures.behind(set(hypotheses), brief)]


def _write(run: Run, action: actions.Write) -> Result:
    changed = run.write(action.order)
    return changed, f"{action.order.title}{'.' if changed else ': já estava em dia.'}"


def _schedule(run: Run, action: actions.ScheduleCheckin) -> Result:
    _, changed = checkins.schedule(run.session, action.at, action.topic, any_hour=True)
    return changed, f"Check-in marcado para {timezone.localtime(action.at):%d/%m/%Y}."


def _change_phase(run: Run, action: actions.ChangePhase) -> Result:
    changed = run.session.state != action.to
    if changed:
        sessions.change_phase(run.session, Move(action.to, run.user if run.by_hand else None))
    return changed, notes.moved(action.to)


def _link_cards(run: Run) -> None:
    """Close the chain: a card points to the plan, or else the diagnosis, that it comes from."""
    for kind in (Kind.ACTION_PLAN, Kind.DIAGNOSIS):
        if source := run.session.deliverables.filter(type=kind).first():
            run.session.cards.filter(edited=[]).update(deliverable=source)
            return


_HANDLERS: dict[type, Callable[[Run, Any], Result]] = {
    actions.Refused: _refuse,
    actions.Collect: _collect,
    actions.Diagnose: findings.diagnose,
    actions.ComputeKpis: findings.compute_kpis,
    actions.Analyze: findings.analyze,
    actions.UpdateKanban: _kanban,
    actions.Write: _write,
    actions.ScheduleCheckin: _schedule,
    actions.ChangePhase: _change_phase,
}
