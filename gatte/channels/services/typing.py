"""Showing a customer that an answer is being written."""

import logging
import threading

from balcao.core.models import Author, Message
from gatte.channels.contract import Remote
from gatte.channels.models import Channel
from gatte.channels.rules.values import Request
from gatte.channels.services import connections

logger = logging.getLogger(__name__)

SECONDS = 3.0
# It is not queued or retried: a late one would show after the answer, with nothing to follow.
_senders = threading.Semaphore(16)


def show(message_id: int | None) -> None:
    """Returns at once, writes nothing and never raises. Meta also marks the message as read."""
    if message_id is None:
        return
    try:
        message = Message.objects.filter(pk=message_id, author=Author.CONTACT).first()
        if message is None or not message.origin.startswith(Channel.PREFIX):
            return
        if (channel := connections.active(message.origin)) and channel.is_remote:
            wire = channel.remote
            if request := wire.typing(message.external_id):
                threading.Thread(target=_send, args=(wire, request), daemon=True).start()
    except Exception:
        logger.exception("Could not show typing for message %s", message_id)


def _send(wire: Remote, request: Request) -> None:
    if not _senders.acquire(blocking=False):
        return
    try:
        connections.call(wire, request, seconds=SECONDS)
    except connections.Failed as error:
        logger.info("The provider did not show typing: %s", error.failure.cause)
    finally:
        _senders.release()
