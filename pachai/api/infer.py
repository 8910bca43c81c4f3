"""The state of a history that the caller brings."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from balcao.core.api.fields import Body, MessageText
from pachai.rules import inference
from pachai.rules.states import Reason, Said, State
from pachai.services import hearing, products

MOST_MESSAGES = 10_000
MOST_CHARACTERS = 1_000_000
STATES = [state.value for state in State]


class SaidSerializer(Body):
    role = serializers.CharField(max_length=40, help_text="Only `user` counts.")
    content = MessageText(allow_blank=True)


class HistorySerializer(Body):
    messages = serializers.ListField(
        child=SaidSerializer(), required=False, max_length=MOST_MESSAGES
    )
    history = serializers.CharField(
        required=False,
        allow_blank=True,
        allow_null=True,
        trim_whitespace=False,
        max_length=MOST_CHARACTERS,
        help_text="Lines that start with `user:` or `assistant:`.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        has_neither = "messages" not in attrs and attrs.get("history") is None
        if has_neither or (attrs.get("messages") and attrs.get("history")):
            cause = _("Send either messages or a history.")
            raise serializers.ValidationError({"messages": cause}, "required")
        if sum(len(each["content"]) for each in attrs.get("messages", ())) > MOST_CHARACTERS:
            cause = _("A history has at most %(limit)s characters.") % {"limit": MOST_CHARACTERS}
            raise serializers.ValidationError({"messages": cause}, "max_length")
        return attrs


class CueSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(STATES)
    phrase = serializers.CharField()
    message = serializers.IntegerField(help_text="Its message's place in the history, from 0.")
    start = serializers.IntegerField()
    end = serializers.IntegerField()


class InferenceSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(STATES)
    scores = serializers.DictField(child=serializers.FloatField())
    evidence = CueSerializer(many=True)
    previous = serializers.ChoiceField(STATES)
    reason = serializers.ChoiceField([reason.value for reason in Reason])


class Infer(APIView):
    permission = products.USE

    @extend_schema(request=HistorySerializer, responses=InferenceSerializer)
    def post(self, request: Request) -> Response:
        """Infer the state of a history. Changes nothing."""
        body = HistorySerializer(data=request.data)
        body.is_valid(raise_exception=True)
        if text := body.validated_data.get("history"):
            history = inference.parse(text)
        else:
            messages = body.validated_data.get("messages", ())
            history = [Said(each["role"].lower(), each["content"]) for each in messages]
        found = inference.infer(hearing.heard(history))
        return Response(InferenceSerializer(found).data)
