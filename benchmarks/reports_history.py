"""Fills an installation with a seeded history: `reports_history.py MESSAGES DAYS`.

It runs on the released code, so it names only what that release has.
"""

# ruff: noqa: E402

import random
import sys
from collections import defaultdict
from datetime import datetime, timedelta
from itertools import count
from typing import Any

import django

django.setup()

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from balcao.core.models import Message, Thread, TransitionLog, Turn
from gatte.models import Contact, Conversation, Escalation, Lead, Ticket

INTENTS = ("INTENT_FAQ", "INTENT_OPEN_TICKET", "INTENT_GREETING", "INTENT_UNKNOWN", None, None)
TEXT = "Bom dia, a nota volta com uma rejeição e eu não sei o que fazer com ela."
TRACE = {"commands": [{"kind": "Ask", "words": TEXT}], "scores": dict.fromkeys("abcdefgh", 0.125)}
MINUTE = timedelta(minutes=1)

dice = random.Random(1)
ids = count(1000)
rows: dict[Any, list[Any]] = defaultdict(list)


def add(model: Any, **fields: Any) -> Any:
    rows[model].append(record := model(**fields))
    return record


def contact_at(moment: datetime) -> Any:
    """One in four has written before, and one in a hundred is the playground's."""
    if rows[Contact] and dice.random() < 0.25:
        return dice.choice(rows[Contact])
    thread = add(Thread, pk=next(ids), assistant="gatte")
    address = f"{'playground-1-' if dice.random() < 0.01 else '55419'}{80_000_000 + thread.pk}"
    return add(Contact, pk=thread.pk, thread=thread, address=address, created_at=moment)


def converse(began: datetime, agent: User) -> None:
    contact, length, fate = contact_at(began), dice.randint(1, 9), dice.random()
    ended = began + length * MINUTE
    closed = {"state": "STATE_CLOSED", "expires_at": ended, "closed_at": ended}
    talk = add(Conversation, contact=contact, created_at=began, **closed)
    for step in range(length):
        where = {"thread_id": contact.pk, "conversation": talk.pk}
        where["created_at"] = began + step * MINUTE
        is_human = fate < 0.2 and step >= length // 2
        turn = add(
            Turn,
            pk=next(ids),
            status="done",
            state="STATE_HUMAN" if is_human else "STATE_MENU",
            result={"intent": dice.choice(INTENTS)},
            trace=TRACE | ({"missed": True} if dice.random() < 0.1 else {}),
            **where,
        )
        add(Message, author="contact", turn=turn, text=TEXT, **where)
        reply = {"author": "agent", "user": agent} if is_human else {"author": "bot", "turn": turn}
        add(Message, text=TEXT, **reply, **where)

    of = {"contact": contact, "conversation": talk, "created_at": began}
    timed = {
        "state": "closed",
        "first_response_at": began + dice.random() * length * MINUTE,
        "sla_breached_at": ended if dice.random() < 0.1 else None,
    }
    if fate < 0.2:
        rating = dice.choice((None, 1, 3, 4, 5, 5))
        add(Escalation, agent=agent, rating=rating, ended_at=ended, **of, **timed)
    elif fate < 0.4:
        priority = dice.choice(Ticket.Priority.values)
        resolved = ended + dice.randint(5, 3000) * MINUTE
        fields = {"protocol": f"BR-{next(ids)}", "priority": priority, "description": TEXT}
        add(Ticket, assignee=agent, resolved_at=resolved, **fields, **of, **timed)
    elif fate < 0.5:
        lead = add(Lead, pk=next(ids), name="Rita", state=dice.choice(("won", "lost")), **of)
        move = {"source": dice.choice(("new", "contacted", "qualified")), "target": lead.state}
        add(TransitionLog, record_type="gatte.lead", record_id=lead.pk, name="end", **move)


@transaction.atomic
def main(messages: int, days: int) -> None:
    agents = [User.objects.create(username=f"agent{number}") for number in range(8)]
    span = timedelta(days=days - 1)
    start = timezone.now() - span
    while (made := len(rows[Message])) < messages:
        converse(start + span * made / messages, dice.choice(agents))
    for model, records in rows.items():
        model.objects.bulk_create(records)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
