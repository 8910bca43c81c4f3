"""The pages where a supervisor imports a source and sees what came of it."""

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _

from balcao.core.console import links, pages
from balcao.core.console.pages import StaffRequest
from balcao.core.documents import formats
from balcao.core.errors import Refusal
from gatte.bot.knowledge.models import Article, Source
from gatte.bot.knowledge.services import sources

TITLE = _("Sources")
VIEW = "gatte.view_source"
ARTICLES_A_PAGE = 50


@pages.page(VIEW)
def listing(request: StaffRequest) -> HttpResponse:
    listed = list(sources.counted().defer("error").order_by("-pk"))
    context = {
        "title": TITLE,
        "sources": listed,
        "is_busy": any(source.state == Source.State.PENDING for source in listed),
        "suffixes": ",".join(formats.SUFFIXES),
        "max_bytes": settings.MAX_UPLOAD_BYTES,
        "max_pages": settings.MAX_SITE_PAGES,
    }
    return pages.show(request, "gatte/bot/knowledge/sources.html", context)


@pages.action("gatte.add_source")
def add(request: StaffRequest) -> HttpResponse:
    try:
        if upload := request.FILES.get("file"):
            source = sources.add_file(upload)
        else:
            source = sources.add_address(request.POST.get("url", ""))
    except Refusal as refusal:
        messages.error(request, refusal.reason)
        return redirect("gatte:sources")
    return redirect("gatte:source", source.pk)


@pages.page(VIEW)
def detail(request: StaffRequest, pk: int) -> HttpResponse:
    source = get_object_or_404(Source, pk=pk)
    imported = source.imported.exclude(article=None).select_related("article").order_by("pk")
    context = {
        "title": TITLE,
        "source": source,
        "imported": Paginator(imported, ARTICLES_A_PAGE).get_page(request.GET.get("p")),
        "deleted": source.imported.filter(article=None).count(),
        "articles_url": links.to_list(Article, source=str(pk)),
    }
    return pages.show(request, "gatte/bot/knowledge/source.html", context)


@pages.action("gatte.change_source")
def again(request: StaffRequest, pk: int) -> HttpResponse:
    sources.import_again(get_object_or_404(Source, pk=pk))
    return redirect("gatte:source", pk)


@pages.action("gatte.delete_source")
def delete(request: StaffRequest, pk: int) -> HttpResponse:
    source = get_object_or_404(Source, pk=pk)
    if "confirm" not in request.POST:
        return redirect("gatte:source", pk)
    sources.remove(source)
    messages.success(request, _("%(source)s was deleted.") % {"source": source})
    return redirect("gatte:sources")
