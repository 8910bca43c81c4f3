"""The evidence and data tabs, and what a consultant does to a piece of evidence."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Case, Prefetch, QuerySet, When
from django.http import HttpResponse

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.records.services.transitions import Move
from consultor.models import Analysis, Card, Evidence, Session
from consultor.models.evidence import CHANGE
from consultor.services import evidence
from consultor.views import access, asks, forms

PAGE_SIZE = 50
Source = Evidence.Source
# Hypotheses come first, as they are what waits for a decision.
ORDER = (Source.HYPOTHESIS, Source.COMPUTED, Source.FACT, Source.STATEMENT, Source.GOAL)


def of(session: Session) -> QuerySet[Evidence]:
    rank = Case(*(When(source=source, then=place) for place, source in enumerate(ORDER)))
    return session.evidence.filter(source__in=ORDER).order_by(rank, "pk")


def tab(request: StaffRequest, session: Session) -> dict[str, Any]:
    rows = of(session)
    # A link to one piece of evidence opens the page that it is on.
    ids = [str(pk) for pk in rows.values_list("pk", flat=True)]
    wanted = request.GET.get("show", "")
    number = request.GET.get("page") or (ids.index(wanted) // PAGE_SIZE + 1 if wanted in ids else 1)
    return {"page": Paginator(_with_chain(rows), PAGE_SIZE).get_page(number), "shown": wanted}


def data_tab(request: StaffRequest, session: Session) -> dict[str, Any]:
    rows = _with_chain(session.evidence.filter(source=Source.REQUEST))
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    return {"page": page, "asks": asks.analyses()}


@pages.action(CHANGE)
def move(request: StaffRequest, pk: int) -> HttpResponse:
    row = access.evidence(request, pk)
    evidence.perform(row, Move(pages.cleaned(forms.MoveForm(request.POST))["name"], request.user))
    return pages.done()


@pages.action(CHANGE)
def correct(request: StaffRequest, pk: int) -> HttpResponse:
    row = access.evidence(request, pk)
    evidence.correct(row, pages.cleaned(forms.CorrectionForm(request.POST)))
    return pages.done()


def _with_chain(rows: QuerySet[Evidence]) -> QuerySet[Evidence]:
    on_board = Prefetch("cards", Card.objects.filter(removed_at=None))
    analyses = Prefetch("analyses", Analysis.objects.only("evidence").reverse())
    return rows.prefetch_related("based_on", "deliverables", on_board, analyses)
