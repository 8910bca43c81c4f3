"""Posting a message to any assistant, and the turn that answers it."""

import re
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import exceptions, serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from balcao.core.api import limits
from balcao.core.api.fields import Body, MessageText
from balcao.core.api.keys import caller
from balcao.core.db import sql, statements
from balcao.core.turns.models import Turn
from balcao.core.turns.services import assistants, intake, messages, turns
from balcao.core.turns.services.messages import Draft

MAX_WAIT_SECONDS = 30
PREFER = OpenApiParameter(
    "Prefer",
    location=OpenApiParameter.HEADER,
    description=f"`wait=N` waits up to N seconds, at most {MAX_WAIT_SECONDS}, for the turn.",
)

_WAIT = re.compile(r'(?:^|[,;])[ \t]*wait[ \t]*=[ \t]*"?([0-9]+(?:\.[0-9]+)?)', re.IGNORECASE)


class TextBody(Body):
    text = MessageText()
    id = serializers.CharField(
        max_length=255, required=False, allow_blank=True, help_text="Makes a repeat harmless."
    )

    def draft(self, user: User) -> Draft:
        return draft_of(self.validated_data, user)


class TextOrFileBody(TextBody):
    text = MessageText(required=False, allow_blank=True, help_text="Required without a file.")
    file = serializers.FileField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "file" not in attrs and not attrs.get("text", "").strip():
            raise serializers.ValidationError({"text": _("The message is empty.")}, "blank")
        return attrs


class ReplySerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    text = serializers.CharField()


class TurnSerializer(serializers.Serializer[Any]):
    """Each assistant adds fields of its own."""

    id = serializers.UUIDField()
    status = serializers.ChoiceField(Turn.Status.values)
    conversation = serializers.UUIDField()
    state = serializers.CharField()
    engine = serializers.ChoiceField(Turn.Engine.values, allow_null=True)
    replies = ReplySerializer(many=True)


def draft_of(given: Mapping[str, Any], user: User) -> Draft:
    files = [given["file"]] if "file" in given else []
    return Draft(given.get("text", ""), user, given.get("id", ""), files)


def describe(turn: Turn) -> dict[str, Any]:
    """What `TurnSerializer` documents, built by hand because every message passes here."""
    # Asked first: slow work adds a reply as it ends, and a finished turn must show them all.
    is_over, replies = turns.is_over(turn), []
    if turn.status != Turn.Status.PENDING:
        written = sql.rows(statements.REPLIES_OF_TURN, turn.pk)
        replies = [{"id": pk, "text": text} for pk, text in written]
    return {
        "id": str(turn.public_id),
        "status": turn.status if is_over else Turn.Status.PENDING,
        "conversation": str(turn.conversation),
        "state": turn.state,
        "engine": turn.engine or None,
        "replies": replies,
        **assistants.named(turn.thread.assistant).turn_fields(turn),
    }


def post(
    request: Request, thread_id: int, draft: Draft, *, per_minute: int | None = None
) -> Response:
    """Answer 200 with the finished turn, or 202 with a pending one."""
    wait = preferred_wait(request.META.get("HTTP_PREFER", ""))
    if per_minute is None:
        turn = intake.post(thread_id, draft, wait=wait)
    else:
        turn = _post_within(per_minute, thread_id, draft, wait)
    described = describe(turn)
    return Response(
        described,
        status=202 if described["status"] == Turn.Status.PENDING else 200,
        headers={"Location": f"/api/v1/turns/{turn.public_id}/"},
    )


def preferred_wait(header: str) -> float:
    """RFC 7240 has a server ignore a preference that it cannot read."""
    found = _WAIT.search(header)
    return min(float(found[1]), MAX_WAIT_SECONDS) if found else 0


def _post_within(limit: int, thread_id: int, draft: Draft, wait: float) -> Turn:
    """A repeat is neither refused nor counted, and only a refusal costs a query to tell one."""
    began = timezone.now()
    delay = limits.messages_by_thread.spend(thread_id, limit)
    if delay and not messages.is_stored(thread_id, draft):
        cause = _("A contact sends at most %(limit)s messages a minute.") % {"limit": limit}
        raise exceptions.Throttled(delay, cause)
    turn = intake.post(thread_id, draft, wait=wait)
    if not delay and turn.created_at < began:
        limits.messages_by_thread.refund(thread_id)
    return turn


class TurnView(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=TurnSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """Read a turn, finished or not."""
        turn = get_object_or_404(Turn.objects.select_related("thread"), public_id=id)
        if not assistants.named(turn.thread.assistant).may_read(caller(request), turn.thread):
            raise Http404
        return Response(describe(turn))
