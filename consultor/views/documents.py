"""The deliverables tab, and a deliverable's own pages."""

from typing import Any

from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Max
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Conflict
from balcao.core.records.services.transitions import Move
from balcao.core.turns.views import live, transcripts
from consultor.models import Deliverable, Session, Version
from consultor.models.deliverables import CHANGE
from consultor.rules import markup
from consultor.services import deliverables, exports, revisions
from consultor.views import access, asks, comparison, files, forms, pictures

VIEW = "consultor.view_deliverable"
PAGE_SIZE = 30


def tab(request: StaffRequest, session: Session) -> dict[str, Any]:
    rows = session.deliverables.select_related("current").annotate(newest=Max("versions__number"))
    page = Paginator(rows.order_by("-pk"), PAGE_SIZE).get_page(request.GET.get("page"))
    return {"page": page, "asks": asks.DELIVERABLES}


@pages.page(VIEW)
def page(request: StaffRequest, pk: int) -> HttpResponse:
    """`version` shows another than the current one, and `against` compares it with a second."""
    deliverable = access.deliverable(request, pk)
    shown = _version(request, deliverable, "version") or deliverable.current
    against = _version(request, deliverable, "against")
    versions = deliverable.versions.select_related("author").defer("markdown", "html", "xml", "svg")
    context = {
        "title": _("Deliverable"),
        "deliverable": deliverable,
        "session": deliverable.session,
        "shown": shown,
        "diagram": files.diagram(shown),
        "sheet": pictures.sheet(shown, cites=True),
        "proposal": deliverables.proposal(deliverable),
        "can_revise": revisions.is_possible(deliverable),
        "formats": exports.formats(deliverable),
        "page": Paginator(versions.reverse(), PAGE_SIZE).get_page(request.GET.get("page")),
        "cited": deliverable.evidence.all(),
        "cards": deliverable.cards.filter(removed_at=None),
    }
    if shown and against:
        old, new = sorted((shown, against), key=lambda version: version.number)
        context |= {
            "old": old,
            "new": new,
            "pieces": comparison.compare(old.markdown, new.markdown),
        }
    regions = {name: f"consultor/deliverable/{name}.html" for name in ("heading", "text", "side")}
    return live.show(request, "consultor/deliverable/page.html", context, regions=regions)


@pages.page(CHANGE)
def editor(request: StaffRequest, pk: int) -> HttpResponse:
    deliverable = access.deliverable(request, pk)
    if deliverable.current is None:
        return redirect("consultor:deliverable", pk)
    return live.show(
        request,
        "consultor/deliverable/editor.html",
        {
            "title": _("Deliverable"),
            "deliverable": deliverable,
            "session": deliverable.session,
            "sheet": pictures.sheet(deliverable.current, cites=True),
        },
        regions={"conflict": "consultor/deliverable/conflict.html"},
    )


@pages.action(CHANGE)
def preview(request: StaffRequest, pk: int) -> HttpResponse:
    current = access.deliverable(request, pk).current
    markdown = request.POST.get("markdown", "")[: deliverables.LONGEST_MARKDOWN]
    charts = deliverables.charts_kept(markdown, current) if current else []
    return HttpResponse(pictures.placed(markup.to_html(markdown), charts, cites=True))


@pages.action(CHANGE)
def save(request: StaffRequest, pk: int) -> HttpResponse:
    deliverable = access.deliverable(request, pk)
    posted = pages.cleaned(forms.TextForm(request.POST))
    deliverables.edit(deliverable, request.user, posted["markdown"], base=posted["base"])
    return _to_page(pk)


@pages.action(CHANGE)
def restore(request: StaffRequest, pk: int) -> HttpResponse:
    deliverable = access.deliverable(request, pk)
    number = pages.cleaned(forms.VersionForm(request.POST))["version"]
    deliverables.restore(deliverable, request.user, number)
    return _to_page(pk)


@pages.action(CHANGE)
def rewrite(request: StaffRequest, pk: int) -> HttpResponse:
    deliverable = access.deliverable(request, pk)
    pages.cleaned(forms.ConfirmForm(request.POST))
    deliverables.regenerate(deliverable)
    return pages.done()


@pages.action(CHANGE)
def revise(request: StaffRequest, pk: int) -> HttpResponse:
    revisions.ask(access.deliverable(request, pk), request.POST.get("instruction", ""))
    return _to_page(pk)


@pages.action(CHANGE)
def move(request: StaffRequest, pk: int) -> HttpResponse:
    deliverable = access.deliverable(request, pk)
    name, seen = pages.cleaned(forms.MoveForm(request.POST))["name"], request.POST.get("seen")
    with transaction.atomic():
        # Approval shows the text to the client, so it must be the text that was read.
        current = deliverables.lock(deliverable).current
        if seen and current and seen != str(current.number):
            raise Conflict(_("The text has changed. Read it again, then approve it."))
        deliverables.perform(deliverable, Move(name, request.user))
    return pages.done()


@pages.action("consultor.delete_deliverable")
def remove(request: StaffRequest, pk: int) -> HttpResponse:
    deliverable = access.deliverable(request, pk)
    pages.cleaned(forms.ConfirmForm(request.POST))
    deliverables.remove(deliverable)
    workspace = reverse("consultor:workspace", args=[deliverable.session_id])
    return HttpResponseClientRedirect(f"{workspace}?tab=deliverables")


@pages.page(VIEW)
def export(request: StaffRequest, pk: int) -> HttpResponse:
    return files.download(access.deliverable(request, pk), request.GET.get("format", ""))


def _version(request: StaffRequest, deliverable: Deliverable, name: str) -> Version | None:
    if name not in request.GET:
        return None
    found = deliverable.versions.filter(number=transcripts.cursor(request, name) or 0).first()
    if found is None:
        raise Http404
    return found


def _to_page(pk: int) -> HttpResponse:
    return HttpResponseClientRedirect(reverse("consultor:deliverable", args=[pk]))
