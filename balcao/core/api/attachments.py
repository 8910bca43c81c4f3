"""Files that came with a message: only for who may read it, and never as active content."""

from uuid import UUID

from django.contrib.auth.models import User
from django.http import FileResponse, Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.views import APIView

from balcao.core import assistants
from balcao.core.api import profiles
from balcao.core.api.keys import BearerKey, caller
from balcao.core.models import Attachment, Author, Message

BINARY = "application/octet-stream"
# The sender chooses the type, so only those that a browser cannot run are repeated.
PASSIVE_TYPES = {
    *(f"image/{kind}" for kind in ("gif", "jpeg", "png", "webp")),
    *(f"audio/{kind}" for kind in ("aac", "mp4", "mpeg", "ogg", "wav", "webm")),
    "video/mp4",
}


class AttachmentSerializer(serializers.ModelSerializer[Attachment]):
    id = serializers.UUIDField(source="public_id")
    url = serializers.SerializerMethodField()

    class Meta:
        model = Attachment
        fields = ["id", "name", "content_type", "size", "url"]

    def get_url(self, attachment: Attachment) -> str:
        path = reverse("api:attachment", args=[attachment.public_id])
        return str(self.context["request"].build_absolute_uri(path))


class AttachmentView(APIView):
    # The console's pages link here too.
    authentication_classes = [BearerKey, SessionAuthentication]
    permission_classes = [IsAuthenticated]

    @extend_schema(responses={(200, BINARY): OpenApiTypes.BINARY})
    def get(self, request: Request, id: UUID) -> FileResponse:
        """Download a file."""
        found = get_object_or_404(
            Attachment.objects.select_related("message__thread"), public_id=id
        )
        if not _may_read(caller(request), found.message):
            raise Http404
        try:
            content = found.file.open("rb")
        except FileNotFoundError:
            raise Http404 from None
        return FileResponse(
            content,
            as_attachment=True,
            filename=found.name,
            content_type=found.content_type if found.content_type in PASSIVE_TYPES else BINARY,
            headers={
                "Content-Security-Policy": "default-src 'none'; sandbox",
                "X-Content-Type-Options": "nosniff",
                "Cache-Control": "private, no-store",
            },
        )


def _may_read(user: User, message: Message) -> bool:
    name = message.thread.assistant
    for_notes = profiles.registered[name].notes_permission
    if message.author == Author.NOTE and for_notes and not user.has_perm(for_notes):
        return False
    return assistants.named(name).may_read(user, message.thread)
