from django.db.models import QuerySet
from django.http import HttpRequest

from balcao.core.models import Author, Message
from gatte.models import Conversation
from gatte.services.escalations import READ_NOTES


def of(conversation: Conversation, request: HttpRequest) -> QuerySet[Message]:
    """A conversation's messages. Private notes are for those who work the queue."""
    said = Message.objects.filter(conversation=conversation.pk)
    if not request.user.has_perm(READ_NOTES):
        said = said.exclude(author=Author.NOTE)
    return said
