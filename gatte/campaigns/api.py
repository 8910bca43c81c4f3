"""`campaigns/`."""

import json
from typing import Any, cast

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.fields import empty
from rest_framework.request import Request
from rest_framework.response import Response

from balcao.core.api import filters
from balcao.core.api.fields import Body, MessageText, Moment, Reference
from balcao.core.records.api import MachineSerializer, MachineViewSet
from balcao.core.records.services.transitions import Move
from gatte.campaigns.models import Campaign, Recipient
from gatte.campaigns.services import audiences, campaigns, certificates, outcomes, previews, running
from gatte.campaigns.services.outcomes import Outcome
from gatte.channels.models import Channel
from gatte.contacts.api.addresses import Address
from gatte.desk.api.replies import TemplateChoiceSerializer


def _shape(title: str, *required: str, **properties: Any) -> dict[str, Any]:
    return {"type": "object", "title": title, "required": [*required], "properties": properties}


_TEXT = {"type": "string"}
_AUDIENCE = {
    "description": f"One of {audiences.SHAPES}. For a sheet, upload `file` instead.",
    "example": {"label": "vip"},
    "oneOf": [
        _shape("By label", "label", label=_TEXT),
        _shape("By phone or id", "contacts", contacts={"type": "array", "items": _TEXT}),
        _shape(
            "By a daily rule",
            "rule",
            rule={**_TEXT, "enum": [certificates.RULE]},
            days={
                "type": "integer",
                "minimum": 0,
                "maximum": certificates.MOST_DAYS,
                "default": 30,
            },
        ),
        _shape("By the sheet in `file`", "sheet", sheet=_TEXT, tab=_TEXT, phone_column=_TEXT),
    ],
}


@extend_schema_field(_AUDIENCE)
class Audience(serializers.JSONField):
    def get_attribute(self, instance: Campaign) -> dict[str, Any]:
        return dict(self.context["audiences"][instance.pk])

    def get_value(self, dictionary: Any) -> Any:
        """A form, which a file needs, has it as JSON."""
        given = dictionary.get(self.field_name, empty)
        try:
            return json.loads(given) if isinstance(given, str) else given
        except (ValueError, RecursionError):
            return given

    def to_internal_value(self, data: Any) -> Any:
        return data


class CampaignTemplateSerializer(TemplateChoiceSerializer):
    def get_attribute(self, instance: Campaign) -> dict[str, Any] | None:
        return instance.template and {**instance.template, "variables": instance.variables}

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value({"name": data} if isinstance(data, str) else data)


class LeftOutSerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField()
    cause = serializers.CharField()


class CountsSerializer(serializers.Serializer[Any]):
    """A message that was read also counts as delivered, and as sent."""

    def get_fields(self) -> dict[str, Any]:
        return {name: serializers.IntegerField() for name in (outcomes.TOTAL, *Outcome.values)}


def _about(some: list[Campaign]) -> dict[str, Any]:
    """What their recipients tell, in as few queries for a page as for one."""
    ids = [each.pk for each in some]
    return {
        "audiences": audiences.described(some),
        "counts": outcomes.counts(ids),
        "left_out": previews.left_out(ids),
    }


class CampaignListSerializer(serializers.ListSerializer[Any]):
    def to_representation(self, data: Any) -> Any:
        cast("dict[str, Any]", self.context).update(_about(data))
        return super().to_representation(data)


class CampaignSerializer(MachineSerializer):
    channel = Reference(queryset=Channel.objects.all(), help_text="A WhatsApp channel's id.")
    audience = Audience(required=False)
    file = serializers.FileField(
        write_only=True, required=False, help_text="The audience, as a CSV or a workbook."
    )
    text = MessageText(
        required=False,
        allow_blank=True,
        help_text="With placeholders, such as {name} or a sheet's {column}. On Meta it reaches "
        "only those who wrote in the last 24 hours.",
    )
    template = CampaignTemplateSerializer(
        required=False, allow_null=True, help_text="In place of the text. Values take placeholders."
    )
    attachment = serializers.FileField(
        write_only=True, required=False, help_text="Sent with the text, or as a template's header."
    )
    attachment_name = serializers.CharField(source="file_name", read_only=True)
    starts_at = Moment(required=False, allow_null=True, help_text="Nothing is sent before this.")
    counts = serializers.SerializerMethodField()
    left_out = serializers.SerializerMethodField(help_text="The first rows that were left out.")
    notes = serializers.ListField(
        child=serializers.CharField(), read_only=True, help_text="How the sheet was read."
    )
    waiting_for = serializers.SerializerMethodField(help_text="Why it is not sending now.")

    class Meta:
        model = Campaign
        list_serializer_class = CampaignListSerializer
        fields = [
            *("id", "name", "channel", "audience", "file", "text", "template", "attachment"),
            *("attachment_name", "flow", "pace", "starts_at", "opening_hours_only", "state"),
            *("transitions", "waiting_for", "counts", "left_out", "notes", "created_at"),
        ]
        read_only_fields = ["created_at"]
        extra_kwargs = {
            "flow": {"help_text": "The flow that an interested answer starts."},
            "pace": {"help_text": "Messages a minute.", "default": 60},
            "opening_hours_only": {"help_text": "False sends at any hour.", "default": True},
        }

    def to_representation(self, instance: Campaign) -> Any:
        if self.parent is None:
            self.context.update(_about([instance]))
        return super().to_representation(instance)

    def save(self, **kwargs: Any) -> Campaign:
        given, campaign = dict(self.validated_data), self.instance or Campaign()
        asked, sheet = given.pop("audience", None), given.pop("file", None)
        if isinstance(asked, UploadedFile) and sheet is None:
            asked, sheet = None, asked
        present = [None, *audiences.described([campaign]).values()] if campaign.pk else []
        is_kept = not sheet and asked in present
        changes = campaigns.Changes(
            audience=None if is_kept else audiences.read(asked, sheet),
            template=(given.pop("template") or {}) if "template" in given else None,
            attachment=given.pop("attachment", None),
            fields=given,
        )
        self.instance = campaigns.save(campaign, changes)
        return self.instance

    @extend_schema_field(CountsSerializer)
    def get_counts(self, campaign: Campaign) -> dict[str, int]:
        return dict(self.context["counts"][campaign.pk])

    @extend_schema_field(LeftOutSerializer(many=True))
    def get_left_out(self, campaign: Campaign) -> Any:
        return [
            {"row": row, "cause": cause} for row, cause in self.context["left_out"][campaign.pk]
        ]

    def get_waiting_for(self, campaign: Campaign) -> str:
        return running.hindrance(campaign)


