"""The SLA's column and filter, for tickets and escalations."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from balcao.core.console import columns
from balcao.core.console.columns import Colour
from gatte.tickets.models import Ticket
from gatte.tickets.services import slas


@admin.display(description="SLA", ordering="sla_due_at")
def sla(record: Any) -> str:
    if record.sla_breached_at:
        return columns.badge(_("Breached"), Colour.RED)
    if record.state == Ticket.State.WAITING_CUSTOMER:
        return columns.badge(_("Paused"))
    if record.resolved_at if isinstance(record, Ticket) else record.first_response_at:
        return columns.badge(_("Met"), Colour.GREEN)
    if record.sla_due_at is None or (not isinstance(record, Ticket) and record.ended_at):
        return "-"
    return columns.badge(columns.short_time(record.sla_due_at), Colour.BLUE)


class SlaFilter(admin.SimpleListFilter):
    title = "SLA"
    parameter_name = "sla"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return list(slas.Standing.choices)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return slas.standing(queryset, self.value() or "")
