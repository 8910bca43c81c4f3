"""A Celery worker for each queue, and beat, as threads of this process."""

import threading
import time

from celery import Celery, beat
from celery.worker import WorkController, state
from django.conf import settings

from balcao.core.jobs.services import broker
from balcao.core.jobs.services.broker import Queue
from balcao.core.ops.embedded import transport


class Workers:
    def __init__(self) -> None:
        self._consumers = [
            threading.Thread(target=_worker(queue).start, name=f"{queue}-worker", daemon=True)
            for queue in Queue
        ]
        self._beat = beat.Service(broker.app, scheduler_cls=settings.CELERY_BEAT_SCHEDULER)
        self._clock = threading.Thread(target=self._beat.start, name="beat", daemon=True)

    def start(self) -> None:
        if settings.EMBEDDED_BROKER:
            broker.skip_repeats()
        for thread in (*self._consumers, self._clock):
            thread.start()

    @property
    def are_alive(self) -> bool:
        return all(thread.is_alive() for thread in (*self._consumers, self._clock))

    def stop(self, seconds: float) -> bool:
        """Let the tasks in progress finish. False if some are still running after `seconds`."""
        deadline = time.monotonic() + seconds
        self._beat.stop()
        state.should_stop = 0  # The exit code that Celery's own signal handler sets.
        for thread in self._consumers:
            while thread.is_alive() and time.monotonic() < deadline:
                transport.wake_consumers()
                thread.join(0.05)
        return not any(thread.is_alive() for thread in self._consumers)


def _worker(queue: Queue) -> WorkController:
    # The choice of queues belongs to an application, so each worker needs its own.
    app: Celery = broker.application()
    app.conf.worker_enable_remote_control = False
    return WorkController(
        app=app,
        hostname=f"{queue}@balcao",
        queues=[queue.value],
        concurrency=settings.WORKER_THREADS[queue],
        # With any limit, the consumer stalls until its next time-out for want of acknowledgements.
        prefetch_multiplier=0,
        # Kombu has one event loop for the whole process.
        use_eventloop=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
