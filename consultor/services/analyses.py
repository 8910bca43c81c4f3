"""Asking for an analysis, and opening one of its figures onto the rows behind it."""

from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core import confined
from balcao.core.errors import Conflict, Invalid
from balcao.core.jobs.services import jobs
from balcao.core.tables.values import Unreadable
from balcao.core.text.normalising import fold, shorten
from consultor.models import Analysis, Dataset, Session
from consultor.rules import mappings, querying, reports, tabulating
from consultor.rules.analyses.catalog import METHODS
from consultor.rules.analyses.spec import Needs, Request
from consultor.rules.tabulating import Computed, Rows
from consultor.services import computations, content, datasets, results, sessions

MOST_REPEATED = 5
TITLE_LENGTH = 200


@transaction.atomic
def start(session: Session, user: User, asked: Request, dataset: Dataset | None) -> Analysis:
    session = sessions.hold_open(session)
    fresh = session.datasets.filter(pk=dataset.pk).first() if dataset else None
    if dataset and not fresh:
        raise Invalid(_("This session has no such dataset."), field="dataset")
    return request(session, user, asked, fresh)[0]


def request(
    session: Session,
    user: User | None,
    asked: Request,
    dataset: Dataset | None,
    message_id: int | None = None,
    *,
    scope: str = "",
) -> tuple[Analysis, bool]:
    """Have an analysis run, unless this very one was. The caller holds the lock.

    `scope` is the rest of a request in words, which the worker reads against the sheet.
    Returns the row and whether there is new work to do.
    """
    asked = replace(asked, method=fold(asked.method).replace("-", "_"))
    if asked.method not in METHODS:
        message = _("Choose one of these methods: %(known)s.") % {"known": ", ".join(METHODS)}
        raise Invalid(message, field="method")
    if dataset and dataset.state == Dataset.State.FAILED:
        raise Invalid(reports.unreadable(dataset.name, dataset.error), field="dataset")
    try:
        mappings.check(asked, has_table=dataset is not None)
        asked = completed(asked, dataset, scope)
        if dataset and dataset.state == Dataset.State.DONE and not scope:
            mappings.check_columns(asked, dataset.as_preview.every_header)
    except Needs as needs:
        field = "columns" if needs.roles else "params" if needs.params else "dataset"
        raise Invalid(str(needs), field=field) from None
    alike = session.analyses.filter(dataset=dataset, method=asked.method).defer("result")
    analysis = next((each for each in alike if _is_same(each, asked, scope)), None)
    if analysis and analysis.error != reports.BROKE:
        return analysis, False
    analysis = analysis or Analysis(session=session, dataset=dataset, created_by=user)
    analysis.method, analysis.title = asked.method, title(asked.method)
    analysis.message_id, analysis.question = message_id, scope
    assign(analysis, asked)
    computations.queue(analysis)
    return analysis, True


def _is_same(analysis: Analysis, asked: Request, scope: str) -> bool:
    if scope:
        # "Do mês passado" is another month on another day.
        is_fresh = analysis.computed_on == timezone.localdate()
        return (
            is_fresh
            and analysis.question == scope
            and asked.params.items() <= analysis.params.items()
        )
    is_read = not analysis.question or analysis.state == Analysis.State.DONE
    return is_read and analysis.as_request == asked


def assign(analysis: Analysis, asked: Request) -> None:
    analysis.columns, analysis.params = list(asked.columns.items()), dict(asked.params)
    analysis.filters = list(asked.filters)


def completed(asked: Request, dataset: Dataset | None, scope: str) -> Request:
    proposal = dataset.as_preview.mapping(asked.method) if dataset else None
    return mappings.complete(asked, proposal, afresh=bool(scope))


def follow_up(
    dataset: Dataset, user: User | None, message_id: int | None, *, only_repeats: bool = False
) -> list[tuple[Analysis, bool]]:
    """Repeat what was run on earlier files, or run what fits best. The caller holds the lock."""
    proposals = dataset.as_preview.proposals
    chosen = [each for each in proposals if each.is_remembered][:MOST_REPEATED]
    chosen = chosen if chosen or only_repeats else proposals[:1]
    return [request(dataset.session, user, each.as_request, dataset, message_id) for each in chosen]


def earlier(dataset: Dataset) -> list[tuple[Request, list[str]]]:
    """What was run on the session's other files, newest first, each with its file's headers."""
    others = dataset.session.datasets.exclude(pk=dataset.pk)
    former = {other.pk: other.as_preview.every_header for other in others}
    done = dataset.session.analyses.methods().filter(state=Analysis.State.DONE, dataset__in=former)
    # The first of a method becomes its default, which one narrowed in words should not.
    ordered = sorted(done.defer("result").reverse(), key=lambda each: bool(each.question))
    return [(each.as_request, list(former[each.dataset_id or 0])) for each in ordered]


def title(method: str, computed: Computed | None = None) -> str:
    """The playbook's, under which the request for its data was recorded, and then its scope."""
    playbooks = (each.title for each in content.playbooks() if each.method == method)
    name = next(playbooks, METHODS[method].title)
    if computed and computed.result.title != METHODS[method].title:
        name = computed.result.title
    return (
        shorten(f"{name} ({computed.scope})", TITLE_LENGTH) if computed and computed.scope else name
    )


@transaction.atomic
def remove(analysis: Analysis) -> None:
    """Its evidence goes back to the analysis before it, or goes with it."""
    if locked := jobs.lock(analysis):
        results.remove(locked)
        results.release_documents(analysis.session)
        jobs.wake(analysis.session.analyses.questions())


def rows_behind(analysis: Analysis, key: str, start: int, size: int) -> Rows:
    """Reads the file again, so no transaction may be open."""
    if analysis.state != Analysis.State.DONE or analysis.dataset is None:
        raise Conflict(_("This analysis has no rows to show."))
    if key not in results.openings(analysis.as_result):
        raise Invalid(_("This analysis has no such figure."), field="key")
    try:
        opened = (analysis.computed_on, key, slice(start, start + size))
        if analysis.is_question:
            files = datasets.queried(analysis)
            return confined.FILES.run(querying.rows_behind, files, analysis.as_query, *opened)
        file, asked = datasets.table(analysis.dataset), analysis.as_request
        # A result with no `notices` was stored by a version that counted every row.
        asked = asked if "notices" in analysis.result else mappings.unscreened(asked)
        return confined.FILES.run(tabulating.rows_behind, file, asked, *opened)
    except Unreadable as error:
        raise Conflict(str(error)) from None
