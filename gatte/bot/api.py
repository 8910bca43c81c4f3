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
from balcao.core.text import dates
from gatte.bot.commands import Start, intent_of
from gatte.bot.services import rehearsal
from gatte.channels.api.messages import POST
from gatte.conversations.rules.intents import Intent

INTENTS = [intent.value for intent in Intent]


class ParseSerializer(Body):
    text = MessageText()
    now = Moment(required=False)


class WhenSerializer(serializers.Serializer[Any]):
    date = serializers.DateField(allow_null=True)
    time = serializers.TimeField(allow_null=True, format="%H:%M")
    # Each of these is left out unless the text gives it.
    after = serializers.TimeField(required=False, format="%H:%M")
    before = serializers.TimeField(required=False, format="%H:%M")
    zone = serializers.CharField(required=False, help_text="The place whose time was converted.")


class ReadingSerializer(serializers.Serializer[Any]):
    intent = serializers.ChoiceField(INTENTS)
    intents = serializers.ListField(child=serializers.ChoiceField(INTENTS))
    confidence = serializers.FloatField()
    engine = serializers.ChoiceField(Turn.Engine.values)
    when = WhenSerializer(allow_null=True)
    flow = serializers.CharField(required=False, help_text="The firm's own flow that it asks for.")


class Parse(APIView):
    permission = POST

    @extend_schema(request=ParseSerializer, responses=ReadingSerializer)
    def post(self, request: Request) -> Response:
        """Read a text's intents, date and time. Changes nothing."""
        body = ParseSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        text, now = body.validated_data["text"], body.validated_data.get("now")
        found = rehearsal.read(text, timezone.localtime(now))
        when = dates.read(text, timezone.localtime(now))
        read = {
            "intent": found.intent,
            "intents": found.intents or [found.intent],
            "confidence": found.confidence,
            "engine": Turn.Engine.CLAUDE if found.by_claude else Turn.Engine.LOCAL,
            "when": when and {k: v for k, v in vars(when).items() if v or k in ("date", "time")},
        }
        own = (
            each.flow for each in found.commands if isinstance(each, Start) and not intent_of(each)
        )
        if flow := next(own, None):
            read["flow"] = flow
        return Response(ReadingSerializer(read).data)
