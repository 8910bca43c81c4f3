from celery.signals import task_prerun

from balcao.core.jobs.services import broker
from balcao.core.jobs.services.broker import Queue
from balcao.core.turns.services import turns


def test_a_task_in_line_is_not_sent_again_until_it_starts(transactional_db, monkeypatch):
    monkeypatch.setattr(broker, "_in_line", None)
    broker.skip_repeats()
    with broker.app.connection() as connection, connection.channel() as channel:
        queue = broker.app.amqp.queues[Queue.DOWNLOADS].bind(channel)
        queue.declare()
        queue.purge()
        for thread_id in (1, 1, 2):
            broker.wake(turns.TASK, thread_id, Queue.DOWNLOADS)
        task = broker.app.tasks[turns.TASK]
        task_prerun.send(sender=task, task=task, args=[1])
        for thread_id in (1, 2):
            broker.wake(turns.TASK, thread_id, Queue.DOWNLOADS)
        sent = [each.payload[0] for each in iter(lambda: queue.get(no_ack=True), None)]
    assert sent == [[1], [2], [1]]
