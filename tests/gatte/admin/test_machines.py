from datetime import timedelta

import pytest
from django.contrib import admin

from balcao.core.models import Message
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services.messages import Draft
from gatte.models import Demo, Escalation, Lead, Ticket
from gatte.rules.states import State
from gatte.services import demos, escalations, leads, tickets
from tests.core.admin.browsing import Visitor, url
from tests.gatte.chatting import NOW

TOMORROW = NOW + timedelta(days=1)


def fresh(record):
    return type(record).objects.get(pk=record.pk)


def test_a_ticket_offers_only_its_legal_transitions(ana, agent, ticket):
    page = ana.open(ticket)
    assert list(page.buttons) == ["start"]
    page = page.press("start")
    assert list(page.buttons) == ["ask_customer", "resolve"]
    assert fresh(ticket).assignee == agent
    assert [change.user for change, *_ in page.response.context["changes"]] == [agent]


def test_a_stale_button_says_why_nothing_happened(ana, other_agent, ticket):
    page = ana.open(ticket)
    tickets.perform(ticket, Move("start", other_agent))
    assert "not possible while the state is “In progress”" in page.press("start").text
    assert transitions.history(ticket).count() == 1


def test_following_a_transitions_address_changes_nothing(ana, ticket):
    ana.get(url(Ticket, "transition", ticket.pk, "start"))
    assert fresh(ticket).state == Ticket.State.OPEN


def test_an_unknown_record_or_transition_is_not_found(ana, ticket):
    for pk, name in [(ticket.pk, "delete"), (0, "start"), ("x", "start")]:
        assert ana.client.post(url(Ticket, "transition", pk, name)).status_code == 404


def test_a_record_outside_the_users_queryset_cannot_be_moved(ana, ticket, monkeypatch):
    other = tickets.create(Ticket(description="Sem rede"))
    only_other = Ticket.objects.filter(pk=other.pk)
    monkeypatch.setattr(admin.site.get_model_admin(Ticket), "get_queryset", lambda _: only_other)
    assert ana.client.post(url(Ticket, "transition", ticket.pk, "start")).status_code == 404
    ana.list(Ticket).act("start", ticket, other)
    assert (fresh(ticket).state, fresh(other).state) == ("open", "in_progress")


def test_saving_an_old_form_keeps_what_a_colleague_did_meanwhile(ana, other_agent, ticket, alerts):
    page = ana.open(ticket)
    tickets.perform(ticket, Move("start", other_agent))
    page.submit(priority="critical", state="closed")
    saved = fresh(ticket)
    assert (saved.priority, saved.state, saved.assignee) == ("critical", "in_progress", other_agent)
    assert saved.description == ticket.description
    assert alerts.filter(event="ticket.critical").count() == 1


def test_a_ticket_can_be_unassigned(ana, agent, ticket):
    ana.open(tickets.perform(ticket, Move("start", agent))).submit(assignee="")
    assert fresh(ticket).assignee is None


def test_a_ticket_goes_only_to_someone_who_works_tickets(ana, make_user, ticket):
    page = ana.open(ticket).submit(assignee=make_user("ponte", "gateway").pk)
    assert "Select a valid choice" in page.text
    assert fresh(ticket).assignee is None


def test_a_ticket_held_by_someone_who_left_can_still_be_edited(ana, other_agent, ticket):
    tickets.perform(ticket, Move("start", other_agent))
    other_agent.is_active = False
    other_agent.save()
    ana.open(ticket).submit(priority="high")
    assert (fresh(ticket).priority, fresh(ticket).assignee) == ("high", other_agent)


def test_a_new_critical_ticket_alerts_supervisors(ana, alerts):
    ana.add(Ticket, description="Loja parada", priority="critical")
    assert Ticket.objects.get().protocol in alerts.get().payload["subject"]


def test_only_a_public_comment_reaches_the_customer(ana, ticket):
    ana.open(ticket).submit(comment="<b>suspeito do cabo</b>")
    assert not Message.objects.exists()
    ana.open(ticket).submit(comment="Troque o cabo.", is_public="on")
    assert "Troque o cabo." in Message.objects.get().text
    assert "&lt;b&gt;suspeito do cabo" in ana.open(ticket).text


def test_a_public_comment_needs_someone_to_receive_it(ana):
    ticket = tickets.create(Ticket(description="Sem rede"))
    page = ana.open(ticket).submit(comment="Olá", is_public="on")
    assert "no contact to send it to" in page.text
    assert not ticket.comments.exists()


def test_a_question_is_asked_for_and_sent(ana, agent, ticket):
    page = ana.open(tickets.perform(ticket, Move("start", agent))).press("ask_customer")
    assert fresh(ticket).state == Ticket.State.IN_PROGRESS
    page.submit(reason="Qual é a versão?")
    assert "Qual é a versão?" in fresh(ticket).question.text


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
        ("2027-03-09T10:30", "Another demo is booked"),
        ("2027-03-09T22:00", "inside business hours"),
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
    assert "inside business hours" in page.text
    page.submit(starts_at="2027-03-09T14:00")
    assert fresh(demo).starts_at == TOMORROW + timedelta(hours=4)


def test_only_the_holder_or_a_supervisor_acts_on_a_claim(chat, ana, sonia, agent, other_agent):
    chat.say("quero falar com um atendente")
    escalation = escalations.perform(chat.escalation, Move("claim", other_agent))
    assert not ana.open(escalation).buttons
    ana.client.post(url(Escalation, "transition", escalation.pk, "close"))
    sonia.open(escalation).press("transfer").submit(agent=agent.pk)
    assert (chat.escalation.state, chat.escalation.agent) == ("claimed", agent)


def test_an_agent_takes_a_conversation_over(chat, ana, agent):
    chat.say("bom dia, pessoal")
    page = ana.open(chat.conversation)
    assert "bom dia, pessoal" in page.text
    assert list(page.buttons) == ["take_over", "close"]
    page.press("take_over")
    assert (chat.state, chat.escalation.agent) == (State.HUMAN, agent)


def test_a_gateway_reads_a_conversation_without_notes_or_buttons(chat, ana, agent, make_user):
    chat.say("quero falar com um atendente")
    escalations.reply(chat.escalation, agent, Draft("cliente difícil"), private=True)
    assert "cliente difícil" in ana.open(chat.conversation).text
    gateway = Visitor(make_user("ponte", "gateway"))
    page = gateway.open(chat.conversation)
    assert "cliente difícil" not in page.text
    assert not page.buttons
    close = url(chat.conversation, "transition", chat.conversation.pk, "close")
    assert gateway.client.post(close).status_code == 403


def test_an_escalation_shows_what_the_bot_had_collected(chat, ana):
    chat.say("4", "Marina Souza", "quero falar com um atendente")
    assert "Name: Marina Souza" in ana.open(chat.escalation).text


@pytest.mark.parametrize(
    ("record", "button"),
    [("escalation", "close"), ("escalation", "hand_back"), ("conversation", "close")],
)
def test_nothing_ends_over_a_message_that_the_page_did_not_show(ana, chat, record, button):
    chat.say("9")
    ana.open(chat.escalation).press("claim")
    page = ana.open(getattr(chat, record))
    chat.say("espera, tenho outra dúvida")
    warned = page.press(button)
    assert "The customer has written again" in warned.text
    assert Escalation.objects.get().ended_at is None
    warned.press(button)
    assert Escalation.objects.get().ended_at
