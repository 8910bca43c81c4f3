"""Each race is run twice: with its guard off, where it does harm, and then as shipped."""

import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from datetime import datetime
from types import SimpleNamespace

import pytest
from django.db import connection

from balcao.core.errors import Conflict
from balcao.core.models import Author, Message
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import assistants, messages, threads, turns
from gatte.contacts.services import contacts
from gatte.desk.services import escalations, sorting
from gatte.merging.services import clashes, merges
from gatte.models import Demo
from gatte.sales.services import demos
from gatte.teams.services import routing
from tests.core.api.calling import gateway
from tests.gatte.chatting import ZONE, Chat
from tests.gatte.conftest import chat, clock
from tests.gatte.teams.staffing import asks, holders, limit, team
from tests.running import PATIENCE, eventually

__all__ = ["chat", "clock", "gateway"]

pytestmark = [
    pytest.mark.skipif(
        connection.vendor != "postgresql",
        reason="needs TEST_DATABASE_URL: SQLite has one writer at a time",
    ),
    pytest.mark.django_db(transaction=True),
    pytest.mark.parametrize("guarded", [False, True], ids=["guard off", "guard on"]),
]


def overlap(first, second, *, after):
    """Pause `first` once the function `after` returns, until `second` ends or waits for a lock.

    Nothing is left to timing. Gives both results, with a Conflict counting as one.
    """
    owner, name = after
    original, paused, resumed = getattr(owner, name), threading.Event(), threading.Event()

    def pausing(*arguments, **named):
        result = original(*arguments, **named)
        if not paused.is_set():
            paused.set()
            resumed.wait(PATIENCE)
        return result

    def run(call):
        try:
            return call()
        except Conflict as refusal:
            return refusal
        finally:
            connection.close()

    with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor(2) as pool:
        patch.setattr(owner, name, pausing)
        try:
            earlier = pool.submit(run, first)
            eventually(lambda: paused.is_set() or earlier.done())
            assert paused.is_set(), earlier.result()
            later = pool.submit(run, second)
            eventually(lambda: later.done() or someone_waits_for_a_lock())
        finally:
            resumed.set()
        return earlier.result(), later.result()


def someone_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity"
            " WHERE datname = current_database() AND wait_event_type = 'Lock'"
        )
        return cursor.fetchone()


def refusals(results):
    return [isinstance(result, Conflict) for result in results]


def replies(turn):
    return turn.messages.filter(author=Author.BOT).count()


def test_the_contacts_lock_stops_a_second_claim(guarded, chat, agent, other_agent, monkeypatch):
    chat.say("9")
    waiting = chat.escalation
    if not guarded:
        monkeypatch.setattr(contacts, "hold", lambda contact: None)

    results = overlap(
        lambda: escalations.perform(waiting, Move("claim", agent)),
        lambda: escalations.perform(waiting, Move("claim", other_agent)),
        after=(transitions, "check"),
    )

    assert refusals(results) == [False, guarded]
    assert transitions.history(waiting).count() == (1 if guarded else 2)


def test_the_agendas_lock_stops_overlapping_demos(guarded, gateway, clock, monkeypatch):
    if not guarded:
        monkeypatch.setattr(demos, "_reserve", lambda *slot: demos.check_slot(*slot))

    results = overlap(
        lambda: demos.book(Demo(starts_at=datetime(2027, 3, 9, 14, tzinfo=ZONE))),
        lambda: demos.book(Demo(starts_at=datetime(2027, 3, 9, 14, 15, tzinfo=ZONE))),
        after=(demos, "check_slot"),
    )

    assert refusals(results) == [False, guarded]
    assert Demo.objects.count() == (1 if guarded else 2)


def test_the_lease_stops_two_workers_answering_one_message(guarded, chat, monkeypatch):
    chat.say("oi")
    turn = chat.post("menu")
    if not guarded:
        # Each worker takes the lease for its own, before and after the other's commit.
        monkeypatch.setattr(turns, "uuid", SimpleNamespace(uuid4=lambda: uuid.UUID(int=1)))
        monkeypatch.setattr(threads, "release", lambda thread_id: None)

    def work():
        turns.take(turn.thread_id)

    overlap(work, work, after=(assistants.named("gatte"), "decide"))

    assert replies(turn) == (1 if guarded else 2)


def test_the_version_stops_the_bot_talking_over_an_agent(guarded, chat, agent, monkeypatch):
    chat.say("oi", "4")
    conversation, turn = chat.conversation, chat.post("menu")
    if not guarded:
        monkeypatch.setattr(threads, "outdate", threads.lock)

    overlap(
        lambda: turns.take(turn.thread_id),
        lambda: escalations.perform_on_conversation(conversation, Move("take_over", agent)),
        after=(assistants.named("gatte"), "decide"),
    )

    assert replies(turn) == (0 if guarded else 1)


def test_the_logs_lock_stops_a_poller_missing_a_message(guarded, chat, gateway, monkeypatch):
    other = Chat("someone-else")
    if not guarded:
        monkeypatch.setattr(messages, "_lock_log", lambda function: None)

    def overtake_and_poll():
        other.post("the higher id, committed first")
        return gateway.results("gatte/messages/")

    _, seen = overlap(
        lambda: chat.post("the lower id"), overtake_and_poll, after=(messages, "write")
    )
    seen += gateway.results("gatte/messages/", after=seen[-1]["id"])

    missed = Message.objects.exclude(pk__in=[message["id"] for message in seen])
    assert [message.text for message in missed] == ([] if guarded else ["the lower id"])


def test_a_message_that_waits_for_a_merge_joins_the_merged_contact(
    guarded, chat, gateway, monkeypatch
):
    going = Chat("site-7").contact
    if not guarded:
        monkeypatch.setattr(contacts, "successor", lambda contact_id: None)

    _merged, answer = overlap(
        lambda: merges.merge(going, chat.contact, None),
        lambda: gateway.say("oi", "site-7"),
        after=(clashes, "settle"),
    )

    assert answer.status_code == (200 if guarded else 409)
    assert chat.contact.thread.messages.count() == (2 if guarded else 0)


@pytest.mark.parametrize("rival", ["claim", "routing"])
def test_a_queued_chat_is_never_given_to_two_agents(
    guarded, rival, chat, agent, other_agent, monkeypatch
):
    shop = team("Loja")
    waiting = asks("a")
    shop.members.set([agent, other_agent])
    if not guarded:
        monkeypatch.setattr(contacts, "hold", lambda contact: None)
        monkeypatch.setattr(routing, "locked", lambda found, among: nullcontext(found))
        monkeypatch.setattr(routing, "_lock", lambda: None)

    def claim():
        return escalations.perform(waiting, Move("claim", other_agent))

    overlap(
        routing.drain, claim if rival == "claim" else routing.drain, after=(transitions, "check")
    )

    assert transitions.history(waiting).count() == (1 if guarded else 2)
    assert holders(waiting) == [agent]


def test_routings_lock_keeps_an_agent_within_their_limit(
    guarded, chat, agent, supervisor, monkeypatch
):
    first, second = asks("a"), asks("b")
    # Two teams, whose rows would not hold each other back.
    shop, billing = team("Loja", agent), team("Financeiro", agent, takes=[])
    limit(agent, chat_limit=1)
    if not guarded:
        monkeypatch.setattr(routing, "_lock", lambda: None)

    overlap(
        lambda: sorting.send_to_team(first, shop, supervisor),
        lambda: sorting.send_to_team(second, billing, supervisor),
        after=(routing, "_free"),
    )

    assert holders(first, second) == [agent, None if guarded else agent]
