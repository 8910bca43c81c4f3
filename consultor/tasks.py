from balcao.core.broker import app
from consultor.engine import computing, generation
from consultor.models import Analysis, Dataset
from consultor.services import deliverables, jobs


@app.task(name=deliverables.TASK)
def generate(deliverable_id: int) -> None:
    generation.generate(deliverable_id)


@app.task(name=jobs.TASKS[Dataset])
def read_dataset(dataset_id: int) -> None:
    computing.read(dataset_id)


@app.task(name=jobs.TASKS[Analysis])
def run_analysis(analysis_id: int) -> None:
    computing.run(analysis_id)
