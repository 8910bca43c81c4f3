import pytest

from balcao.core.accounts.services.roles import Role
from balcao.core.models import OutboxEntry
from gatte.bot.knowledge import services as knowledge
from tests.gatte.chatting import NOW, Chat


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
