"""`articles/` and `sources/`."""

from typing import Any

from django.db.models import BigIntegerField
from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from balcao.core.api import filters
from balcao.core.api.fields import Body
from balcao.core.documents.articles import LONGEST_TITLE
from balcao.core.errors import Invalid
from balcao.core.records.api import assign
from balcao.core.turns.api import turns
from gatte.bot.knowledge.models import Article, Source
from gatte.bot.knowledge.services import articles, sources

MOST_QUESTIONS, LONGEST_BODY = 500, 200_000


@extend_schema_field({"type": "array", "items": {"type": "string"}})
class Questions(serializers.ListField):
    """A list, or one text with a question a line. It is stored as the text."""

    child = serializers.CharField(allow_blank=True, max_length=LONGEST_TITLE)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        listed = super().run_validation(data.splitlines() if isinstance(data, str) else data)
        return "\n".join(" ".join(question.split()) for question in listed or () if question)

    def get_attribute(self, instance: Article) -> Any:
        return instance.asked


class ArticleSerializer(Body, serializers.ModelSerializer[Article]):
    body = serializers.CharField(max_length=LONGEST_BODY)
    questions = Questions(required=False, allow_null=True, max_length=MOST_QUESTIONS)
    source = serializers.IntegerField(  # type: ignore[assignment]
        source="imported.source_id", read_only=True, allow_null=True
    )

    class Meta:
        model = Article
        fields = (
            *("id", "title", "body", "questions", "is_published", "topic", "menu_option"),
            *("position", "is_sample", "source", "updated_at"),
        )
        read_only_fields = ("is_sample",)
        # Saving takes the option from the article that has it.
        extra_kwargs: dict[str, Any] = {"menu_option": {"validators": []}}

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        # DRF reads a form that lacks a boolean as an unticked box.
        fields["is_published"].default_empty_html = serializers.empty
        return fields

    def update(self, instance: Article, validated_data: dict[str, Any]) -> Article:
        articles.edit(instance, assign(instance, validated_data))
        return instance


class ArticleFilters(filters.FilterSet):  # type: ignore[misc]
    source = filters.IdFilter("imported__source", min_value=1, max_value=BigIntegerField.MAX_BIGINT)

    class Meta:
        model = Article
        fields = ("topic", "is_published", "is_sample")


class Articles(viewsets.ModelViewSet[Article]):
    """What the bot answers from. Once a write is answered, the bot finds the article."""

    queryset = Article.objects.select_related("imported")
    serializer_class = ArticleSerializer
    filterset_class = ArticleFilters


class NewSourceSerializer(Body):
    file = serializers.FileField(
        required=False,
        allow_empty_file=True,
        help_text="PDF, DOCX, Markdown, HTML, text, or a sheet of questions and answers.",
    )
    url = serializers.CharField(required=False, help_text="A page, a file or a sitemap.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("file" in attrs) == ("url" in attrs):
            raise serializers.ValidationError(
                {"file": _("Send either a file or a url.")}, "required"
            )
        return attrs


class SourceSerializer(serializers.ModelSerializer[Source]):
    url = serializers.CharField(read_only=True, help_text="Empty for a file.")
    article_count = serializers.IntegerField(read_only=True)
    notes = serializers.ListField(
        child=serializers.CharField(), read_only=True, help_text="What was left out, and why."
    )

    class Meta:
        model = Source
        fields = read_only_fields = (
            *("id", "name", "url", "state", "progress", "article_count", "error", "notes"),
            *("imported_at", "created_at"),
        )


class Sources(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Source]):
    """Files and addresses that become articles. Deleting one deletes its unedited articles."""

    queryset = sources.counted()
    serializer_class = SourceSerializer

    @extend_schema(
        request={
            "multipart/form-data": NewSourceSerializer,
            "application/json": NewSourceSerializer,
        },
        parameters=[turns.PREFER],
        responses={201: SourceSerializer},
    )
    def create(self, request: Request) -> Response:
        """A file name or an address that is already a source is imported over it."""
        body = NewSourceSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        if "file" in body.validated_data:
            return self._answer(sources.add_file(body.validated_data["file"]), 201)
        return self._answer(sources.add_address(body.validated_data["url"]), 201)

    @extend_schema(request=None, parameters=[turns.PREFER])
    @action(detail=True, methods=["post"])
    def reimport(self, request: Request, pk: str) -> Response:
        """Read the address, or the stored file, again."""
        source = self.get_object()
        sources.import_again(source)
        return self._answer(source, 200)

    def perform_destroy(self, instance: Source) -> None:
        sources.remove(instance)

    def _answer(self, source: Source, status: int) -> Response:
        """An import that is known to have failed by now is bad input."""
        try:
            sources.wait_for(source, turns.preferred_wait(self.request.META.get("HTTP_PREFER", "")))
            source = sources.counted().get(pk=source.pk)
        except Source.DoesNotExist:
            raise Http404 from None
        if source.error:
            raise Invalid(source.error, field="url" if source.url else "file")
        return Response(self.get_serializer(source).data, status)
