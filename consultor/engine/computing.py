"""Reading a dataset and running an analysis in a worker: work with no lock held, then save."""

from datetime import timedelta
from functools import partial

from django.db import transaction

from balcao.core import confined
from balcao.core.jobs.services import jobs
from balcao.core.models import Author
from balcao.core.tables.values import Unreadable
from balcao.core.turns.services import messages
from balcao.core.turns.services.messages import Draft
from consultor.engine import answering
from consultor.models import Analysis, Dataset
from consultor.rules import reports, tabulating
from consultor.rules.analyses.spec import Request, Result
from consultor.rules.previews import Preview
from consultor.services import analyses, computations, datasets, queries, results, sessions

LEASE = timedelta(minutes=2)
# Progress, in per cent.
BEGUN = 15


def _read(leased: Dataset) -> None:
    jobs.renew(leased, progress=BEGUN)
    outcome = _preview(leased)
    with transaction.atomic():
        if dataset := jobs.finish(leased):
            _end_reading(dataset, outcome)


def _analyse(leased: Analysis) -> None:
    jobs.renew(leased, progress=BEGUN)
    if leased.is_question:
        _answer(leased)
        return
    request = analyses.completed(leased.as_request, leased.dataset, leased.question)
    outcome = _result(leased, request)
    with transaction.atomic():
        if analysis := jobs.finish(leased):
            if isinstance(outcome, str):
                analyses.assign(analysis, request)
                _end_analysis(analysis, outcome)
                return
            analyses.assign(analysis, outcome.request)
            analysis.title = analyses.title(analysis.method, outcome)
            _end_analysis(analysis, outcome.result)


def _answer(leased: Analysis) -> None:
    outcome = answering.work(leased, partial(_report, leased))
    with transaction.atomic():
        if question := jobs.finish(leased):
            _end_question(question, outcome)


def _give_up(analysis: Analysis) -> None:
    (_end_question if analysis.is_question else _end_analysis)(analysis, reports.BROKE)


def _has_its_table(analysis: Analysis) -> bool:
    if analysis.is_question:
        return answering.is_ready(analysis)
    return not analysis.dataset or analysis.dataset.state != Dataset.State.PENDING


def _preview(dataset: Dataset) -> Preview | str:
    """Or else why the file cannot be read."""
    try:
        file, earlier = datasets.table(dataset), analyses.earlier(dataset)
        return confined.FILES.run(
            tabulating.preview, file, earlier, progress=partial(_report, dataset)
        )
    except Unreadable as error:
        return str(error)


def _result(analysis: Analysis, request: Request) -> tabulating.Computed | str:
    """Or else what the analysis lacks."""
    try:
        file = datasets.table(analysis.dataset) if analysis.dataset else None
        report = partial(_report, analysis)
        return confined.FILES.run(
            tabulating.result,
            file,
            request,
            analysis.computed_on,
            analysis.question,
            progress=report,
        )
    except Unreadable as error:
        return str(error)


def _report(job: Dataset | Analysis, share: float) -> None:
    jobs.renew(job, progress=BEGUN + int((100 - BEGUN) * share))


def _end_reading(dataset: Dataset, outcome: Preview | str) -> None:
    if isinstance(outcome, str):
        computations.end(dataset, outcome)
        _tell(dataset, reports.unreadable(dataset.name, outcome))
    else:
        dataset.preview = outcome.model_dump(mode="json")
        computations.end(dataset)
        questions = dataset.session.analyses.questions().exclude(message=None)
        is_asked = questions.filter(message=dataset.message_id).exists()
        if dataset.message_id and not dataset.analyses.methods().exists():
            analyses.follow_up(
                dataset, dataset.created_by, dataset.message_id, only_repeats=is_asked
            )
        if not dataset.conventions:
            queries.repeat_on(dataset)
        ending = "" if is_asked or dataset.analyses.exists() else f" {reports.NOTHING_FITS}"
        _tell(dataset, reports.read(dataset.name, outcome) + ending)
    jobs.wake(dataset.session.analyses.all())
    results.release_documents(dataset.session)


def _end_analysis(analysis: Analysis, outcome: Result | str) -> None:
    # A plan that is being made has not seen this result, so it is made again.
    sessions.hold(analysis.session)
    if isinstance(outcome, str):
        analysis.result, analysis.headline = {}, ""
        computations.end(analysis, outcome)
        results.withdraw(analysis)
        if not analysis.dataset or analysis.dataset.state != Dataset.State.FAILED:
            _tell(analysis, reports.not_computed(analysis.title, outcome))
    else:
        analysis.result = outcome.model_dump(mode="json")
        computations.end(analysis)
        results.record(analysis)
        lines, origin = results.lines(analysis), results.origin(analysis)
        _tell(analysis, reports.findings(analysis.title, lines, origin, outcome))
    results.release_documents(analysis.session)


def _end_question(question: Analysis, outcome: answering.Answered | str) -> None:
    sessions.hold(question.session)
    said = answering.end(question, outcome)
    # The console draws an answer's table and chart in the place of its text.
    is_drawn = question.state == Analysis.State.DONE and not question.repeats_id
    _tell(question, said, {"answer": question.pk} if is_drawn else None)
    jobs.wake(question.session.analyses.questions())
    results.release_documents(question.session)


def _tell(job: Dataset | Analysis, text: str, payload: dict[str, int] | None = None) -> None:
    """One more reply in the turn that asked for the job, if a turn did."""
    if asked := job.message:
        reply = Draft(text, payload=payload)
        messages.write(asked.thread_id, job.session_id, Author.BOT, reply, asked.turn)


READING = jobs.Handler(
    Dataset,
    _read,
    give_up=lambda dataset: _end_reading(dataset, reports.BROKE),
    lease=LEASE,
    lock_first=sessions.hold_for,
)
ANALYSING = jobs.Handler(
    Analysis,
    _analyse,
    give_up=_give_up,
    lease=LEASE,
    lock_first=sessions.hold_for,
    is_ready=_has_its_table,
)
