"""Finding a record for a request. One in someone else's session is a 404."""

from uuid import UUID

from django.shortcuts import get_object_or_404

from balcao.core.console.pages import StaffRequest
from consultor.models import Analysis, Card, CheckIn, Dataset, Deliverable, Evidence, Session
from consultor.services import sessions

VIEW = "consultor.view_session"


def session(request: StaffRequest, pk: UUID) -> Session:
    return get_object_or_404(sessions.visible_to(request.user), pk=pk)


def deliverable(request: StaffRequest, pk: int) -> Deliverable:
    rows = Deliverable.objects.select_related("session", "current")
    return get_object_or_404(rows, pk=pk, session__in=sessions.visible_to(request.user))


def dataset(request: StaffRequest, pk: int) -> Dataset:
    return get_object_or_404(Dataset, pk=pk, session__in=sessions.visible_to(request.user))


def analysis(request: StaffRequest, pk: int) -> Analysis:
    return get_object_or_404(Analysis, pk=pk, session__in=sessions.visible_to(request.user))


def evidence(request: StaffRequest, pk: int) -> Evidence:
    return get_object_or_404(Evidence, pk=pk, session__in=sessions.visible_to(request.user))


def card(request: StaffRequest, pk: int) -> Card:
    return get_object_or_404(Card, pk=pk, session__in=sessions.visible_to(request.user))


def checkin(request: StaffRequest, pk: int) -> CheckIn:
    return get_object_or_404(CheckIn, pk=pk, session__in=sessions.visible_to(request.user))
