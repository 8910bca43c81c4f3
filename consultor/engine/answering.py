"""A question in a worker: reading it and running it, with no lock held, and then saving it."""

from contextlib import suppress
from dataclasses import dataclass

from django.db.models import Q

from balcao.core import confined
from balcao.core.tables.values import Unreadable
from balcao.core.text import prose
from balcao.core.text.normalising import shorten
from consultor.engine import interpreting
from consultor.models import Analysis, Dataset
from consultor.rules import querying, reports
from consultor.rules.queries import answers, restating
from consultor.services import briefs, computations, datasets, queries, results


@dataclass(frozen=True)
class Answered:
    dataset: int
    answer: querying.Answer
    remarks: tuple[str, ...] = ()


def is_ready(question: Analysis) -> bool:
    """Words may mean any file, and may follow up the question before. A series runs in order."""
    session = question.session
    being_read = session.datasets.filter(state=Dataset.State.PENDING)
    if question.query:
        being_read = being_read.filter(pk__in=[question.dataset_id, question.joined_id])
    before = session.analyses.questions().filter(pk__lt=question.pk, state=Analysis.State.PENDING)
    waits_its_turn = not question.query or question.repeats_id
    return not being_read.exists() and not (waits_its_turn and before.exists())


def work(question: Analysis, progress: confined.Progress) -> Answered | str:
    """Or else what to ask back, or why there is no answer."""
    try:
        return _run(question, progress) if question.query else _read(question, progress)
    except Unreadable as error:
        return str(error)


def end(question: Analysis, outcome: Answered | str) -> str:
    """Save how it went, and return what the chat says of it. The caller holds the lock."""
    if isinstance(outcome, Answered):
        join = outcome.answer.query.join
        used = {outcome.dataset, join.dataset if join else outcome.dataset}
        if question.session.datasets.filter(pk__in=used).count() == len(used):
            return _save(question, outcome)
        outcome = reports.SHEET_IS_GONE
    if question.repeats_id:
        outcome = reports.does_not_apply(question.title, str(question.dataset), outcome)
    said = f"{outcome} {reports.NOTHING_PINNED}" if _was_to_be_pinned(question) else outcome
    question.is_pinned, question.result, question.headline = bool(question.series), {}, ""
    computations.end(question, outcome)
    results.withdraw(question)
    return said


def _was_to_be_pinned(question: Analysis) -> bool:
    return question.is_pinned and not question.series


def _save(question: Analysis, answered: Answered) -> str:
    query, result = answered.answer.query, answered.answer.result
    question.dataset_id = answered.dataset
    question.joined_id = query.join.dataset if query.join else None
    question.query, question.remarks = query.model_dump(mode="json"), list(answered.remarks)
    result.assumptions = list(dict.fromkeys([*answered.remarks, *result.assumptions]))
    question.result, question.headline = result.model_dump(mode="json"), result.findings[0]
    # The short title names no filter, so the answers for two states would share it.
    full = restating.restate(query.model_copy(update={"date": ""}))
    title = prose.capital(full) if query.filters or query.having else result.title
    question.title = shorten(title, queries.TITLE_LENGTH)
    is_newly_pinned = _was_to_be_pinned(question)
    computations.end(question)
    if question.is_pinned:
        results.record(question)
    if is_newly_pinned:
        queries.catch_up(question)
    if question.repeats_id and question.evidence:
        if question in results.told(question.evidence)[1:]:
            return reports.added_to(question.title, question.headline)
        return reports.asked_again(question.title, results.lines(question))
    told = answers.told(result, results.origin(question))
    return f"{told}\n\n{reports.pinned(question.title)}" if is_newly_pinned else told


def _run(question: Analysis, progress: confined.Progress) -> Answered:
    files, today, source = datasets.queried(question), question.computed_on, question.repeats
    if source and source.dataset:
        former = datasets.table(source.dataset)
        answer = confined.FILES.run(
            querying.answer_again, files, former, source.as_query, today, progress=progress
        )
    else:
        query = question.as_query
        answer = confined.FILES.run(querying.answer, files, query, today, progress=progress)
    return Answered(question.dataset_id or 0, answer, tuple(question.remarks))


def _read(question: Analysis, progress: confined.Progress) -> Answered | str:
    session, text, today = question.session, question.question, question.computed_on
    # An older file must not answer for the one that came with the question.
    meant = Q(pk=question.dataset_id) | Q(message=question.message_id, message__isnull=False)
    if broken := session.datasets.filter(meant, state=Dataset.State.FAILED).first():
        return reports.unanswered(broken.name)
    last, chosen = (
        briefs.last_query(session.analyses.filter(pk__lt=question.pk)),
        question.dataset_id,
    )
    files = queries.readable(session, including=[chosen, last and last[0]])
    if not files:
        return reports.NO_SHEET_TO_ASK

    # Claude's query may not fit the sheet, and the local reader then has its turn.
    with suppress(Unreadable):
        if read := interpreting.understand(text, files, today, last, chosen):
            if read.query is None or read.dataset is None:
                return read.question
            joined = files.get(read.query.join.dataset) if read.query.join else None
            pair = querying.Files(files[read.dataset], joined)
            filled = confined.FILES.run(querying.answer, pair, read.query, today, progress=progress)
            return Answered(read.dataset, filled, read.remarks)
    asked = (text, files, today, last, chosen)
    read, answer = confined.FILES.run(querying.ask, *asked, progress=progress)
    return Answered(read.dataset or 0, answer, read.remarks) if answer else read.question
