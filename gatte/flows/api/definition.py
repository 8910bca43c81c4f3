"""The menu and the flows, as one document."""

from typing import Any, cast

from django.contrib.auth.models import User
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from gatte.flows.services import versions


class DefinitionSerializer(serializers.Serializer[Any]):
    menu = serializers.ListField(
        child=serializers.DictField(),
        help_text="Each has a `label`, and one of `flow`, `article`, `team` and `action`.",
    )
    flows = serializers.DictField(
        child=serializers.DictField(),
        help_text="By name, each with `description`, `examples` and `steps`. See docs/flows.md.",
    )


class Definition(APIView):
    @property
    def permission(self) -> str:
        return versions.PUBLISH if self.request.method == "PUT" else versions.VIEW

    @extend_schema(responses=DefinitionSerializer)
    def get(self, request: Request) -> Response:
        """The published menu and flows."""
        return Response(versions.document())

    @extend_schema(request=DefinitionSerializer, responses=DefinitionSerializer)
    def put(self, request: Request) -> Response:
        """Publish a whole definition. A 400 gives each fault's place and cause."""
        try:
            return Response(
                versions.document(versions.publish(request.data, cast(User, request.user)))
            )
        except versions.Unfit as error:
            faults: dict[str, list[str]] = {}
            for each in error.problems:
                faults.setdefault(each.place or "non_field_errors", []).append(each.cause)
            raise ValidationError(faults) from error
