"""A record is found only through the products that the caller is a member of."""

from typing import Any, ClassVar

from rest_framework import mixins, viewsets
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request

from balcao.core.api.keys import caller
from pachai.models import Conversation
from pachai.services import conversations, products


def conversation_to_write(request: Request, conversation_id: object) -> Conversation:
    user = caller(request)
    rows = conversations.visible_to(user).select_related("product")
    conversation = get_object_or_404(rows, pk=conversation_id)
    products.check_writer(user, conversation.product)
    return conversation


class MembersRecords(
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.RetrieveModelMixin,
    viewsets.GenericViewSet[Any],
):
    ordering: ClassVar[tuple[str, ...]] = ("-pk",)
