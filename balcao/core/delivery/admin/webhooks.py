"""Endpoints for outgoing webhooks. A secret is shown only in the response that makes it."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from balcao.core import failures, registry
from balcao.core.console import columns, repeats
from balcao.core.console.admin_base import RecordAdmin, user_of
from balcao.core.console.columns import Colour
from balcao.core.delivery.models import DeliveryAttempt, WebhookEndpoint
from balcao.core.delivery.services import webhooks

RECENT_ATTEMPTS = 20


@admin.register(WebhookEndpoint)
class WebhookAdmin(RecordAdmin):
    empty_hint = _("Add a webhook to send leads to your CRM, or other events to any system.")
    list_display = ("name", "health", "event_names", "failure")
    list_filter = ("is_active",)
    ordering = ("name",)
    search_fields = ("name", "url")
    search_help_text = _("Name or URL")
    readonly_fields = ("failure",)
    panels = ("admin/records/attempts.html",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[WebhookEndpoint]:
        return webhooks.endpoints_for(user_of(request)).order_by(*self.ordering)

    def get_fields(self, request: HttpRequest, obj: WebhookEndpoint | None = None) -> Any:
        return ("name", "url", "events", "is_active", *(("failure",) if obj and obj.error else ()))

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name != "events":
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        hidden = webhooks.hidden_from(user_of(request))
        offered = [event for event in registry.of(webhooks.Event) if event.name not in hidden]
        return forms.MultipleChoiceField(
            label=_("Events"),
            choices=[(event.name, f"{event.label} ({event.name})") for event in offered],
            widget=UnfoldAdminCheckboxSelectMultipleWidget,
        )

    @admin.display(description=_("state"))
    def health(self, endpoint: WebhookEndpoint) -> str:
        if not endpoint.is_active:
            return columns.badge(_("Off"))
        if endpoint.error:
            return columns.badge(_("Failing"), Colour.RED)
        return columns.badge(_("On"), Colour.GREEN)

    @admin.display(description=_("latest error"))
    def failure(self, endpoint: WebhookEndpoint) -> str:
        return failures.told(endpoint.error) or "-"

    @admin.display(description=_("events"))
    def event_names(self, endpoint: WebhookEndpoint) -> str:
        return ", ".join(endpoint.events)

    def page_context(self, request: HttpRequest, record: WebhookEndpoint) -> dict[str, Any]:
        sent = webhooks.deliveries_for(user_of(request)).filter(destination=record.destination)
        attempts = DeliveryAttempt.objects.filter(entry__in=sent).select_related("entry")
        query = urlencode({"destination": record.destination})
        deliveries = f"{reverse('admin:core_outboxentry_changelist')}?{query}"
        return {
            "state_badge": self.health(record),
            "links": [
                {"label": _("See the deliveries"), "url": deliveries},
                {"label": _("Replace the secret"), "url": self.url("secret", record.pk)},
            ],
            "moves": [{"label": _("Send a test"), "url": self.url("test", record.pk)}],
            "attempts": attempts.order_by("-pk")[:RECENT_ATTEMPTS],
        }

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("<str:object_id>/test/", self.test_view, "test"),
            self.route("<str:object_id>/secret/", self.secret_view, "secret"),
            *super().get_urls(),
        ]

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().add_view(request, *args, **kwargs)
        except repeats.Repeated:
            return self._shown_before(request, self.url("changelist"))

    def create(self, request: HttpRequest, record: WebhookEndpoint) -> Model:
        repeats.refuse(request)
        return super().create(request, record)

    def response_add(self, request: HttpRequest, obj: WebhookEndpoint, *args: Any) -> HttpResponse:
        return self._show_secret(request, obj)

    def delete_model(self, request: HttpRequest, obj: WebhookEndpoint) -> None:
        webhooks.remove(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[WebhookEndpoint]) -> None:
        for endpoint in queryset:
            webhooks.remove(endpoint)

    def test_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        endpoint = self.record_to_change(request, object_id)
        if request.method == "POST":
            webhooks.queue_test(endpoint)
            notice = _("A test is on its way. Reload this page to see it under Attempts.")
            self.message_user(request, notice, messages.SUCCESS)
        return redirect(self.url("change", endpoint.pk))

    def secret_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        endpoint = self.record_to_change(request, object_id)
        if request.method == "POST":
            try:
                with transaction.atomic():
                    repeats.refuse(request)
                    webhooks.replace_secret(endpoint)
            except repeats.Repeated:
                return self._shown_before(request, self.url("change", endpoint.pk))
            self.log_change(request, endpoint, str(_("Replaced the secret.")))
            return self._show_secret(request, endpoint)
        return self.page(
            request,
            "admin/records/ask.html",
            title=_("Replace the secret?"),
            subject=_("The receiver will reject deliveries until it has the new one."),
            button=_("Replace the secret"),
            variant="danger",
            back=self.url("change", endpoint.pk),
        )

    def _shown_before(self, request: HttpRequest, back: str) -> HttpResponse:
        notice = _(
            "That was already done, and a secret is shown only once. "
            "If you did not copy it, use “Replace the secret” on the webhook's page."
        )
        self.message_user(request, notice, messages.WARNING)
        return redirect(back)

    def _show_secret(self, request: HttpRequest, endpoint: WebhookEndpoint) -> HttpResponse:
        # In the response itself: a flash message would put the secret in a cookie.
        back = self.url("change", endpoint.pk)
        return self.page(
            request,
            "admin/records/new_secret.html",
            title=_("Signing secret"),
            endpoint=endpoint,
            back=back,
        )
