"""The outbox: what was sent, what waits, and what failed."""

import json
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from balcao.core import failures, registry
from balcao.core.console import columns
from balcao.core.console.admin_base import LogAdmin, user_of
from balcao.core.console.columns import Colour
from balcao.core.delivery import destinations
from balcao.core.delivery.models import OutboxEntry, WebhookEndpoint
from balcao.core.delivery.services import mail, outages, outbox, series, webhooks
from balcao.core.errors import Refusal
from balcao.core.text.normalising import fold, storable

Status = OutboxEntry.Status
STATUS = columns.choice(
    "status",
    _("status"),
    {Status.PENDING: Colour.ORANGE, Status.SENT: Colour.GREEN, Status.FAILED: Colour.RED},
)


class DestinationFilter(admin.SimpleListFilter):
    title = _("destination")
    parameter_name = "destination"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        hidden = WebhookEndpoint.objects.exclude(pk__in=webhooks.endpoints_for(user_of(request)))
        secret = {each.destination for each in hidden}
        return [pair for pair in destinations.names().items() if pair[0] not in secret]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        chosen = self.value()
        return queryset.filter(destination=storable(chosen)) if chosen else queryset


@admin.register(OutboxEntry)
class DeliveryAdmin(LogAdmin):
    empty_hint = _("Events for other systems, such as a lead for the CRM, appear here.")
    list_display = (
        "subject",
        "addressee",
        STATUS,
        "cause",
        "attempts",
        columns.when("created_at", _("created")),
    )
    list_filter = ("status", DestinationFilter, "created_at")
    search_fields = ("event", "destination", "error", "key")
    search_help_text = _("Event, destination or error")
    fields = readonly_fields = (
        "event",
        "addressee",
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

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing, known = super().get_changelist_instance(request), destinations.names()
        for entry in listing.result_list:
            entry.addressee = destinations.name_of(entry.destination, known)
        return listing

    def also_matching(self, term: str) -> Q:
        wanted = fold(term)
        named = [key for key, name in destinations.names().items() if wanted in fold(name)]
        events = [e.name for e in registry.of(webhooks.Event) if wanted in fold(str(e.label))]
        return Q(destination__in=named) | Q(event__in=events)

    @admin.display(description=_("event"), ordering="event")
    def subject(self, entry: OutboxEntry) -> str:
        return entry.subject

    @admin.display(description=_("destination"), ordering="destination")
    def addressee(self, entry: OutboxEntry) -> str:
        return entry.addressee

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
        moves = []
        if record.status == Status.FAILED:
            moves.append({"label": _("Retry"), "url": self.url("retry", record.pk)})
        elif record.status == Status.PENDING and record.error:
            moves.append({"label": _("Try now"), "url": self.url("try", record.destination)})
        return {
            "state_badge": STATUS(record),
            "moves": moves if self.has_retry_permission(request) else [],
            "attempts": record.log.order_by("-pk"),
        }

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("<int:pk>/retry/", self.retry_one, "retry"),
            self.route("to/<str:destination>/try/", self.try_now, "try"),
            *super().get_urls(),
        ]

    def try_now(self, request: HttpRequest, destination: str) -> HttpResponse:
        if not self.has_retry_permission(request):
            raise PermissionDenied
        if request.method == "POST":
            self.message_user(request, *self._tried(request, storable(destination)))
        return redirect("admin:index")

    def _tried(self, request: HttpRequest, destination: str) -> tuple[str, int]:
        entries = self.get_queryset(request)
        if not entries.filter(destination=destination, status=Status.PENDING).exists():
            return str(_("Nothing is waiting any more.")), messages.INFO
        attempt = outages.try_now(entries, destination)
        told = {"name": destinations.name_of(destination, destinations.names())}
        if attempt is None:
            return _("%(name)s is being tried. Reload in a moment.") % told, messages.INFO
        if attempt.error:
            told["cause"] = failures.told(attempt.error)
            return _("%(name)s is still failing: %(cause)s") % told, messages.WARNING
        return _("%(name)s took a delivery. Any others follow now.") % told, messages.SUCCESS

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
                series.retry(entry)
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
