import threading

from balcao.core.jobs.services import pacing


def test_workers_that_wait_for_a_server_let_the_others_in():
    everyone = threading.Barrier(8, timeout=30)
    met = []

    def work():
        with pacing.working(), pacing.working(urgent=True), pacing.waiting():
            met.append(everyone.wait())

    workers = [threading.Thread(target=work) for _ in range(everyone.parties)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert sorted(met) == list(range(everyone.parties))
