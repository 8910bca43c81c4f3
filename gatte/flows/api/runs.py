"""`completed-flows/`."""

from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from rest_framework import serializers, viewsets

from balcao.core.api import filters
from gatte.contacts.api import addresses
from gatte.flows.models import FlowRun
from gatte.flows.services import runs


class CompletedFlowSerializer(serializers.ModelSerializer[FlowRun]):
    contact = addresses.Address(read_only=True)
    answers = serializers.SerializerMethodField(help_text="By slot. A skipped one is null.")
    files = serializers.SerializerMethodField(help_text="By slot, for the `file` questions.")
    results = serializers.DictField(read_only=True, help_text="Such as `ticket.protocol`.")

    class Meta:
        model = FlowRun
        fields = [
            *("id", "flow", "title", "contact", "conversation"),
            *("answers", "files", "results", "created_at"),
        ]

    def get_answers(self, run: FlowRun) -> dict[str, Any]:
        return {each.slot: each.plain for each in runs.answers(run)}

    def get_files(self, run: FlowRun) -> dict[str, list[dict[str, str]]]:
        def url(public_id: str) -> str:
            path = reverse("api:attachment", args=[public_id])
            return str(self.context["request"].build_absolute_uri(path))

        return {
            each.slot: [{**file, "url": url(file["id"])} for file in each.files]
            for each in runs.answers(run)
            if each.files
        }


class CompletedFlowFilters(addresses.ContactFilters):
    flow = filters.CharFilter()
    day = filters.DateFilter("created_at", "date")
    q = filters.CharFilter(method="by_words", max_length=500, help_text="Words of any answer.")

    def by_words(self, rows: QuerySet[FlowRun], name: str, text: str) -> QuerySet[FlowRun]:
        return rows.filter(runs.holding(text))


class CompletedFlows(viewsets.ReadOnlyModelViewSet[FlowRun]):
    """Each time that a customer finished a flow, with their answers."""

    queryset = runs.completed().select_related("contact")
    serializer_class = CompletedFlowSerializer
    filterset_class = CompletedFlowFilters
