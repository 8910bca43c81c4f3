"""Each figure against a history whose answers are worked out by hand, in the comments.

The desk opens from 8:00 to 18:00 on weekdays. The period is Thursday 25 to Monday 29 March 2027,
and the 26th is Good Friday.
"""

from collections import Counter
from datetime import UTC, datetime, timedelta
from uuid import uuid4
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from balcao.core.models import ClaudeCall, Thread, Turn
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services.messages import Draft
from gatte.bot.knowledge import services as knowledge
from gatte.conversations import services as conversations
from gatte.desk.services import actions, escalations
from gatte.models import Escalation, Lead, Ticket
from gatte.reports.services import indexes
from gatte.sales.services import leads
from gatte.tickets.services import slas, tickets
from tests.gatte.chatting import LEAD, TICKET, ZONE, Chat

WED, THU, SAT, MON, TUE = 24, 25, 27, 29, 30
PERIOD = {"first": "2027-03-25", "last": "2027-03-29"}
PERSON = "quero falar com um atendente"


@pytest.fixture
def at(db, time_machine):
    def move(day, hour, minute=0):
        time_machine.move_to(datetime(2027, 3, day, hour, minute, tzinfo=ZONE), tick=False)

    return move


@pytest.fixture
def show(client, supervisor):
    def get(**period):
        client.force_login(supervisor)
        return client.get(reverse("gatte:reports"), period)

    return get


def cards(page):
    return {card.name: card for card in page.context["cards"]}


def figures(card):
    return {figure.label: figure.value for figure in card.figures}


def table(card):
    return dict(card.rows)


def customer(number):
    return Chat(f"554198799000{number}")


def test_volume_outcomes_and_intents(at, show, agent):
    knowledge.load_samples()
    at(WED, 23, 59)  # Already Thursday in UTC.
    customer(0).say("como funciona o TEF?")
    at(THU, 0)
    customer(1).say("xablau", "como funciona o TEF?")  # Solved, after a miss.
    customer(2).say("como funciona o TEF?", "xablau")  # Left unanswered.
    customer(3).say(*TICKET)  # Five messages: a menu option and four answers.
    at(SAT, 12)
    waiting = customer(4)
    waiting.say(PERSON)
    customer(5).say("como funciona o TEF?")  # Solved.
    at(MON, 9)
    conversations.sweep()
    # The escalation moves to a new conversation, in which the customer never writes.
    escalations.reply(waiting.escalation, agent, Draft("Bom dia!"))
    at(MON, 23, 59)  # Already Tuesday in UTC. Still open, so it has no outcome.
    customer(6).say("como funciona o TEF?")
    at(TUE, 0)
    customer(7).say(PERSON)
    conversations.sweep()

    found = cards(show(**PERIOD))
    assert table(found["volume"]) == {
        "25/03": ["3", "0", "1", "9"],
        "26/03": ["0", "0", "0", "0"],
        "27/03": ["2", "1", "0", "2"],
        "28/03": ["0", "0", "0", "0"],
        "29/03": ["1", "0", "0", "1"],
    }
    assert list(figures(found["volume"]).values()) == ["6", "1", "1", "12"]
    assert table(found["solved"]) == {
        "Solved by the bot": ["2"],
        "Went to a person": ["1"],
        "Became a ticket": ["1"],
        "Left unanswered": ["1"],
    }
    assert figures(found["solved"]) == {"Share solved": "40.0%", "Closed conversations": "5"}
    assert table(found["intents"]) == {
        "About integrations": ["4", "50.0%"],
        "Not understood": ["2", "25.0%"],
        "Menu option": ["1", "12.5%"],
        "Talk to a person": ["1", "12.5%"],
    }


