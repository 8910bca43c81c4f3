"""Channels: connecting one, and seeing what is wrong with it."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils.http import urlencode
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from balcao.core import failures
from balcao.core.console import columns
from balcao.core.console.admin_base import RecordAdmin
from balcao.core.console.columns import Colour
from balcao.core.db import encryption
from balcao.core.errors import Refusal
from gatte.channels.admin import forms
from gatte.channels.contract import kinds
from gatte.channels.models import Channel
from gatte.channels.services import arrivals, health, setup

FAILED_SHOWN = 20
BODY_CHARACTERS = 4000
ON_TEMPLATES = _(
    "From 24 hours after a customer's last message, Meta delivers only approved templates. "
    "Agents choose among the account's own. For notices, give their names as in WhatsApp "
    "Manager; a notice with no template goes by e-mail."
)


@admin.register(Channel)
class ChannelAdmin(RecordAdmin):
    empty_hint = _("Add a channel to answer customers on WhatsApp or on your site.")
    list_display = ("title", "kind", "standing", "latest_error")
    list_filter = ("kind", "is_active")
    search_fields = ("name",)
    ordering = ("name", "pk")
    change_form_template = "gatte/channels/channel.html"

    @admin.display(description=_("name"), ordering="name")
    def title(self, channel: Channel) -> str:
        return channel.name or channel.provider.number or str(channel)

    @admin.display(description=_("state"))
    def standing(self, channel: Channel) -> str:
        if not channel.is_active:
            return columns.badge(_("Off"))
        if channel.is_held:
            return columns.badge(_("Messages held"), Colour.RED)
        if encryption.is_sealed(channel.settings):
            return columns.badge(_("No key"), Colour.RED)
        if channel.fault:
            return columns.badge(_("Not connected"), Colour.RED)
        if channel.refusal:
            return columns.badge(_("Webhook refused"), Colour.RED)
        if channel.last_error:
            return columns.badge(_("Had an error"), Colour.ORANGE)
        return columns.badge(_("On"), Colour.GREEN)

    @admin.display(description=_("latest error"))
    def latest_error(self, channel: Channel) -> str:
        return Truncator(failures.told(channel.last_error)).chars(80)

    def get_fieldsets(self, request: HttpRequest, obj: Channel | None = None) -> Any:
        provider = kinds()[_kind(request, obj)]
        # A field that cannot be edited is printed.
        may_edit = obj is None or self.has_change_permission(request, obj)
        declared = provider.settings() if may_edit else {}
        needed = [name for name, setting in declared.items() if setting.default is None]
        optional = [name for name in declared if name not in needed]
        about = {"description": ON_TEMPLATES} if provider.has_window else {}
        more = _("Templates") if provider.has_window else _("Settings")
        return [
            (provider.label, {"fields": ("name", *needed)}),
            (_("Answering"), {"fields": ("is_active", "pause_seconds")}),
            *([(more, {"fields": optional, **about})] if optional else []),
        ]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        return super().get_form(
            request, obj, change, form=forms.for_kind(_kind(request, obj)), **kwargs
        )

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.GET.get("kind") in kinds():
            return super().add_view(request, *args, **kwargs)
        if not self.has_add_permission(request):
            raise PermissionDenied
        return self.page(
            request,
            "gatte/channels/providers.html",
            title=_("Add a channel"),
            kinds={name: (kind.label, kind.summary) for name, kind in kinds().items()},
        )

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        response = super().changeform_view(request, *args, **kwargs)
        # The provider is called only now that the form's transaction is over.
        if (saved := vars(request).pop("channel", None)) and (fault := setup.try_out(saved)):
            told = _("The channel was saved, but it does not work yet: %(cause)s")
            self.message_user(request, told % {"cause": fault}, messages.ERROR)
            return redirect(self.url("change", saved.pk))
        return response

    def response_add(self, request: HttpRequest, obj: Channel, *args: Any) -> HttpResponse:
        told = (
            _("Saved. Now give the provider the webhook URL below.")
            if obj.is_remote
            else _("Saved. Now paste the line below into your site.")
        )
        self.message_user(request, told)
        return redirect(self.url("change", obj.pk))

    def save_model(self, request: HttpRequest, obj: Channel, form: Any, change: bool) -> None:
        settings = form.changed_settings
        setup.save(obj, settings, [name for name in form.changed_data if name not in settings])
        vars(request)["channel"] = obj

    def also_matching(self, term: str) -> Q:
        return Q(pk__in=[each.pk for each in Channel.objects.all() if term in each.provider.number])

    def get_deleted_objects(self, objs: Iterable[Channel], request: HttpRequest) -> Any:
        """The default lists every receipt. Contacts and their messages stay."""
        names = [str(channel) for channel in objs]
        return names, {self.opts.verbose_name_plural: len(names)}, set(), []

    def page_context(self, request: HttpRequest, record: Channel) -> dict[str, Any]:
        query = urlencode({"destination": record.label})
        deliveries = f"{reverse('admin:core_outboxentry_changelist')}?{query}"
        failed = arrivals.failed(record).order_by("-pk")
        test = {"label": _("Test the connection"), "url": self.url("test", record.pk)}
        return {
            "state_badge": self.standing(record),
            "links": [{"label": _("See the deliveries"), "url": deliveries}],
            "moves": [test] if record.is_remote else [],
            "key_error": encryption.is_sealed(record.settings) and _(encryption.UNREADABLE),
            "last_error": failures.told(
                record.last_error if record.last_error != record.refusal else ""
            ),
            "refusal": failures.told(record.refusal),
            "webhook_url": setup.webhook_url(record, request),
            **setup.embedding(record, request),
            "failed_count": failed.count(),
            "failed": [
                (each, failures.told(each.error), each.body[:BODY_CHARACTERS])
                for each in failed[:FAILED_SHOWN]
            ],
        }

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("<str:object_id>/test/", self.test_view, "test"),
            self.route("<str:object_id>/retry/", self.retry_view, "retry"),
            *super().get_urls(),
        ]

    def test_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        channel = self.record_to_change(request, object_id)
        if request.method == "POST" and channel.is_remote:
            try:
                name = health.check(channel)
            except Refusal:
                self.message_user(request, _("The test failed. See why below."), messages.ERROR)
            else:
                done = _("Connected to %(name)s. To test the webhook, write to the number.")
                self.message_user(request, done % {"name": name}, messages.SUCCESS)
        return redirect(self.url("change", channel.pk))

    def retry_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        channel = self.record_to_change(request, object_id)
        if request.method == "POST":
            count = arrivals.retry(channel)
            done = ngettext(
                "%(count)d update will be tried again.",
                "%(count)d updates will be tried again.",
                count,
            )
            self.message_user(request, done % {"count": count}, messages.SUCCESS)
        return redirect(self.url("change", channel.pk))


def _kind(request: HttpRequest, channel: Channel | None) -> str:
    """It is chosen before the form, and never changes."""
    asked = channel.kind if channel else request.GET.get("kind", "")
    return asked if asked in kinds() else next(iter(kinds()))
