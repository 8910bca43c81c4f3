from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import InterfaceError, OperationalError, transaction

from balcao.core.jobs.services import broker, jobs, sweeps
from gatte.models import CustomerImport
from tests.threads import at_once

LEASE = timedelta(minutes=1)
PAST_THE_LEASE = LEASE + sweeps.REQUEUE_AFTER + timedelta(seconds=1)


class Tally:
    """A job that adds one to its row's total. Each attempt first meets the next surprise."""

    def __init__(self):
        self.surprises, self.is_ready = [], True
        self.job = CustomerImport(name="tally")
        self.handler = jobs.Handler(
            CustomerImport, self._work, self._give_up, LEASE, is_ready=lambda job: self.is_ready
        )

    def run(self):
        with suppress(SystemExit):
            jobs.run(self.job)

    @property
    def outcome(self):
        job = CustomerImport.objects.get()
        return ("due" if job.due_at else job.cause or "done", job.total, job.attempts)

    def _work(self, leased):
        surprise = self.surprises.pop(0) if self.surprises else lambda leased: None
        if isinstance(surprise, type):
            raise surprise
        surprise(leased)
        with transaction.atomic():
            if job := jobs.finish(leased):
                job.total += 1
                job.save()

    def _give_up(self, job):
        job.cause = "given up"
        job.save()


@pytest.fixture
def woken(monkeypatch):
    ids = []
    monkeypatch.setattr(broker, "wake", lambda task, pk, queue: ids.append(pk))
    return ids


@pytest.fixture
def tally(db, woken, register):
    made = Tally()
    register(made.handler)
    jobs.queue(made.job)
    return made


def test_a_job_that_is_woken_twice_is_done_once(tally, woken):
    assert woken == [tally.job.pk]
    tally.run()
    tally.run()
    assert tally.outcome == ("done", 1, 1)


def test_workers_that_start_together_do_it_once(transactional_db, tally):
    assert at_once([tally.run] * 4) == [None] * 4
    assert tally.outcome == ("done", 1, 1)


@pytest.mark.parametrize(("failures", "outcome"), [(2, ("done", 1, 3)), (3, ("given up", 0, 3))])
def test_the_third_failure_is_the_last(tally, failures, outcome):
    tally.surprises = [ValueError] * failures
    tally.run()
    assert tally.outcome == outcome


@pytest.mark.parametrize("outage", [OperationalError, InterfaceError, SystemExit])
@pytest.mark.parametrize(("times", "outcome"), [(9, ("done", 1, 10)), (10, ("given up", 0, 10))])
def test_an_outage_is_no_failure_but_ten_attempts_are_the_most(
    tally, time_machine, outage, times, outcome
):
    tally.surprises = [outage] * times
    time_machine.move_to(tally.job.due_at)
    for _ in range(times + 1):
        tally.run()
        time_machine.shift(PAST_THE_LEASE)
    assert tally.outcome == outcome


def test_the_sweep_wakes_a_job_whose_wake_up_was_lost(tally, woken, time_machine):
    woken.clear()
    time_machine.move_to(tally.job.due_at, tick=False)
    jobs.sweep()
    assert woken == []
    time_machine.shift(sweeps.REQUEUE_AFTER)
    jobs.sweep()
    assert (woken, tally.outcome) == ([tally.job.pk], ("due", 0, 0))


def test_a_dead_workers_job_is_left_alone_until_its_lease_ends(tally, woken, time_machine):
    woken.clear()
    time_machine.move_to(tally.job.due_at)
    tally.surprises = [SystemExit]
    tally.run()
    tally.run()
    jobs.sweep()
    assert (woken, tally.outcome) == ([], ("due", 0, 1))
    time_machine.shift(PAST_THE_LEASE)
    jobs.sweep()
    assert woken == [tally.job.pk]


def test_the_only_worker_takes_back_its_jobs_as_it_starts(tally):
    tally.surprises = [SystemExit]
    tally.run()
    jobs.clear_leases()
    tally.run()
    assert tally.outcome == ("done", 1, 2)


def test_a_slow_worker_stores_nothing_once_another_has_taken_over(tally, time_machine):
    def stall(leased):
        time_machine.shift(PAST_THE_LEASE)
        tally.run()
        jobs.renew(leased, total=99)

    time_machine.move_to(tally.job.due_at)
    tally.surprises = [stall]
    tally.run()
    assert tally.outcome == ("done", 1, 2)


def test_a_worker_that_renews_its_lease_keeps_the_job(tally, time_machine):
    def plod(leased):
        for position in range(3):
            time_machine.shift(LEASE / 2)
            jobs.renew(leased, position=position)
            tally.run()

    time_machine.move_to(tally.job.due_at)
    tally.surprises = [plod]
    tally.run()
    assert (tally.outcome, CustomerImport.objects.get().position) == (("done", 1, 1), 2)


def test_asking_again_discards_the_attempt_in_progress(tally):
    tally.surprises = [lambda leased: jobs.queue(jobs.lock(leased))]
    tally.run()
    assert tally.outcome == ("due", 0, 0)


def test_a_job_that_is_removed_meanwhile_stays_removed(tally):
    tally.surprises = [lambda leased: CustomerImport.objects.all().delete()]
    tally.run()
    assert not CustomerImport.objects.exists()


def test_a_job_that_is_not_ready_spends_no_attempt(tally):
    tally.is_ready = False
    tally.run()
    assert tally.outcome == ("due", 0, 0)
