from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from balcao.core.jobs.services import starters
from balcao.core.models import Turn
from balcao.core.ops.embedded import setup
from gatte.models import Customer, Demo, Escalation, Lead, Miss, Ticket
from tests.gatte.chatting import ZONE

pytestmark = pytest.mark.slow


def states(model):
    return set(model.objects.values_list("state", flat=True))


@pytest.mark.parametrize(
    "now",
    [
        pytest.param(datetime(2027, 3, 8, 10, tzinfo=ZONE), id="a working morning"),
        pytest.param(datetime(2027, 2, 6, 3, tzinfo=ZONE), id="the Saturday of Carnaval"),
    ],
)
def test_the_demo_leaves_every_kind_of_work_at_any_hour(db, time_machine, fake_claude, now):
    time_machine.move_to(now)
    starters.load_starters()

    setup.load_demos()
    setup.load_demos()

    assert set(Turn.objects.values_list("status", flat=True)) == {"done"}
    assert states(Ticket) == set(Ticket.State)
    assert states(Lead) == set(Lead.State)
    assert states(Escalation) == {"waiting", "claimed", "closed"}
    closed = Escalation.objects.filter(state="closed")
    assert {each.rating for each in closed} == {None, 2, 3, 4, 5}
    assert len({each.agent for each in closed}) == 3
    assert Ticket.objects.filter(state="closed").exclude(sla_breached_at=None).exists()
    assert Miss.objects.exists()
    assert Turn.objects.earliest("created_at").created_at < now - timedelta(weeks=3)
    assert Turn.objects.latest("created_at").created_at <= timezone.now()
    assert timezone.now() >= now
    assert Ticket.objects.filter(kind="complaint").count() == 1
    assert Demo.objects.filter(starts_at__gt=now, lead__isnull=False).count() == 2
    for customer in Customer.objects.all():
        customer.full_clean()
    assert not fake_claude.requests
