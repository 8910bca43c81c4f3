"""The campaign that a contact's message may be answering."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from balcao.core.models import Author, Message
from gatte.campaigns.models import Recipient
from gatte.contacts.models import Contact

ANSWERABLE_FOR = timedelta(days=7)


@dataclass(frozen=True)
class Received:
    recipient: int
    text: str
    flow: str
    is_recent: bool
    is_quoted: bool
    is_answered: bool
    # How many times the bot or an agent has written since, counted up to two.
    replies: int

    @property
    def is_addressed(self) -> bool:
        """Whether the message is an answer to it, rather than to anything said since."""
        return self.is_quoted or (self.is_recent and not self.replies)


def latest(contact: Contact, *, before: int | None, quoted: int | None = None) -> Received | None:
    """The one that is quoted, or else the last. A message whose id is `before` came too early."""
    theirs = Recipient.objects.filter(contact=contact, status__in=Recipient.MAY_HAVE_IT)
    theirs = theirs.filter(message__lt=before) if before else theirs.exclude(message=None)
    theirs = theirs.select_related("message", "campaign").order_by("-sent_at", "-pk")
    found = (theirs.filter(message=quoted).first() if quoted else None) or theirs.first()
    if found is None or found.message is None or found.sent_at is None:
        return None
    since = Message.objects.filter(
        thread=contact.thread_id, pk__gt=found.message.pk, author__in=(Author.BOT, Author.AGENT)
    )
    return Received(
        found.pk,
        found.message.text,
        found.campaign.flow,
        is_recent=timezone.now() - found.sent_at <= ANSWERABLE_FOR,
        is_quoted=found.message.pk == quoted,
        is_answered=found.answered_at is not None,
        replies=since[:2].count(),
    )


def note_answer(received: Received) -> None:
    Recipient.objects.filter(pk=received.recipient).update(answered_at=timezone.now())


def note_opt_out(recipient_id: int) -> None:
    Recipient.objects.filter(pk=recipient_id).update(has_opted_out=True)
