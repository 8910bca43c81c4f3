"""Reading a dataset and running an analysis in a worker: reserve, work with no lock, then save."""

import logging

from django.db import transaction

from balcao.core.models import Author
from balcao.core.rules.tables.values import Unreadable
from balcao.core.services import messages
from balcao.core.services.messages import Draft
from consultor.models import Analysis, Dataset
from consultor.rules import previews, reports
from consultor.rules.analyses import running
from consultor.rules.analyses.spec import Needs, Request, Result
from consultor.rules.previews import Preview, Proposal
from consultor.services import analyses, datasets, jobs, results, sessions

logger = logging.getLogger(__name__)


def read(dataset_id: int) -> None:
    found = Dataset.objects.filter(pk=dataset_id).first()
    dataset = found and jobs.reserve(found, lambda job: _end_reading(job, reports.BROKE))
    if not dataset:
        return
    try:
        outcome = _preview(dataset)
        with transaction.atomic():
            if fresh := jobs.reclaim(dataset):
                _end_reading(fresh, outcome)
    except Exception:
        logger.exception("Could not read dataset %s", dataset_id)
        jobs.release(dataset)


def run(analysis_id: int) -> None:
    # One whose file is still being read is woken when that ends.
    ready = Analysis.objects.exclude(dataset__state=Dataset.State.PENDING)
    found = ready.filter(pk=analysis_id).first()
    analysis = found and jobs.reserve(found, lambda job: _end_analysis(job, reports.BROKE))
    if not analysis:
        return
    try:
        request = analyses.completed(analysis.as_request, analysis.dataset)
        outcome = _result(analysis, request)
        with transaction.atomic():
            if fresh := jobs.reclaim(analysis):
                analyses.assign(fresh, request)
                _end_analysis(fresh, outcome)
    except Exception:
        logger.exception("Could not run analysis %s", analysis_id)
        jobs.release(analysis)


def _preview(dataset: Dataset) -> Preview | str:
    """Or else why the file cannot be read."""
    from consultor.rules.analyses import proposals

    try:
        table = datasets.table(dataset)
    except Unreadable as error:
        return str(error)
    jobs.advance(dataset, jobs.COMPUTING)
    again = analyses.remembered(dataset, [column.header for column in table.columns])
    known = {each.method for each in again}
    fitting = [Proposal.of(each) for each in proposals.propose(table) if each.method not in known]
    return previews.of(table, [*again, *fitting])


def _result(analysis: Analysis, request: Request) -> Result | str:
    """Or else what the analysis lacks."""
    try:
        table = datasets.table(analysis.dataset) if analysis.dataset else None
        jobs.advance(analysis, jobs.COMPUTING)
        return running.run(request, table, analysis.computed_on)
    except (Unreadable, Needs) as error:
        return str(error)


def _end_reading(dataset: Dataset, outcome: Preview | str) -> None:
    if isinstance(outcome, str):
        jobs.end(dataset, outcome)
        _tell(dataset, reports.unreadable(dataset.name, outcome))
    else:
        dataset.preview = outcome.model_dump(mode="json")
        jobs.end(dataset)
        if dataset.message_id and not dataset.analyses.exists():
            analyses.follow_up(dataset, dataset.created_by, dataset.message_id)
        ending = "" if dataset.analyses.exists() else f" {reports.NOTHING_FITS}"
        _tell(dataset, reports.read(dataset.name, outcome) + ending)
    for pk in dataset.analyses.exclude(due_at=None).values_list("pk", flat=True):
        jobs.wake(Analysis, pk)
    results.release_documents(dataset.session)


def _end_analysis(analysis: Analysis, outcome: Result | str) -> None:
    # A plan that is being made has not seen this result, so it is made again.
    sessions.hold(analysis.session)
    if isinstance(outcome, str):
        analysis.result, analysis.headline = {}, ""
        jobs.end(analysis, outcome)
        results.withdraw(analysis)
        if not analysis.dataset or analysis.dataset.state != Dataset.State.FAILED:
            _tell(analysis, reports.not_computed(analysis.title, outcome))
    else:
        analysis.result = outcome.model_dump(mode="json")
        jobs.end(analysis)
        results.record(analysis)
        lines, origin = results.lines(analysis), results.origin(analysis)
        _tell(analysis, reports.findings(analysis.title, lines, origin, outcome))
    results.release_documents(analysis.session)


def _tell(job: Dataset | Analysis, text: str) -> None:
    """One more reply in the turn that asked for the job, if a turn did."""
    if asked := job.message:
        messages.write(asked.thread_id, job.session_id, Author.BOT, Draft(text), asked.turn)
