"""`contacts/merge/`. The addresses go in the body, and so into no access log."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from balcao.core.api.fields import Body
from balcao.core.api.keys import caller
from gatte.contacts.api import addresses
from gatte.contacts.models import Contact
from gatte.merging.services import merges
from gatte.teams.api import ContactSerializer


class MergeSerializer(Body):
    contact = addresses.Address(help_text="The contact that goes.")
    contact_type = addresses.AddressType()
    into = addresses.Address(help_text="The contact that stays, and whose address names both.")
    into_type = addresses.AddressType()


def _named(given: dict[str, Any], field: str) -> Contact:
    if contact := addresses.look_up(given[field], given.get(f"{field}_type")):
        return contact
    raise exceptions.NotFound(_("No contact has the address in `%(field)s`.") % {"field": field})


class Merge(APIView):
    permission = merges.PERMISSION

    @extend_schema(request=MergeSerializer, responses=ContactSerializer)
    def post(self, request: Request) -> Response:
        """Merge a contact, with their whole history, into another. It cannot be undone."""
        body = MergeSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        contact, into = (_named(body.validated_data, field) for field in ("contact", "into"))
        return Response(ContactSerializer(merges.merge(contact, into, caller(request))).data)
