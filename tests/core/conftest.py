import pytest

from tests.core.api.calling import desk, gateway
from tests.core.console.browsing import Visitor

__all__ = ["desk", "gateway"]


@pytest.fixture
def root(admin_user):
    return Visitor(admin_user)
