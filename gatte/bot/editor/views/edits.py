"""The editor's actions. Each takes `seen`, the mark of the draft that the page shows."""

from collections.abc import Callable

from django import forms as django_forms
from django.http import HttpResponse
from django.utils.translation import gettext as _

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Invalid
from balcao.core.text.normalising import shorten
from gatte.bot.editor.rules import changes, tree
from gatte.bot.editor.rules.naming import LONGEST_TITLE
from gatte.bot.editor.rules.tree import Part
from gatte.bot.editor.services import describing, drafts
from gatte.bot.editor.views import forms, page
from gatte.bot.editor.views.page import EDIT
from gatte.bot.editor.views.scope import Scope
from gatte.flows.models import BotVersion
from gatte.flows.rules.program import STOCK
from gatte.flows.services import versions


class NewFlow(django_forms.Form):
    title = django_forms.CharField(max_length=LONGEST_TITLE, required=False)
    wanted = django_forms.CharField(max_length=4000, required=False)
    in_menu = django_forms.BooleanField(required=False)


@pages.action(EDIT)
def save(request: StaffRequest) -> HttpResponse:
    shown, place = drafts.as_seen(request.user, _seen(request)), _place(request)

    def edit(document: Part) -> str:
        forms.at(Scope(document, original=shown.original), place, request.POST).apply()
        return place

    drafts.change(request.user, shown.mark, edit, typed_in=place)
    draft = drafts.of(request.user)
    # With no change left in it, the draft has moved on to a version that the open form is not of.
    if draft.base != shown.base:
        draft = drafts.Draft(shown.base, shown.original)
    return page.saved(request, draft, place)


@pages.action(EDIT)
def add(request: StaffRequest) -> HttpResponse:
    kind = request.POST.get("kind", "")
    return page.redrawn(request, open=_change(request, lambda d, at: changes.add(d, at, kind)))


@pages.action(EDIT)
def move(request: StaffRequest) -> HttpResponse:
    gap = request.POST.get("to", "")
    return page.redrawn(request, focus=_change(request, lambda d, at: tree.move(d, at, gap)))


@pages.action(EDIT)
def remove(request: StaffRequest) -> HttpResponse:
    focus = _change(request, changes.remove)
    return page.redrawn(request, focus=focus, news=_("Deleted. Undo brings it back."))


@pages.action(EDIT)
def duplicate(request: StaffRequest) -> HttpResponse:
    def edit(document: Part, place: str) -> str:
        if tree.sort_of(place) != "flow":
            return changes.copy_step(document, place)
        title = _("Copy of %s") % Scope(document).name_of(place)
        return changes.copy_flow(document, place, shorten(title, LONGEST_TITLE))

    place = _change(request, edit)
    return page.redrawn(request, flow=tree.flow_of(place), open=place)


@pages.action(EDIT)
def switch(request: StaffRequest) -> HttpResponse:
    return page.redrawn(request, focus=_change(request, changes.switch))


@pages.action(EDIT)
def add_flow(request: StaffRequest) -> HttpResponse:
    """A blank one, or a built-in one that was deleted."""
    typed, name = pages.cleaned(NewFlow(request.POST)), request.POST.get("built_in", "")
    flow = versions.document(STOCK)["flows"].get(name)
    if flow is None:
        if not typed["title"]:
            raise Invalid(_("Give the flow a title."))
        name, flow = "", {"title": typed["title"], "steps": []}
    place = drafts.change(
        request.user,
        _seen(request),
        lambda document: changes.add_flow(document, flow, name=name, is_in_menu=typed["in_menu"]),
    )
    return page.redrawn(request, flow=tree.flow_of(place), open=place)


@pages.action(EDIT)
def describe(request: StaffRequest) -> HttpResponse:
    typed = pages.cleaned(NewFlow(request.POST))
    draft = drafts.as_seen(request.user, _seen(request))
    if not typed["wanted"]:
        raise Invalid(_("Describe what the flow should do."))
    flow, left_out = describing.flow_for(typed["wanted"], draft.document)
    flow["title"] = typed["title"] or flow["title"]
    # The draft may have changed while Claude wrote, and a new flow overwrites nothing.
    place = drafts.change(
        request.user, None, lambda d: changes.add_flow(d, flow, is_in_menu=typed["in_menu"])
    )
    news = _("Claude drafted this flow. Read each step and try it before you publish.")
    return page.redrawn(request, flow=tree.flow_of(place), remark=f"{news}\n{left_out}".strip())


@pages.action(EDIT)
def undo(request: StaffRequest) -> HttpResponse:
    drafts.undo(request.user, _seen(request))
    return page.redrawn(request)


@pages.action(EDIT)
def discard(request: StaffRequest) -> HttpResponse:
    drafts.discard(request.user, _seen(request))
    return page.redrawn(
        request, news=_("The draft was discarded. This is what is published."), remark=""
    )


@pages.action(EDIT)
def catch_up(request: StaffRequest) -> HttpResponse:
    posted = request.POST
    kept, yielded = ([p for p in posted if posted[p] == whose] for whose in ("mine", "theirs"))
    drafts.catch_up(request.user, _seen(request), posted.get("version", ""), kept, yielded)
    return page.redrawn(request, news=_("Your draft now starts from the published version."))


@pages.action(EDIT)
def publish(request: StaffRequest) -> HttpResponse:
    version = BotVersion.objects.get(pk=drafts.publish(request.user, _seen(request)))
    news = _("Version %s is published. Whoever is in the middle of a flow finishes the old one.")
    return page.redrawn(request, news=news % version.number, remark="")


def _seen(request: StaffRequest) -> str:
    return request.POST.get("seen", "")


def _place(request: StaffRequest) -> str:
    return request.POST.get("place", "")


def _change(request: StaffRequest, edit: Callable[[Part, str], str]) -> str:
    return drafts.change(request.user, _seen(request), lambda d: edit(d, _place(request)))
