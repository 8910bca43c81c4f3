"""The inbox's search: one row for each chat, ticket or record that matches.

An open search is kept for the polls that follow, and is run again only when there is news.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.core.cache import cache
from django.db.models import Max, TextChoices
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from balcao.core.console import links
from balcao.core.console.pages import StaffRequest
from balcao.core.models import VoiceNote
from balcao.core.turns.views import live, transcripts
from gatte.contacts.models import Contact
from gatte.search.rules import Query
from gatte.search.services import finding
from gatte.search.services.finding import Hit, Result
from gatte.search.services.sources import SOURCES, Kind
from gatte.tickets.models import Ticket

PAGE_SIZE = 25
CHARACTERS = 100
# The parameters that say what is searched for, and which hit is open.
KEPT = ("q", "in", "of", "page", transcripts.AT)
# An edit adds no row, so in a quiet hour an open search learns of it only by starting again.
KEEP_SECONDS = 60


class Scope(TextChoices):
    ALL = "all", pgettext_lazy("search results", "All")
    MESSAGES = "messages", _("Messages")
    TICKETS = "tickets", _("Tickets")
    RECORDS = "records", _("Records")


_KINDS = {
    Scope.ALL: list(Kind),
    Scope.MESSAGES: [Kind.MESSAGE],
    Scope.TICKETS: [Kind.TICKET, Kind.COMMENT],
    Scope.RECORDS: [Kind.CONTACT, Kind.CUSTOMER, Kind.LEAD],
}


@dataclass(frozen=True)
class Row:
    result: Result
    url: str
    ticket: Ticket | None
    # Its contact has other matching messages.
    has_more: bool


@dataclass(frozen=True)
class _Page:
    # Each row's first hit, and whether it has more.
    hits: dict[Hit, bool]
    has_next: bool
    # It stopped before the oldest matches.
    is_cut: bool


def context(request: StaffRequest) -> dict[str, Any]:
    """What gatte/desk/search.html shows. Empty when nothing is searched for."""
    query = Query.of(request.GET.get("q", "")[:CHARACTERS])
    if not query.text:
        return {}
    scope = next((each for each in Scope if each == request.GET.get("in")), Scope.ALL)
    number = transcripts.cursor(request, "page") or 1
    only = Contact.objects.filter(pk=transcripts.cursor(request, "of") or 0).first()
    place = urlencode(
        {"q": query.text, "in": scope.value, **({"of": str(only.pk)} if only else {})}
    )

    key = f"gatte.search.{request.user.pk}.{number}.{hashlib.sha256(place.encode()).hexdigest()}"
    position = _position()
    searched_at, page = cache.get(key, (None, None))
    if searched_at != position or request.htmx.trigger != live.POLLER:
        page = _page(finding.hits(query, request.user, _KINDS[scope], only), number, only is None)
        cache.set(key, (position, page), KEEP_SECONDS)

    # Only ids are kept, so what is erased goes from the screen at once.
    results = finding.results(list(page.hits), query)
    tickets = Ticket.objects.in_bulk({each.ticket_id for each in page.hits} - {None})
    rows = [
        Row(
            each,
            _url(each, f"{place}&page={number}"),
            tickets.get(each.hit.ticket_id),
            page.hits[each.hit],
        )
        for each in results
    ]
    found = {"rows": rows, "scope": scope, "scopes": list(Scope), "only": only}
    paging = {"number": number, "has_next": page.has_next, "is_cut": page.is_cut}
    return {"term": query.text, "place": place, "found": found | paging}


def _position() -> list[object]:
    """It differs once there is a new row, or a new transcript."""
    tables = (source.index.model._default_manager for source in SOURCES.values())
    newest = [rows.aggregate(id=Max("pk"))["id"] for rows in tables]
    return [*newest, *VoiceNote.unfinished().values_list("pk", flat=True)]


def _page(hits: Iterable[Hit], number: int, is_grouped: bool) -> _Page:
    groups: dict[object, list[Hit]] = {}
    end, count = number * PAGE_SIZE, 0
    for hit in hits:
        count += 1
        groups.setdefault(_subject(hit) if is_grouped else hit, []).append(hit)
        if len(groups) > end:
            break
    shown = list(groups.values())[end - PAGE_SIZE : end]
    return _Page(
        {first: any(each.kind is Kind.MESSAGE for each in rest) for first, *rest in shown},
        has_next=len(groups) > end,
        is_cut=count >= finding.MOST_HITS,
    )


def _subject(hit: Hit) -> tuple[Kind, int | None]:
    """The page that it opens."""
    if hit.kind in (Kind.MESSAGE, Kind.CONTACT):
        return Kind.CONTACT, hit.contact_id
    return (Kind.TICKET, hit.ticket_id) if hit.ticket_id else (hit.kind, hit.id)


def _url(result: Result, place: str) -> str:
    kind, pk = _subject(result.hit)
    if kind not in (Kind.CONTACT, Kind.TICKET):
        return links.to_record(result.record)
    at = f"&{transcripts.AT}={result.hit.id}" if kind is not result.hit.kind else ""
    return f"{reverse(f'gatte:{kind}', args=[pk])}?{place}{at}"
