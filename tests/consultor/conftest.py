from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from balcao.core.accounts.services.roles import Role
from consultor.services import content
from tests.consultor.consulting import Consulting


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(datetime(2027, 3, 8, 10, tzinfo=ZoneInfo("America/Sao_Paulo")))
    return time_machine


@pytest.fixture
def consultant(make_user):
    content.load_starters()
    return make_user("clara", Role.CONSULTANT)


@pytest.fixture
def work(consultant, clock):
    return Consulting(consultant, company="Rota Sul", sector="transporte")
