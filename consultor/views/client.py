"""What a client sees through their link: no login, and nothing to change."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from balcao.core.console import policies
from consultor.models import ClientLink, Deliverable
from consultor.rules import markup
from consultor.services import cards, content, exports
from consultor.views import board, files, pictures

PAGE_SIZE = 30
# The address is the only secret, so it reaches no search engine and no other site.
HEADERS = {
    "X-Robots-Tag": "noindex, nofollow",
    "Referrer-Policy": "no-referrer",
    policies.HEADER: policies.NO_SCRIPTS,
}

View = Callable[..., HttpResponse]


def _shared(view: View) -> View:
    """Give the view the link that the token names, while it is not revoked."""

    @wraps(view)
    def guarded(request: HttpRequest, token: str, **arguments: Any) -> HttpResponse:
        links = ClientLink.objects.filter(revoked_at=None).select_related("session")
        try:
            response = view(request, get_object_or_404(links, token=token), **arguments)
        except Http404:
            response = render(request, "consultor/client/gone.html", status=HTTPStatus.NOT_FOUND)
        for name, value in HEADERS.items():
            response.setdefault(name, value)
        return response

    return never_cache(require_safe(guarded))


@_shared
def overview(request: HttpRequest, link: ClientLink) -> HttpResponse:
    page = Paginator(_approved(link), PAGE_SIZE).get_page(request.GET.get("page"))
    every = list(cards.on_board(link.session))
    context = {
        "page": page,
        "rows": [(each, exports.formats(each)) for each in page],
        "columns": board.columns(every) if every else [],
    }
    return _show(request, link, "overview", context)


@_shared
def deliverable(request: HttpRequest, link: ClientLink, pk: int) -> HttpResponse:
    found = get_object_or_404(_approved(link), pk=pk)
    if found.is_withheld:
        return _show(request, link, "revising", {"deliverable": found})
    if shown := found.current:
        # A client cannot follow a citation into the console. This copy is not saved.
        shown.markdown = markup.without_citations(shown.markdown)
        shown.html = markup.to_html(shown.markdown)
    context = {
        "deliverable": found,
        "shown": found.current,
        "diagram": files.diagram(found.current),
        "sheet": pictures.sheet(found.current, cites=False),
        "formats": exports.formats(found),
    }
    return _show(request, link, "deliverable", context)


@_shared
def export(request: HttpRequest, link: ClientLink, pk: int) -> HttpResponse:
    found = get_object_or_404(_approved(link), pk=pk)
    if found.is_withheld:
        response = _show(request, link, "revising", {"deliverable": found})
        response.status_code = HTTPStatus.CONFLICT
        return response
    offered = exports.formats(found)
    format = request.GET.get("format") or next(iter(offered), "")
    if format not in offered:
        raise Http404
    return files.download(found, format)


def _approved(link: ClientLink) -> QuerySet[Deliverable]:
    rows = link.session.deliverables.filter(state=Deliverable.State.APPROVED)
    return rows.select_related("current")


def _show(
    request: HttpRequest, link: ClientLink, name: str, context: dict[str, Any]
) -> HttpResponse:
    firm = content.firm()
    shared = {"token": link.token, "session": link.session, "firm": firm, "logo": files.logo(firm)}
    return render(request, f"consultor/client/{name}.html", shared | context)
