"""Admin pages that show a session, and what belongs to it, only to its members."""

from typing import Any
from uuid import UUID

from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from balcao.core.console import columns
from balcao.core.console.admin_base import user_of
from balcao.core.console.columns import Colour
from balcao.core.console.members import MembersAdmin
from consultor.services import sessions

# The filter lists the sessions worked on most recently. Search finds the others.
SESSIONS_IN_FILTER = 20


class MembersOnly(MembersAdmin):
    group_key = "session_id"

    def groups_of(self, user: User) -> QuerySet[Any]:
        return sessions.visible_to(user)

    def page_context(self, request: HttpRequest, record: Any) -> dict[str, Any]:
        context = super().page_context(request, record)
        if getattr(record, "is_stale", False):
            context["notice"] = _("Something that this rests on has changed. Review it.")
        link = {"label": _("Open the workspace"), "url": self._workspace_url(record)}
        return {**context, "links": [link]}

    @admin.display(description=_("workspace"))
    def workspace(self, record: Any) -> str:
        return columns.link(self._workspace_url(record), _("Open the workspace"))

    @admin.display(description=_("consulting session"), ordering="session__company")
    def in_session(self, record: Any) -> str:
        return columns.link(self._workspace_url(record), record.session)

    @admin.display(description=_("stale"), ordering="is_stale")
    def staleness(self, record: Any) -> str:
        return columns.badge(_("stale"), Colour.ORANGE) if record.is_stale else "-"

    def _workspace_url(self, record: Any) -> str:
        return reverse("consultor:workspace", args=[getattr(record, self.group_key)])


class SessionFilter(admin.SimpleListFilter):
    """Django's own filter on a relation would list every client's name."""

    title = _("consulting session")
    parameter_name = "in"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        recent = sessions.visible_to(user_of(request)).order_by("-updated_at")
        return [(str(session.pk), str(session)) for session in recent[:SESSIONS_IN_FILTER]]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not self.value():
            return queryset
        try:
            return queryset.filter(session=UUID(self.value()))
        except ValueError:
            return queryset.none()
