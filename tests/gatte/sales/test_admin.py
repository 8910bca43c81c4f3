from datetime import timedelta

import pytest

from balcao.core.records.services.transitions import Move
from gatte.models import Demo, Lead
from gatte.sales.services import demos, leads
from tests.core.console.browsing import url
from tests.gatte.chatting import NOW

TOMORROW = NOW + timedelta(days=1)


def fresh(record):
    return type(record).objects.get(pk=record.pk)


def test_losing_a_lead_needs_a_reason(ana):
    lead = leads.save(Lead(name="Carlos"))
    page = ana.open(lead).press("lose").submit(reason=" ")
    assert "This field is required" in page.text
    page.submit(reason="Preço")
    assert (fresh(lead).state, fresh(lead).outcome_reason) == ("lost", "Preço")


def test_a_bulk_transition_asks_once_and_reports_what_it_left(ana, agent):
    first, second, done, unticked = (leads.save(Lead(name=name)) for name in "abcd")
    leads.perform(done, Move("lose", agent, "Sumiu"))
    page = ana.list(Lead).act("lose", first, second, done).submit(reason="Preço")
    assert "2 records changed" in page.text
    assert "1 record was left as it was" in page.text
    reasons = [fresh(lead).outcome_reason for lead in (first, second, done, unticked)]
    assert reasons == ["Preço", "Preço", "Sumiu", ""]


def test_adding_a_second_lead_for_a_contact_updates_the_open_one(ana, contact):
    lead = leads.save(Lead(name="Carlos", contact=contact))
    page = ana.add(Lead, name="Carlos Lima", contact=contact.pk, _continue="1")
    assert page.path == url(Lead, "change", lead.pk)
    assert Lead.objects.get().name == "Carlos Lima"


def test_a_services_refusal_shows_in_the_form_beside_what_was_typed(ana, contact):
    leads.save(Lead(name="Carlos", contact=contact))
    other = leads.save(Lead(name="Rita"))
    page = ana.open(other).submit(contact=contact.pk, interest="TEF")
    assert "already has an open lead" in page.text
    assert (page.values["interest"], fresh(other).interest) == ("TEF", "")
    page.submit(contact="")
    assert fresh(other).interest == "TEF"


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("2027-03-09T10:30", "already booked"),
        ("2027-03-09T22:00", "inside the opening hours"),
        ("2027-03-01T10:00", "has passed"),
        ("9999-12-31T23:59", "too far ahead"),
        ("amanhã", "valid date"),
    ],
)
def test_a_demo_needs_a_free_slot(ana, typed, error):
    demos.book(Demo(starts_at=TOMORROW))
    assert error in ana.add(Demo, starts_at=typed).text
    assert Demo.objects.count() == 1


def test_a_demo_is_booked_and_moved_in_the_companys_zone(ana, contact):
    ana.add(Demo, starts_at="2027-03-09T10:00", contact=contact.pk)
    demo = Demo.objects.get(starts_at=TOMORROW)
    page = ana.open(demo).press("reschedule").submit(starts_at="2027-03-09T23:00")
    assert "inside the opening hours" in page.text
    page.submit(starts_at="2027-03-09T14:00")
    assert fresh(demo).starts_at == TOMORROW + timedelta(hours=4)


@pytest.mark.parametrize(("before", "stage"), [((), "new"), (("mark_contacted",), "contacted")])
def test_a_lead_is_won_from_any_stage_and_goes_back_to_it(ana, agent, before, stage):
    lead = leads.save(Lead(name="Carlos"))
    for move in before:
        leads.perform(lead, Move(move, agent))
    ana.open(lead).press("win").submit(reason="Fechou no balcão")
    assert fresh(lead).state == "won"
    ana.open(lead).press("reopen")
    assert (fresh(lead).state, fresh(lead).outcome_reason) == (stage, "")


def test_a_lead_is_not_reopened_beside_a_newer_open_one(ana, agent, contact):
    won = leads.perform(leads.save(Lead(name="Carlos", contact=contact)), Move("win", agent))
    leads.save(Lead(name="Carlos", contact=contact))
    assert "already has an open lead" in ana.open(won).press("reopen").text
    assert fresh(won).state == "won"
