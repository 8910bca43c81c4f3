from datetime import datetime

import pytest

from balcao.core.errors import Invalid
from balcao.core.records.services.transitions import Move
from gatte.models import Demo, Lead
from gatte.sales.services import demos, leads
from tests.gatte.chatting import LEAD, ZONE
from tests.threads import at_once


def test_losing_a_lead_needs_a_reason_and_lets_the_contact_have_a_new_one(chat, agent):
    chat.say(*LEAD)
    with pytest.raises(Invalid):
        leads.perform(Lead.objects.get(), Move("lose", agent))
    assert leads.perform(Lead.objects.get(), Move("lose", agent, "preço")).outcome_reason == "preço"
    chat.say("5", "certificado digital")
    assert Lead.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_overlapping_demos_booked_at_once_leave_one(clock):
    starts = [datetime(2027, 3, 9, 14, minute, tzinfo=ZONE) for minute in (0, 15, 30, 45)]
    at_once([lambda start=start: demos.book(Demo(starts_at=start)) for start in starts])
    assert Demo.objects.count() == 1


def test_the_customer_is_told_when_staff_move_their_demo(chat, agent):
    chat.say(*LEAD, "sim", "amanhã 14h", "sim")
    later = datetime(2027, 3, 10, 9, tzinfo=ZONE)
    demos.perform(Demo.objects.get(), Move("reschedule", agent, starts_at=later))
    assert "10 de março de 2027, às 9h" in chat.last_received
