"""The data tab, and a dataset's page: what was understood of it, and what to run on it."""

from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import Http404, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Invalid
from balcao.core.records.services import datasets as records
from balcao.core.turns.views import live
from consultor.models import Analysis, Dataset, Evidence, Session
from consultor.rules.analyses import samples
from consultor.rules.analyses.catalog import METHODS
from consultor.services import datasets, sources
from consultor.views import access, findings, forms, mapping_form, questions

VIEW, ADD = "consultor.view_dataset", "consultor.add_dataset"
EXCLUDED_PAGE = 20


def tab(request: StaffRequest, session: Session) -> dict[str, Any]:
    listed = Analysis.objects.methods().defer("result").reverse()
    files = session.datasets.defer("preview").prefetch_related(Prefetch("analyses", listed))
    return {
        **findings.data_tab(request, session),
        **questions.tab(request, session),
        "datasets": files.reverse(),
        "loose": listed.filter(session=session, dataset=None),
        "methods": METHODS,
        "sources": records.offered(request.user),
    }


def count(session: Session) -> int:
    requests = session.evidence.filter(source=Evidence.Source.REQUEST)
    loose = session.analyses.methods().filter(dataset=None)
    return session.datasets.count() + loose.count() + requests.count()


@pages.action(ADD)
def upload(request: StaffRequest, pk: UUID) -> HttpResponse:
    session, file = access.session(request, pk), request.FILES.get("file")
    if key := request.POST.get("source"):
        return _to_page(sources.attach(session, request.user, key))
    if file is None:
        raise Invalid(_("Choose a spreadsheet to upload."), field="file")
    return _to_page(datasets.upload(session, request.user, file))


@pages.page(VIEW)
def page(request: StaffRequest, pk: int) -> HttpResponse:
    """`method` opens its form, and `like` fills the form from an analysis."""
    dataset = access.dataset(request, pk)
    preview = dataset.as_preview
    context = {
        "title": _("Dataset"),
        "session": dataset.session,
        "job": dataset,
        "dataset": dataset,
        "preview": preview,
        "excluded": excluded_page(request, preview.rows_excluded),
        "analyses": dataset.analyses.methods().defer("result").reverse(),
        "proposals": [mapping_form.summary(each) for each in preview.proposals],
        "methods": METHODS,
        "form": mapping_form.for_page(request, dataset),
    }
    regions = {name: f"consultor/data/{name}.html" for name in ("heading", "understood", "choices")}
    return live.show(request, "consultor/data/dataset.html", context, regions=regions)


@pages.action("consultor.change_dataset")
def reread(request: StaffRequest, pk: int) -> HttpResponse:
    dataset, posted = access.dataset(request, pk), request.POST
    conventions = {posted["header"]: posted.get("convention", "")} if "header" in posted else {}
    reading = datasets.reread(dataset, sheet=posted.get("sheet"), conventions=conventions)
    return pages.done() if reading.pk == pk else _to_page(reading)


@pages.action("consultor.delete_dataset")
def remove(request: StaffRequest, pk: int) -> HttpResponse:
    dataset = access.dataset(request, pk)
    pages.cleaned(forms.ConfirmForm(request.POST))
    datasets.remove(dataset)
    workspace = reverse("consultor:workspace", args=[dataset.session_id])
    return HttpResponseClientRedirect(f"{workspace}?tab=data")


@pages.page(VIEW)
def download(request: StaffRequest, pk: int) -> HttpResponseBase:
    return datasets.download(access.dataset(request, pk))


@pages.page(VIEW)
def sample(request: StaffRequest) -> HttpResponse:
    method = request.GET.get("method", "pareto")
    if method not in METHODS:
        raise Http404
    name = content_disposition_header(True, f"exemplo-{method}.csv") or ""
    content, kind = samples.sheet(method), "text/csv; charset=utf-8"
    return HttpResponse(content, content_type=kind, headers={"Content-Disposition": name})


def excluded_page(request: StaffRequest, rows: list[Any]) -> Any:
    return Paginator(rows, EXCLUDED_PAGE).get_page(request.GET.get("excluded"))


def _to_page(dataset: Dataset) -> HttpResponse:
    return HttpResponseClientRedirect(reverse("consultor:dataset", args=[dataset.pk]))
