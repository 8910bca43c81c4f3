"""Channels. Each provider's settings go by the names that the provider gives them."""

from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from balcao.core import failures
from balcao.core.api.fields import Body
from balcao.core.records.api import assign
from gatte.channels.contract import kinds
from gatte.channels.models import Channel
from gatte.channels.rules.templates import Template, Variable
from gatte.channels.services import setup, templates

# Every kind shows and takes these, as format 1 did. Only a kind with templates uses them.
TEMPLATES = {
    "ticket_template": "",
    "demo_template": "",
    "reopen_template": "",
    "template_language": "pt_BR",
}
_SETTINGS = {
    name: (kind, setting) for kind in kinds().values() for name, setting in kind.settings().items()
}


class ChannelSerializer(Body, serializers.ModelSerializer[Channel]):
    webhook_url = serializers.SerializerMethodField()
    page_url = serializers.URLField(
        read_only=True, allow_null=True, help_text="A web chat's hosted page."
    )
    snippet = serializers.CharField(
        read_only=True, allow_null=True, help_text="The line that puts a web chat on a site."
    )
    last_error = serializers.SerializerMethodField()

    class Meta:
        model = Channel
        fields = [
            *("id", "kind", "name", "is_active", "webhook_url", "pause_seconds"),
            *("last_error", "last_error_at", "created_at", "page_url", "snippet"),
        ]

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {
            name: serializers.CharField(
                required=False,
                allow_blank=setting.default == "",
                write_only=setting.is_secret,
                help_text=f"For {kind.__name__}.",
            )
            for name, (kind, setting) in _SETTINGS.items()
        }

    def get_webhook_url(self, channel: Channel) -> str:
        return setup.webhook_url(channel, self.context["request"])

    def get_last_error(self, channel: Channel) -> str:
        return failures.told(channel.last_error)

    def to_representation(self, instance: Channel) -> dict[str, Any]:
        embedding = setup.embedding(instance, self.context["request"])
        return super().to_representation(instance) | _shown(instance) | embedding

    def to_internal_value(self, data: Any) -> Any:
        sites = data.get("allowed_origins") if isinstance(data, dict) else None
        if isinstance(sites, list) and all(isinstance(each, str) for each in sites):
            data = data | {"allowed_origins": ", ".join(sites)}
        return super().to_internal_value(data)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        present = self.instance if isinstance(self.instance, Channel) else None
        kind = present.kind if present else attrs["kind"]
        if attrs.get("kind", kind) != kind:
            raise serializers.ValidationError({"kind": _("A channel keeps its provider.")})
        own = {name: _SETTINGS[name][1] for name in TEMPLATES} | kinds()[kind].settings()
        faults: dict[str, Any] = {
            name: _("This belongs to the other provider.")
            for name in _SETTINGS
            if name in attrs and name not in own
        }
        for name, setting in own.items():
            if name in attrs or (not present and setting.default is None):
                try:
                    setting.form_field().clean(attrs.get(name))
                except ValidationError as error:
                    faults[name] = error.messages
        if faults:
            raise serializers.ValidationError(faults)
        return attrs

    def create(self, validated_data: dict[str, Any]) -> Channel:
        settings = _take_settings(validated_data)
        return _tried(setup.save(Channel(**validated_data), settings))

    def update(self, instance: Channel, validated_data: dict[str, Any]) -> Channel:
        # A secret that is sent counts as edited even when it equals the stored one.
        shown, sent = _shown(instance), _take_settings(validated_data)
        changes = {name: value for name, value in sent.items() if value != shown.get(name)}
        return _tried(setup.save(instance, changes, assign(instance, validated_data)))


class VariableSerializer(serializers.Serializer[Variable]):
    key = serializers.CharField()
    example = serializers.CharField()


class TemplateSerializer(serializers.Serializer[Template]):
    name = serializers.CharField()
    language = serializers.CharField()
    category = serializers.CharField()
    text = serializers.CharField(help_text="With each variable's key between double braces.")
    variables = VariableSerializer(many=True)
    file = serializers.CharField(allow_null=True, help_text="The kind that its header needs.")
    unsupported = serializers.CharField(help_text="A part that keeps it from being sent.")


class TemplatesSerializer(serializers.Serializer[Any]):
    results = TemplateSerializer(many=True)


def _tried(channel: Channel) -> Channel:
    """It is saved whatever the test says, which `last_error` then tells."""
    setup.try_out(channel)
    return channel


def _shown(channel: Channel) -> dict[str, str]:
    provider = channel.provider
    public = (name for name, setting in provider.settings().items() if not setting.is_secret)
    templates = {name: channel.settings.get(name, usual) for name, usual in TEMPLATES.items()}
    return templates | {name: getattr(provider, name) for name in public}


def _take_settings(given: dict[str, Any]) -> dict[str, str]:
    return {name: given.pop(name) for name in _SETTINGS if name in given}


class Channels(
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
    viewsets.GenericViewSet[Channel],
):
    """WhatsApp numbers and web chats. A secret is never shown, and an edit without it keeps it."""

    queryset = Channel.objects.all()
    serializer_class = ChannelSerializer

    @property
    def permission(self) -> str:
        return "gatte.change_escalation" if self.action == "templates" else ""

    @extend_schema(responses=TemplatesSerializer)
    @action(detail=True)
    def templates(self, request: Request, pk: str) -> Response:
        """The approved templates, as the provider lists them now. Agents may ask."""
        return Response(TemplatesSerializer({"results": templates.listed(self.get_object())}).data)
