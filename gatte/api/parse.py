"""What the bot would understand from a text."""

from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from balcao.core.api.fields import Body, MessageText, Moment
from balcao.core.models import Turn
from gatte.api.messages import POST
from gatte.engine import reading
from gatte.rules import dates
from gatte.rules.intents import Intent

INTENTS = [intent.value for intent in Intent]


class ParseSerializer(Body):
    text = MessageText()
    now = Moment(required=False)


class WhenSerializer(serializers.Serializer[Any]):
    date = serializers.DateField(allow_null=True)
    time = serializers.TimeField(allow_null=True, format="%H:%M")


class ReadingSerializer(serializers.Serializer[Any]):
    intent = serializers.ChoiceField(INTENTS)
    intents = serializers.ListField(child=serializers.ChoiceField(INTENTS))
    confidence = serializers.FloatField()
    engine = serializers.ChoiceField(Turn.Engine.values)
    when = WhenSerializer(allow_null=True)


class Parse(APIView):
    permission = POST

    @extend_schema(request=ParseSerializer, responses=ReadingSerializer)
    def post(self, request: Request) -> Response:
        """Read a text's intents, date and time. Changes nothing."""
        body = ParseSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        text, now = body.validated_data["text"], body.validated_data.get("now")
        found, engine = reading.understand(text)
        read = {
            "intent": found.intent,
            "intents": found.intents,
            "confidence": found.confidence,
            "engine": engine,
            "when": dates.read(text, timezone.localtime(now)),
        }
        return Response(ReadingSerializer(read).data)
