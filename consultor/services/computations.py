"""The life of a dataset's reading and of an analysis: in progress, then done or failed."""

import time

from django.db.models import Q
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict
from balcao.core.jobs.services import jobs, waiting
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.text.normalising import storable
from consultor.models import Analysis, Dataset, Session


def queue(job: Dataset | Analysis) -> None:
    """The caller holds the session's lock."""
    job.progress, job.error = 0, ""
    jobs.queue(job)
    if job.state != job.State.PENDING:
        transitions.make(job, Move(job.repeat.__name__))


def end(job: Dataset | Analysis, error: str = "") -> None:
    """The caller holds the session's lock."""
    job.error = storable(error)
    transitions.make(job, Move(job.fail.__name__ if error else job.finish.__name__))


def has_figures_coming(session: Session) -> bool:
    """Whether a document written now would miss a result that is on its way."""
    from_the_chat = session.datasets.exclude(Q(due_at=None) | Q(message=None))
    evidence_to_be = session.analyses.exclude(method=Analysis.QUERY, is_pinned=False)
    return from_the_chat.exists() or evidence_to_be.exclude(due_at=None).exists()


def wait_for(job: Dataset | Analysis, seconds: float) -> None:
    """Refresh a job until it is over, or the time is."""
    deadline = time.monotonic() + seconds
    with waiting.seat() as seated:
        try:
            job.refresh_from_db()
            if seated:
                waiting.watch(job, lambda: job.due_at is None, deadline)
        except job.DoesNotExist:
            raise Conflict(_("It was deleted meanwhile.")) from None
