import pytest

from balcao.core.services import content
from tests.gatte.chatting import NOW, Chat


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(NOW)
    return time_machine


@pytest.fixture
def chat(db, clock):
    content.load_starters()
    return Chat()
