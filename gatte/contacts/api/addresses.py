"""How requests name a contact."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from balcao.core.api import filters
from gatte.contacts.models import Contact
from gatte.contacts.services import contacts

AS_ID = "id"
TYPES = ("phone", AS_ID)
TYPE_HELP = "`id` keeps a numeric id from being read as a phone number."


class Address(serializers.CharField):
    """Read as text, and written as the address that the contact first came with."""

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("help_text", "A phone number as people type it, or any other stable id.")
        super().__init__(max_length=255, **kwargs)

    def to_representation(self, value: Any) -> str:
        return str(value.address)


class AddressType(serializers.ChoiceField):
    def __init__(self) -> None:
        super().__init__(
            TYPES, required=False, allow_blank=True, write_only=True, help_text=TYPE_HELP
        )


def resolve(address: str, kind: str | None, present: list[Contact]) -> Contact:
    """Find or create a contact. One that the record has now is known by its address alone."""
    kept = next((contact for contact in present if contact.address == address), None)
    return kept if kept and not kind else contacts.find_or_create(address, as_id=kind == AS_ID)


def look_up(address: str, kind: str | None) -> Contact | None:
    """The contact that a query string names, where an unescaped "+" arrives as a space."""
    spellings = [address, address.replace(" ", "+")]
    if address.startswith(" "):
        spellings.insert(0, f"+{address[1:]}")
    for as_id in [kind == AS_ID] if kind else [False, True]:
        for spelling in dict.fromkeys(spellings):
            if contact := contacts.find(spelling, as_id=as_id):
                return contact
    return None


class ContactFilters(filters.FilterSet):  # type: ignore[misc]
    contact_path = "contact"

    contact = filters.CharFilter(method="by_contact", strip=False, max_length=255)
    contact_type = filters.ChoiceFilter(
        method="unchanged", choices=[(kind, kind) for kind in TYPES], help_text=TYPE_HELP
    )

    @extend_schema_field(str)
    def by_contact(self, rows: QuerySet[Any], name: str, address: str) -> QuerySet[Any]:
        contact = look_up(address, self.form.cleaned_data["contact_type"])
        return rows.filter(**{self.contact_path: contact.pk}) if contact else rows.none()

    @extend_schema_field(str)
    def unchanged(self, rows: QuerySet[Any], name: str, value: str) -> QuerySet[Any]:
        return rows
