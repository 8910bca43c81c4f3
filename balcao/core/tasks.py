from balcao.core.broker import app
from balcao.core.services import outbox, sweeps, transcription, turns

transcription.register()


@app.task(name=turns.TASK)
def take_turns(thread_id: int) -> None:
    turns.take(thread_id)


@app.task(name=outbox.TASK)
def deliver(entry_id: int) -> None:
    outbox.deliver(entry_id)


@app.task(name="core.sweep")
def sweep() -> None:
    sweeps.run()
