import pytest

from tests.core.admin.browsing import Visitor


@pytest.fixture
def clara(clock, consultant):
    return Visitor(consultant)
