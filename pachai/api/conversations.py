from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from balcao.core.api import filters
from balcao.core.api.fields import Username
from balcao.core.api.keys import caller
from balcao.core.errors import Invalid
from balcao.core.models import Message
from balcao.core.records import referrals
from balcao.core.records.api import MachineSerializer, MachineViewSet
from balcao.core.records.services.transitions import Move
from pachai.api.scope import MembersRecords
from pachai.models import Conversation
from pachai.services import conversations, findings, products


class ProductConversationSerializer(MachineSerializer):
    guarded = {"state": _("The state follows from what is said.")}

    product = serializers.IntegerField(source="product_id", help_text="Set only on creation.")
    finding = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=1,
        max_value=2**63 - 1,
        help_text="Set only on creation: the `id` of a problem, a hypothesis or a computed row in "
        "consultor's evidence. It becomes the first message.",
    )
    session = serializers.UUIDField(
        source="case", read_only=True, allow_null=True, help_text="That finding's session."
    )

    class Meta:
        model = Conversation
        read_only_fields = ["id", "created_at", "updated_at"]
        fields = [
            *("id", "product", "title", "state", "transitions", "finding", "session"),
            *("created_at", "updated_at"),
        ]

    def create(self, validated_data: dict[str, Any]) -> Conversation:
        user = caller(self.context["request"])
        product = get_object_or_404(products.visible_to(user), pk=validated_data["product_id"])
        title = validated_data.get("title", "")
        if validated_data.get("finding") is None:
            return conversations.create(product, user, title)
        finding = referrals.casebook().finding(user, validated_data["finding"])
        if finding is None:
            cause = _(
                "Your consulting sessions have no problem, hypothesis or result with this id."
            )
            raise Invalid(cause, field="finding")
        return findings.discuss(finding, product, user, title)

    def update(self, instance: Conversation, validated_data: dict[str, Any]) -> Conversation:
        if validated_data.get("product_id", instance.product_id) != instance.product_id:
            raise Invalid(_("A conversation stays in its product."), field="product")
        if validated_data.get("finding", instance.finding) not in (None, instance.finding):
            raise Invalid(_("A conversation's finding is set when it starts."), field="finding")
        title = validated_data.get("title", instance.title)
        return conversations.rename(instance, caller(self.context["request"]), title)


class ProductMessageSerializer(serializers.ModelSerializer[Message]):
    user = Username(read_only=True)

    class Meta:
        model = Message
        fields = ["id", "conversation", "author", "user", "text", "created_at"]


class ConversationFilters(filters.FilterSet):  # type: ignore[misc]
    product = filters.IdFilter("product__id")
    finding = filters.IdFilter()

    class Meta:
        model = Conversation
        fields = ["product", "state", "finding"]


class Conversations(mixins.UpdateModelMixin, MembersRecords, MachineViewSet):
    """The conversations of your products. Their state is inferred, so `transitions` is empty."""

    queryset = Conversation.objects.none()
    serializer_class = ProductConversationSerializer
    filterset_class = ConversationFilters

    @property
    def ordering(self) -> tuple[str, ...]:  # type: ignore[override]
        return ("pk",) if self.action == "messages" else ("-created_at", "pk")

    def get_queryset(self) -> QuerySet[Conversation]:
        return conversations.visible_to(caller(self.request))

    def perform(self, record: Conversation, move: Move) -> Conversation:
        return conversations.perform(record, move)

    @extend_schema(responses=ProductMessageSerializer(many=True), filters=False)
    @action(detail=True, serializer_class=ProductMessageSerializer)
    def messages(self, request: Request, pk: str) -> Response:
        """Everything said, oldest first."""
        said = Message.objects.filter(thread_id=self.get_object().thread_id).select_related("user")
        page = self.paginate_queryset(said)
        return self.get_paginated_response(self.get_serializer(page, many=True).data)
