from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Exists, Model, OuterRef, Prefetch, QuerySet
from django.utils.translation import gettext_lazy as _
from rest_framework import mixins, serializers

from balcao.core.api import filters
from balcao.core.api.fields import Username
from balcao.core.api.keys import caller
from balcao.core.errors import Conflict, Invalid
from balcao.core.records.api import MachineSerializer, MachineViewSet
from balcao.core.records.services.transitions import Move
from consultor.api.sectors import Sector
from consultor.models import Card, Deliverable, Evidence, Session
from consultor.rules import phases
from consultor.rules.phases import Phase
from consultor.services import briefs, details, sessions


def _with_work(rows: QuerySet[Session]) -> QuerySet[Session]:
    """Adds what `briefs.work` reads for one session, in a fixed number of queries for a page."""
    standing = Deliverable.objects.exclude(state=Deliverable.State.FAILED)
    return (
        rows.select_related("owner")
        .prefetch_related("members", Prefetch("deliverables", standing, to_attr="standing"))
        .annotate(
            has_lead=Exists(Evidence.objects.filter(briefs.IS_A_LEAD, session=OuterRef("pk"))),
            has_card=Exists(Card.objects.filter(session=OuterRef("pk"), removed_at=None)),
        )
    )


def _reread(session: Session) -> Session:
    return _with_work(Session.objects.all()).get(pk=session.pk)


class Members(serializers.ListField):
    child = Username(sessions.CONSULT, allow_null=False)
    # `Username` asks its parent for the record being edited.
    instance = None

    def to_representation(self, data: Any) -> list[Any]:
        return sorted(user.username for user in data.all())


class Switch(serializers.BooleanField):
    """DRF reads one that a form leaves out as false, which would archive the session."""

    default_empty_html = serializers.empty


class SessionSerializer(MachineSerializer):
    guarded = {
        **MachineSerializer.guarded,
        "context": _("Facts come from messages. Correct one through its evidence."),
    }

    sector = Sector(
        max_length=200,
        required=False,
        allow_blank=True,
        help_text="A sector's code, or ordinary words such as `transportadora`.",
    )
    conversation_id = serializers.CharField(
        max_length=255, required=False, allow_blank=True, help_text="Set only on creation."
    )
    owner = Username(read_only=True)
    members = Members(
        required=False, max_length=100, help_text="Replaces the list. The owner always stays."
    )
    is_active = Switch(required=False, help_text="False archives the session.")
    progress = serializers.IntegerField(read_only=True, help_text="From 0 to 100.")
    missing = serializers.SerializerMethodField(help_text="What stops the phase moving forward.")

    class Meta:
        model = Session
        read_only_fields = ["id", "sector_score", "context", "created_at", "updated_at"]
        fields = [
            *("id", "company", "sector", "state", "progress", "missing", "transitions", "context"),
            *("conversation_id", "owner", "members", "is_active", "created_at", "updated_at"),
            "sector_score",
        ]
        validators: list[Any] = []

    def get_missing(self, session: Any) -> list[str]:
        orders = [deliverable.as_order for deliverable in session.standing]
        work = phases.Work(session.has_lead, session.has_card, orders)
        return [need.value for need in phases.missing(Phase(session.state), work)]

    def get_transitions(self, record: Model) -> list[str]:
        session: Any = record
        names, phase = super().get_transitions(record), Phase(session.state)
        if self.get_missing(session):
            return [name for name in names if not phases.is_forward(phase, Phase(name))]
        return names

    @transaction.atomic
    def create(self, validated_data: dict[str, Any]) -> Session:
        names = ("company", "sector", "conversation_id")
        first = {name: validated_data.pop(name, "") for name in names}
        try:
            session = sessions.create(caller(self.context["request"]), **first)
        except IntegrityError:
            taken = _("You already have a session with this conversation_id.")
            raise Conflict(taken, field="conversation_id") from None
        return self.update(session, validated_data)

    @transaction.atomic
    def update(self, instance: Session, validated_data: dict[str, Any]) -> Session:
        name = validated_data.pop("conversation_id", instance.conversation_id)
        if name != instance.conversation_id:
            raise Invalid(_("This is set only when a session is created."), field="conversation_id")
        if "members" in validated_data:
            sessions.set_members(instance, filter(None, validated_data.pop("members")))
        if validated_data:
            details.edit(instance, **validated_data)
        return _reread(instance)


class SessionFilters(filters.FilterSet):  # type: ignore[misc]
    company = filters.CharFilter(lookup_expr="mentions", max_length=200)

    class Meta:
        model = Session
        fields = ["state", "sector", "is_active", "conversation_id"]


class Sessions(
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
    MachineViewSet,
):
    """The consulting sessions that you are a member of. `is_active: false` archives one."""

    queryset = Session.objects.none()
    serializer_class = SessionSerializer
    filterset_class = SessionFilters
    ordering = ("-created_at", "pk")

    def get_queryset(self) -> QuerySet[Session]:
        return _with_work(sessions.visible_to(caller(self.request)))

    def perform(self, record: Session, move: Move) -> Session:
        return _reread(sessions.perform(record, move))
