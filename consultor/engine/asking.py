"""The actions on questions. A worker answers, so asking has nothing to report."""

from balcao.core.errors import Refusal
from consultor.engine import measuring
from consultor.engine.run import Result, Run
from consultor.models import Analysis
from consultor.rules import actions, reports
from consultor.services import queries


def ask(run: Run, action: actions.Ask) -> Result:
    dataset = measuring.named(run, action.dataset) if action.dataset else None
    if dataset is None and len(run.uploads) == 1:
        dataset = run.uploads[0]
    asked = queries.request(
        run.session, run.user, action.query, dataset, action.question, run.message_id
    )
    run.analyses.append(asked.pk)
    return True, reports.ASKING


def pin(run: Run, action: actions.Pin) -> Result:
    standing = run.session.analyses.exclude(state=Analysis.State.FAILED).filter(repeats=None)
    answers = (
        standing.questions().filter(is_pinned=True) if action.is_undone else standing.questions()
    )
    last, newest = answers.last(), standing.last()
    is_later = newest and newest.message_id not in (None, last and last.message_id)
    if action.is_vague and newest and is_later and not newest.is_question:
        return False, reports.is_evidence(newest.title)
    if last is None:
        raise Refusal(reports.NONE_IS_PINNED if action.is_undone else reports.NOTHING_TO_PIN)
    if action.is_undone:
        return True, reports.unpinned(queries.unpin(last).title)
    if last.is_pinned:
        return False, reports.is_evidence(last.title)
    last = queries.pin(last)
    return True, reports.pinned(last.title) if last.result else reports.WILL_PIN
