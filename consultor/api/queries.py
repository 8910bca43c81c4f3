"""Asking a question on data, and pinning its answer."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from balcao.core.api.fields import Body, MessageText
from balcao.core.api.keys import caller
from balcao.core.errors import Invalid
from balcao.core.turns.api import turns
from consultor.api import data
from consultor.api.scope import session_for
from consultor.models import Analysis
from consultor.rules.analyses.spec import Needs
from consultor.rules.queries import posting
from consultor.rules.queries.spec import Query
from consultor.services import analyses, computations, queries, results


class AnswerSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    query = serializers.DictField(help_text="With its `dataset`. It can be posted back as it is.")
    columns = serializers.ListField(child=serializers.CharField())
    units = serializers.ListField(child=serializers.CharField(), help_text="Of each column.")
    rows = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField(allow_null=True)),
        help_text="In the order shown. Decimals are strings, and rates are fractions.",
    )
    keys = serializers.ListField(child=serializers.CharField(), help_text="Open each row's rows.")
    figures = serializers.DictField(help_text="Each measure's overall value.")
    sentence = serializers.CharField()
    restatement = serializers.CharField()
    notes = serializers.ListField(child=serializers.CharField())
    chart = serializers.DictField(allow_null=True)


class AskSerializer(Body):
    """The query's fields, or a `query` that holds them, or else a `question` in Portuguese."""

    dataset = serializers.IntegerField(
        required=False,
        min_value=1,
        max_value=data.LARGEST_ID,
        help_text="A query needs it when the session has several.",
    )
    question = MessageText(required=False, allow_blank=True)
    query = serializers.DictField(required=False)

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        parts = {name: serializers.JSONField(required=False) for name in Query.model_fields}
        return {**super().get_fields(), **parts}

    def as_query(self) -> Query | None:
        given = {k: v for k, v in self.initial_data.items() if v is not None and k != "question"}
        given.pop("dataset", None)
        if self.validated_data.get("question", "").strip():
            if given:
                raise Invalid(_("Send a question or a query, not both."), field="question")
            return None
        try:
            return posting.read(given)
        except Needs as needs:
            raise Invalid(str(needs), field=next(iter(needs.params), "query")) from None


class QuerySerializer(serializers.ModelSerializer[Analysis]):
    answer = serializers.SerializerMethodField()
    changes = serializers.SerializerMethodField(help_text="Of each figure, since `previous`.")

    class Meta:
        model = Analysis
        fields = read_only_fields = (
            *data.JOB,
            *("dataset", "question", "is_pinned", "evidence", "previous", "changes", "answer"),
        )

    @extend_schema_field(AnswerSerializer(allow_null=True))
    def get_answer(self, analysis: Analysis) -> dict[str, Any] | None:
        return queries.described(analysis) if analysis.state == Analysis.State.DONE else None

    def get_changes(self, analysis: Analysis) -> list[dict[str, Any]]:
        return [change.model_dump(mode="json") for change in results.changes(analysis)]


class Queries(data.Analyses):
    """Questions on data, from the chat, the form or here, and pinned ones' runs on newer files."""

    queryset = Analysis.objects.questions().select_related("previous")
    serializer_class = QuerySerializer
    permission = ""

    def listed(self, rows: QuerySet[Analysis]) -> QuerySet[Analysis]:
        return rows.exclude(Analysis.IS_UNANSWERED)

    @extend_schema(request=None, responses=QuerySerializer)
    @action(detail=True, methods=["post", "delete"], permission="consultor.add_evidence")
    def pin(self, request: Request, pk: str) -> Response:
        """POST makes the answer evidence. DELETE takes it out, with its runs on other files."""
        change = queries.pin if request.method == "POST" else queries.unpin
        return Response(self.get_serializer(change(self.get_object())).data)


class Questions(Queries):
    """One session's questions on data."""

    @extend_schema(
        request=AskSerializer,
        parameters=[turns.PREFER],
        responses={201: QuerySerializer, 202: QuerySerializer},
    )
    def create(self, request: Request, session_id: str) -> Response:
        """Waits for the answer, as long as a turn may unless `Prefer` says otherwise."""
        session, body = session_for(request, session_id), AskSerializer(data=_flat(request.data))
        body.is_valid(raise_exception=True)
        query, wanted = body.as_query(), body.validated_data.get("dataset")
        dataset = session.datasets.filter(pk=wanted).first() if wanted else None
        if wanted and dataset is None:
            raise Invalid(_("This session has no such dataset."), field="dataset")
        question = body.validated_data.get("question", "")
        asked = queries.ask(session, caller(request), query, dataset, question)
        prefers = request.META.get("HTTP_PREFER", f"wait={turns.MAX_WAIT_SECONDS}")
        computations.wait_for(asked, turns.preferred_wait(prefers))
        if asked.error:
            analyses.remove(asked)
            raise Invalid(asked.error, field="query" if query else "question")
        is_done = asked.state == Analysis.State.DONE
        return Response(self.get_serializer(asked).data, 201 if is_done else 202)


def _flat(body: Any) -> Any:
    if isinstance(body, dict) and isinstance(body.get("query"), dict):
        return {**body["query"], **{name: v for name, v in body.items() if name != "query"}}
    return body
