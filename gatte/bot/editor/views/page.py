"""The editor's page, and the parts of it that are drawn again after each action."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.turns.views import live
from gatte.bot.editor.rules import diagram, tree
from gatte.bot.editor.services import checks, counts, drafts
from gatte.bot.editor.services.drafts import Draft
from gatte.bot.editor.views import trying, words
from gatte.bot.editor.views.cards import Board
from gatte.bot.editor.views.scope import FIELDS_SEEN, Scope
from gatte.bot.views import playground
from gatte.flows.models import BotVersion
from gatte.flows.rules import stock
from gatte.flows.services import versions

TITLE = _("Menu and flows")
EDIT = versions.PUBLISH
# What a card's list can be added to, in another tab.
ADDING = {
    "article": _("New article"),
    "team": _("New team"),
    "connection": _("New connection"),
    "calendar": _("New calendar"),
    "flowfile": _("New file"),
}


@pages.page(EDIT)
def show(request: StaffRequest) -> HttpResponse:
    draft = drafts.of(request.user)
    context, said = trying.standing(request.user, draft)
    context |= {"title": TITLE, "newer": _newer(draft)}
    if request.htmx.trigger != live.POLLER:
        context |= _context(request, draft, request.GET)
        if "restored" in request.GET:
            context["news"] = _("That version is now your draft. Publish it to put it back in use.")
    regions = {name: f"gatte/bot/editor/{name}.html" for name in ("newer", "heading", "notice")}
    page = "gatte/bot/editor/page.html"
    return live.show(request, page, context, regions=regions, transcript=said)


@pages.page(EDIT)
def open_card(request: StaffRequest) -> HttpResponse:
    shown = _context(request, drafts.of(request.user), request.GET)
    return render(request, "gatte/bot/editor/redrawn.html", shown)


def redrawn(request: StaffRequest, **view: Any) -> HttpResponse:
    """An action's answer. `view` may name the `flow`, and the cards to `open` and to `focus`."""
    asked = {"flow": request.POST.get("flow", ""), **view}
    shown = _context(request, drafts.of(request.user), asked)
    return render(request, "gatte/bot/editor/redrawn.html", {**view, **shown})


def saved(request: StaffRequest, draft: Draft, place: str) -> HttpResponse:
    """All but the form that is being typed in."""
    asked = {"flow": tree.flow_of(place), "open": place}
    shown = _context(request, draft, asked, is_counted=False)
    return render(request, "gatte/bot/editor/saved.html", shown)


def _context(
    request: StaffRequest, draft: Draft, asked: Mapping[str, Any], *, is_counted: bool = True
) -> dict[str, Any]:
    document = draft.document
    flow = asked["flow"] if asked.get("flow") in document["flows"] else ""
    scope = Scope(document, original=draft.original, tried=request.session.get(FIELDS_SEEN, {}))
    counted = counts.of(flow) if flow and is_counted else None
    board = Board(scope, checks.of(document), flow, counted)
    opened = next((card for card in board.cards if card.place == asked.get("open")), None)
    place = opened.place if opened else ""
    query = urlencode({name: value for name, value in (("flow", flow), ("open", place)) if value})
    errors = sum(note.is_error for note in board.notes)
    absent = stock.DEFINITION.flows.items()
    return {
        "draft": draft,
        "board": board,
        "opened": opened,
        "focus": (place or asked.get("focus", "")).replace(".", "-"),
        "address": f"{reverse('gatte:editor')}?{query}".rstrip("?"),
        "destinations": board.destinations(place) if opened and flow else (),
        "errors": errors,
        "warnings": len(board.notes) - errors,
        "published": BotVersion.objects.filter(pk=draft.base).first(),
        "kinds": words.STEPS,
        "built_in": {name: own.title for name, own in absent if name not in document["flows"]},
        "box": diagram,
        "adding": _adding(request),
        "has_key": bool(settings.ANTHROPIC_API_KEY),
        "openers": playground.openers(document, flow),
    }


def _adding(request: StaffRequest) -> list[tuple[str, str, object]]:
    return [
        (model, reverse(f"admin:gatte_{model}_add"), label)
        for model, label in ADDING.items()
        if request.user.has_perm(f"gatte.add_{model}")
    ]


def _newer(draft: Draft) -> dict[str, Any] | None:
    """What was published since the draft began, and the parts that both changed."""
    if not draft.is_behind:
        return None
    began = Scope(draft.original)
    named = {place: began.name_of(place) for place in drafts.clashes(draft)}
    version = BotVersion.objects.get(pk=versions.current().version)
    return {"version": version, "base": draft.base, "clashes": named}
