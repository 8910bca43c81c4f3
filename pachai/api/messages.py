from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from balcao.core.api.keys import caller
from balcao.core.turns.api import turns
from pachai.api.scope import conversation_to_write
from pachai.services import products


class PachaiMessageSerializer(turns.TextBody):
    conversation = serializers.UUIDField()


class Messages(APIView):
    permission = products.USE

    @extend_schema(
        request=PachaiMessageSerializer,
        parameters=[turns.PREFER],
        responses={200: turns.TurnSerializer, 202: turns.TurnSerializer},
    )
    def post(self, request: Request) -> Response:
        """Say something in a conversation."""
        body = PachaiMessageSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        conversation = conversation_to_write(request, body.validated_data["conversation"])
        return turns.post(request, conversation.thread_id, body.draft(caller(request)))
