"""Records with a state machine: `state`, `transitions`, and the one route that changes them."""

from collections.abc import Mapping
from typing import Any, ClassVar

from django.db.models import Model
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from balcao.core.api.fields import Body, MessageText, Moment, Username
from balcao.core.api.keys import caller
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move

USE_TRANSITIONS = _("This changes only by a POST to the record's transitions/.")


class MachineSerializer(Body, serializers.ModelSerializer[Any]):
    # Read-only fields that a client may expect to write, each with the reason that it cannot.
    # Sending one back unchanged is harmless; sending another value is an error.
    guarded: ClassVar[Mapping[str, str | Promise]] = {"state": USE_TRANSITIONS}

    transitions = serializers.SerializerMethodField(help_text="What this user may do now.")

    def new(self, **values: Any) -> Any:
        """An unsaved record."""
        model: Any = self.Meta.model
        return model(**values)

    def get_extra_kwargs(self) -> dict[str, Any]:
        return {**super().get_extra_kwargs(), "state": {"read_only": True}}

    def get_transitions(self, record: Model) -> list[str]:
        return [each.name for each in transitions.open_to(record, caller(self.context["request"]))]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        record = self.instance or self.new()
        for name in self.guarded.keys() & self.initial_data.keys():
            field = self.fields[name]
            value = field.get_attribute(record)
            if self.initial_data[name] != (value and field.to_representation(value)):
                raise serializers.ValidationError({name: str(self.guarded[name])}, "read_only")
        return attrs


class MoveSerializer(Body):
    name = serializers.CharField(max_length=40)
    reason = MessageText(required=False, allow_blank=True)
    agent = Username()
    starts_at = Moment(required=False)

    def validate_reason(self, reason: str) -> str:
        return reason.strip()


class MachineViewSet(viewsets.GenericViewSet[Any]):
    """Subclasses add the list, read and edit mixins that they want."""

    def perform(self, record: Any, move: Move) -> Model:
        """Make the move through the record's service."""
        raise NotImplementedError

    @extend_schema(request=MoveSerializer)
    @action(detail=True, methods=["post"])
    def transitions(self, request: Request, pk: str, **parents: Any) -> Response:
        """Make one of the record's `transitions`, and answer with the record."""
        record = self.get_object()
        body = MoveSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        moved = self.perform(record, Move(user=caller(request), **body.validated_data))
        return Response(self.get_serializer(moved).data)


def assign(record: Model, values: Mapping[str, Any]) -> list[str]:
    """Set the values that differ, and return their names for `update_fields`."""
    changed = [name for name, value in values.items() if getattr(record, name) != value]
    for name in changed:
        setattr(record, name, values[name])
    return changed
