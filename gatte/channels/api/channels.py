"""WhatsApp numbers. Each provider's settings go by the names that the provider gives them."""

from typing import Any

from django.core import exceptions as django
from django.db import transaction
from django.utils.translation import gettext as _
from rest_framework import mixins, serializers, viewsets

from balcao.core import failures
from balcao.core.api.fields import Body
from balcao.core.records.api import assign
from gatte.channels.models import Channel
from gatte.channels.services import connections, setup

# For each provider, the API's name for a setting and then the model's.
SETTINGS: dict[str, dict[str, str]] = {
    Channel.Kind.META: {
        "phone_number_id": "number",
        "access_token": "access_token",
        "app_secret": "app_secret",
        "verify_token": "verify_token",
    },
    Channel.Kind.EVOLUTION: {
        "base_url": "base_url",
        "instance": "number",
        "api_key": "access_token",
        "webhook_secret": "app_secret",
    },
}
TEMPLATES = ("ticket_template", "demo_template", "reopen_template", "template_language")
_ANY_SETTING = [name for names in SETTINGS.values() for name in names]


def _setting(provider: str, *, is_secret: bool = False) -> serializers.CharField:
    return serializers.CharField(required=False, write_only=is_secret, help_text=f"For {provider}.")


class ChannelSerializer(Body, serializers.ModelSerializer[Channel]):
    phone_number_id = _setting("Meta")
    access_token = _setting("Meta", is_secret=True)
    app_secret = _setting("Meta", is_secret=True)
    verify_token = _setting("Meta", is_secret=True)
    base_url = _setting("Evolution")
    # DRF collects it as a field, so the serializer's own `instance` is untouched.
    instance = _setting("Evolution")
    api_key = _setting("Evolution", is_secret=True)
    webhook_secret = _setting("Evolution", is_secret=True)
    webhook_url = serializers.SerializerMethodField()
    last_error = serializers.SerializerMethodField()

    class Meta:
        model = Channel
        fields = [
            *("id", "kind", "name", "is_active", "webhook_url", *_ANY_SETTING),
            *("pause_seconds", *TEMPLATES, "last_error", "last_error_at", "created_at"),
        ]

    def get_webhook_url(self, channel: Channel) -> str:
        return setup.webhook_url(channel, self.context["request"])

    def get_last_error(self, channel: Channel) -> str:
        return failures.told(channel.last_error)

    def to_representation(self, instance: Channel) -> dict[str, Any]:
        shown = super().to_representation(instance)
        return {name: value for name, value in shown.items() if name not in _ANY_SETTING} | {
            name: getattr(instance, stored)
            for name, stored in SETTINGS[instance.kind].items()
            if stored not in Channel.SECRETS
        }

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Returns the values under the model's names."""
        present = self.instance if isinstance(self.instance, Channel) else None
        kind = present.kind if present else attrs["kind"]
        if attrs.get("kind", kind) != kind:
            raise serializers.ValidationError({"kind": _("A channel keeps its provider.")})
        own = SETTINGS[kind]
        foreign = [name for name in _ANY_SETTING if name in attrs and name not in own]
        missing = [] if present else [name for name in own if name not in attrs]
        faults = dict.fromkeys(foreign, _("This belongs to the other provider."))
        faults |= dict.fromkeys(missing, _("This field is required."))
        if faults:
            raise serializers.ValidationError(faults)
        values = {own.get(name, name): value for name, value in attrs.items()}
        _check(values, {stored: name for name, stored in own.items()})
        return values

    def create(self, validated_data: dict[str, Any]) -> Channel:
        return connections.create(**validated_data)

    @transaction.atomic
    def update(self, instance: Channel, validated_data: dict[str, Any]) -> Channel:
        # A secret that is sent counts as edited even when it equals the stored one.
        secrets = validated_data.keys() & set(Channel.SECRETS)
        setup.edit(instance, {*assign(instance, validated_data), *secrets})
        return instance


def _check(values: dict[str, Any], names: dict[str, str]) -> None:
    """The model's own rules, with each fault under the name that the client used."""
    unsent = [field.name for field in Channel._meta.fields if field.name not in values]
    try:
        Channel(**values).clean_fields(exclude=unsent)
    except django.ValidationError as error:
        faults = {names.get(name, name): said for name, said in error.message_dict.items()}
        raise serializers.ValidationError(faults) from None


class Channels(
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
    viewsets.GenericViewSet[Channel],
):
    """WhatsApp numbers. A secret is never shown, and an edit that leaves one out keeps it."""

    queryset = Channel.objects.all()
    serializer_class = ChannelSerializer
