from balcao.core.delivery.services import outbox
from balcao.core.jobs.models import Job
from balcao.core.jobs.services import jobs, sweeps
from balcao.core.jobs.services.broker import app
from balcao.core.turns.services import turns


@app.task(name=turns.TASK)
def take_turns(thread_id: int) -> None:
    turns.take(thread_id)


@app.task(name=outbox.TASK)
def deliver(entry_id: int) -> None:
    outbox.deliver(entry_id)


@app.task(name="core.sweep")
def sweep() -> None:
    sweeps.run()


def _declare(model: type[Job]) -> None:
    @app.task(name=jobs.task_name(model))
    def take(job_id: int) -> None:
        if job := model._default_manager.filter(pk=job_id).first():
            jobs.run(job)


for kind in jobs.kinds():
    _declare(kind)
