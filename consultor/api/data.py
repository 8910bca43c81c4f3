"""Uploading a spreadsheet, running an analysis on it, and opening a figure onto its rows."""

from collections.abc import Mapping
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from balcao.core.api.fields import Body
from balcao.core.api.keys import caller
from balcao.core.errors import Invalid
from balcao.core.tables.values import CONVENTIONS
from balcao.core.turns.api import turns
from consultor.api.scope import InSession, session_for
from consultor.models import Analysis, Dataset
from consultor.rules.analyses import spec
from consultor.rules.previews import Preview
from consultor.services import analyses, computations, datasets, results, sources

J = TypeVar("J", Dataset, Analysis)

JOB = ("id", "session", "state", "progress", "error", "created_at")
MOST_ENTRIES, LONGEST_ENTRY, LARGEST_ID = 50, 1000, 2**63 - 1


class Entry(serializers.CharField):
    """Text, a number or a boolean, kept as text."""

    def __init__(self) -> None:
        super().__init__(max_length=LONGEST_ENTRY, allow_blank=True, allow_null=True)

    def to_internal_value(self, data: Any) -> str:
        return str(data).lower() if isinstance(data, bool) else super().to_internal_value(data)


@extend_schema_field({"type": "array", "items": {"type": "string"}})
class Filters(serializers.ListField):
    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, Mapping):
            pairs = serializers.DictField(child=Entry()).run_validation(data)
            data = [f"{header}={value or ''}" for header, value in pairs.items()]
        return super().to_internal_value([data] if isinstance(data, str) else data)


