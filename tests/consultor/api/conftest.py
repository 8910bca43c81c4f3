import pytest

from balcao.core.services.roles import Role
from tests.consultor.samples import furnish
from tests.core.api.calling import Caller


class Consultant(Caller):
    """Its routes are under consultor/."""

    def get(self, route, **query):
        return super().get(f"consultor/{route}", **query)

    def send(self, method, route, body, **options):
        return super().send(method, f"consultor/{route}", body, **options)

    def turn(self, turn):
        return super().get(f"turns/{turn['id']}/")


@pytest.fixture
def clara(consultant, clock):
    return Consultant(consultant)


@pytest.fixture
def davi(make_user):
    return Consultant(make_user("davi", Role.CONSULTANT))


@pytest.fixture
def job(clara):
    return furnish(clara.user)
