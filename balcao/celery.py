"""The Celery application for `celery -A balcao worker` and `celery -A balcao beat`."""

import os
from typing import Any

import django
from celery.concurrency.thread import TaskPool
from celery.signals import celeryd_after_setup
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "balcao.settings")
django.setup()

from balcao.core.db import pool  # noqa: E402
from balcao.core.jobs.services.broker import Queue, app  # noqa: E402
from balcao.core.ops.embedded import setup  # noqa: E402

__all__ = ["app"]


@celeryd_after_setup.connect
def _prepare(instance: Any, **_: Any) -> None:
    """Workers that answer no one are spared the memory. A model's threads do not survive a fork."""
    if Queue.TURNS in instance.app.amqp.queues.consume_from and instance.pool_cls is TaskPool:
        setup.preload()
    pool.start()
    # A destination's share is of the threads that this worker really has.
    threads = settings.WORKER_THREADS
    threads[Queue.DELIVERIES] = min(threads[Queue.DELIVERIES], instance.concurrency)
