from balcao.core.broker import app
from consultor.engine import generation
from consultor.services import deliverables


@app.task(name=deliverables.TASK)
def generate(deliverable_id: int) -> None:
    generation.generate(deliverable_id)
