"""Export and erasure of one contact. The address goes in the body, and so into no access log."""

from django.http import FileResponse, Http404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from balcao.core.api.fields import Body
from balcao.core.api.keys import caller
from gatte.contacts.api import addresses
from gatte.contacts.models import Contact
from gatte.privacy.services import privacy


class DataSubject(Body):
    contact = addresses.Address()
    contact_type = addresses.AddressType()


def _named(request: Request) -> Contact:
    body = DataSubject(data=request.data)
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
        contact = _named(request)
        archive = privacy.export(contact, caller(request))
        return FileResponse(archive, as_attachment=True, filename=f"contact-{contact.pk}.zip")


class Erase(APIView):
    permission = privacy.PERMISSION

    @extend_schema(request=DataSubject, responses={204: None})
    def post(self, request: Request) -> Response:
        """Erase a contact, with their messages, files and records. It cannot be undone."""
        privacy.erase(_named(request), caller(request))
        return Response(status=204)
