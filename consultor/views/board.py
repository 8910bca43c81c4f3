"""The board tab, and what a consultant does to a card."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import render

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.records.services import transitions
from balcao.core.text.normalising import words
from consultor.models import Card, Session
from consultor.rules.tracking import Standing
from consultor.services import cards, tracking
from consultor.views import access, forms, measure_form

CHANGE = "consultor.change_card"
# A column shows this many cards. The filters reach the rest.
COLUMN_SIZE = 100


@dataclass(frozen=True)
class Column:
    state: str
    label: str
    cards: Sequence[Card]

    @property
    def shown(self) -> list[tuple[Card, Standing | None]]:
        measures = tracking.standings(first := self.cards[:COLUMN_SIZE])
        return [(card, measures.get(card.pk)) for card in first]

    @property
    def left_out(self) -> int:
        return len(self.cards[COLUMN_SIZE:])


@dataclass(frozen=True)
class Change:
    at: datetime
    user: User | None
    field: str
    before: str | date
    after: str | date


def columns(found: Sequence[Card]) -> list[Column]:
    return [
        Column(state, str(label), [card for card in found if card.state == state])
        for state, label in Card.State.choices
    ]


def tab(request: StaffRequest, session: Session) -> dict[str, Any]:
    every = list(cards.on_board(session))
    text, owner = request.GET.get("q", ""), request.GET.get("owner", "")
    found = [
        card
        for card in every
        if _holds(f"{card.title} {card.description}", text)
        and _holds(card.owner, owner)
        and (card.is_late or "late" not in request.GET)
    ]
    return {
        "columns": columns(found),
        "owners": sorted({card.owner for card in every if card.owner}),
        "total": len(every),
        "found": len(found),
        "checkins": session.checkins.filter(done_at=None, cancelled_at=None),
    }


@pages.page(access.VIEW, "consultor.view_card")
def editor(request: StaffRequest, pk: int) -> HttpResponse:
    card = access.card(request, pk)
    context = {
        "card": card,
        **measure_form.of(card),
        "causes": card.evidence.all(),
        "history": _history(card),
        "states": Card.State.choices,
    }
    return render(request, "consultor/board/editor.html", context)


@pages.action("consultor.add_card")
def add(request: StaffRequest, pk: UUID) -> HttpResponse:
    session = access.session(request, pk)
    cards.add(session, request.user, pages.cleaned(forms.CardForm(request.POST)))
    return pages.done()


@pages.action(CHANGE)
def edit(request: StaffRequest, pk: int) -> HttpResponse:
    card = access.card(request, pk)
    cards.edit(card, request.user, forms.MeasuredCardForm(request.POST).changes())
    return pages.done()


@pages.action(CHANGE)
def drop(request: StaffRequest, pk: int) -> HttpResponse:
    card, posted = access.card(request, pk), pages.cleaned(forms.DropForm(request.POST))
    cards.drop(card, request.user, posted["state"], before=posted["before"], after=posted["after"])
    return pages.done()


@pages.action("consultor.delete_card")
def remove(request: StaffRequest, pk: int) -> HttpResponse:
    card = access.card(request, pk)
    pages.cleaned(forms.ConfirmForm(request.POST))
    cards.remove(card)
    return pages.done()


def _holds(text: str, wanted: str) -> bool:
    """Whatever the case and the accents, and before the last word is typed to its end."""
    plain = " ".join(words(text))
    return all(word in plain for word in words(wanted))


def _history(card: Card) -> list[Change]:
    def shown(field: str, value: str) -> str | date:
        if field == "state":
            return str(Card.State(value).label)
        return date.fromisoformat(value) if field == "due" and value else value

    raw = [
        (m.created_at, m.user, "state", m.source, m.target) for m in transitions.history(card)
    ] + [
        (e.created_at, e.user, e.field, e.before, e.after)
        for e in card.edits.select_related("user")
    ]
    names = {field.name: str(field.verbose_name) for field in Card._meta.fields}
    changes = (
        Change(at, by, names[f], shown(f, old), shown(f, new)) for at, by, f, old, new in raw
    )
    return sorted(changes, key=lambda change: change.at, reverse=True)
