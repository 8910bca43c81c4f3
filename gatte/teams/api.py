"""`teams/` and `agents/`, the fields that escalations and tickets share, and contacts' labels."""

from typing import Any, ClassVar

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import extend_schema_field
from rest_framework import mixins, serializers, viewsets

from balcao.core.api import filters
from balcao.core.api.fields import Body, Username
from gatte.contacts.api import contacts
from gatte.contacts.api.addresses import ContactFilters
from gatte.contacts.models import Contact
from gatte.teams import rules
from gatte.teams.models import NAME_LENGTH, WORK, Agent, Label, Named, Team, TeamHours
from gatte.teams.services import labelling, routing, snoozing, teams

QUEUED_FIELDS = ("team", "labels", *snoozing.FIELDS)
MOST_LABELS = 50


class Many(serializers.ListField):
    """A record's related rows, as a plain list."""

    def get_attribute(self, instance: Any) -> Any:
        related: Any = super().get_attribute(instance)
        return related.all()


class Name(serializers.Field[Any, Any, str, Any]):
    """Another record, by its name or its id."""

    model: ClassVar[type[Named]]

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"required": False, "allow_null": True, **kwargs})

    def to_representation(self, value: Named) -> str:
        return value.name

    def to_internal_value(self, data: Any) -> Named | None:
        if data == "":
            return None
        if (found := self.model.called(str(data)) or self.model.numbered(str(data))) is None:
            self.fail("unknown")
        return found


@extend_schema_field({"type": "string", "description": "A team's name. A request may give the id."})
class TeamName(Name):
    model = Team
    default_error_messages = {"unknown": gettext_lazy("There is no team with this name.")}


class LabelNames(Many):
    child = serializers.CharField(max_length=NAME_LENGTH)

    def __init__(self, **kwargs: Any) -> None:
        told = "Names. A request replaces the list, and a new name makes a label."
        super().__init__(required=False, max_length=MOST_LABELS, help_text=told, **kwargs)


class LabelFilters(ContactFilters):
    label = filters.CharFilter(method="by_label")

    def by_label(self, rows: QuerySet[Any], name: str, wanted: str) -> QuerySet[Any]:
        return rows.filter(labels=label) if (label := Label.called(wanted)) else rows.none()


class QueuedFilters(LabelFilters):
    team = filters.CharFilter(method="by_team")

    def by_team(self, rows: QuerySet[Any], name: str, wanted: str) -> QuerySet[Any]:
        return rows.filter(team=team) if (team := Team.called(wanted)) else rows.none()


class ContactSerializer(contacts.ContactSerializer):
    labels = LabelNames()

    class Meta(contacts.ContactSerializer.Meta):
        fields = [*contacts.ContactSerializer.Meta.fields, "labels"]

    @transaction.atomic
    def update(self, instance: Contact, validated_data: dict[str, Any]) -> Contact:
        names = validated_data.pop("labels", None)
        contact = super().update(instance, validated_data)
        if names is not None:
            contact.labels.set(labelling.called(names))
        return contact


class ContactListFilters(LabelFilters):
    contact_path = "pk"


class Contacts(
    mixins.ListModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
    viewsets.GenericViewSet[Contact],
):
    """The people who write in. A message or a ticket with a new address makes one."""

    queryset = Contact.objects.prefetch_related("identities", "labels", "opt_outs")
    serializer_class = ContactSerializer
    filterset_class = ContactListFilters
    lookup_value_regex = "[0-9]+"


class Members(Many):
    child = Username(WORK, allow_null=False)

    def run_child_validation(self, data: Any) -> list[Any]:
        # A team that is sent back as it was read may name someone who has since left.
        team = self.parent.instance
        kept = [user for user in team.members.all() if user.username in data] if team else []
        names = [user.username for user in kept]
        added = super().run_child_validation([each for each in data if each not in names])
        if None in added:
            raise serializers.ValidationError(_("There is no active user with this name."))
        return [*kept, *added]


class Keywords(serializers.ListField):
    child = serializers.CharField(max_length=100)

    def to_representation(self, data: Any) -> list[str]:
        return rules.phrases(data)

    def run_validation(self, data: Any = serializers.empty) -> str:
        return ", ".join(super().run_validation(data))


class HoursSerializer(Body, serializers.ModelSerializer[TeamHours]):
    """A shift of a team or of a calendar."""

    class Meta:
        model = TeamHours
        fields = ["weekday", "opens", "closes"]
        extra_kwargs = {"weekday": {"required": True, "help_text": "Monday is 0."}}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        # A PATCH makes nested fields optional too.
        if missing := [name for name in self.Meta.fields if name not in attrs]:
            raise serializers.ValidationError({missing[0]: _("This field is required.")})
        TeamHours(**attrs).full_clean(exclude=["team"])
        return attrs


class NamedSerializer(Body, serializers.ModelSerializer[Any]):
    def validate_name(self, name: str) -> str:
        model: Any = self.Meta.model
        model(pk=getattr(self.instance, "pk", None), name=name).check_name()
        return name


class WithHoursSerializer(NamedSerializer):
    hours = HoursSerializer(many=True, required=False, help_text="With none, the company's.")

    @transaction.atomic
    def save(self, **kwargs: Any) -> Any:
        hours = self.validated_data.pop("hours", None)
        record = super().save(**kwargs)
        if hours is not None:
            record.hours.all().delete()
            for period in hours:
                record.hours.create(**period)
        return record


class TeamSerializer(WithHoursSerializer):
    members = Members(required=False)
    takes = serializers.ListField(
        child=serializers.ChoiceField(Team.Occasion.choices),
        required=False,
        help_text="What the bot sends to this team.",
    )
    keywords = Keywords(
        required=False, max_length=200, help_text="The bot also sends it whatever mentions these."
    )

    class Meta:
        model = Team
        fields = ["id", "name", "members", "routing", "hours", "takes", "keywords"]

    def validate_takes(self, takes: list[str]) -> list[str]:
        Team(pk=getattr(self.instance, "pk", None), takes=takes).check_takes()
        return takes

    @transaction.atomic
    def save(self, **kwargs: Any) -> Team:
        team: Team = super().save(**kwargs)
        teams.enrol(User.objects.filter(teams=team))
        routing.drain_soon()
        return team


class Teams(viewsets.ModelViewSet[Team]):
    """Deleting one leaves its chats and tickets in the common queue."""

    queryset = Team.objects.prefetch_related("members", "hours")
    serializer_class = TeamSerializer


class AgentSerializer(Body, serializers.ModelSerializer[Agent]):
    user = Username(read_only=True)

    class Meta:
        model = Agent
        fields = ["id", "user", "available", "chat_limit", "ticket_limit"]


class AgentFilters(filters.FilterSet):  # type: ignore[misc]
    user = filters.CharFilter("user__username")


class Agents(
    mixins.ListModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
    viewsets.GenericViewSet[Agent],
):
    """What routing may give to each member of a team."""

    queryset = Agent.objects.select_related("user")
    serializer_class = AgentSerializer
    filterset_class = AgentFilters

    def perform_update(self, serializer: serializers.BaseSerializer[Agent]) -> None:
        serializer.save()
        routing.drain_soon()
