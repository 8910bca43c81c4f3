from datetime import datetime, time, timedelta

import pytest
from django.db import IntegrityError, transaction

from balcao.core.errors import Conflict, Invalid
from gatte.company.rules.texts import Text, Wording
from gatte.models import Calendar, Demo
from gatte.sales.services import calendars, demos
from tests.gatte.chatting import ZONE

TUESDAY = datetime(2027, 3, 9, 14, tzinfo=ZONE)
SATURDAY = datetime(2027, 3, 13, 9, tzinfo=ZONE)


@pytest.fixture
def ana(db, clock):
    return Calendar.objects.create(name="Dra. Ana", minutes=40)


@pytest.fixture
def joao(db, clock):
    made = Calendar.objects.create(name="Dr. João", minutes=20)
    made.hours.create(weekday=5, opens=time(8), closes=time(12))
    return made


def test_each_calendar_has_its_own_slots_length_and_hours(ana, joao):
    demos.book(Demo(starts_at=TUESDAY))
    assert demos.book(Demo(calendar=ana, starts_at=TUESDAY)).ends_at == TUESDAY.replace(minute=40)
    with pytest.raises(Conflict):
        demos.book(Demo(calendar=ana, starts_at=TUESDAY.replace(minute=30)))
    for calendar, closed in ((joao, TUESDAY), (ana, SATURDAY)):
        with pytest.raises(Invalid):
            demos.book(Demo(calendar=calendar, starts_at=closed))
    assert demos.book(Demo(calendar=joao, starts_at=SATURDAY)).ends_at.minute == 20
    assert calendars.named("dr. joao") == joao


def test_the_database_allows_one_booking_a_slot_on_each_calendar(ana, joao):
    slot = {"starts_at": TUESDAY, "ends_at": TUESDAY + timedelta(hours=1)}
    for calendar in (None, ana, joao):
        Demo.objects.create(calendar=calendar, **slot)
        with pytest.raises(IntegrityError), transaction.atomic():
            Demo.objects.create(calendar=calendar, **slot)


def test_no_text_about_a_calendar_speaks_of_a_demonstration():
    wording = Wording("Clínica", {})
    said = {text: wording.booking(text, "Dra. Ana") for text in Text if text is not Text.MENU}
    assert [text for text in said if "demonstra" in said[text].lower()] == []
    assert wording.booking(Text.NO_DEMO, "") == Text.NO_DEMO.value
