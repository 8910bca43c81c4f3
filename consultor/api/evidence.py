from typing import Any

from django.db.models import Prefetch

from balcao.core.api import filters
from balcao.core.api.fields import MessageText
from balcao.core.records.api import MachineSerializer
from balcao.core.records.services.transitions import Move
from consultor.api.scope import SessionRecords
from consultor.models import Analysis, Evidence
from consultor.services import evidence

_ANALYSES = Prefetch("analyses", Analysis.objects.only("evidence"))


class EvidenceSerializer(MachineSerializer):
    text = MessageText(help_text="Only a fact's or a statement's can be corrected.")

    class Meta:
        model = Evidence
        read_only_fields = [
            *("session", "source", "label", "domain", "formula", "columns", "based_on"),
            *("deliverables", "cards", "created_at", "method", "origin", "analyses"),
        ]
        fields = ["id", "text", "state", "transitions", *read_only_fields]

    def update(self, instance: Evidence, validated_data: dict[str, Any]) -> Evidence:
        text = validated_data.get("text", instance.text)
        return instance if text == instance.text else evidence.correct(instance, {"text": text})


class EvidenceFilters(filters.FilterSet):  # type: ignore[misc]
    class Meta:
        model = Evidence
        fields = ["source", "state", "domain"]


class EvidenceRows(SessionRecords):
    """What is known and supposed, oldest first, with the deliverables and cards that cite it."""

    queryset = Evidence.objects.prefetch_related("based_on", "deliverables", "cards", _ANALYSES)
    serializer_class = EvidenceSerializer
    filterset_class = EvidenceFilters

    def perform(self, record: Evidence, move: Move) -> Evidence:
        return evidence.perform(record, move)
