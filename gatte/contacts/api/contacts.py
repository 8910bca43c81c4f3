"""A contact in the API. Teams add its labels, and serve `contacts/`."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from balcao.core.api.fields import Body
from balcao.core.errors import Invalid
from gatte.contacts.api.custom_fields import CustomValues
from gatte.contacts.models import Contact, Identity, OptOut
from gatte.contacts.services import editing, opt_outs


class OptedOut(serializers.BooleanField):
    def get_attribute(self, instance: Contact) -> bool:
        return bool(instance.opt_outs.all())


class ContactSerializer(Body, serializers.ModelSerializer[Contact]):
    contact = serializers.CharField(
        source="address", read_only=True, help_text="How other routes name this contact."
    )
    addresses = serializers.SlugRelatedField[Identity](
        slug_field="key", source="identities", many=True, read_only=True
    )
    custom_fields = CustomValues()
    opted_out = OptedOut(required=False, help_text="Of campaigns. Only the person can undo it.")

    class Meta:
        model = Contact
        read_only_fields = ["display_name", "created_at"]
        fields = [
            *("id", "contact", "addresses", "name", "email", "company", "custom_fields"),
            "opted_out",
            *read_only_fields,
        ]

    def update(self, instance: Contact, validated_data: dict[str, Any]) -> Contact:
        changes = validated_data.pop("custom_fields", {})
        wanted = validated_data.pop("opted_out", None)
        if wanted:
            opt_outs.record(instance, OptOut.Source.STAFF)
        elif wanted is False and instance.opt_outs.all():
            raise Invalid(_("Only the person can undo this, by writing to ask."), field="opted_out")
        editing.edit(instance, validated_data, changes)
        return instance
