"""The guard against answering another bot for ever. It watches only WhatsApp's chats."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from balcao.core.db import sql
from balcao.core.models import Author
from balcao.core.turns.services import messages
from balcao.core.turns.services.assistants import Incoming
from balcao.core.turns.services.messages import Draft
from gatte import statements
from gatte.bot.reading import loops
from gatte.bot.reading.loops import Exchange
from gatte.channels.models import Channel
from gatte.channels.rules.values import CHOICE, UNSUPPORTED
from gatte.channels.services import connections
from gatte.conversations.models import Conversation

# The origin of the note that says why the bot stopped.
GUARD = "loop"
# After a silence this long, the count starts again.
AFRESH_AFTER = timedelta(minutes=30)
MESSAGES_READ = 3 * loops.MOST_EXCHANGES


def would_loop(incoming: Incoming, reply: str) -> bool:
    """One query, and none for the API, a tap, or a thread with too few turns to be a loop."""
    thread, payload = incoming.thread, incoming.payload or {}
    if not (reply and incoming.message_id) or incoming.user or CHOICE in payload:
        return False
    if thread.version < loops.MOST_REPEATS:
        return False
    rows = sql.rows(statements.LATEST_MESSAGES, thread.pk, incoming.message_id, MESSAGES_READ)
    said: defaultdict[int, list[tuple[str, datetime]]] = defaultdict(list)
    replies: dict[int, tuple[str, datetime]] = {}
    was_stopped, later = False, rows[0][-1]
    for author, origin, turn_id, text, at in rows:
        by_channel = origin.startswith(Channel.PREFIX)
        is_staff = author == Author.AGENT or (author == Author.BOT and not (turn_id or by_channel))
        if is_staff or later - at > AFRESH_AFTER or (author == Author.CONTACT and not by_channel):
            break
        later, was_stopped = at, was_stopped or origin == GUARD
        if turn_id and author == Author.CONTACT:
            said[turn_id].insert(0, (text, at))
        elif turn_id and author == Author.BOT:
            replies[turn_id] = (text, at)
    if not said:
        return False
    current = next(iter(said))
    replies[current] = (reply, said[current][0][1])
    # Another bot's cards and buttons may all be of kinds that cannot be read.
    blank = UNSUPPORTED if UNSUPPORTED in payload else ""
    exchanges = [
        Exchange("\n".join(text for text, _at in parts) or blank, parts[0][1], *replies[turn_id])
        for turn_id, parts in reversed(said.items())
        if turn_id in replies
    ]
    if not loops.is_loop(exchanges, was_stopped=was_stopped):
        return False
    # Nothing answers by itself in a web chat, which has limits of its own.
    origin = next(row[1] for row in rows if row[0] == Author.CONTACT)
    channel = connections.channels().get(origin)
    return channel is None or channel.is_remote


def flag(conversation: Conversation) -> None:
    """The caller holds the contact's lock."""
    text = _(
        "The bot stopped answering, because this chat repeats itself or moves too fast. "
        "The other side may be a bot too."
    )
    note = Draft(text, channel=GUARD)
    messages.write(conversation.contact.thread_id, conversation.pk, Author.NOTE, note)
