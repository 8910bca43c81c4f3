"""The outbox: what was sent, what waits, and what failed."""

import json
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from balcao.core import failures
from balcao.core.console import columns
from balcao.core.console.admin_base import LogAdmin, user_of
from balcao.core.console.columns import Colour
from balcao.core.delivery.models import OutboxEntry
from balcao.core.delivery.services import mail, outbox, webhooks
from balcao.core.errors import Refusal

Status = OutboxEntry.Status
STATUS = columns.choice(
    "status",
    _("status"),
    {Status.PENDING: Colour.ORANGE, Status.SENT: Colour.GREEN, Status.FAILED: Colour.RED},
)


@admin.register(OutboxEntry)
class DeliveryAdmin(LogAdmin):
    empty_hint = _("Events for other systems, such as a lead for the CRM, appear here.")
    list_display = (
        "event",
        "destination",
        STATUS,
        "cause",
        "attempts",
        columns.when("created_at", _("created")),
    )
    list_filter = ("status", "destination", "created_at")
    search_fields = ("event", "destination", "error", "key")
    search_help_text = _("Event, destination or error")
    fields = readonly_fields = (
        "event",
        "destination",
        "cause",
        "attempts",
        "next_attempt",
        "content",
        "key",
        "created_at",
    )
    actions = ("retry_many",)
    panels = ("admin/records/attempts.html",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[OutboxEntry]:
        return webhooks.deliveries_for(user_of(request)).order_by(*self.ordering)

    @admin.display(description=_("content"))
    def content(self, entry: OutboxEntry) -> str:
        shown = entry.payload
        if entry.destination == mail.DESTINATION:
            # The body may hold a verification code.
            shown = {part: shown.get(part) for part in ("to", "subject")}
        text = json.dumps(shown, ensure_ascii=False, indent=2)
        return format_html('<pre class="record-text">{}</pre>', text)

    @admin.display(description=_("cause"))
    def cause(self, entry: OutboxEntry) -> str:
        if entry.status == Status.PENDING and not outbox.sender_for(entry.destination):
            return str(_("Waits until this destination is set up."))
        return failures.told(entry.error) or "-"

    @admin.display(description=_("next attempt"))
    def next_attempt(self, entry: OutboxEntry) -> str:
        is_due = entry.status == Status.PENDING and outbox.sender_for(entry.destination)
        return columns.short_time(entry.due_at) if is_due else "-"

    def get_list_display(self, request: HttpRequest) -> Any:
        shown = super().get_list_display(request)
        return (*shown, "retry_button") if self.has_retry_permission(request) else shown

    @admin.display(description="")
    def retry_button(self, entry: OutboxEntry) -> str:
        url = self.url("retry", entry.pk) if entry.status == Status.FAILED else ""
        return render_to_string("admin/records/row_button.html", {"url": url, "label": _("Retry")})

    def has_retry_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("core.change_outboxentry")

    def page_context(self, request: HttpRequest, record: OutboxEntry) -> dict[str, Any]:
        may_retry = record.status == Status.FAILED and self.has_retry_permission(request)
        retry = {"label": _("Retry"), "url": self.url("retry", record.pk)}
        return {
            "state_badge": STATUS(record),
            "moves": [retry] if may_retry else [],
            "attempts": record.log.order_by("-pk"),
        }

    def get_urls(self) -> list[URLPattern]:
        return [self.route("<int:pk>/retry/", self.retry_one, "retry"), *super().get_urls()]

    def retry_one(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_retry_permission(request):
            raise PermissionDenied
        entry = self.get_queryset(request).filter(pk=pk)
        if not entry:
            raise Http404
        if request.method == "POST":
            self.retry_many(request, entry)
        return redirect(self.url("change", pk))

    @admin.action(description=_("Retry"), permissions=["retry"])
    def retry_many(self, request: HttpRequest, queryset: QuerySet[OutboxEntry]) -> None:
        count, reasons = 0, set()
        for entry in queryset:
            try:
                outbox.retry(entry)
            except Refusal as refusal:
                reasons.add(refusal.reason)
            else:
                count += 1
        if count:
            done = ngettext(
                "%(count)d delivery will be tried again.",
                "%(count)d deliveries will be tried again.",
                count,
            )
            self.message_user(request, done % {"count": count}, messages.SUCCESS)
        for reason in reasons:
            self.message_user(request, reason, messages.WARNING)
