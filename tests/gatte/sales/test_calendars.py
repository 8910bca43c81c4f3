from datetime import datetime, time, timedelta

import pytest
from django.db import IntegrityError, transaction
from django.urls import reverse

from balcao.core.errors import Conflict, Invalid
from balcao.core.records.services.transitions import Move
from gatte.company.rules.texts import Text, Wording
from gatte.models import Calendar, Contact, Demo
from gatte.sales.services import calendars, demos, reminders
from tests.core.api.calling import Caller
from tests.core.console.browsing import url
from tests.gatte.chatting import ZONE

TUESDAY = datetime(2027, 3, 9, 14, tzinfo=ZONE)
SATURDAY = datetime(2027, 3, 13, 9, tzinfo=ZONE)


@pytest.fixture
def dentist(db, clock):
    return Calendar.objects.create(name="Dra. Ana", minutes=40)


@pytest.fixture
def joao(db, clock):
    made = Calendar.objects.create(name="Dr. João", minutes=20)
    made.hours.create(weekday=5, opens=time(8), closes=time(12))
    return made


def test_each_calendar_has_its_own_slots_length_and_hours(dentist, joao):
    demos.book(Demo(starts_at=TUESDAY))
    assert demos.book(Demo(calendar=dentist, starts_at=TUESDAY)).ends_at == TUESDAY.replace(
        minute=40
    )
    with pytest.raises(Conflict):
        demos.book(Demo(calendar=dentist, starts_at=TUESDAY.replace(minute=30)))
    for calendar, closed in ((joao, TUESDAY), (dentist, SATURDAY)):
        with pytest.raises(Invalid):
            demos.book(Demo(calendar=calendar, starts_at=closed))
    assert demos.book(Demo(calendar=joao, starts_at=SATURDAY)).ends_at.minute == 20
    assert calendars.named("dr. joao") == joao


def test_the_database_allows_one_booking_a_slot_on_each_calendar(dentist, joao):
    slot = {"starts_at": TUESDAY, "ends_at": TUESDAY + timedelta(hours=1)}
    for calendar in (None, dentist, joao):
        Demo.objects.create(calendar=calendar, **slot)
        with pytest.raises(IntegrityError), transaction.atomic():
            Demo.objects.create(calendar=calendar, **slot)


def test_no_text_about_a_calendar_speaks_of_a_demonstration():
    wording = Wording("Clínica", {})
    said = {text: wording.booking(text, "Dra. Ana") for text in Text if text is not Text.MENU}
    assert [text for text in said if "demonstra" in said[text].lower()] == []
    assert wording.booking(Text.NO_DEMO, "") == Text.NO_DEMO.value


def test_a_program_makes_calendars_and_books_and_moves_between_them(supervisor, dentist):
    api = Caller(supervisor)
    week = [{"weekday": 1, "opens": "13:00", "closes": "17:00"}]
    room = api.post("gatte/calendars/", name="Sala 2", minutes=90, hours=week).json()
    assert api.post("gatte/calendars/", name="sala 2").status_code == 400

    def book(calendar):
        return api.post(
            "gatte/demos/", contact="p1", calendar=calendar, starts_at="2027-03-09T14:00"
        )

    first, second = book("dra. ana").json(), book(room["id"]).json()
    assert (first["calendar"], second["ends_at"][11:16]) == ("Dra. Ana", "15:30")
    assert [book(name).status_code for name in ("Sala 2", "Sala 3")] == [409, 400]
    assert [row["id"] for row in api.results("gatte/demos/?calendar=sala 2")] == [second["id"]]

    path = f"gatte/demos/{first['id']}/"
    assert api.send("PATCH", path, {"calendar": "Sala 2"}).status_code == 409
    moved = api.send("PATCH", path, {"calendar": "Sala 2", "starts_at": "2027-03-09T15:30"}).json()
    assert (moved["calendar"], moved["ends_at"][11:16]) == ("Sala 2", "17:00")
    gone = [api.send("DELETE", f"gatte/calendars/{pk}/", {}) for pk in (room["id"], dentist.pk)]
    assert [each.status_code for each in gone] == [409, 204]


def test_staff_book_on_a_calendar_and_see_its_week(sonia, dentist, joao):
    other = sonia.add(Calendar, name="Dra. Bia", minutes=30).rows[-1]
    for calendar in (dentist, other):
        sonia.add(Demo, calendar=calendar.pk, starts_at="2027-03-09T14:00")
    assert "already booked" in sonia.add(Demo, calendar=other.pk, starts_at="2027-03-09T14:00").text
    booking = dentist.bookings.get()
    assert "already booked" in sonia.open(booking).submit(calendar=other.pk).text
    assert "protected" in sonia.get(url(Calendar, "delete", dentist.pk)).text

    def days(**query):
        return sonia.get(reverse("gatte:agenda"), **query).response.context["days"]

    assert (len(days()[1].demos), days(calendar=dentist.pk)[1].demos) == (2, [booking])
    assert [day.is_open for day in days(calendar=joao.pk)] == [False] * 5 + [True, False]


def test_a_patient_is_never_told_of_a_demonstration(
    chat, clock, agent, dentist, smtp_server, webhook_receiver
):
    webhook_receiver.subscribe("demo.booked", "demo.changed")
    chat.say("oi")
    Contact.objects.update(email="rita@example.com")
    booking = demos.book(Demo(contact=Contact.objects.get(), calendar=dentist, starts_at=TUESDAY))
    smtp_server.received()
    demos.perform(booking, Move("reschedule", agent, starts_at=TUESDAY.replace(hour=15)))
    smtp_server.received()
    told = [chat.last_received]
    clock.move_to(TUESDAY)
    reminders.sweep()
    told.append(chat.last_received)
    demos.perform(booking, Move("cancel", agent))
    told.append(chat.last_received)
    for letter in smtp_server.received():
        [file] = letter.iter_attachments()
        parts = (letter["Subject"], letter.get_body().get_content(), file.get_filename())
        told.append(" ".join([*parts, file.get_content()]))
    assert len(set(told)) == 6
    assert [text for text in told if "Dra. Ana" not in text or "emonstra" in text] == []
    assert {body["data"]["calendar"] for body in webhook_receiver.received()} == {"Dra. Ana"}
