"""What the reports look for, and an index that holds just that.

Each is partial, so a message that the bot simply answers adds to one of them at most. A query
uses one only if it repeats its condition.
"""

from django.db.models import Index, Q
from django.db.models.lookups import Exact, IsNull

from balcao.core.db.indexes import Wanted
from balcao.core.models import Thread, Turn
from gatte.contacts.models import Contact
from gatte.contacts.services.contacts import ASSISTANT, PLAYGROUND
from gatte.conversations.rules.states import State
from gatte.reports.services.expressions import Key, Start

INTENT = Key("result", key="intent")
MISSED = Q(IsNull(Key("trace", key="missed"), False))
WITH_A_PERSON = Q(state=State.HUMAN.value)
PLAYING = Q(Exact(Start("address", length=len(PLAYGROUND)), PLAYGROUND))
OF_ANOTHER_APP = ~Q(assistant=ASSISTANT)

ALL = (
    Wanted(
        Turn,
        Index(
            INTENT,
            "created_at",
            "thread",
            condition=Q(IsNull(INTENT, False)),
            name="turns_by_intent",
        ),
    ),
    Wanted(Turn, Index(fields=["conversation"], condition=MISSED, name="missed_turns")),
    Wanted(
        Turn, Index(fields=["conversation", "state"], condition=WITH_A_PERSON, name="human_turns")
    ),
    Wanted(Contact, Index(fields=["thread"], condition=PLAYING, name="playground_contacts")),
    Wanted(Thread, Index(fields=["id"], condition=OF_ANOTHER_APP, name="other_apps_threads")),
)
