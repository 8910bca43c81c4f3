from rest_framework import mixins

from balcao.core.records.api import MachineSerializer, MachineViewSet
from balcao.core.records.services.transitions import Move
from gatte.contacts.api.addresses import Address, ContactFilters
from gatte.conversations.models import Conversation
from gatte.desk.services import escalations


class ConversationSerializer(MachineSerializer):
    contact = Address(read_only=True)

    class Meta:
        model = Conversation
        fields = ["id", "contact", "state", "transitions", "created_at", "expires_at", "closed_at"]
        validators: list[object] = []


class ConversationFilters(ContactFilters):
    class Meta:
        model = Conversation
        fields = ["state"]


class Conversations(mixins.ListModelMixin, mixins.RetrieveModelMixin, MachineViewSet):
    """Conversations with the bot. Staff can take one over, or close it."""

    queryset = Conversation.objects.select_related("contact")
    serializer_class = ConversationSerializer
    filterset_class = ConversationFilters
    ordering = ("-created_at", "pk")

    def perform(self, record: Conversation, move: Move) -> Conversation:
        return escalations.perform_on_conversation(record, move)