def test_times_slas_ratings_and_agents_across_a_holiday_and_a_weekend(at, show, agent, other_agent):
    def open_ticket(priority):
        return tickets.create(Ticket(description="O PDV trava", priority=priority))

    def resolve(ticket, user):
        tickets.perform(tickets.perform(ticket, Move("start", user)), Move("resolve", user))

    def close(chat, user, rating):
        escalations.perform(chat.escalation, Move("close", user))
        chat.say(rating)

    early, late, last = customer(1), customer(2), customer(3)
    at(WED, 17)
    older = open_ticket("low")
    at(THU, 9)
    resolve(older, agent)  # 1 h + 1 h. Opened before the period, so only its resolution counts.
    at(THU, 16)
    in_time, overdue = open_ticket("high"), open_ticket("high")  # 8 h: 2 today, 6 on Monday.
    at(THU, 17, 55)
    early.say(PERSON)  # 15 min: 5 today, 10 on Monday.
    at(MON, 8, 5)
    slas.sweep(Ticket)
    slas.sweep(Escalation)
    conversations.sweep()
    escalations.reply(early.escalation, agent, Draft("Bom dia!"))  # 5 + 5 min: met.
    at(MON, 8, 25)
    close(early, agent, "5")  # 5 + 25 min.
    at(MON, 9)
    tickets.comment(in_time, agent, "Estamos vendo.", public=True)  # 2 h + 1 h.
    at(MON, 10)
    late.say(PERSON)
    escalations.reply(late.escalation, agent, Draft("Cliente antigo."), private=True)
    at(MON, 10, 20)
    escalations.reply(late.escalation, other_agent, Draft("Olá!"))  # 20 min: breached.
    escalations.reply(late.escalation, other_agent, Draft("Como posso ajudar?"))
    at(MON, 11)
    close(late, other_agent, "2")  # 60 min.
    at(MON, 13, 30)
    resolve(in_time, agent)  # 2 h + 5 h 30: met.
    at(MON, 14, 30)
    resolve(overdue, other_agent)  # 2 h + 6 h 30, and its first response too: breached.
    at(MON, 17, 50)
    open_ticket("critical")
    last.say(PERSON)
    slas.sweep(Ticket)
    slas.sweep(Escalation)

    found = cards(show(**PERIOD))
    assert table(found["response"]) == {
        "Escalations": ["15 min", "20 min", "2"],
        "Tickets": ["5 h 45 min", "8 h 30 min", "2"],
    }
    assert list(figures(found["response"]).values()) == ["15 min", "5 h 45 min"]
    assert found["response"].chart["series"][0]["points"] == [0.25, 5.75]
    assert table(found["resolution"]) == {
        "Escalations": ["45 min", "1 h", "2"],
        "Tickets": ["7 h 30 min", "8 h 30 min", "3"],
    }
    assert table(found["sla"]) == {
        "Escalations": ["1", "1", "1"],
        "Tickets: Critical": ["0", "0", "1"],
        "Tickets: High": ["1", "1", "0"],
        "Tickets: Medium": ["0", "0", "0"],
        "Tickets: Low": ["0", "0", "0"],
    }
    assert figures(found["sla"]) == {"Breaches": "2", "Share breached": "50.0%"}
    assert [cells[0] for cells in table(found["ratings"]).values()] == ["1", "0", "0", "1", "0"]
    assert figures(found["ratings"]) == {"Mean rating": "3.5", "Ratings": "2"}
    assert table(found["agents"]) == {
        "ana": ["1", "2", "1", "5.0"],
        "bruno": ["1", "1", "2", "2.0"],
    }


def test_a_lost_lead_counts_in_the_stages_that_it_reached(at, show, agent):
    def lead(*moves):
        record = leads.save(Lead(name="Carlos"))
        for move in moves:
            record = leads.perform(record, Move(move, agent, reason="preço"))

    at(WED, 12)
    lead("mark_contacted", "qualify", "win")
    at(THU, 12)
    lead()
    lead("lose")
    lead("mark_contacted")
    lead("mark_contacted", "qualify")
    lead("mark_contacted", "qualify", "lose")
    lead("mark_contacted", "qualify", "win")

    funnel = cards(show(**PERIOD))["funnel"]
    assert table(funnel) == {
        "New": ["6", "1"],
        "Contacted": ["4", "0"],
        "Qualified": ["3", "1"],
        "Won": ["1", "0"],
    }
    assert figures(funnel) == {"Conversion": "16.7%", "Leads created": "6"}


def test_claudes_usage_is_gattes_alone(at, show):
    for day, purpose, outcome, tokens_in, tokens_out in (
        (WED, "gatte.classify", "ok", 7, 7),
        (THU, "gatte.classify", "ok", 300, 20),
        (SAT, "gatte.classify", "invalid", 200, 5),
        (MON, "gatte.answer", "ok", 1500, 100),
        (MON, "consultor.plan", "ok", 9, 9),
    ):
        at(day, 12)
        tokens = {"input_tokens": tokens_in - 5, "cached_tokens": 5, "output_tokens": tokens_out}
        ClaudeCall.objects.create(
            purpose=purpose, model="m", outcome=outcome, milliseconds=1, **tokens
        )

    usage = cards(show(**PERIOD))["claude"]
    assert table(usage) == {
        "Answering · m": ["1", "0", "1,500", "100"],
        "Understanding · m": ["2", "1", "500", "25"],
    }
    assert figures(usage) == {"Tokens": "2,125", "Calls": "3", "Failed calls": "1"}


