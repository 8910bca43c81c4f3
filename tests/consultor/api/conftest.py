import pytest

from balcao.core.accounts.services.roles import Role
from tests.consultor.samples import furnish
from tests.core.api.calling import Caller


class Consultant(Caller):
    def __init__(self, user):
        super().__init__(user, "consultor")

    def turn(self, turn):
        return self.client.get(f"/api/v1/turns/{turn['id']}/")


@pytest.fixture
def clara(consultant, clock):
    return Consultant(consultant)


@pytest.fixture
def davi(make_user):
    return Consultant(make_user("davi", Role.CONSULTANT))


@pytest.fixture
def job(clara):
    return furnish(clara.user)
