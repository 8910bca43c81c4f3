import pytest

from tests.core.admin.browsing import Visitor


@pytest.fixture
def root(admin_user):
    return Visitor(admin_user)
