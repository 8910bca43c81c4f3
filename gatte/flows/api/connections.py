"""`connections/`."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers, viewsets

from balcao.core import failures
from balcao.core.records.api import assign
from gatte.flows.models import Connection
from gatte.flows.services import connections
from gatte.teams.api import NamedSerializer


@extend_schema_field({"type": "object", "additionalProperties": {"type": "string"}})
class Headers(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> dict[str, str]:
        if not isinstance(data, dict) or any(type(v) not in (str, int) for v in data.values()):
            raise serializers.ValidationError(_("Send an object, with a text for each header."))
        return {name: str(value).strip() for name, value in data.items()}


class ConnectionSerializer(NamedSerializer):
    headers = Headers(
        write_only=True, required=False, help_text="Replaces them all. Left out, they stay."
    )
    header_names = serializers.SerializerMethodField()
    last_error = serializers.SerializerMethodField()

    class Meta:
        model = Connection
        fields = [
            *("id", "name", "base_url", "headers", "header_names"),
            *("is_failing", "last_error", "last_error_at"),
        ]

    def get_header_names(self, connection: Connection) -> list[str]:
        return sorted(connection.headers)

    def get_last_error(self, connection: Connection) -> str:
        return failures.told(connection.last_error)

    def create(self, validated_data: dict[str, Any]) -> Connection:
        return self.update(Connection(), validated_data)

    def update(self, instance: Connection, validated_data: dict[str, Any]) -> Connection:
        headers = validated_data.pop("headers", None)
        assign(instance, validated_data)
        return connections.save(instance, headers)


class Connections(viewsets.ModelViewSet[Connection]):
    """The systems that flows ask. One that the published bot uses keeps its name, and stays."""

    queryset = Connection.objects.all()
    serializer_class = ConnectionSerializer
