"""Files that came with a message: only for who may read it, and never as active content."""

from uuid import UUID

from django.http import HttpResponseBase
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.views import APIView

from balcao.core.api.keys import caller
from balcao.core.turns.models import Attachment
from balcao.core.turns.services import files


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
    permission_classes = [IsAuthenticated]

    @extend_schema(responses={(200, files.BINARY): OpenApiTypes.BINARY})
    def get(self, request: Request, id: UUID) -> HttpResponseBase:
        """Download a file."""
        return files.serve(request, caller(request), id, inline=False)
