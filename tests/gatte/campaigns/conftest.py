import pytest

from tests.core.api.calling import Caller
from tests.gatte.campaigns.mailing import Mailing
from tests.gatte.channels.conftest import evolution, line, meta

__all__ = ["evolution", "line", "meta"]


@pytest.fixture
def boss(supervisor):
    return Caller(supervisor, "gatte")


@pytest.fixture
def mailing(evolution, boss):
    return Mailing(evolution, boss)


@pytest.fixture
def official(meta, boss):
    """On Meta, with a template."""
    return Mailing(meta, boss, template={"name": "lembrete", "variables": {"1": "março"}})
