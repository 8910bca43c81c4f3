import pytest

from gatte.models import Ticket
from gatte.services import contacts, tickets
from tests.core.admin.browsing import Visitor


@pytest.fixture
def ana(clock, agent):
    return Visitor(agent)


@pytest.fixture
def sonia(clock, supervisor):
    return Visitor(supervisor)


@pytest.fixture
def contact(db):
    return contacts.find_or_create("5541987991234")


@pytest.fixture
def ticket(contact):
    return tickets.create(Ticket(contact=contact, description="O PDV trava.\nDesde ontem."))
