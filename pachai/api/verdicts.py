from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers

from balcao.core.api import filters
from balcao.core.api.fields import Body, MessageText, Username
from balcao.core.api.keys import caller
from balcao.core.errors import Invalid
from pachai.api.scope import MembersRecords, conversation_to_write
from pachai.models import Verdict
from pachai.services import verdicts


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

    class Meta:
        model = Verdict
        read_only_fields = ["number", "product", "created_at"]
        fields = [
            *("id", "number", "product", "conversation", "pain", "value", "decision", "notes"),
            *("supersedes", "superseded_by", "author", "created_at"),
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


class VerdictFilters(filters.FilterSet):  # type: ignore[misc]
    product = filters.IdFilter("product__id")
    conversation = filters.UUIDFilter()


class Verdicts(MembersRecords):
    """What users decided, newest first. To change one, record another that supersedes it."""

    queryset = Verdict.objects.none()
    serializer_class = VerdictSerializer
    filterset_class = VerdictFilters

    def get_queryset(self) -> QuerySet[Verdict]:
        return verdicts.visible_to(caller(self.request)).select_related("author", "superseded_by")
