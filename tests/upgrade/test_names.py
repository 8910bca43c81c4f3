"""The Python, task and queue names that deployments and other programs are written against."""

import json

import pytest

from tests.running import PATIENCE, Product
from tests.upgrade.releases import RELEASES

pytestmark = pytest.mark.slow

CELERY_NAMES = """
import inspect, json
from balcao.celery import app
app.loader.import_default_modules()
tasks = {
    name: len(inspect.signature(task.run).parameters)
    for name, task in app.tasks.items() if not name.startswith("celery.")
}
print(json.dumps({"tasks": tasks, "queues": sorted(app.amqp.queues)}))
"""

OFFERED_NAMES = """
import sys
from pathlib import Path
from wsgiref.util import setup_testing_defaults

from balcao.wsgi import application
from balcao.core.monitoring import findings
from balcao.core.rules.tables.reading import Table, Unreadable, read
from django.core.management import execute_from_command_line

request = {"PATH_INFO": "/healthz"}
setup_testing_defaults(request)
application(request, lambda status, headers: print("healthz:", status))

file = Path("sales.csv")
file.write_text("cliente;valor\\nAlves;10,50\\n")
print("is a table:", isinstance(read(file), Table))
file.write_text("")
try:
    read(file)
except Unreadable:
    print("an empty file is refused")

findings.checks["Printer"] = lambda: [findings.ok("It has paper.")]
execute_from_command_line(["manage.py", "doctor"])
"""


@pytest.fixture(scope="module")
def bare():
    with Product(running=False, DATABASE_URL="") as product:
        yield product


def printed(product, *arguments):
    log = product.folder / "printed.log"
    log.unlink(missing_ok=True)
    product.spawn(*arguments, log=log).wait(PATIENCE)
    return log.read_text()


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_queued_tasks_are_still_known_and_deployed_workers_read_every_queue(
    release, code_of, bare, monkeypatch
):
    now = json.loads(printed(bare, "-c", CELERY_NAMES).splitlines()[-1])
    monkeypatch.setitem(bare.environment, "PYTHONPATH", str(code_of(release)))
    before = json.loads(printed(bare, "-c", CELERY_NAMES).splitlines()[-1])

    assert "core.take_turns" in before["tasks"]
    assert before["tasks"].items() <= now["tasks"].items()
    assert now["queues"] == before["queues"]


def test_celery_finds_the_application(bare):
    assert "core.sweep" in printed(bare, "-m", "celery", "-A", "balcao", "report")


def test_the_offered_python_names_work(bare):
    bare.manage("migrate")
    output = printed(bare, "-c", OFFERED_NAMES)
    for line in ("healthz: 200", "is a table: True", "an empty file is refused", "It has paper."):
        assert line in output
