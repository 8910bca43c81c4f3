"""`escalations/` and `conversations/`."""

from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from balcao.core.api import filters
from balcao.core.api.fields import Username
from balcao.core.api.keys import caller
from balcao.core.records.api import USE_TRANSITIONS, MachineSerializer, MachineViewSet, assign
from balcao.core.records.services.transitions import Move
from gatte.channels.api.messages import MessageSerializer
from gatte.contacts.api.addresses import Address, ContactFilters
from gatte.contacts.services import contacts
from gatte.conversations.models import Conversation
from gatte.desk.api.replies import AgentMessageSerializer
from gatte.desk.models import Escalation
from gatte.desk.services import escalations, sorting
from gatte.teams.api import QUEUED_FIELDS, LabelNames, TeamName
from gatte.teams.services import labelling
from gatte.tickets.api import SLA_FIELDS, SlaFilters


class EscalationSerializer(MachineSerializer):
    guarded = {**MachineSerializer.guarded, "agent": USE_TRANSITIONS}

    contact = Address(read_only=True)
    agent = Username(read_only=True)
    team = TeamName()
    labels = LabelNames()

    class Meta:
        model = Escalation
        read_only_fields = [
            *("conversation", "collected", "complaint", "created_at", "claimed_at", "ended_at"),
            *SLA_FIELDS,
        ]
        fields = [
            *(
                "id",
                "contact",
                "agent",
                "reason",
                "rating",
                "rating_comment",
                "state",
                "transitions",
            ),
            *read_only_fields,
            *QUEUED_FIELDS,
        ]
        validators: list[object] = []

    @transaction.atomic
    def update(self, instance: Escalation, validated_data: dict[str, Any]) -> Escalation:
        contacts.hold(instance.contact)
        instance.refresh_from_db()
        if (names := validated_data.pop("labels", None)) is not None:
            sorting.relabel(instance, labelling.called(names), instance.labels.all())
        if (team := validated_data.pop("team", instance.team)) != instance.team:
            sorting.send_to_team(instance, team, caller(self.context["request"]))
            instance.refresh_from_db()
        instance.save(update_fields=assign(instance, validated_data))
        return instance


class EscalationFilters(SlaFilters):
    agent = filters.CharFilter("agent__username")
    conversation = filters.UUIDFilter("conversation_id")

    class Meta:
        model = Escalation
        fields = ["state"]


class Escalations(
    mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.UpdateModelMixin, MachineViewSet
):
    """The queue for a person."""

    queryset = Escalation.objects.select_related("contact", "agent", "team").prefetch_related(
        "labels"
    )
    serializer_class = EscalationSerializer
    filterset_class = EscalationFilters

    def perform(self, record: Escalation, move: Move) -> Escalation:
        return escalations.perform(record, move)

    @extend_schema(request=AgentMessageSerializer, responses={201: MessageSerializer})
    @action(detail=True, methods=["post"], serializer_class=MessageSerializer)
    def messages(self, request: Request, pk: str) -> Response:
        """Reply to the contact, which claims them if they are waiting, or leave a note."""
        escalation, agent = self.get_object(), caller(request)
        body = AgentMessageSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        draft, private = body.filled(agent, escalation.contact), body.validated_data["private"]
        with transaction.atomic():
            draft = body.addressed(agent, escalation.contact, draft)
            message = escalations.reply(escalation, agent, draft, private=private)
        return Response(self.get_serializer(message).data, status=201)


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