class RecipientSerializer(serializers.ModelSerializer[Recipient]):
    contact = serializers.CharField(source="address", help_text="A phone in E.164, or an id.")
    status = serializers.ChoiceField(Outcome.choices, source="outcome")
    cause = serializers.SerializerMethodField()
    opted_out = serializers.BooleanField(source="has_opted_out")

    class Meta:
        model = Recipient
        fields = [
            *("id", "contact", "row", "status", "cause", "message"),
            *("sent_at", "answered_at", "opted_out"),
        ]

    def get_cause(self, recipient: Recipient) -> str:
        return outcomes.cause(recipient)


class SampleSerializer(serializers.Serializer[Any]):
    contact = serializers.CharField()
    text = serializers.CharField(source="draft.text")


class PreviewSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField(help_text="How many people would be written to now.")
    skipped = serializers.SerializerMethodField(help_text="How many would not, by cause.")
    samples = SampleSerializer(many=True)

    def get_skipped(self, preview: previews.Preview) -> dict[str, int]:
        return dict(preview.causes)


class TestSendSerializer(Body):
    contact = Address()


class RecipientFilterSerializer(Body):
    status = serializers.ChoiceField(Outcome.choices, required=False, allow_blank=True)


class CampaignFilters(filters.FilterSet):  # type: ignore[misc]
    class Meta:
        model = Campaign
        fields = ["state"]


class Campaigns(
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
    mixins.DestroyModelMixin,
    MachineViewSet,
):
    """A new one is a draft. Its transitions are `start`, `pause`, `resume` and `cancel`."""

    queryset = Campaign.objects.select_related("label")
    serializer_class = CampaignSerializer
    filterset_class = CampaignFilters
    ordering = ("-pk",)

    def perform(self, record: Campaign, move: Move) -> Campaign:
        return campaigns.perform(record, move)

    def perform_destroy(self, instance: Campaign) -> None:
        campaigns.delete(instance)

    @action(detail=True, serializer_class=PreviewSerializer)
    def preview(self, request: Request, pk: str) -> Response:
        """Who is still to be written to, and what the first would read."""
        campaign = self.get_object()
        found = previews.of(campaign, campaigns.channel_of(campaign))
        return Response(self.get_serializer(found).data)

    @extend_schema(request=TestSendSerializer, responses={201: RecipientSerializer})
    @action(detail=True, methods=["post"])
    def test(self, request: Request, pk: str) -> Response:
        """Send the first person's message to this contact, now. It is in none of the counts."""
        campaign, body = self.get_object(), TestSendSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        sent = running.send_test(campaign, body.validated_data["contact"])
        marked = outcomes.marked(campaign.recipients.all()).get(pk=sent.pk)
        return Response(RecipientSerializer(marked).data, status=201)

    @extend_schema(
        responses=RecipientSerializer(many=True),
        filters=False,
        parameters=[OpenApiParameter("status", enum=Outcome.values, description="A count's name.")],
    )
    @action(detail=True, serializer_class=RecipientSerializer, ordering=("pk",))
    def recipients(self, request: Request, pk: str) -> Response:
        """The people behind the counts, and the rows that were left out."""
        asked = RecipientFilterSerializer(data=request.query_params)
        asked.is_valid(raise_exception=True)
        rows: QuerySet[Any] = outcomes.marked(self.get_object().recipients.filter(is_test=False))
        if name := asked.validated_data.get("status"):
            rows = outcomes.counted_as(rows, name)
        page = self.paginate_queryset(rows)
        return self.get_paginated_response(self.get_serializer(page, many=True).data)
