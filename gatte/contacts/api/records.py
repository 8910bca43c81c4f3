"""What tickets, leads and demos share: staff create and edit them, perhaps for a contact."""

from typing import Any

from django.db import transaction
from rest_framework import mixins

from balcao.core.records.api import MachineSerializer, MachineViewSet, assign
from gatte.contacts.api import addresses
from gatte.contacts.services import custom_fields


class RecordSerializer(MachineSerializer):
    contact = addresses.Address(required=False, allow_null=True, allow_blank=True)
    contact_type = addresses.AddressType()

    def add(self, record: Any) -> Any:
        """Save a new record through its service."""
        raise NotImplementedError

    def edit(self, record: Any, fields: list[str]) -> None:
        """Save only these fields, so that a state that changed meanwhile stays."""
        raise NotImplementedError

    @transaction.atomic
    def create(self, validated_data: dict[str, Any]) -> Any:
        return self.add(self.new(**self._resolved(validated_data)))

    @transaction.atomic
    def update(self, instance: Any, validated_data: dict[str, Any]) -> Any:
        if changed := assign(instance, self._resolved(validated_data)):
            self.edit(instance, changed)
        instance.refresh_from_db()
        return instance

    def _resolved(self, values: dict[str, Any]) -> dict[str, Any]:
        kind = values.pop("contact_type", None)
        if "contact" in values:
            present = [self.instance.contact] if self.instance and self.instance.contact else []
            address = values["contact"]
            values["contact"] = addresses.resolve(address, kind, present) if address else None
        if "custom_fields" in values:
            values["custom_fields"] = custom_fields.changed(self.instance, values["custom_fields"])
        return values


class RecordViewSet(
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
    MachineViewSet,
):
    pass
