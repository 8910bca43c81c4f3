import pytest

from gatte.services import knowledge
from tests.gatte.chatting import NOW, Chat


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(NOW)
    return time_machine


@pytest.fixture
def chat(db, clock):
    knowledge.load_samples()
    return Chat()
