import pytest

from tests.core.console.browsing import Visitor


@pytest.fixture
def clara(clock, consultant):
    return Visitor(consultant)
