import pytest

from gatte.channels.services import setup
from gatte.models import Channel
from tests.gatte.channels.web.browsers import Browser


@pytest.fixture
def channel(db, clock):
    return setup.save(Channel(kind="web", pause_seconds=0), {})


@pytest.fixture
def browser(channel):
    return Browser(channel)


@pytest.fixture
def stranger(channel):
    return Browser(channel)
