"""Slow work on a record: lease it, work with no lock held, then store the outcome once."""

import logging
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Generic, TypeVar

from django.apps import apps
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from balcao.core import registry
from balcao.core.jobs.models import Job
from balcao.core.jobs.services import broker, retries, sweeps, waiting

logger = logging.getLogger(__name__)

J = TypeVar("J", bound=Job)

_LEASE = ("due_at", "attempts", "lease_token")


@dataclass(frozen=True)
class Handler(Generic[J]):
    model: type[J]
    # Runs with no transaction open, and writes only after `renew` or `finish` allows it.
    work: Callable[[J], None]
    # Records that the job failed for good. It is locked.
    give_up: Callable[[J], None]
    # A worker that is silent for this long is taken for dead.
    lease: timedelta
    # Takes the lock that must come before the row's own.
    lock_first: Callable[[J], object] = lambda job: None
    # A job that is not ready stays due, and whatever it waits for wakes it.
    is_ready: Callable[[J], bool] = lambda job: True


def kinds() -> list[type[Job]]:
    return [model for model in apps.get_models() if issubclass(model, Job)]


def task_name(model: type[Job]) -> str:
    return model._meta.label_lower


def queue(job: Job) -> None:
    """Save a new or locked job as due. A worker that already has it can no longer store."""
    job.due_at, job.attempts, job.lease_token = timezone.now(), 0, None
    job.save()
    _wake(type(job), job.pk)


def wake(jobs: QuerySet[J]) -> None:
    waiting = jobs.exclude(due_at=None).order_by("due_at")
    for pk in waiting.values_list("pk", flat=True)[: sweeps.BATCH]:
        _wake(jobs.model, pk)


def run(job: Job) -> None:
    """Do a job that is due, unless another worker has it. It is retried as a turn is."""
    failures = 0
    leased = _lease(job)
    while leased:
        try:
            _handler(job).work(leased)
        except Exception as error:
            logger.exception("%s %s failed on attempt %s", job._meta.label, job.pk, leased.attempts)
            failures += retries.count_failure(error)
            leased = _retry(leased, failures)
        else:
            return


def lock(job: J) -> J | None:
    """A fresh copy, unless it was removed."""
    _handler(job).lock_first(job)
    return _row(job).select_for_update(no_key=True).first()


def renew(leased: Job, **progress: Any) -> bool:
    """Store these fields and gain time for one more step. False when the worker should stop."""
    due_at = timezone.now() + _handler(leased).lease
    held = _row(leased).filter(lease_token=leased.lease_token)
    return bool(held.update(due_at=due_at, **progress))


def finish(leased: J) -> J | None:
    """End a job, in the transaction that stores its outcome, and return a fresh, locked copy.

    None when it was asked for again, taken over or removed meanwhile: nothing may be stored.
    """
    if job := _reclaim(leased):
        _end(job)
    return job


def sweep() -> None:
    """Requeue jobs whose wake-up was lost, or whose worker died."""
    before = timezone.now() - sweeps.REQUEUE_AFTER
    for model in kinds():
        wake(model._default_manager.filter(due_at__lte=before))


def clear_leases() -> None:
    """For a process that knows itself to be the only worker, as it starts."""
    for model in kinds():
        leased = model._default_manager.exclude(lease_token=None)
        leased.update(due_at=timezone.now(), lease_token=None)


@transaction.atomic
def _lease(found: J) -> J | None:
    job = lock(found)
    if not job or not job.due_at or job.due_at > timezone.now():
        return None
    return _attempt(job, failures=0) if _handler(job).is_ready(job) else None


@transaction.atomic
def _retry(leased: J, failures: int) -> J | None:
    job = _reclaim(leased)
    return _attempt(job, failures) if job else None


def _attempt(job: J, failures: int) -> J | None:
    handler = _handler(job)
    if retries.gives_up(failures, job.attempts):
        _end(job)
        handler.give_up(job)
        return None
    # Counted before the work, so that a file that kills its worker is counted too.
    job.attempts += 1
    job.due_at, job.lease_token = timezone.now() + handler.lease, uuid.uuid4()
    job.save(update_fields=_LEASE)
    return job


def _reclaim(leased: J) -> J | None:
    job = lock(leased)
    return job if job and job.lease_token == leased.lease_token else None


def _end(job: Job) -> None:
    job.due_at, job.lease_token = None, None
    job.save(update_fields=_LEASE)
    # A caller may be waiting for it.
    transaction.on_commit(waiting.announce)


def _handler(job: J) -> Handler[J]:
    return {each.model: each for each in registry.of(Handler)}[type(job)]


def _row(job: J) -> QuerySet[J]:
    return type(job)._default_manager.filter(pk=job.pk)


def _wake(model: type[Job], pk: int) -> None:
    broker.wake(task_name(model), pk, broker.Queue.GENERATION)
