"""Asking the data from its tab, in words or by the form, and pinning an answer."""

from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Conflict, Invalid
from balcao.core.text.normalising import storable
from balcao.core.turns.views import live, transcripts
from consultor.models import Analysis, Dataset, Session
from consultor.rules.analyses.spec import Needs
from consultor.rules.queries import entries
from consultor.services import analyses, computations, queries
from consultor.views import access, forms
from consultor.views.query_form import QueryForm

ASK = "consultor.add_analysis"
PAGE_SIZE = 10
# A refusal within this time leaves the user on what they typed. A slower one shows on its page.
WAIT_SECONDS = 8.0


def tab(request: StaffRequest, session: Session) -> dict[str, Any]:
    """`like` fills the form from an answer."""
    asked = session.analyses.questions().defer("result")
    listed = asked.exclude(Analysis.IS_UNANSWERED).order_by("-is_pinned", "-pk")
    listed = listed.select_related("dataset").defer("dataset__preview")
    context: dict[str, Any] = {
        "answers": Paginator(listed, PAGE_SIZE).get_page(request.GET.get("questions"))
    }
    like = transcripts.cursor(request, "like") if request.htmx.trigger != live.POLLER else None
    model = asked.filter(pk=like).first() if like else None
    if model and model.query and (sheets := _sheets(session)):
        filled = {**entries.of(model.as_query), "dataset": str(model.dataset_id)}
        context |= {"like": model, "query_form": QueryForm(session, sheets, filled)}
    return context


@pages.action(ASK)
def ask(request: StaffRequest, pk: UUID) -> HttpResponse:
    session, posted = access.session(request, pk), pages.cleaned(forms.QuestionForm(request.POST))
    return _to_answer(queries.ask(session, request.user, None, None, storable(posted["question"])))


@pages.action(ASK)
def run(request: StaffRequest, pk: UUID) -> HttpResponse:
    session, typed = access.session(request, pk), _typed(request)
    dataset = next((s for s in _sheets(session) if str(s.pk) == typed.get("dataset")), None)
    if dataset is None:
        raise Invalid(_("This session has no such dataset."), field="dataset")
    try:
        query = entries.read(typed)
    except Needs as needs:
        raise Invalid(str(needs), field="query") from None
    return _to_answer(queries.ask(session, request.user, query, dataset))


@pages.action(ASK)
def redraw(request: StaffRequest, pk: UUID) -> HttpResponse:
    """The form as it was posted, with a line more (`add`) or less (`drop`). It stores nothing."""
    session, typed = access.session(request, pk), _typed(request)
    if not (sheets := _sheets(session)):
        raise Conflict(_("No spreadsheet has been read yet."))
    added, dropped = typed.get("add", ""), typed.get("drop", "")
    changed = added or dropped or (request.htmx.trigger_name or "")
    form = QueryForm(session, sheets, entries.add(entries.drop(typed, dropped), added), changed)
    return render(request, "consultor/questions/form.html", {"session": session, "form": form})


@pages.action("consultor.add_evidence")
def pin(request: StaffRequest, pk: int) -> HttpResponse:
    analysis = access.analysis(request, pk)
    change = queries.pin if pages.cleaned(forms.SwitchForm(request.POST))["on"] else queries.unpin
    context = {"analysis": change(analysis), "style": "chip"}
    return render(request, "consultor/questions/pin.html", context)


def _sheets(session: Session) -> list[Dataset]:
    return list(session.datasets.filter(state=Dataset.State.DONE))


def _typed(request: StaffRequest) -> dict[str, str]:
    return {storable(name): storable(str(request.POST[name])) for name in request.POST}


def _to_answer(asked: Analysis) -> HttpResponse:
    computations.wait_for(asked, WAIT_SECONDS)
    if asked.error:
        analyses.remove(asked)
        raise Invalid(asked.error, field="question")
    return HttpResponseClientRedirect(reverse("consultor:analysis", args=[asked.pk]))
