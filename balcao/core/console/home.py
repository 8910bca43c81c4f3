"""The home page. Apps register its panels in `ready()`; a user sees those of their role."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, cast

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext as _

from balcao.core.console import first_steps

# How many rows a panel lists.
ROWS = 5


@dataclass(frozen=True)
class Row:
    text: str
    detail: str = ""
    url: str = ""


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


# Returns None when it has nothing to say.
Builder = Callable[[User], Panel | None]

_registered: dict[Builder, tuple[int, tuple[str, ...]]] = {}


def register(builder: Builder, position: int, *permissions: str) -> None:
    """A lower position comes first, after any panel that needs attention."""
    _registered[builder] = (position, permissions)


def panels(user: User) -> list[Panel]:
    ordered = sorted(_registered.items(), key=lambda pair: pair[1])
    built = (build(user) for build, (_position, needed) in ordered if user.has_perms(needed))
    return sorted(filter(None, built), key=lambda panel: not panel.needs_attention)


def dashboard(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    user = cast(User, request.user)
    steps = first_steps.left_for(user)
    return {**context, "title": _("Home"), "panels": panels(user), "steps": steps}
