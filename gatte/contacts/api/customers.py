"""Customers, with their services, their certificates and the contacts verified for them."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from balcao.core.api import filters
from balcao.core.api.fields import Body
from balcao.core.api.keys import caller
from gatte.contacts.api import addresses
from gatte.contacts.models import Certificate, Customer, Service
from gatte.contacts.rules import taxpayer_ids
from gatte.contacts.rules.customer_lists.details import Details, Subscription, Validity
from gatte.contacts.rules.customer_lists.listing import MAX_ITEMS
from gatte.contacts.services import customers

DOCUMENT_NAMES = ("document", "cnpj", "cpf")


class Item(Body, serializers.ModelSerializer[Any]):
    """A list that is sent replaces the old one, so even a PATCH sends each item whole."""

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        required = [name for name, field in self.fields.items() if field.required]
        if missing := [name for name in required if name not in attrs]:
            cause = _("This field is required.")
            raise serializers.ValidationError(dict.fromkeys(missing, cause), "required")
        return attrs


class ServiceSerializer(Item):
    class Meta:
        model = Service
        fields = ["name", "is_active"]

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value({"name": data} if isinstance(data, str) else data)


class CertificateSerializer(Item):
    class Meta:
        model = Certificate
        fields = ["name", "expires_on"]


class Addresses(serializers.ListField):
    child = addresses.Address()

    def to_representation(self, data: Any) -> list[Any]:
        return super().to_representation(data.all())


class CustomerSerializer(Body, serializers.ModelSerializer[Any]):
    created = False

    document = serializers.CharField(max_length=30, help_text="A CNPJ or CPF, however punctuated.")
    services = serializers.ListSerializer[Any](
        child=ServiceSerializer(), required=False, max_length=MAX_ITEMS
    )
    certificates = serializers.ListSerializer[Any](
        child=CertificateSerializer(), required=False, max_length=MAX_ITEMS
    )
    contacts = Addresses(
        required=False,
        max_length=MAX_ITEMS,
        help_text="The bot tells these contacts the customer's services, certificates and tickets.",
    )
    contact_type = addresses.AddressType()

    class Meta:
        model = Customer
        read_only_fields = ["created_at"]
        fields = [
            *("id", "name", "document", "email", "services", "certificates"),
            *("contacts", "contact_type", *read_only_fields),
        ]

    def to_internal_value(self, data: Any) -> Any:
        if "document" not in data and (document := _document_in(data)):
            data = data.copy()
            data["document"] = document
        return super().to_internal_value(data)

    def validate_document(self, typed: str) -> str:
        document = taxpayer_ids.read(typed)
        if document is None:
            raise serializers.ValidationError(_("This is not a valid CNPJ or CPF."))
        return document

    @transaction.atomic
    def create(self, validated_data: dict[str, Any]) -> Customer:
        # Another request may have created the same customer since the view looked.
        document = validated_data["document"]
        customer, self.created = customers.upsert(document, _details(validated_data))
        return _linked(customer, validated_data)

    @transaction.atomic
    def update(self, instance: Customer, validated_data: dict[str, Any]) -> Customer:
        document = validated_data.get("document")
        customer = customers.update(instance.pk, _details(validated_data), document=document)
        return _linked(customer, validated_data)


def _details(body: dict[str, Any]) -> Details:
    services, certificates = body.get("services"), body.get("certificates")
    return Details(
        body.get("name"),
        body.get("email"),
        None if services is None else tuple(Subscription(**each) for each in services),
        None if certificates is None else tuple(Validity(**each) for each in certificates),
    )


def _linked(customer: Customer, body: dict[str, Any]) -> Customer:
    if (given := body.get("contacts")) is not None:
        kind, present = body.get("contact_type"), list(customer.contacts.all())
        customer.contacts.set([addresses.resolve(each, kind, present) for each in given])
    return customer


def _document_in(body: Any) -> str:
    return next((str(body[name]) for name in DOCUMENT_NAMES if body.get(name)), "")


class CustomerFilters(addresses.ContactFilters):
    contact_path = "contacts"

    document = filters.CharFilter(method="by_document", max_length=30)
    name = filters.CharFilter(lookup_expr="mentions", max_length=200)

    def by_document(self, rows: QuerySet[Customer], name: str, typed: str) -> QuerySet[Customer]:
        return rows.filter(document=taxpayer_ids.read(typed) or typed)


class Customers(viewsets.ModelViewSet[Customer]):
    """Customers. A list that is sent replaces the stored one; one that is left out stays."""

    queryset = Customer.objects.prefetch_related("services", "certificates", "contacts")
    serializer_class = CustomerSerializer
    filterset_class = CustomerFilters

    @extend_schema(responses={200: CustomerSerializer, 201: CustomerSerializer})
    def create(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """Create a customer (201), or update the one with this CNPJ or CPF (200)."""
        document = taxpayer_ids.read(_document_in(request.data))
        known = Customer.objects.filter(document=document).first() if document else None
        if known and not caller(request).has_perm("gatte.change_customer"):
            raise exceptions.PermissionDenied
        body = CustomerSerializer(known, data=request.data, partial=known is not None)
        body.is_valid(raise_exception=True)
        body.save()
        return Response(body.data, status=201 if body.created else 200)
