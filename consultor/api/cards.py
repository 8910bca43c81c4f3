from typing import Any

from rest_framework import mixins, serializers

from balcao.core.api import filters
from balcao.core.api.fields import MessageText
from balcao.core.api.keys import caller
from balcao.core.records.api import MachineSerializer
from balcao.core.records.services.transitions import Move
from consultor.api.scope import AddsToSession, SessionRecords
from consultor.models import Card
from consultor.services import cards


class CardSerializer(MachineSerializer):
    description = MessageText(required=False, allow_blank=True)
    due = serializers.DateField(
        required=False, allow_null=True, input_formats=["iso-8601", "%d/%m/%Y"]
    )
    is_late = serializers.BooleanField(read_only=True)

    class Meta:
        model = Card
        read_only_fields = [
            *("session", "position", "is_stale", "evidence", "deliverable", "created_at"),
        ]
        fields = [
            *("id", "title", "description", "owner", "due", "state", "transitions", "is_late"),
            *read_only_fields,
        ]

    def create(self, validated_data: dict[str, Any]) -> Card:
        session = validated_data.pop("session")
        return cards.add(session, caller(self.context["request"]), validated_data)

    def update(self, instance: Card, validated_data: dict[str, Any]) -> Card:
        return cards.edit(instance, caller(self.context["request"]), validated_data)


class CardFilters(filters.FilterSet):  # type: ignore[misc]
    due_by = filters.DateFilter("due", "lte")

    class Meta:
        model = Card
        fields = ["state", "owner", "is_stale"]


class Cards(mixins.DestroyModelMixin, SessionRecords):
    """The board's cards, in its order. No plan brings back one that you delete."""

    queryset = Card.objects.filter(removed_at=None).prefetch_related("evidence")
    serializer_class = CardSerializer
    filterset_class = CardFilters
    ordering = ("position", "pk")

    def perform(self, record: Card, move: Move) -> Card:
        return cards.perform(record, move)

    def perform_destroy(self, instance: Card) -> None:
        cards.remove(instance)


class Board(AddsToSession, Cards):
    """One session's cards, in the board's order."""
