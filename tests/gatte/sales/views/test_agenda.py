from datetime import date, datetime, timedelta

import icalendar
import pytest
from django.urls import reverse
from django.utils import formats, translation

from gatte.models import Demo, Lead
from tests.core.console.browsing import Visitor
from tests.gatte.chatting import ZONE


def book(name, *moment, state="scheduled"):
    start, lead = datetime(2027, *moment, tzinfo=ZONE), Lead.objects.create(name=name)
    end = start + timedelta(hours=1)
    return Demo.objects.create(lead=lead, starts_at=start, ends_at=end, state=state)


def test_a_week_shows_its_demos_on_their_local_day_and_its_holidays(agent, clock):
    late = book("<script>x</script>", 3, 28, 22)
    book("Next week", 3, 29, 9)
    book("Gave up", 3, 23, 9, state="cancelled")
    page = Visitor(agent).get(reverse("gatte:agenda"), week="2027-03-24")
    days = page.response.context["days"]
    assert [day.demos for day in days] == [[]] * 6 + [[late]]
    assert days[4].holiday == "Sexta-feira Santa"
    assert "<script>x" not in page.text
    assert all(f"?week=2027-03-{day}" in page.text for day in (15, 29))


@pytest.mark.parametrize("week", ["", "soon", "9999-12-31", "0001-01-01"])
def test_a_week_that_is_none_shows_this_one(agent, clock, week):
    page = Visitor(agent).get(reverse("gatte:agenda"), week=week)
    assert page.response.context["monday"] == date(2027, 3, 8)


def test_a_week_and_a_demo_download_as_calendars(agent, clock):
    first, second, later = book("Ana", 3, 9, 9), book("Bia", 3, 10, 9), book("Caio", 3, 16, 9)
    client = Visitor(agent).client

    def starts(path):
        calendar = icalendar.Calendar.from_ical(client.get(path).content)
        return [event.start for event in calendar.walk("VEVENT")]

    assert starts(reverse("gatte:agenda-file")) == [first.starts_at, second.starts_at]
    assert starts(reverse("gatte:demo-file", args=[later.pk])) == [later.starts_at]


def test_portuguese_dates_have_the_month_in_lower_case():
    with translation.override("pt-br"):
        assert formats.date_format(date(2026, 12, 25)) == "25 de dez. de 2026"


def test_a_week_whose_only_demo_was_cancelled_keeps_its_file(agent, clock):
    visitor, file = Visitor(agent), reverse("gatte:agenda-file")
    assert file not in visitor.get(reverse("gatte:agenda")).text
    book("Gave up", 3, 9, 9, state="cancelled")
    assert file in visitor.get(reverse("gatte:agenda")).text
    assert b"STATUS:CANCELLED" in visitor.client.get(file).content