def test_the_playground_leaves_every_report_without_data(at, show, client, agent):
    at(MON, 10)
    client.force_login(agent)
    for text in (*TICKET, LEAD[0], *LEAD[2:4], PERSON):
        client.post(reverse("gatte:playground-say"), {"text": text})
    chat = Chat(Lead.objects.get().contact.address)
    escalations.reply(chat.escalation, agent, Draft("Olá!"))
    escalations.perform(chat.escalation, Move("close", agent))
    chat.say("5")
    started = tickets.perform(Ticket.objects.get(), Move("start", agent))
    tickets.perform(started, Move("resolve", agent))

    page = show()
    assert page.text.count("No data in this period") == len(cards(page)) == 10
    assert page.text.count('class="subtle definition"') == 10


def test_an_agent_who_takes_over_or_writes_first_has_kept_nobody_waiting(at, show, agent):
    at(MON, 10)
    asking, chatting, quiet = customer(1), customer(2), customer(3)
    asking.say(PERSON)
    for each in (chatting, quiet):
        each.say("oi")
    at(MON, 10, 10)
    actions.take_over(chatting.contact, agent)
    for each in (asking, chatting, quiet):
        actions.write(each.contact, agent, Draft("Olá"))
    found = cards(show(**PERIOD))
    assert table(found["response"])["Escalations"] == ["10 min", "10 min", "1"]
    assert table(found["sla"])["Escalations"] == ["1", "0", "0"]


def test_a_figure_with_nothing_behind_it_is_not_zero(at, show):
    at(MON, 10)
    tickets.create(Ticket(description="O PDV trava"))
    page = show(**PERIOD)
    assert figures(cards(page)["sla"]) == {"Breaches": "0", "Share breached": None}
    assert ">No data</dd>" in page.text


@pytest.mark.parametrize(
    ("first", "last", "complaint"),
    [
        ("2027-03-29", "2027-03-25", "must not come after"),
        ("2025-01-01", "2027-01-01", "at most 366 days"),
        ("yesterday", "2027-03-25", "Choose a first and a last day"),
        ("9999-12-31", "9999-12-31", "Choose a first and a last day"),
    ],
)
def test_a_bad_period_is_explained_and_kept(show, first, last, complaint):
    page = show(first=first, last=last)
    assert complaint in page.text
    assert f'value="{first}"' in page.text
    assert not cards(page)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="reads SQLite's query plans")
def test_no_report_reads_the_whole_history(show):
    with CaptureQueriesContext(connection) as queries:
        show(**PERIOD)
    dated = [query["sql"] for query in queries if "2027-03-25" in query["sql"]]
    assert len(dated) >= 8
    small = ("SCAN given", "CONSTANT ROWS", "playground_contacts", "other_apps_threads")
    plans = ""
    for sql in dated:
        steps = [row[-1] for row in connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}")]
        assert any("_at>? AND" in step for step in steps), steps
        assert all(step.endswith(small) for step in steps if step.startswith("SCAN")), steps
        plans += " ".join(steps)
    assert [each.index.name for each in indexes.ALL if each.index.name not in plans] == []


def test_another_apps_turns_are_not_messages_received(at, show):
    at(MON, 10)
    customer(1).say(PERSON)
    turn = Turn.objects.get()
    other = Thread.objects.create(assistant="pachai")
    Turn.objects.create(thread=other, conversation=uuid4(), result=turn.result)
    found = cards(show(**PERIOD))
    assert figures(found["volume"])["Messages received"] == "1"
    assert table(found["intents"]) == {"Talk to a person": ["1", "100.0%"]}


@pytest.mark.parametrize("zone", ["America/Sao_Paulo", "Australia/Lord_Howe", "Asia/Kathmandu"])
def test_a_record_falls_on_its_local_day_as_the_clocks_change(show, settings, zone):
    settings.TIME_ZONE = zone
    moments = [
        datetime(2018, *eve, tzinfo=UTC) + timedelta(minutes=15 * quarter, microseconds=-early)
        for eve in [(2, 17), (11, 3), (3, 31), (10, 6)]
        for quarter in range(2 * 96)
        for early in (0, 1)
    ]
    Ticket.objects.bulk_create(Ticket(protocol=n, created_at=at) for n, at in enumerate(moments))
    shown = table(cards(show(first="2018-01-01", last="2018-12-31"))["volume"])
    expected = Counter(f"{each.astimezone(ZoneInfo(zone)):%d/%m}" for each in moments)
    assert {day: int(cells[2]) for day, cells in shown.items() if cells[2] != "0"} == expected
