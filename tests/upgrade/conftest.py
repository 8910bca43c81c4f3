"""Installations that a release filled, and that today's code has since opened."""

import contextlib
import functools
import itertools
import json
import os
from dataclasses import dataclass

import pytest

from tests.loopback import HOST
from tests.receivers import SmtpServer
from tests.running import CLASSIFIER_CACHE, PATIENCE, ROOT, Product
from tests.upgrade.contents import Contents
from tests.upgrade.releases import RELEASES, Release

# Product takes PostgreSQL when there is one, unless it is told otherwise.
DATABASES = {"sqlite": {"DATABASE_URL": ""}, "postgresql": {}}


@dataclass(frozen=True)
class Old:
    """A stopped installation, as a release left it. `facts` come from its script in records/."""

    release: Release
    product: Product
    contents: Contents
    facts: dict

    @property
    def backup(self):
        return self.product.folder / "backup.zip"


@dataclass(frozen=True)
class Upgraded:
    old: Old
    product: Product
    # Read before the server started, as its timers and turns then change rows.
    contents: Contents
    mail: list


@pytest.fixture(scope="package")
def code_of(tmp_path_factory):
    """The folder with a release's code."""

    @functools.cache
    def export(release):
        folder = tmp_path_factory.mktemp(str(release))
        release.export(folder)
        return folder

    return export


@pytest.fixture(scope="package")
def smtp():
    with SmtpServer() as server:
        yield server


@pytest.fixture(scope="package")
def left_by(code_of, smtp):
    """A release's installation on a database. It is made once, for both ways of upgrading."""

    @functools.cache
    def fill(release, database):
        product = stack.enter_context(_installation(database, smtp))
        output, log = product.folder / "facts.json", product.folder / "records.log"
        with _run_by(product, release, code_of(release)):
            code = product.spawn(release.script, output, log=log).wait(PATIENCE)
            assert code == 0, log.read_text()
            old = Old(release, product, Contents.of(product), json.loads(output.read_text()))
            product.manage("backup", old.backup)
        return old

    with contextlib.ExitStack() as stack:
        yield fill


# One flat list, so that pytest runs each installation's tests together.
@pytest.fixture(
    scope="package",
    params=list(itertools.product(RELEASES, DATABASES, ["migrated", "restored"])),
    ids=lambda case: "-".join(map(str, case)),
)
def upgraded(request, left_by, smtp):
    release, database, way = request.param
    if database == "postgresql" and not os.environ.get("TEST_DATABASE_URL"):
        pytest.skip("Set TEST_DATABASE_URL to a PostgreSQL server.")
    old = left_by(release, database)
    with contextlib.ExitStack() as stack:
        if way == "restored":
            product = stack.enter_context(_installation(database, smtp))
            product.manage("restore", old.backup)
        else:
            product = old.product
            product.manage("prepare")
        contents = Contents.of(product)
        smtp.messages.clear()
        product.start()
        stack.callback(product.kill)
        product.key = old.facts["keys"]["admin"]
        yield Upgraded(old, product, contents, smtp.messages)


@pytest.fixture
def old(upgraded):
    return upgraded.old


@pytest.fixture
def product(upgraded):
    return upgraded.product


def _installation(database, smtp):
    mail = f"smtp://{HOST}:{smtp.port}"
    return Product(running=False, EMAIL_URL=mail, **DATABASES[database])


@contextlib.contextmanager
def _run_by(product, release, code):
    """The release keeps its trained classifier apart, as today's code may clear it away."""
    cache, trained = product.data / "cache", CLASSIFIER_CACHE.with_name(f"classifier-{release}")
    trained.mkdir(exist_ok=True)
    aside = cache.rename(product.folder / "cache")
    cache.symlink_to(trained)
    environment = product.environment
    product.script = code / "manage.py"
    product.environment = environment | {
        "PYTHONPATH": str(code),
        "DJANGO_SETTINGS_MODULE": "balcao.settings",
    }
    yield
    product.script, product.environment = ROOT / "manage.py", environment
    aside.replace(cache)
