"""The home page. A user sees the panels of their role."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, cast

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext as _

from balcao.core import registry
from balcao.core.console import first_steps

# How many rows a panel lists.
ROWS = 5


@dataclass(frozen=True)
class Button:
    label: str
    # It is posted to.
    url: str


@dataclass(frozen=True)
class Row:
    text: str
    detail: str = ""
    url: str = ""
    button: Button | None = None


@dataclass(frozen=True)
class Panel:
    title: str
    icon: str
    figure: int | str
    rows: Sequence[Row] = ()
    # Shown when there are no rows.
    note: str = ""
    url: str = ""
    link_text: str = ""
    needs_attention: bool = False
    # Another service's own words, shown under the note.
    quotes: Sequence[str] = ()


@dataclass(frozen=True)
class Tile:
    """A panel's place on the page."""

    # Returns None when it has nothing to say.
    build: Callable[[User], Panel | None]
    # Lower comes first, after any panel that needs attention.
    position: int
    permission: str = ""


def panels(user: User) -> list[Panel]:
    ordered = sorted(registry.of(Tile), key=lambda tile: tile.position)
    built = (
        tile.build(user)
        for tile in ordered
        if not tile.permission or user.has_perm(tile.permission)
    )
    return sorted(filter(None, built), key=lambda panel: not panel.needs_attention)


def dashboard(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    user = cast(User, request.user)
    steps = first_steps.left_for(user)
    listed = [step for step in steps if not step.template]
    return {**context, "title": _("Home"), "panels": panels(user), "steps": steps, "listed": listed}
