"""One test for each row of the conversation's transition table."""

from datetime import timedelta

import pytest

from balcao.core.jobs.services import sweeps
from balcao.core.models import OutboxEntry, WebhookEndpoint
from balcao.core.records.services.transitions import Move
from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.states import DONE, SOURCES, State
from gatte.desk.services import escalations
from gatte.models import Article, Conversation, Demo, Lead, Ticket
from tests.gatte.chatting import LEAD, TICKET

# What to say to reach each state in which a conversation can rest.
ROUTES = {
    State.IDLE: ("4", "cancelar"),
    State.MENU: ("oi",),
    State.AI_FREE: ("1",),
    **{State[f"TICKET_FLOW_S{n}"]: TICKET[:n] for n in range(1, 5)},
    **{State[f"LEAD_FLOW_S{n}"]: LEAD[:n] for n in range(1, 5)},
    State.DEMO_FLOW_S1: ("7",),
    State.DEMO_FLOW_S2: ("7", "amanhã 14h"),
    State.HUMAN: ("9",),
}


def reach(chat, state):
    chat.say(*ROUTES[state])
    assert chat.state is state


def test_there_are_twenty_intents_and_nineteen_states():
    assert (len(Intent), len(State)) == (20, 19)
    assert set(ROUTES) == set(State) - {*DONE, State.FLOW, State.CLOSED}


def test_the_django_fsm_machine_is_the_table():
    declared = {(t.source, t.target) for t in Conversation().get_all_state_transitions()}
    assert declared == {(source, target) for target in State for source in SOURCES[target]}


def test_first_contact_gets_the_menu(chat):
    assert "*9* Falar com um atendente" in chat.say("olá")
    assert chat.visited == [State.MENU]


@pytest.mark.parametrize(
    ("digit", "topic"),
    [("1", Intent.INFO_COMPANY), ("2", Intent.INFO_PRODUCT), ("3", Intent.INFO_PLAN)],
)
def test_the_first_three_options_send_their_article(chat, digit, topic):
    Article.objects.filter(menu_option=digit).update(menu_option=None)
    Article.objects.create(
        title="Nosso texto", topic=topic, menu_option=int(digit), body=f"Tudo sobre {topic}."
    )
    assert chat.say("oi", digit) == f"Tudo sobre {topic}."
    assert chat.state is State.AI_FREE


@pytest.mark.parametrize("before", ["oi", "1"])
@pytest.mark.parametrize(
    ("digit", "state", "words"),
    [
        ("4", State.TICKET_FLOW_S1, "seu nome"),
        ("5", State.LEAD_FLOW_S1, "seu nome"),
        ("6", State.AI_FREE, "Segunda via do boleto"),
        ("7", State.DEMO_FLOW_S1, "dia e horário"),
        ("8", State.AI_FREE, "protocolo"),
        ("9", State.HUMAN, "atendente"),
    ],
)
def test_the_other_options_work_in_the_menu_and_in_free_talk(chat, before, digit, state, words):
    assert words in chat.say(before, digit)
    assert (chat.state, chat.intent) == (state, Intent.MENU_OPTION)


@pytest.mark.parametrize("origin", [State.IDLE, State.MENU, State.AI_FREE])
@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("quero abrir um chamado", State.TICKET_FLOW_S1),
        ("quero ser cliente de vocês", State.LEAD_FLOW_S1),
        ("gostaria de agendar uma demonstração", State.DEMO_FLOW_S1),
        ("quais são os planos?", State.AI_FREE),
        ("menu", State.MENU),
    ],
)
def test_free_text_is_classified_outside_flows(chat, origin, text, state):
    reach(chat, origin)
    chat.say(text)
    assert chat.state is state


def test_the_ticket_flow_logs_every_step_and_ends_idle_with_a_protocol(chat):
    reply = chat.say("oi", *TICKET)
    ticket = Ticket.objects.get()
    assert chat.visited[1:] == [
        *(State[f"TICKET_FLOW_S{n}"] for n in range(1, 5)),
        State.TICKET_FLOW_DONE,
        State.IDLE,
    ]
    assert ticket.protocol in reply
    assert (ticket.name, ticket.email, ticket.description) == TICKET[1:4]
    assert (ticket.priority, ticket.state) == ("medium", "open")
    assert chat.turn.result == {
        "intent": None,
        "ticket": {"id": ticket.pk, "protocol": ticket.protocol},
    }


def test_the_lead_flow_saves_the_lead_and_queues_it_for_the_crm(chat):
    crm = WebhookEndpoint.objects.create(url="https://crm.invalid/", events=["lead.saved"])
    chat.say(*LEAD)
    lead = Lead.objects.get()
    assert chat.visited[-2:] == [State.LEAD_FLOW_DONE, State.IDLE]
    assert (lead.name, lead.company, lead.interest, lead.email) == LEAD[1:]
    assert OutboxEntry.objects.get(destination=crm.destination).payload["email"] == lead.email


def test_confirming_creates_the_appointment(chat):
    chat.say(*LEAD, "sim", "amanhã 14h", "sim")
    assert chat.visited[-2:] == [State.DEMO_FLOW_DONE, State.IDLE]
    assert Demo.objects.get().starts_at.isoformat() == "2027-03-09T17:00:00+00:00"


@pytest.mark.parametrize("state", ROUTES)
def test_asking_for_a_person_escalates_from_any_state(chat, state):
    reach(chat, state)
    chat.say("quero falar com um atendente")
    assert chat.state is State.HUMAN
    assert chat.escalation.state == "waiting"


@pytest.mark.parametrize("state", ROUTES)
def test_a_complaint_escalates_and_alerts_from_any_state(chat, state, alerts):
    reach(chat, state)
    chat.say("quero registrar uma reclamação formal")
    assert chat.state is State.HUMAN
    alert = alerts.get(event="complaint.filed")
    assert chat.escalation.complaint.protocol in alert.payload["subject"]


def test_the_agent_closing_sends_the_post_sale_message(chat, agent):
    chat.say("9")
    for name in ("claim", "close"):
        escalations.perform(chat.escalation, Move(name, agent))
    assert chat.state is State.CLOSED
    assert "que nota você dá" in chat.last_received


@pytest.mark.parametrize("state", ROUTES)
def test_four_quiet_hours_close_any_state(chat, clock, state):
    reach(chat, state)
    clock.shift(timedelta(hours=3, minutes=59))
    sweeps.run()
    assert chat.state is state
    clock.shift(timedelta(minutes=2))
    sweeps.run()
    assert chat.state is State.CLOSED
