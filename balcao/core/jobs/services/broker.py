"""Celery only wakes workers: the database is the queue of record."""

import logging
import time
import uuid
from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from typing import Any

from celery import Celery, Task
from celery.signals import task_postrun, task_prerun
from django.db import close_old_connections, transaction
from django.utils import timezone
from kombu.transport import virtual

from balcao.core.db import pool
from balcao.core.jobs.services import alarms

logger = logging.getLogger(__name__)

# While the broker is down, requests stop waiting for it and leave their work to the sweep.
PAUSE_SECONDS = 3.0
_paused_until = 0.0
# A longer wait is left to the sweep.
LONGEST_ALARM_SECONDS = 30.0
# The tasks, with their ids, that no worker has started yet. Only a process that is its own broker
# and its only worker can know.
_in_line: set[tuple[str, int]] | None = None


class Queue(StrEnum):
    """Each has its own threads, so that slow work never holds up a reply."""

    TURNS = "turns"
    DELIVERIES = "deliveries"
    GENERATION = "generation"
    DOWNLOADS = "downloads"
    ARRIVALS = "arrivals"
    SWEEPS = "sweeps"


def application() -> Celery:
    # Celery's Django fix-up reconnects to the database for every task.
    made = Celery("balcao", fixups=[], set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.conf.task_queues = {queue.value: {"routing_key": queue.value} for queue in Queue}
    made.conf.task_default_queue = Queue.TURNS.value
    return made


# kombu hands a worker's unstarted tasks back as it disconnects, and can crash the worker when
# that is because Redis died. The sweep requeues them anyway.
virtual.Channel.do_restore = False

app = application()
app.set_default()


@task_prerun.connect
def _begin(task: Task, args: Sequence[int], **kwargs: Any) -> None:
    if _in_line is not None and args:
        _in_line.discard((task.name, args[0]))
    if not task.request.is_eager:
        close_old_connections()


@task_postrun.connect
def _give_the_connection_back(**kwargs: Any) -> None:
    pool.give_back()


def skip_repeats() -> None:
    """From now on, a record whose task is already in line gets no second one."""
    global _in_line
    _in_line = set()


def wake(task: str, record_id: int, queue: Queue) -> None:
    """Ask a worker to look at a record, once the current transaction has committed."""
    transaction.on_commit(lambda: _publish(task, record_id, queue))


def wake_at(moment: datetime, task: str, record_id: int, queue: Queue) -> None:
    """Like `wake`, for a record whose due time comes sooner than a sweep would notice."""
    seconds = (moment - timezone.now()).total_seconds()
    if seconds <= 0:
        wake(task, record_id, queue)
    # An eager task would run in the alarms' own thread.
    elif seconds <= LONGEST_ALARM_SECONDS and not app.conf.task_always_eager:
        transaction.on_commit(
            lambda: alarms.set_for(seconds, lambda: _publish(task, record_id, queue))
        )


def _publish(task: str, record_id: int, queue: Queue) -> None:
    global _paused_until
    in_line = set() if _in_line is None else _in_line
    if time.monotonic() < _paused_until or (task, record_id) in in_line:
        return
    in_line.add((task, record_id))
    try:
        if app.conf.task_always_eager:
            app.tasks[task].apply_async((record_id,))
        else:
            _send(task, record_id, queue)
    except Exception as error:
        in_line.discard((task, record_id))
        _paused_until = time.monotonic() + PAUSE_SECONDS
        logger.warning("The broker refused %s; the sweep will requeue it: %r", task, error)


def _send(task: str, record_id: int, queue: Queue) -> None:
    """The least that Celery's message protocol asks for. `apply_async` does much besides."""
    with app.producer_pool.acquire(block=True) as producer:
        producer.publish(
            ((record_id,), {}, None),
            headers={"lang": "py", "task": task, "id": uuid.uuid4().hex},
            serializer="json",
            exchange="",
            routing_key=queue.value,
            declare=[app.amqp.queues[queue.value]],
            delivery_mode="persistent",
        )
