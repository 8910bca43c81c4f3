from datetime import datetime

import pytest

from balcao.core.jobs.services import sweeps
from balcao.core.models import Message
from balcao.core.records.services.transitions import Move
from gatte.models import Demo
from gatte.sales.services import demos
from tests.gatte.chatting import ZONE


def march(day, hour, minute=0):
    return datetime(2027, 3, day, hour, minute, tzinfo=ZONE)


@pytest.fixture
def at(db, time_machine):
    """Stop the clock at a moment of March 2027, and sweep."""

    def move(*moment, sweep=True):
        time_machine.move_to(march(*moment), tick=False)
        if sweep:
            sweeps.run()

    return move


def reminders():
    return Message.objects.filter(text__startswith="Lembrete").count()


def test_a_demo_is_reminded_once_and_again_after_a_move(chat, at):
    demo = demos.book(Demo(contact=chat.contact, starts_at=march(9, 14)))
    for moment, count in (((9, 11, 59), 0), ((9, 12), 1), ((9, 13), 1)):
        at(*moment)
        assert reminders() == count
    demos.perform(demo, Move("reschedule", starts_at=march(10, 16)))
    at(10, 14)
    assert reminders() == 2
    assert "16h" in chat.last_received


def test_no_reminder_is_sent_when_cancelled_booked_late_or_already_begun(chat, at):
    def book(*moment):
        return demos.book(Demo(contact=chat.contact, starts_at=march(*moment)))

    book(8, 11)
    demos.perform(book(8, 15), Move("cancel"))
    book(9, 10)
    for moment in ((8, 10, 30), (8, 14), (9, 10, 5)):
        at(*moment)
    assert reminders() == 0
