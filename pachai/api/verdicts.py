from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from balcao.core.api import filters
from balcao.core.api.fields import Body, MessageText, Username
from balcao.core.api.keys import caller
from balcao.core.errors import Invalid
from pachai.api.scope import MembersRecords, conversation_to_write
from pachai.models import Verdict
from pachai.services import findings, verdicts


class VerdictSerializer(Body, serializers.ModelSerializer[Verdict]):
    conversation = serializers.UUIDField(source="conversation_id")
    pain = MessageText()
    value = MessageText()
    decision = MessageText(required=False, allow_blank=True)
    notes = MessageText(required=False, allow_blank=True)
    supersedes = serializers.IntegerField(
        source="supersedes_id",
        required=False,
        allow_null=True,
        help_text="The `id`, not the `number`, of a verdict of the same product.",
    )
    superseded_by = serializers.IntegerField(
        source="superseded_by.pk", read_only=True, allow_null=True
    )
    author = Username(read_only=True)
    card = serializers.IntegerField(
        read_only=True, allow_null=True, help_text="The `id` of the consultor card that it became."
    )

    class Meta:
        model = Verdict
        read_only_fields = ["number", "product", "created_at"]
        fields = [
            *("id", "number", "product", "conversation", "pain", "value", "decision", "notes"),
            *("supersedes", "superseded_by", "author", "card", "created_at"),
        ]
        validators: list[Any] = []

    def create(self, validated_data: dict[str, Any]) -> Verdict:
        request = self.context["request"]
        conversation = conversation_to_write(request, validated_data.pop("conversation_id"))
        earlier = None
        if (earlier_id := validated_data.pop("supersedes_id", None)) is not None:
            earlier = conversation.product.verdicts.filter(pk=earlier_id).first()
            if earlier is None:
                raise Invalid(_("This product has no verdict with this id."), field="supersedes")
        return verdicts.record(conversation, caller(request), supersedes=earlier, **validated_data)


class VerdictCardSerializer(Body):
    title = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=findings.CARD_TITLE_LENGTH,
        help_text="By default the decision, or else the value.",
    )
    owner = serializers.CharField(
        required=False, allow_blank=True, max_length=findings.OWNER_LENGTH
    )
    due = serializers.DateField(required=False, allow_null=True, validators=[*findings.DUE_LIMITS])


class VerdictFilters(filters.FilterSet):  # type: ignore[misc]
    product = filters.IdFilter("product__id")
    conversation = filters.UUIDFilter()
    card = filters.IdFilter()


class Verdicts(MembersRecords):
    """What users decided, newest first. To change one, record another that supersedes it."""

    queryset = Verdict.objects.none()
    serializer_class = VerdictSerializer
    filterset_class = VerdictFilters
    # Blank, the model's applies. A route can name its own.
    permission = ""

    def get_queryset(self) -> QuerySet[Verdict]:
        return verdicts.visible_to(caller(self.request)).select_related("author", "superseded_by")

    @extend_schema(request=VerdictCardSerializer, responses={201: VerdictSerializer})
    @action(detail=True, methods=["post"], permission="pachai.add_verdict")
    def card(self, request: Request, pk: str) -> Response:
        """Put it, once, on the board of the consulting session whose finding it discussed."""
        verdict, body = self.get_object(), VerdictCardSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        verdict = findings.make_card(verdict, caller(request), **body.validated_data)
        return Response(self.get_serializer(verdict).data, status=201)
