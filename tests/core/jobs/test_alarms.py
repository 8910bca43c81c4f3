from functools import partial
from queue import Queue

from balcao.core.jobs.services import alarms


def test_an_alarm_rings_although_a_later_one_was_set_first():
    rung = Queue()
    alarms.set_for(3600, partial(rung.put, "late"))
    alarms.set_for(0.01, partial(rung.put, "soon"))
    assert rung.get(timeout=30) == "soon"
    assert rung.empty()


def test_a_cancelled_alarm_does_not_ring():
    rung = Queue()
    alarms.set_for(0.5, partial(rung.put, "cancelled")).cancel()
    alarms.set_for(0.51, partial(rung.put, "kept"))
    assert rung.get(timeout=30) == "kept"
