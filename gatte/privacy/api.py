"""Export and erasure of one contact. The address goes in the body, and so into no access log."""

from django.http import FileResponse, Http404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from balcao.core.api.fields import Body
from balcao.core.api.keys import caller
from balcao.core.errors import Invalid
from gatte.contacts.api import addresses
from gatte.contacts.models import Contact
from gatte.contacts.rules import taxpayer_ids
from gatte.privacy.services import privacy


class DataSubject(Body):
    contact = addresses.Address()
    contact_type = addresses.AddressType()


class Erasure(DataSubject):
    customers = serializers.ListField(
        child=serializers.CharField(max_length=18),
        required=False,
        max_length=20,
        help_text="The CPFs of customers who are this same person, to erase too.",
    )


def _named(body: DataSubject) -> Contact:
    body.is_valid(raise_exception=True)
    given = body.validated_data
    if contact := addresses.look_up(given["contact"], given.get("contact_type")):
        return contact
    raise Http404


class Export(APIView):
    permission = privacy.PERMISSION

    @extend_schema(request=DataSubject, responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def post(self, request: Request) -> FileResponse:
        """Download everything kept about a contact: a zip with `data.json` and their files."""
        contact = _named(DataSubject(data=request.data))
        archive = privacy.export(contact, caller(request))
        return FileResponse(archive, as_attachment=True, filename=f"contact-{contact.pk}.zip")


class Erase(APIView):
    permission = privacy.PERMISSION

    @extend_schema(request=Erasure, responses={204: None})
    def post(self, request: Request) -> Response:
        """Erase a contact, with their messages, files and records. It cannot be undone."""
        body = Erasure(data=request.data)
        contact = _named(body)
        asked = set(map(taxpayer_ids.read, body.validated_data.get("customers", ())))
        customers = list(privacy.as_customers(contact).filter(document__in=asked))
        if len(customers) < len(asked):
            error = _(
                "Give only the CPF of a customer linked to this contact, or named as they are."
            )
            raise Invalid(error, field="customers")
        privacy.erase(contact, caller(request), customers)
        return Response(status=204)
