import pytest

from balcao.core.accounts.services.roles import Role
from balcao.core.models import OutboxEntry
from gatte.bot.knowledge import services as knowledge
from gatte.contacts.services import contacts
from gatte.models import Ticket
from gatte.tickets.services import tickets
from tests.core.api.calling import desk, gateway
from tests.core.console.browsing import Visitor
from tests.gatte.chatting import NOW, Chat

__all__ = ["desk", "gateway"]


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(NOW)
    return time_machine


@pytest.fixture
def alerts(make_user, settings):
    """What is queued for a supervisor who has an e-mail address."""
    settings.EMAIL_URL = "memorymail://"
    user = make_user("alerted", Role.SUPERVISOR)
    user.email = "alerted@example.com"
    user.save()
    return OutboxEntry.objects.filter(payload__to__0=user.email)


@pytest.fixture
def chat(db, clock):
    knowledge.load_samples()
    return Chat()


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
