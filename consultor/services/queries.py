"""Questions on data. Each is an analysis, which becomes evidence only once it is pinned."""

from collections.abc import Collection
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict, Invalid
from balcao.core.tables.stored import Stored
from balcao.core.text.normalising import fold, shorten
from consultor.models import Analysis, Dataset, Session
from consultor.rules import reports
from consultor.rules.queries import answers
from consultor.rules.queries.spec import Query
from consultor.services import computations, datasets, results, sessions

TITLE_LENGTH = 200
# A question's words choose among this many of the newest datasets.
MOST_SHEETS = 8


@transaction.atomic
def ask(
    session: Session, user: User, query: Query | None, dataset: Dataset | None, question: str = ""
) -> Analysis:
    """Have a query run, or with none, a question read. It fails if it cannot be answered."""
    # A second line would be read as the reply to a question back.
    return request(sessions.hold_open(session), user, query, dataset, " ".join(question.split()))


def request(
    session: Session,
    user: User | None,
    query: Query | None,
    dataset: Dataset | None,
    question: str,
    message_id: int | None = None,
) -> Analysis:
    """With no dataset, the question's words choose one. The caller holds the lock."""
    known = session.datasets.exclude(state=Dataset.State.FAILED)
    if dataset is None and not known.exists():
        raise Invalid(reports.NO_SHEET_TO_ASK, field="dataset")
    if dataset is None and query:
        if known.count() > 1:
            raise Invalid(_("Say which dataset the query is on."), field="dataset")
        dataset = known.get()
    analysis = Analysis(
        session=session,
        dataset=_own(session, dataset.pk, "dataset") if dataset else None,
        joined=_own(session, query.join.dataset, "join") if query and query.join else None,
        method=Analysis.QUERY,
        title=shorten(question, TITLE_LENGTH) or reports.A_QUERY,
        question=question,
        query=query.model_dump(mode="json") if query else {},
        created_by=user,
        message_id=message_id,
    )
    computations.queue(analysis)
    return analysis


@transaction.atomic
def pin(analysis: Analysis) -> Analysis:
    """One that is still being answered becomes evidence when it is."""
    analysis = _fresh(analysis)
    if analysis.state == Analysis.State.FAILED:
        raise Conflict(_("This question has no answer to pin."))
    if not analysis.is_pinned:
        analysis.is_pinned = True
        analysis.save(update_fields=["is_pinned"])
        if analysis.state == Analysis.State.DONE:
            results.record(analysis)
            catch_up(analysis)
    return analysis


def catch_up(pinned: Analysis) -> None:
    """Have an answer that was just pinned run on the newer files that are already there."""
    newer = pinned.session.datasets.filter(state=Dataset.State.DONE, pk__gt=pinned.dataset_id or 0)
    for dataset in newer:
        _repeat(series(pinned), dataset, None)


@transaction.atomic
def unpin(analysis: Analysis) -> Analysis:
    """With the rest of its series, so that no other file's answer takes its place."""
    analysis = _fresh(analysis)
    for each in series(analysis).reverse():
        each.refresh_from_db()
        if each.repeats_id and not each.result:
            results.remove(each)
        else:
            results.release(each)
            each.is_pinned, each.series, each.previous = False, "", None
            each.save()
    results.release_documents(analysis.session)
    analysis.is_pinned, analysis.series, analysis.evidence, analysis.previous = (
        False,
        "",
        None,
        None,
    )
    return analysis


def series(analysis: Analysis) -> QuerySet[Analysis]:
    """The same pinned query on each file, oldest first. One that did not apply has an `error`."""
    pinned = analysis.session.analyses.filter(is_pinned=True)
    return (
        pinned.filter(series=analysis.series) if analysis.series else pinned.filter(pk=analysis.pk)
    )


def repeat_on(dataset: Dataset) -> None:
    """Have each pinned query run on a newer file with its columns. The caller holds the lock."""
    pinned = dataset.session.analyses.filter(is_pinned=True).exclude(series="")
    _repeat(pinned, dataset, dataset.message_id)


def _repeat(pinned: QuerySet[Analysis], dataset: Dataset, message_id: int | None) -> None:
    settled = set(pinned.filter(dataset__gte=dataset.pk).values_list("series", flat=True))
    done = pinned.filter(state=Analysis.State.DONE).select_related("dataset").defer("result")
    headers = set(map(fold, dataset.as_preview.headers))
    for each in {each.series: each for each in done if each.series not in settled}.values():
        # Sales and expenses both have a date and an amount, so the query's own columns are too few.
        if each.dataset and set(map(fold, each.dataset.as_preview.headers)) <= headers:
            again = Analysis(
                session=dataset.session,
                dataset=dataset,
                joined_id=each.joined_id,
                method=Analysis.QUERY,
                title=each.title,
                query=each.query,
                is_pinned=True,
                series=each.series,
                repeats=each,
                created_by=dataset.created_by,
                message_id=message_id,
            )
            computations.queue(again)


def readable(session: Session, including: Collection[int | None] = ()) -> dict[int, Stored]:
    """The files that a question may be on, by dataset, oldest first."""
    every = list(session.datasets.filter(state=Dataset.State.DONE).defer("preview"))
    kept = (each for each in every if each in every[-MOST_SHEETS:] or each.pk in including)
    return {each.pk: datasets.table(each) for each in kept}


def described(analysis: Analysis) -> dict[str, Any]:
    """The API's `answer`."""
    result = analysis.as_result
    return {
        "id": analysis.pk,
        "query": {"dataset": analysis.dataset_id, **analysis.as_query.model_dump(mode="json")},
        **answers.values(result),
        "keys": result.row_keys,
        "figures": result.figures,
        "sentence": " ".join(result.findings),
        "restatement": result.formula,
        "notes": result.assumptions,
        "chart": analysis.result["chart"],
    }


def _own(session: Session, pk: int, field: str) -> Dataset:
    dataset = session.datasets.filter(pk=pk).first()
    if dataset is None:
        raise Invalid(_("This session has no such dataset."), field=field)
    if dataset.state == Dataset.State.FAILED:
        raise Invalid(reports.unreadable(dataset.name, dataset.error), field=field)
    return dataset


def _fresh(analysis: Analysis) -> Analysis:
    session = sessions.hold(analysis.session)
    sessions.check_open(session)
    if not (fresh := session.analyses.questions().filter(pk=analysis.pk).first()):
        raise Conflict(_("It was deleted meanwhile."))
    return fresh
