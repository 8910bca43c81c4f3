from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import mixins, serializers

from balcao.core.api import filters
from balcao.core.api.fields import MessageText
from balcao.core.api.keys import caller
from balcao.core.records.api import MachineSerializer
from balcao.core.records.services.transitions import Move
from consultor.api.data import LARGEST_ID
from consultor.api.scope import AddsToSession, SessionRecords
from consultor.models import Card
from consultor.rules.analyses.spec import Unit
from consultor.rules.tracking import Verdict
from consultor.services import cards, tracking


class Target(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        # As text, JSON's 1.125 would read as a thousand and more.
        return super().to_internal_value(
            str(data).replace(".", ",") if type(data) is float else data
        )


class MeasuredSerializer(serializers.Serializer[Any]):
    analysis = serializers.IntegerField()
    file = serializers.CharField()
    value = serializers.CharField(source="figure.value", allow_null=True)
    period = serializers.CharField(source="figure.period", allow_null=True)
    is_incomplete = serializers.BooleanField(help_text="The file has only part of the period.")
    key = serializers.CharField(
        source="figure.key", allow_null=True, help_text="Opens its rows, in that analysis."
    )


class MeasureSerializer(serializers.Serializer[Any]):
    analysis = serializers.IntegerField(
        write_only=True,
        min_value=1,
        max_value=LARGEST_ID,
        help_text="The pinned answer that is the baseline.",
    )
    figure = serializers.CharField(
        source="measure.figure",
        required=False,
        help_text="A figure's name or, with `line`, a column's. The first by default.",
    )
    line = serializers.ListField(
        source="measure.line",
        child=serializers.CharField(allow_blank=True),
        required=False,
        help_text="The names that open one line of the answer. With none, the overall figure.",
    )
    target = Target(
        source="measure.typed_target",
        max_length=60,
        help_text="As typed in Brazil: R$ 50 mil, 12%, 1.200,50, or +10% over the baseline.",
    )
    target_value = serializers.CharField(source="measure.target", read_only=True)
    label = serializers.CharField(source="measure.label", read_only=True)  # type: ignore[assignment]
    formula = serializers.CharField(source="measure.formula", read_only=True)
    unit = serializers.ChoiceField(list(Unit), source="measure.unit", read_only=True)
    baseline = MeasuredSerializer(read_only=True, allow_null=True)
    current = MeasuredSerializer(read_only=True, allow_null=True)
    direction = serializers.ChoiceField(["up", "down"], read_only=True, allow_null=True)
    is_uneven = serializers.BooleanField(
        read_only=True, help_text="Not all the files cover the same number of months."
    )
    verdict = serializers.ChoiceField(list(Verdict), read_only=True)


@extend_schema_field(MeasureSerializer)
class MeasureField(serializers.Field[Any, Any, Any, Any]):
    """Replaced whole, even by a PATCH."""

    def get_attribute(self, instance: Card) -> Any:
        return tracking.standings([instance]).get(instance.pk)

    def to_representation(self, value: Any) -> Any:
        return MeasureSerializer(value).data

    def to_internal_value(self, data: Any) -> tracking.Choice:
        given = MeasureSerializer().run_validation(data)
        parts = given["measure"]
        figure, line = parts.get("figure", ""), tuple(parts.get("line", ()))
        return tracking.Choice(given["analysis"], parts["typed_target"], figure, line)


class CardSerializer(MachineSerializer):
    description = MessageText(required=False, allow_blank=True)
    due = serializers.DateField(
        required=False, allow_null=True, input_formats=["iso-8601", "%d/%m/%Y"]
    )
    is_late = serializers.BooleanField(read_only=True)
    measure = MeasureField(required=False, allow_null=True)

    class Meta:
        model = Card
        read_only_fields = [
            *("session", "position", "is_stale", "evidence", "deliverable", "created_at"),
        ]
        fields = [
            *("id", "title", "description", "owner", "due", "state", "transitions", "is_late"),
            "measure",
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
