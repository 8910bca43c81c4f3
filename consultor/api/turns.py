"""The two ways to start a turn: a message for the planner, or the actions themselves."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from balcao.core.api.fields import Body
from balcao.core.api.keys import caller
from balcao.core.turns.api import turns
from balcao.core.turns.services.messages import Draft
from consultor.api.queries import AnswerSerializer
from consultor.api.scope import session_for
from consultor.rules import router
from consultor.rules.notes import Status
from consultor.services import sessions


class SessionMessageSerializer(turns.TextOrFileBody):
    session = serializers.UUIDField(required=False, help_text="Wins over `conversation_id`.")
    conversation_id = serializers.CharField(
        max_length=255,
        required=False,
        allow_blank=True,
        help_text="Your own name for a session, which finds or creates it.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "session" not in attrs and not attrs.get("conversation_id"):
            cause = _("Send a session or a conversation_id.")
            raise serializers.ValidationError({"session": cause}, "required")
        return super().validate(attrs)


class ActionsSerializer(Body):
    actions = serializers.ListField(
        child=serializers.JSONField(allow_null=True),
        help_text="One that cannot be read is reported as `refused`, and the others run.",
    )
    id = serializers.CharField(
        max_length=255, required=False, allow_blank=True, help_text="Makes a repeat harmless."
    )


class ActionReportSerializer(serializers.Serializer[Any]):
    type = serializers.CharField()
    status = serializers.ChoiceField([status.value for status in Status])
    detail = serializers.CharField()


class ConsultorTurnSerializer(turns.TurnSerializer):
    session = serializers.UUIDField()
    context = serializers.DictField(help_text="What this turn learned.")  # type: ignore[assignment]
    actions = ActionReportSerializer(many=True)
    answer = AnswerSerializer(required=False, help_text="To the turn's last question on data.")
    answers = AnswerSerializer(many=True, required=False, help_text="To each, in order.")


ANSWERS = {200: ConsultorTurnSerializer, 202: ConsultorTurnSerializer}


class Messages(APIView):
    permission = sessions.CONSULT

    @extend_schema(request=SessionMessageSerializer, parameters=[turns.PREFER], responses=ANSWERS)
    def post(self, request: Request) -> Response:
        """Say something in a session. A multipart `file` is a sheet, minutes or a recording."""
        body = SessionMessageSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        given, user = body.validated_data, caller(request)
        if "session" in given:
            session = session_for(request, given["session"])
        else:
            session = sessions.find_or_create(user, given["conversation_id"])
        return turns.post(request, session.thread_id, body.draft(user))


class Actions(APIView):
    permission = sessions.CONSULT

    @extend_schema(request=ActionsSerializer, parameters=[turns.PREFER], responses=ANSWERS)
    def post(self, request: Request, session_id: UUID) -> Response:
        """Run actions as a turn, with no planner."""
        session, body = session_for(request, session_id), ActionsSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        actions, name = body.validated_data["actions"], body.validated_data.get("id", "")
        draft = Draft(_summary(actions), caller(request), name, payload={"actions": actions})
        return turns.post(request, session.thread_id, draft)


def _summary(actions: Sequence[object]) -> str:
    """The line in the transcript. It is never translated, because a repeat must match it."""
    names = dict.fromkeys(str(each.type) for each in router.route(actions, timezone.localtime()))
    return f"Executar: {', '.join(names) or 'o próximo passo da fase'}."
