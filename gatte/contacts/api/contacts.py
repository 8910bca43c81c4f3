"""`contacts/`."""

from rest_framework import serializers

from balcao.core.api.fields import Body
from gatte.contacts.models import Contact, Identity


class ContactSerializer(Body, serializers.ModelSerializer[Contact]):
    contact = serializers.CharField(
        source="address", read_only=True, help_text="How other routes name this contact."
    )
    addresses = serializers.SlugRelatedField[Identity](
        slug_field="key", source="identities", many=True, read_only=True
    )

    class Meta:
        model = Contact
        read_only_fields = ["display_name", "created_at"]
        fields = ["id", "contact", "addresses", "name", "email", "company", *read_only_fields]
