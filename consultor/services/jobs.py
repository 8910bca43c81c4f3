"""The life of a dataset's reading and of an analysis: queued, reserved, then done or failed."""

import time
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from balcao.core import broker
from balcao.core.rules.text import storable
from balcao.core.services import intake, sweeps, transitions, turns
from balcao.core.services.transitions import Move
from consultor.models import Analysis, Dataset, Session
from consultor.services import sessions

J = TypeVar("J", Dataset, Analysis)

TASKS = {Dataset: "consultor.read_dataset", Analysis: "consultor.run_analysis"}
MAX_ATTEMPTS = 3
# After this, the worker is taken for dead.
LEASE = timedelta(minutes=2)
# Progress, in per cent, at the start of each step.
READING, COMPUTING = 15, 65


def queue(job: J) -> None:
    """The caller holds the session's lock."""
    job.due_at, job.attempts, job.progress, job.error = timezone.now(), 0, 0, ""
    job.save()
    if job.state != job.State.PENDING:
        transitions.make(job, Move(job.repeat.__name__))
    wake(type(job), job.pk)


def wake(model: type[J], pk: int) -> None:
    broker.wake(TASKS[model], pk, broker.Queue.GENERATION)


def lock(job: J) -> J | None:
    """A fresh copy, unless it was removed."""
    sessions.hold_quietly(job.session)
    return type(job).objects.filter(pk=job.pk).first()


@transaction.atomic
def reserve(found: J, give_up: Callable[[J], None]) -> J | None:
    """Take a job that is due. The attempt counts first, as a file can kill its worker."""
    job = lock(found)
    if not job or not job.due_at or job.due_at > timezone.now():
        return None
    if job.attempts >= MAX_ATTEMPTS:
        give_up(job)
        return None
    job.attempts, job.progress, job.due_at = job.attempts + 1, READING, timezone.now() + LEASE
    job.save()
    return job


def reclaim(reserved: J) -> J | None:
    """Lock a job to save its outcome. None when it was asked for again, or removed, meanwhile."""
    job = lock(reserved)
    return job if job and job.due_at == reserved.due_at else None


def advance(reserved: J, progress: int) -> None:
    type(reserved).objects.filter(pk=reserved.pk, due_at=reserved.due_at).update(progress=progress)


@transaction.atomic
def release(reserved: J) -> None:
    """Hand back a job whose attempt broke."""
    if job := reclaim(reserved):
        job.due_at = timezone.now()
        job.save(update_fields=["due_at"])
        wake(type(job), job.pk)


def end(job: J, error: str = "") -> None:
    """The caller holds the session's lock."""
    job.error = storable(error)
    transitions.make(job, Move(job.fail.__name__ if error else job.finish.__name__))
    transaction.on_commit(turns.announce)


def has_figures_coming(session: Session) -> bool:
    """Whether a document written now would miss a result that is on its way."""
    from_the_chat = session.datasets.exclude(Q(due_at=None) | Q(message=None))
    return from_the_chat.exists() or session.analyses.exclude(due_at=None).exists()


def wait_for(job: J, seconds: float) -> J:
    deadline = time.monotonic() + seconds
    with intake.seat() as seated:
        job.refresh_from_db()
        while seated and job.due_at and (left := deadline - time.monotonic()) > 0:
            with turns.finished:
                turns.finished.wait(min(left, intake.POLL_SECONDS))
            job.refresh_from_db()
    return job


def sweep() -> None:
    """Requeue jobs whose wake-up was lost, or whose worker died."""
    before = timezone.now() - turns.REQUEUE_AFTER
    for model, task in TASKS.items():
        due = model._default_manager.filter(due_at__lte=before).order_by("due_at")
        for pk in due.values_list("pk", flat=True)[: sweeps.BATCH]:
            broker.wake(task, pk, broker.Queue.GENERATION)


def release_all() -> None:
    """For a process that knows itself to be the only worker, as it starts."""
    for model in TASKS:
        model._default_manager.exclude(due_at=None).update(due_at=timezone.now())
