"""A contact in the API. Teams add its labels, and serve `contacts/`."""

from typing import Any

from rest_framework import serializers

from balcao.core.api.fields import Body
from gatte.contacts.api.custom_fields import CustomValues
from gatte.contacts.models import Contact, Identity
from gatte.contacts.services import editing


class ContactSerializer(Body, serializers.ModelSerializer[Contact]):
    contact = serializers.CharField(
        source="address", read_only=True, help_text="How other routes name this contact."
    )
    addresses = serializers.SlugRelatedField[Identity](
        slug_field="key", source="identities", many=True, read_only=True
    )
    custom_fields = CustomValues()

    class Meta:
        model = Contact
        read_only_fields = ["display_name", "created_at"]
        fields = [
            *("id", "contact", "addresses", "name", "email", "company", "custom_fields"),
            *read_only_fields,
        ]

    def update(self, instance: Contact, validated_data: dict[str, Any]) -> Contact:
        changes = validated_data.pop("custom_fields", {})
        editing.edit(instance, validated_data, changes)
        return instance
