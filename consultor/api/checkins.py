from typing import Any

from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _
from rest_framework import mixins, serializers

from balcao.core.api import filters
from balcao.core.api.fields import Moment
from balcao.core.errors import Invalid
from balcao.core.records.api import MachineSerializer
from balcao.core.records.services.transitions import Move
from consultor.api.scope import AddsToSession, SessionRecords
from consultor.models import CheckIn
from consultor.services import checkins

CANCEL = "cancel"


class CheckInSerializer(MachineSerializer):
    at = Moment(source="due_at")
    state = serializers.ChoiceField(CheckIn.State.choices, read_only=True)

    class Meta:
        model = CheckIn
        read_only_fields = ["session"]
        fields = ["id", "at", "topic", "state", "transitions", "session"]

    def get_transitions(self, record: Model) -> list[str]:
        checkin: Any = record
        return [CANCEL] if checkin.state == CheckIn.State.SCHEDULED else []

    def create(self, validated_data: dict[str, Any]) -> CheckIn:
        given = validated_data
        return checkins.add(given["session"], given["due_at"], given.get("topic", ""))

    def update(self, instance: CheckIn, validated_data: dict[str, Any]) -> CheckIn:
        at = validated_data.get("due_at", instance.due_at)
        return checkins.move(instance, at, validated_data.get("topic"))


class CheckInFilters(filters.FilterSet):  # type: ignore[misc]
    state = filters.ChoiceFilter(choices=CheckIn.State.choices, method="in_state")

    def in_state(self, rows: QuerySet[CheckIn], name: str, state: str) -> QuerySet[CheckIn]:
        if state == CheckIn.State.CANCELLED:
            return rows.exclude(cancelled_at=None)
        return rows.filter(cancelled_at=None, done_at__isnull=state == CheckIn.State.SCHEDULED)


class CheckIns(mixins.DestroyModelMixin, SessionRecords):
    """Check-ins, earliest first. A new `at` moves one. Deleting cancels it, and it stays listed."""

    queryset = CheckIn.objects.all()
    serializer_class = CheckInSerializer
    filterset_class = CheckInFilters
    ordering = ("due_at", "pk")

    def perform(self, record: CheckIn, move: Move) -> CheckIn:
        if move.name != CANCEL:
            reason = _("There is no transition called “%(name)s”. Choose from: %(known)s.")
            raise Invalid(reason % {"name": move.name, "known": CANCEL}, field="name")
        return checkins.cancel(record)

    def perform_destroy(self, instance: CheckIn) -> None:
        checkins.cancel(instance)


class Agenda(AddsToSession, CheckIns):
    """One session's check-ins, earliest first."""
