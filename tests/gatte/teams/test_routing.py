from datetime import time, timedelta

import pytest

from balcao.core.accounts.services.roles import Role
from balcao.core.jobs.services import sweeps
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services.messages import Draft
from gatte.desk.services import escalations, sorting
from gatte.models import Agent, Alert, Ticket
from gatte.teams.services import routing
from gatte.tickets.services import tickets
from tests.gatte.chatting import NOW, TICKET, Chat
from tests.gatte.teams.staffing import PERSON, asks, holders, limit, team

pytestmark = pytest.mark.usefixtures("chat")


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def test_with_no_teams_a_chat_waits_for_anyone(agent):
    escalation = asks("a")
    sweeps.run()
    assert (escalation.team, holders(escalation), Alert.objects.count()) == (None, [None], 0)


def test_turns_go_round_and_skip_who_cannot_work(agent, other_agent, make_user):
    left, away = make_user("caio", Role.AGENT), make_user("dora", Role.AGENT)
    team("Recepção", agent, left, away, make_user("edu", Role.CONSULTANT), other_agent)
    left.is_active = False
    left.save()
    routing.set_available(away, False)
    assert holders(*map(asks, "abc")) == [agent, other_agent, agent]


def test_the_least_busy_counts_chats_of_any_team_but_not_snoozed_ones(agent, other_agent):
    for address in "ab":
        escalations.perform(asks(address), Move("claim", agent))
    team("Recepção", agent, other_agent, routing="least_busy")
    first, second = asks("c"), asks("d")
    sorting.snooze(first, other_agent, None, seen=10**9)
    assert holders(first, second, asks("e"), asks("f")) == [*[other_agent] * 3, agent]


def test_a_manual_team_only_queues(agent):
    manual = team("Recepção", agent, routing="manual")
    escalation = asks("a")
    sweeps.run()
    assert (escalation.team, holders(escalation)) == (manual, [None])


def test_the_queue_drains_in_order_as_places_come_free(agent, other_agent, committing):
    team("Recepção", agent, other_agent)
    limit(agent, chat_limit=1)
    limit(other_agent, chat_limit=1, available=False)
    first, second, third, fourth = map(asks, "abcd")
    assert holders(first, second) == [agent, None]
    with committing():
        escalations.perform(first, Move("close", agent))
    assert holders(second, third) == [agent, None]
    with committing():
        routing.set_available(other_agent, True)
    assert holders(third, fourth) == [other_agent, None]


def test_a_closed_team_says_when_it_opens_and_is_served_then(agent, clock):
    night = team("Delivery", agent)
    night.hours.create(weekday=0, opens=time(18), closes=time(2))
    chat = Chat("a")
    assert "18h" in chat.say(PERSON)
    assert chat.escalation.sla_due_at == NOW.replace(hour=18, minute=15)
    assert holders(chat.escalation) == [None]
    clock.move_to(NOW.replace(hour=18))
    sweeps.run()
    assert holders(chat.escalation) == [agent]
    clock.shift(timedelta(hours=7))
    assert asks("b").agent == agent
    clock.shift(timedelta(hours=1))
    assert asks("c").agent is None


def test_a_returned_chat_goes_to_someone_else_or_waits(agent, other_agent):
    team("Recepção", agent, other_agent)
    escalation = asks("a")
    assert escalations.perform(escalation, Move("release", agent)).agent == other_agent
    routing.set_available(agent, False)
    escalations.perform(escalation, Move("release", other_agent))
    sweeps.run()
    assert holders(escalation) == [None]
    assert not Alert.objects.exists()


@pytest.mark.parametrize("is_working", [False, True])
def test_who_leaves_a_routed_chat_unanswered_is_away_unless_they_are_working(
    agent, other_agent, clock, is_working
):
    another = asks("b")
    escalations.reply(another, agent, Draft("Olá"))
    team("Recepção", agent, other_agent)
    escalation = asks("a")
    clock.shift(timedelta(minutes=16))
    if is_working:
        escalations.reply(another, agent, Draft("Um momento"))
    sweeps.run()
    assert holders(escalation) == [other_agent]
    assert Agent.objects.filter(user=agent, available=False).exists() != is_working
    assert Alert.objects.filter(user=agent, kind="missed").exists() != is_working


@pytest.mark.parametrize(
    ("said", "name"),
    [
        (["9"], "Recepção"),
        (["3", "9"], "Vendas"),
        (["5", "Carlos Lima", PERSON], "Vendas"),
        (["quais são os planos?", "4", PERSON], "Suporte"),
        (["8", PERSON], "Suporte"),
        (["3", "meus boletos vieram errados", PERSON], "Financeiro"),
        (["3", "quero falar com um atendente do financeiro"], "Financeiro"),
        (["quero falar com o financeiro"], "Financeiro"),
        (["quero registrar uma reclamação formal sobre o boleto"], "Ouvidoria"),
    ],
)
def test_the_bot_hands_over_to_the_team_that_a_supervisor_chose(said, name):
    team("Recepção", takes=["chat"])
    team("Vendas", takes=["sales"])
    team("Suporte", takes=["support", "ticket"])
    team("Financeiro", takes=[], keywords="boleto, nota fiscal")
    team("Ouvidoria", takes=["complaint"])
    escalation = asks("a", "oi", *said)
    assert escalation.team.name == name
    assert escalation.complaint is None or escalation.complaint.team.name == name


def test_tickets_are_routed_with_a_turn_and_a_limit_of_their_own(agent, other_agent, committing):
    support = team("Suporte", agent, other_agent)
    billing = team("Financeiro", takes=[], keywords="cobrança")
    limit(agent, ticket_limit=1)
    limit(other_agent, ticket_limit=1)
    asks("z")
    for address in "abc":
        Chat(address).say(*TICKET)
    Chat("d").say(*TICKET[:3], "veio uma cobrança em dobro este mês", "2")
    opened = Ticket.objects.order_by("pk")
    assert [each.team for each in opened.all()] == [support, support, support, billing]
    assert [each.assignee for each in opened.all()] == [agent, other_agent, None, None]
    with committing():
        tickets.ask(opened[0], agent, "Qual é a versão?")
    assert opened.all()[2].assignee == agent