class UploadSerializer(Body):
    file = serializers.FileField(
        required=False, help_text="CSV, TSV, XLSX, XLS, ODS, OFX, or NF-e as XML or ZIP."
    )
    source = serializers.CharField(  # type: ignore[assignment]
        required=False,
        max_length=100,
        help_text="Instead of a file, records that you may see: `gatte.tickets` or `gatte.leads`.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("file" in attrs) == ("source" in attrs):
            cause = _("Send either a file or a source.")
            raise serializers.ValidationError({"file": cause}, "required")
        return attrs


class ReadingSerializer(Body):
    sheet = serializers.CharField(max_length=255, required=False)
    conventions = serializers.DictField(
        child=serializers.ChoiceField(CONVENTIONS), required=False, help_text="By header."
    )


class RunSerializer(Body):
    dataset = serializers.IntegerField(required=False, min_value=1, max_value=LARGEST_ID)
    method = serializers.CharField(max_length=40)
    columns = serializers.DictField(
        child=Entry(), required=False, help_text="By role. Left out, the proposed ones are used."
    )
    params = serializers.DictField(child=Entry(), required=False)
    filters = Filters(
        child=Entry(),
        required=False,
        max_length=MOST_ENTRIES,
        help_text='Such as `["UF=PR", "valor>100"]`, or `{"UF": "PR"}`.',
    )

    def as_request(self) -> spec.Request:
        given = self.validated_data
        columns, params = (
            {name: value for name, value in given.get(field, {}).items() if value}
            for field in ("columns", "params")
        )
        filters = tuple(filter(None, given.get("filters", ())))
        return spec.Request(given["method"], columns, params, filters)


class RowsQuery(serializers.Serializer[Any]):
    key = serializers.CharField(
        trim_whitespace=False, help_text="A figure's name, one of `row_keys`, or a point's `key`."
    )
    offset = serializers.IntegerField(default=0, min_value=0, max_value=LARGEST_ID)
    limit = serializers.IntegerField(default=100, min_value=1, max_value=1000)


class DatasetSerializer(serializers.ModelSerializer[Dataset]):
    """Once read, it adds `row_count`, `columns`, `first_rows`, `rows_excluded`, `notes`, `sheets`,
    `sheet`, `written_headers`, `proposals` and `others`."""

    class Meta:
        model = Dataset
        fields = read_only_fields = (*JOB, "name", "size", "conventions")

    def to_representation(self, instance: Dataset) -> dict[str, Any]:
        return {**Preview().model_dump(), **instance.preview, **super().to_representation(instance)}


class AnalysisSerializer(serializers.ModelSerializer[Analysis]):
    """Once done, it adds its result: `figures`, `table`, `rows_used`, `rows_excluded`, `formula`,
    `assumptions`, `findings`, `notices`, `chart`, and the `changes` since `previous`."""

    columns = serializers.DictField(source="as_request.columns", read_only=True)

    class Meta:
        model = Analysis
        fields = read_only_fields = (
            *JOB,
            *("dataset", "method", "title", "columns", "params", "filters"),
            *("computed_on", "evidence", "previous"),
        )

    def to_representation(self, instance: Analysis) -> dict[str, Any]:
        own = super().to_representation(instance)
        if instance.state != Analysis.State.DONE:
            return own
        changes = [change.model_dump(mode="json") for change in results.changes(instance)]
        return {**instance.result, "changes": changes, **own}


class Jobs(mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.DestroyModelMixin, InSession):
    def answer(self, job: J, status: int, field: str) -> Response:
        """A job that is known to have failed by now is bad input."""
        computations.wait_for(job, turns.preferred_wait(self.request.META.get("HTTP_PREFER", "")))
        if job.error:
            raise Invalid(job.error, field=field)
        return Response(self.get_serializer(job).data, status)


class Datasets(Jobs):
    """Spreadsheets, each with what was understood of it and the analyses that fit it.

    Deleting one deletes its file, its analyses and their evidence.
    """

    queryset = Dataset.objects.all()
    serializer_class = DatasetSerializer

    def perform_destroy(self, instance: Dataset) -> None:
        datasets.remove(instance)

    @extend_schema(request=ReadingSerializer, parameters=[turns.PREFER])
    def partial_update(self, request: Request, pk: str) -> Response:
        """Read another sheet, or switch some columns' convention."""
        dataset, body = self.get_object(), ReadingSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        return self.answer(datasets.reread(dataset, **body.validated_data), 200, "sheet")

    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    @action(detail=True)
    def file(self, request: Request, pk: str) -> HttpResponseBase:
        """The file as it was sent."""
        return datasets.download(self.get_object())


class Uploads(Datasets):
    """One session's spreadsheets."""

    @extend_schema(
        request={"multipart/form-data": UploadSerializer, "application/json": UploadSerializer},
        parameters=[turns.PREFER],
        responses={201: DatasetSerializer},
    )
    def create(self, request: Request, session_id: str) -> Response:
        session, body = session_for(request, session_id), UploadSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        if key := body.validated_data.get("source"):
            return self.answer(sources.attach(session, caller(request), key), 201, "source")
        dataset = datasets.upload(session, caller(request), body.validated_data["file"])
        return self.answer(dataset, 201, "file")


class Analyses(Jobs):
    """Analyses and their results. Deleting one takes its figures out of the evidence."""

    queryset = Analysis.objects.select_related("previous")
    serializer_class: type[serializers.ModelSerializer[Analysis]] = AnalysisSerializer

    def get_queryset(self) -> QuerySet[Analysis]:
        """Evidence names a pinned question among its `analyses`, so that one can be opened here."""
        rows = super().get_queryset()
        return self.listed(rows) if self.action == "list" else rows

    def listed(self, rows: QuerySet[Analysis]) -> QuerySet[Analysis]:
        return rows.exclude(method=Analysis.QUERY)

    def perform_destroy(self, instance: Analysis) -> None:
        analyses.remove(instance)

    @extend_schema(parameters=[RowsQuery], responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def rows(self, request: Request, pk: str) -> Response:
        """The source rows behind one figure: `{count, headers, results, next}`."""
        analysis, query = self.get_object(), RowsQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        key, offset, limit = (query.validated_data[name] for name in ("key", "offset", "limit"))
        found = analyses.rows_behind(analysis, key, offset, limit)
        following = replace_query_param(request.build_absolute_uri(), "offset", offset + limit)
        return Response(
            {
                "count": found.count,
                "headers": found.headers,
                "results": [row.model_dump() for row in found.rows],
                "next": following if offset + limit < found.count else None,
            }
        )


class Runs(Analyses):
    """One session's analyses."""

    @extend_schema(
        request=RunSerializer, parameters=[turns.PREFER], responses={201: AnalysisSerializer}
    )
    def create(self, request: Request, session_id: str) -> Response:
        session, body = session_for(request, session_id), RunSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        wanted = body.validated_data.get("dataset")
        dataset = session.datasets.filter(pk=wanted).first() if wanted else None
        if wanted and dataset is None:
            raise Invalid(_("This session has no such dataset."), field="dataset")
        analysis = analyses.start(session, caller(request), body.as_request(), dataset)
        return self.answer(analysis, 201, "")
