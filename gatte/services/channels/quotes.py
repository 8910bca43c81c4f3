"""Which of our messages a provider's id names."""

from balcao.core.models import Author, Message
from gatte.models import Channel, Receipt


def find(channel: Channel, thread_id: int, provider_id: str) -> int | None:
    """Only within the thread, since the sender chooses the id."""
    if not provider_id:
        return None
    sent = Receipt.objects.filter(channel=channel, provider_id=provider_id, entry__thread=thread_id)
    # The customer's own, or a reply from the company's phone.
    received = Message.objects.filter(
        thread=thread_id, origin=channel.label, external_id=provider_id
    ).exclude(author=Author.NOTE)
    return (
        sent.values_list("entry__message", flat=True).first()
        or received.values_list("pk", flat=True).first()
    )
