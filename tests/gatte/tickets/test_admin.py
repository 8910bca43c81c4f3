from django.contrib import admin

from balcao.core.models import Message
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from gatte.models import Ticket
from gatte.tickets.services import tickets
from tests.core.console.browsing import url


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
