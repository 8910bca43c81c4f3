"""`custom-fields/`, and their values on a record."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers, viewsets

from balcao.core.api.fields import Body
from balcao.core.errors import Invalid
from gatte.contacts.models import CustomField
from gatte.contacts.rules.custom_values import LONGEST_TEXT
from gatte.contacts.services import custom_fields

_VALUE = {"nullable": True, "oneOf": [{"type": each} for each in ("string", "number", "boolean")]}


@extend_schema_field({"type": "object", "additionalProperties": _VALUE})
class CustomValues(serializers.Field[Any, Any, Any, Any]):
    """It reads changes, which `custom_fields.changed` applies."""

    def __init__(self) -> None:
        told = "By key. A request changes only the keys that it gives, and null clears one."
        super().__init__(required=False, help_text=told)

    def to_representation(self, value: Any) -> Any:
        return value

    def to_internal_value(self, data: Any) -> custom_fields.Changes:
        if not isinstance(data, Mapping):
            raise serializers.ValidationError(_("Send an object, with a value for each key."))
        owner: Any = self.parent
        known = {each.key: each for each in custom_fields.of(owner.Meta.model)}
        present = owner.instance.custom_fields if owner.instance else {}
        changes, errors = {}, {}
        for key, given in data.items():
            if key not in known:
                error = _("There is no such field. The keys are: %(keys)s.")
                errors[key] = [error % {"keys": ", ".join(known) or "—"}]
                continue
            try:
                changes[key] = custom_fields.read(known[key], given, present.get(key))
            except Invalid as refusal:
                errors[key] = [refusal.reason]
        if errors:
            raise serializers.ValidationError(errors)
        return changes


class CustomFieldSerializer(Body, serializers.ModelSerializer[CustomField]):
    options = serializers.ListField(
        source="listed",
        child=serializers.CharField(max_length=LONGEST_TEXT),
        max_length=1000,
        required=False,
        help_text="For a `choice`.",
    )

    class Meta:
        model = CustomField
        fields = ["id", "record", "name", "key", "kind", "options"]
        validators: list[Any] = []

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "listed" in attrs:
            attrs["options"] = "\n".join(" ".join(each.split()) for each in attrs.pop("listed"))
        field = self.instance or CustomField()
        for name, value in attrs.items():
            if self.instance and name in ("record", "kind") and value != getattr(field, name):
                raise serializers.ValidationError({name: _("This cannot change. Add a new field.")})
            setattr(field, name, value)
        field.clean()
        return attrs


class CustomFields(viewsets.ModelViewSet[CustomField]):
    """The firm's own fields on contacts, tickets and leads. Deleting one deletes its values."""

    queryset = CustomField.objects.all()
    serializer_class = CustomFieldSerializer
    filterset_fields = ["record"]
    ordering = ("pk",)

    def perform_destroy(self, instance: CustomField) -> None:
        custom_fields.delete(instance)
