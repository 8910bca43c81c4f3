from typing import Any

from django.db.models import Max
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from balcao.core.api import filters
from balcao.core.api.fields import Body, Username
from balcao.core.api.keys import caller
from balcao.core.records.api import MachineSerializer
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import files
from consultor.api.scope import SessionRecords
from consultor.models import Deliverable, Version
from consultor.services import deliverables, exports, revisions

EXTENSION = OpenApiParameter(
    "extension", location=OpenApiParameter.PATH, description="One of the deliverable's `formats`."
)
ROWS = (
    Deliverable.objects.select_related("current")
    .prefetch_related("evidence")
    .annotate(newest=Max("versions__number"))
)


class OfCurrent(serializers.CharField):
    """A text of the current version, which is blank until one is written."""

    def get_attribute(self, instance: Deliverable) -> str:
        return str(getattr(instance.current, str(self.field_name), ""))


class DeliverableSerializer(MachineSerializer):
    version = serializers.IntegerField(source="current.number", read_only=True, allow_null=True)
    markdown = OfCurrent(max_length=deliverables.LONGEST_MARKDOWN)
    html = OfCurrent(read_only=True)
    xml = OfCurrent(read_only=True, help_text="BPMN 2.0, for a process map drawn as a diagram.")
    base = serializers.IntegerField(
        write_only=True,
        required=False,
        help_text="The version that you edited. If another was saved since, the answer is 409.",
    )
    proposed_version = serializers.SerializerMethodField(
        help_text="A newer version, held back to keep an edit or an approval. Restore it to use it."
    )
    formats = serializers.SerializerMethodField(help_text="Its exports, the preferred one first.")
    is_being_written = serializers.BooleanField(read_only=True)

    class Meta:
        model = Deliverable
        read_only_fields = [
            *("type", "title", "session", "phase", "is_stale", "evidence", "created_at"),
        ]
        fields = [
            *("id", *read_only_fields, "version", "markdown", "html", "xml", "base"),
            *("proposed_version", "formats", "is_being_written", "state", "transitions"),
        ]

    def get_proposed_version(self, row: Any) -> int | None:
        return row.newest if row.current and row.newest > row.current.number else None

    def get_formats(self, row: Deliverable) -> list[str]:
        return exports.formats(row)

    def update(self, instance: Deliverable, validated_data: dict[str, Any]) -> Deliverable:
        if "markdown" in validated_data:
            user, base = caller(self.context["request"]), validated_data.get("base")
            deliverables.edit(instance, user, validated_data["markdown"], base=base)
        return ROWS.get(pk=instance.pk)


class VersionSerializer(serializers.ModelSerializer[Version]):
    version = serializers.IntegerField(source="number")
    author = Username(read_only=True)

    class Meta:
        model = Version
        fields = ["version", "markdown", "html", "xml", "engine", "author", "created_at"]


class RestoreSerializer(Body):
    version = serializers.IntegerField(min_value=1)


class ReviseSerializer(Body):
    instruction = serializers.CharField(max_length=revisions.LONGEST_INSTRUCTION)


class DeliverableFilters(filters.FilterSet):  # type: ignore[misc]
    class Meta:
        model = Deliverable
        fields = ["type", "state", "is_stale"]


class Deliverables(mixins.DestroyModelMixin, SessionRecords):
    """Documents and process maps, oldest first. Editing `markdown` saves a new version."""

    queryset = ROWS
    serializer_class = DeliverableSerializer
    filterset_class = DeliverableFilters

    def perform(self, record: Deliverable, move: Move) -> Deliverable:
        return ROWS.get(pk=deliverables.perform(record, move).pk)

    def perform_destroy(self, instance: Deliverable) -> None:
        deliverables.remove(instance)

    @extend_schema(responses=VersionSerializer(many=True), filters=False)
    @action(detail=True, serializer_class=VersionSerializer)
    def versions(self, request: Request, pk: str) -> Response:
        """Every version, oldest first."""
        page = self.paginate_queryset(self.get_object().versions.select_related("author"))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(request=RestoreSerializer)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, pk: str) -> Response:
        """Make another version the current one."""
        record, body = self.get_object(), RestoreSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        deliverables.restore(record, caller(request), body.validated_data["version"])
        return Response(self.get_serializer(ROWS.get(pk=record.pk)).data)

    @extend_schema(request=None, responses={202: DeliverableSerializer})
    @action(detail=True, methods=["post"])
    def regenerate(self, request: Request, pk: str) -> Response:
        """Write it again from the session as it is now. Poll until `is_being_written` is false."""
        record = deliverables.regenerate(self.get_object())
        return Response(self.get_serializer(ROWS.get(pk=record.pk)).data, status=202)

    @extend_schema(request=ReviseSerializer, responses={202: DeliverableSerializer})
    @action(detail=True, methods=["post"])
    def revise(self, request: Request, pk: str) -> Response:
        """Have Claude revise it. Once written, the revision is its `proposed_version`."""
        record, body = self.get_object(), ReviseSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        revisions.ask(record, body.validated_data["instruction"])
        return Response(self.get_serializer(ROWS.get(pk=record.pk)).data, status=202)

    @extend_schema(parameters=[EXTENSION], responses={(200, "*/*"): OpenApiTypes.BINARY})
    @action(detail=True, url_path=r"export/(?P<extension>[^/]+)")
    def export(self, request: Request, pk: str, extension: str) -> HttpResponse:
        """Download the current version."""
        file = exports.export(self.get_object(), extension)
        headers = {
            **files.HEADERS,
            "Accept-Ranges": "none",
            "Content-Disposition": content_disposition_header(True, file.filename) or "",
        }
        return HttpResponse(file.content, file.content_type, headers=headers)
