"""Running a turn's actions. The caller holds the session's lock."""

import logging
from collections.abc import Callable, Sequence
from typing import Any

from django.db import transaction

from balcao.core.errors import Refusal
from balcao.core.records.services.transitions import Move
from balcao.core.text.normalising import words
from consultor.engine import asking, errands, findings
from consultor.engine.run import Result, Run
from consultor.rules import actions, kinds, notes, reports, router, sourcing
from consultor.rules.actions import Action, Type
from consultor.rules.brief import Source
from consultor.rules.kinds import Kind
from consultor.rules.notes import Report, Status
from consultor.services import evidence, noting, revisions, sessions

logger = logging.getLogger(__name__)


def execute(run: Run, planned: Sequence[Action]) -> list[Report]:
    """One report for each action, in the order given.

    They run in the order of _HANDLERS: a document sees the evidence and cards of its own turn,
    so running the same actions again finds nothing new.
    """
    resolved = [_resolve(run, action) for action in planned]
    stages = list(_HANDLERS)
    in_order = sorted(enumerate(resolved), key=lambda pair: stages.index(type(pair[1])))
    outcomes = {position: _attempt(run, action) for position, action in in_order}
    _link_cards(run)
    return [outcomes[position] for position in range(len(planned))]


def _resolve(run: Run, action: Action) -> Action:
    """A named method is an analysis, or else a document."""
    if not isinstance(action, actions.Analyze) or action.type is not Type.APLICAR_METODOLOGIA:
        return action
    brief = run.brief()
    playbook = brief.playbook(action.method)
    if sourcing.resolve(action, brief, text=run.text):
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
    saved = noting.save_facts(run.session, action.facts, run.message_id)
    run.saved.context |= saved
    facts = [f"{fact.label}: {fact.value}" for fact in action.facts if fact.key in saved]
    assumed = [
        t for t in action.assumptions if evidence.record(run.session, Source.HYPOTHESIS, t)[1]
    ]
    if facts or assumed:
        lines = [*facts, *(f"{text.rstrip('.')} (a validar)" for text in assumed)]
        return True, notes.bulleted("Anotei:", lines)
    if action.question and run.asks(action.question):
        return True, run.question
    # With nothing of its own to save, it reports on what the message itself taught.
    if (run.saved.context or run.saved.deleted) and action == actions.Collect():
        return True, "O que foi dito ficou no caso."
    return False, "Nada novo para anotar ou perguntar."


def _write(run: Run, action: actions.Write) -> Result:
    if run.write(action.order):
        return True, reports.writing([action.order.title])
    return False, f"{notes.quote(action.order.title)} já está em dia, em Entregáveis."


def _revise(run: Run, action: actions.Revise) -> Result:
    rows, wanted = list(run.session.deliverables.all()), words(action.target)
    named = [row for row in rows if wanted in (words(row.key), words(row.title))]
    named = named or [row for row in rows if row.type == kinds.named(action.target)]
    if len(named) != 1:
        raise Refusal(reports.which_document([row.title for row in named or rows]))
    if not revisions.is_possible(named[0]):
        raise Refusal(reports.NO_REVISING)
    run.awaited.append(revisions.ask(named[0], action.instruction).pk)
    return True, reports.revising(named[0].title)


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
    actions.Judge: findings.judge,
    actions.ComputeKpis: findings.compute_kpis,
    actions.Analyze: findings.analyze,
    actions.Ask: asking.ask,
    actions.Pin: asking.pin,
    actions.Decide: errands.decide,
    actions.UpdateKanban: errands.plan_cards,
    actions.ChangeCard: errands.change_card,
    actions.Write: _write,
    actions.Revise: _revise,
    actions.ChangeCheckin: errands.change_checkin,
    actions.ScheduleCheckin: errands.schedule,
    actions.ChangePhase: _change_phase,
}
