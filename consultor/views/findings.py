"""The evidence tab, which is the case, and what a consultant does to its items."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Prefetch, QuerySet
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_htmx.http import HttpResponseClientRedirect

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.records.services.transitions import Move
from consultor.models import Card, Evidence, Minutes, Session
from consultor.models.evidence import CHANGE
from consultor.rules.analyses import wording
from consultor.rules.items import PERCENT, REAIS, Period, Quantity
from consultor.services import evidence
from consultor.views import access, asks, forms

PAGE_SIZE = 100
Source, Kind = Evidence.Source, Evidence.Kind
CONFLICT, PROPOSED = "conflict", "proposed"
# In the order shown. What waits for the consultant comes first, then what a diagnosis leads with.
GROUPS = {
    CONFLICT: _("To settle"),
    Kind.DOUBT: Kind.DOUBT.label,
    Kind.PROBLEM: _("Problems"),
    Kind.CAUSE: _("Causes that the client named"),
    Source.HYPOTHESIS: _("Hypotheses"),
    Kind.DENIAL: _("Denials"),
    Kind.DECISION: _("Decisions"),
    Kind.GOAL: _("Goals"),
    PROPOSED: _("Proposed goals"),
    Kind.STEP: _("Process steps"),
    Kind.FACT: _("Facts"),
    Source.COMPUTED: Source.COMPUTED.label,
}
PER = {
    Period.DAY: _("a day"),
    Period.WEEK: _("a week"),
    Period.MONTH: _("a month"),
    Period.QUARTER: _("a quarter"),
    Period.YEAR: _("a year"),
}


@dataclass
class Line:
    row: Evidence
    # A step's number in its process, and its neighbours there.
    number: int = 0
    above: Evidence | None = None
    below: Evidence | None = None

    @property
    def group(self) -> str:
        if self.row.rivals.all():
            return CONFLICT
        if self.row.is_said:
            return self.row.kind or Kind.FACT
        return PROPOSED if self.row.source == Source.GOAL else self.row.source

    @property
    def heading(self) -> str:
        name = str(GROUPS[self.group])
        return f"{name}: {self.row.subject}" if self.number and self.row.subject else name

    @property
    def amount(self) -> str:
        return _shown(self.row.quantity) if self.row.quantity else ""


def of(session: Session) -> QuerySet[Evidence]:
    return session.evidence.filter(rival=None).exclude(source=Source.REQUEST)


def tab(request: StaffRequest, session: Session) -> dict[str, Any]:
    lines = _in_order([Line(row) for row in with_chain(of(session))])
    # A link to one piece of evidence opens the page that it is on.
    ids, wanted = [str(line.row.pk) for line in lines], request.GET.get("show", "")
    number = request.GET.get("page") or (ids.index(wanted) // PAGE_SIZE + 1 if wanted in ids else 1)
    page = Paginator(lines, PAGE_SIZE).get_page(number)
    return {"page": page, "shown": wanted, **choices(session)}


def choices(session: Session) -> dict[str, Any]:
    """What an item's editor offers."""
    return {"kinds": Kind.choices, "problems": list(session.evidence.filter(kind=Kind.PROBLEM))}


def data_tab(request: StaffRequest, session: Session) -> dict[str, Any]:
    rows = with_chain(session.evidence.filter(source=Source.REQUEST))
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    return {"page": page, "asks": asks.analyses()}


def with_chain(rows: QuerySet[Evidence]) -> QuerySet[Evidence]:
    return rows.prefetch_related(
        *("based_on", "deliverables", "rivals"),
        Prefetch("cards", Card.objects.filter(removed_at=None)),
        Prefetch("minutes", Minutes.objects.only("name")),
    )


@pages.action("consultor.add_evidence")
def add(request: StaffRequest, pk: UUID) -> HttpResponse:
    session, posted = access.session(request, pk), pages.cleaned(forms.NewItemForm(request.POST))
    evidence.add(session, {name: value for name, value in posted.items() if name in request.POST})
    return pages.done()


@pages.action(CHANGE)
def move(request: StaffRequest, pk: int) -> HttpResponse:
    row = access.evidence(request, pk)
    evidence.perform(row, Move(pages.cleaned(forms.MoveForm(request.POST))["name"], request.user))
    return pages.done()


@pages.action(CHANGE)
def correct(request: StaffRequest, pk: int) -> HttpResponse:
    evidence.correct(access.evidence(request, pk), forms.ItemForm(request.POST).changes())
    return pages.done()


@pages.action(CHANGE)
def settle(request: StaffRequest, pk: int) -> HttpResponse:
    row = access.evidence(request, pk)
    pages.cleaned(forms.ConfirmForm(request.POST))
    evidence.settle(row)
    return _done(request, row)


@pages.action("consultor.delete_evidence")
def remove(request: StaffRequest, pk: int) -> HttpResponse:
    row = access.evidence(request, pk)
    pages.cleaned(forms.ConfirmForm(request.POST))
    evidence.delete(row)
    return _done(request, row)


def _done(request: StaffRequest, row: Evidence) -> HttpResponse:
    """`leave` comes from an item's own page, which may have nothing more to show."""
    if "leave" not in request.GET:
        return pages.done()
    workspace = reverse("consultor:workspace", args=[row.session_id])
    return HttpResponseClientRedirect(f"{workspace}?tab=evidence")


def _in_order(lines: Sequence[Line]) -> list[Line]:
    processes: dict[str, list[Line]] = {}
    for line in sorted(lines, key=lambda each: each.row.position):
        if line.group == Kind.STEP:
            steps = processes.setdefault(line.row.subject, [])
            if steps:
                line.above, steps[-1].below = steps[-1].row, line.row
            steps.append(line)
            line.number = len(steps)
    others = (line for line in lines if not line.number)
    ranks = list(GROUPS)
    every = [*others, *(line for steps in processes.values() for line in steps)]
    return sorted(every, key=lambda line: ranks.index(line.group))


def _shown(quantity: Quantity) -> str:
    if quantity.unit == REAIS:
        amount = wording.money(quantity.amount).removesuffix(",00")
    else:
        gap = "" if quantity.unit == PERCENT else " "
        amount = f"{wording.number(quantity.amount)}{gap}{quantity.unit}".strip()
    return f"{amount} {PER[quantity.period]}" if quantity.period else amount
