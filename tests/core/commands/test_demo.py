from datetime import datetime

import pytest

from balcao.core.embedded import setup
from balcao.core.models import Turn
from balcao.core.services import content
from gatte.models import Customer, Demo, Escalation, Lead, Ticket
from tests.gatte.chatting import ZONE


def states(model):
    return set(model.objects.values_list("state", flat=True))


@pytest.mark.parametrize(
    "now",
    [
        pytest.param(datetime(2027, 3, 8, 10, tzinfo=ZONE), id="a working morning"),
        pytest.param(datetime(2027, 2, 6, 3, tzinfo=ZONE), id="the Saturday of Carnaval"),
        pytest.param(datetime(2027, 12, 31, 23, 50, tzinfo=ZONE), id="the end of the year"),
    ],
)
def test_the_demo_leaves_every_kind_of_work_at_any_hour(db, time_machine, fake_claude, now):
    time_machine.move_to(now)
    content.load_starters()

    setup.load_demos()
    setup.load_demos()

    assert set(Turn.objects.values_list("status", flat=True)) == {"done"}
    assert states(Ticket) == set(Ticket.State)
    assert states(Lead) == {"new", "qualified", "won", "lost"}
    assert states(Escalation) == {"waiting", "claimed", "closed"}
    assert Escalation.objects.get(state="closed").rating == 5
    assert Ticket.objects.filter(kind="complaint").count() == 1
    assert Demo.objects.filter(starts_at__gt=now, lead__isnull=False).count() == 2
    for customer in Customer.objects.all():
        customer.full_clean()
    assert not fake_claude.requests
