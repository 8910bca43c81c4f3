"""The sidebar. A user sees what they may open."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from balcao.core import registry
from balcao.core.console import links

Item = dict[str, Any]


@dataclass(frozen=True)
class Page:
    title: str | Promise
    icon: str
    url_name: str
    permission: str

    def item(self, request: HttpRequest) -> Item | None:
        if not request.user.has_perm(self.permission):
            return None
        return {"title": self.title, "icon": self.icon, "link": reverse(self.url_name)}


@dataclass(frozen=True)
class Records:
    """A model's list in the admin. `label` is spelt `app_label.Model`."""

    label: str
    icon: str
    # Where the model's plural is not what the list is known as.
    title: str | Promise = ""

    @property
    def model(self) -> type[Model]:
        return apps.get_model(self.label)

    def item(self, request: HttpRequest) -> Item | None:
        model = self.model
        if not admin.site.is_registered(model):
            return None
        if not admin.site.get_model_admin(model).has_view_or_change_permission(request):
            return None
        title = self.title or capfirst(str(model._meta.verbose_name_plural))
        return {"title": title, "icon": self.icon, "link": links.to_list(model)}


@dataclass(frozen=True)
class Section:
    title: str | Promise
    # Lower comes first.
    position: int
    entries: Sequence[Page | Records]
    # Folded unless one of its pages is open.
    is_folded: bool = False


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    """The navigation, in the form that Unfold takes."""
    groups: list[dict[str, Any]] = [
        {"items": [{"title": _("Home"), "icon": "home", "link": reverse("admin:index")}]}
    ]
    for section in [*sorted(registry.of(Section), key=lambda each: each.position), _unlisted()]:
        if items := [item for entry in section.entries if (item := entry.item(request))]:
            groups.append(
                {"title": section.title, "collapsible": section.is_folded, "items": items}
            )
    # Unfold would mark every link that starts the path, and one page's can start another's.
    above = [i for group in groups for i in group["items"] if request.path.startswith(i["link"])]
    for outer in sorted(above, key=lambda each: len(each["link"]))[:-1]:
        outer["active"] = False
    return groups


def account(request: HttpRequest) -> list[Item]:
    """The menu under the user's name."""
    return [
        {"title": _("Change password"), "link": reverse("admin:password_change")},
        {"title": _("Second factor"), "link": reverse("console:second-factor")},
    ]


def _unlisted() -> Section:
    """Models that no section names, so that every list in the admin can be reached."""
    entries = [entry for section in registry.of(Section) for entry in section.entries]
    listed = {entry.model for entry in entries if isinstance(entry, Records)}
    rest = [
        Records(model._meta.label, "table")
        for model in apps.get_models()
        if admin.site.is_registered(model) and model not in listed
    ]
    return Section(_("Other records"), 0, rest, is_folded=True)
