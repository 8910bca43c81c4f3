"""What belongs to a session is found only through the sessions that the caller may see."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import mixins, viewsets
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from balcao.core.api.keys import caller
from balcao.core.records.api import MachineViewSet
from consultor.models import Session
from consultor.services import sessions


def session_for(request: Request, session_id: object) -> Session:
    return get_object_or_404(sessions.visible_to(caller(request)), pk=session_id)


class InSession(viewsets.GenericViewSet[Any]):
    """Lists one session's records when the address names one, and otherwise all the caller's."""

    ordering: tuple[str, ...] = ("pk",)

    def get_queryset(self) -> QuerySet[Any]:
        rows = super().get_queryset()
        if "session_id" in self.kwargs:
            return rows.filter(session=session_for(self.request, self.kwargs["session_id"]))
        return rows.filter(session__in=sessions.visible_to(caller(self.request)))


class SessionRecords(
    InSession,
    mixins.ListModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
    MachineViewSet,
):
    """Those that can be edited, and that have transitions."""


class AddsToSession(mixins.CreateModelMixin):
    """The serializer's `create` gets the address's `session`."""

    def create(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        self.session = session_for(request, kwargs["session_id"])
        return super().create(request, *args, **kwargs)

    def perform_create(self, serializer: Any) -> None:
        serializer.save(session=self.session)
