"""The published versions: listing, comparing and restoring them."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Invalid
from gatte.bot.editor.rules.tree import Part
from gatte.bot.editor.services import drafts
from gatte.bot.editor.views import comparing
from gatte.bot.editor.views.page import EDIT
from gatte.flows.models import BotVersion
from gatte.flows.services import versions

DRAFT = "draft"
PER_PAGE = 15


@pages.page(EDIT)
def show(request: StaffRequest) -> HttpResponse:
    """Compares `old` with `new`, each a version's id or DRAFT. Left out, with the one before."""
    published = BotVersion.objects.exclude(number=None).order_by("-number")
    draft, current = drafts.of(request.user), versions.current().version
    names = {
        **({DRAFT: _("Your draft")} if draft.is_changed else {}),
        **{
            str(pk): _("Version %s") % number
            for pk, number in published.values_list("pk", "number")
        },
        "0": _("The bot as it came"),
    }
    order = list(names)
    new = asked if (asked := request.GET.get("new")) in names else order[0]
    earlier = str(draft.base) if new == DRAFT else [*order, "0"][order.index(new) + 1]
    old = asked if (asked := request.GET.get("old")) in names else earlier
    sides = (draft.document if each == DRAFT else document_of(each) for each in (old, new))
    listed = published.select_related("author").defer("source")
    context = {
        "title": _("Versions of the bot"),
        "page": Paginator(listed, PER_PAGE).get_page(request.GET.get("page")),
        "current": current,
        "draft": draft,
        "names": names,
        "old": old,
        "new": new,
        "parts": comparing.compare(*sides),
    }
    return pages.show(request, "gatte/bot/editor/versions.html", context)


@pages.action(EDIT)
def restore(request: StaffRequest) -> HttpResponse:
    """Into the draft, since what it names may be gone by now."""
    drafts.replace(request.user, document_of(request.POST.get("version", "")))
    return HttpResponseClientRedirect(f"{reverse('gatte:editor')}?restored")


def document_of(version: str) -> Part:
    """Not of a trial, which is somebody's draft."""
    published = BotVersion.objects.exclude(number=None).values_list("pk", flat=True)
    if version not in map(str, (0, *published)):
        raise Invalid(_("There is no such version."))
    return versions.document(versions.with_id(int(version)))
