from decimal import Decimal
from typing import Any

from django.db.models import Prefetch
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from balcao.core.api import filters
from balcao.core.api.fields import Body, MessageText
from balcao.core.records.api import MachineSerializer
from balcao.core.records.services.transitions import Move
from consultor.api.scope import AddsToSession, SessionRecords
from consultor.models import Analysis, Evidence, Minutes
from consultor.rules.items import Period, Quantity
from consultor.services import evidence

ROWS = Evidence.objects.select_related("rival").prefetch_related(
    *("based_on", "deliverables", "cards", "rivals", "rival__rivals"),
    Prefetch("analyses", Analysis.objects.only("evidence")),
    Prefetch("minutes", Minutes.objects.only("name")),
)


class QuantitySerializer(Body):
    amount = serializers.DecimalField(max_digits=19, decimal_places=4, normalize_output=True)
    unit = serializers.CharField(
        max_length=40, required=False, allow_blank=True, help_text="`R$`, `%` or what is counted."
    )
    period = serializers.ChoiceField(
        [each.value for each in Period], required=False, allow_null=True
    )


class EvidenceSerializer(MachineSerializer):
    text = MessageText(help_text="Only a fact's or a statement's can be corrected.")
    quote = MessageText(
        required=False, allow_blank=True, help_text="As it stands in the message or the file."
    )
    task = serializers.CharField(
        source="label",
        max_length=200,
        required=False,
        allow_blank=True,
        write_only=True,
        help_text="Sets the `label` of a decision or a step.",
    )
    quantity = QuantitySerializer(required=False, allow_null=True)
    due = serializers.DateField(
        required=False, allow_null=True, input_formats=["iso-8601", "%d/%m/%Y"]
    )
    position = serializers.IntegerField(
        required=False, min_value=0, max_value=10**6, help_text="A process step's, from 1."
    )
    about = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=1,
        max_value=2**31 - 1,
        help_text="The id of the problem that a cause, a decision or a goal is about.",
    )
    file = serializers.CharField(
        source="minutes.name", read_only=True, allow_null=True, help_text="The minutes quoted."
    )
    conflict = serializers.SerializerMethodField(
        help_text="The ids of the other values of this fact, until one is settled on."
    )

    class Meta:
        model = Evidence
        read_only_fields = [
            *("session", "source", "domain", "formula", "columns", "based_on", "is_corrected"),
            *("deliverables", "cards", "created_at", "method", "origin", "analyses", "message"),
            "label",
        ]
        fields = [
            *("id", "text", "kind", "quote", "subject", "task", "quantity", "owner", "due"),
            *("position", "about", "file", "conflict", "state", "transitions", *read_only_fields),
        ]

    def get_conflict(self, row: Evidence) -> list[int]:
        fact = row.rival or row
        return [each.pk for each in (fact, *fact.rivals.all()) if each != row]

    def validate_kind(self, kind: str) -> str:
        if not kind and (self.instance is None or self.instance.kind):
            self.fields["kind"].fail("invalid_choice", input=kind)
        return kind

    def validate_quantity(self, given: dict[str, Any] | None) -> Quantity | None:
        """A part that is left out stays as it is."""
        if given is None:
            return None
        known = self.instance and self.instance.quantity
        parts = {"unit": "", "period": None, **(vars(known) if known else {}), **given}
        if "amount" not in parts:
            raise serializers.ValidationError({"amount": self.error_messages["required"]})
        period = Period(parts["period"]) if parts["period"] else None
        return Quantity(Decimal(parts["amount"]), parts["unit"], period)

    def create(self, validated_data: dict[str, Any]) -> Evidence:
        session = validated_data.pop("session")
        return evidence.add(session, {"kind": Evidence.Kind.FACT, **validated_data})

    def update(self, instance: Evidence, validated_data: dict[str, Any]) -> Evidence:
        return ROWS.get(pk=evidence.correct(instance, validated_data).pk)


class EvidenceFilters(filters.FilterSet):  # type: ignore[misc]
    class Meta:
        model = Evidence
        fields = ["source", "kind", "state", "domain"]


class EvidenceRows(mixins.DestroyModelMixin, SessionRecords):
    """What is known and supposed, oldest first, with the deliverables and cards that cite it."""

    queryset = ROWS
    serializer_class = EvidenceSerializer
    filterset_class = EvidenceFilters

    def perform(self, record: Evidence, move: Move) -> Evidence:
        return evidence.perform(record, move)

    def perform_destroy(self, instance: Evidence) -> None:
        evidence.delete(instance)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def settle(self, request: Request, pk: str) -> Response:
        """Of a fact's conflicting values, keep this one. The fact keeps its first id."""
        fact = evidence.settle(self.get_object())
        return Response(self.get_serializer(ROWS.get(pk=fact.pk)).data)


class Case(AddsToSession, EvidenceRows):
    """One session's evidence, oldest first. Posting adds an item to its case."""
