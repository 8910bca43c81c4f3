"""API keys. Only a hash is stored, so a key can be shown just once."""

from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _
from knox.models import AuthToken
from unfold.widgets import UnfoldAdminSelectWidget

from balcao.core.accounts.admin import third_parties
from balcao.core.accounts.admin.users import role_badges
from balcao.core.accounts.services import accounts
from balcao.core.console import columns, repeats
from balcao.core.console.admin_base import NoDeleting, RecordAdmin, SuperuserOnly

third_parties.withdraw("knox.admin", AuthToken)

# The admin takes its headings from these, and Knox has no setting for them.
AuthToken._meta.verbose_name = _("API key")
AuthToken._meta.verbose_name_plural = _("API keys")
AuthToken._meta.get_field("user").verbose_name = _("user")
AuthToken._meta.get_field("created").verbose_name = _("created")
apps.get_app_config("knox").verbose_name = _("Access")


class KeyForm(forms.Form):
    user = forms.ModelChoiceField(
        User.objects.filter(is_active=True).order_by("username"),
        label=_("User"),
        help_text=_("The key can do whatever this user's roles allow."),
        widget=UnfoldAdminSelectWidget,
        empty_label=_("Choose…"),
    )


@admin.register(AuthToken)
class KeyAdmin(SuperuserOnly, NoDeleting, RecordAdmin):
    empty_hint = _("Create a key for each system that calls the API.")
    list_display = ("beginning", "user", "roles", columns.when("created", _("created")), "revoke")
    list_display_links = None
    list_select_related = ("user",)
    list_filter = ("created",)
    also_exported = ("user", "created")
    ordering = ("-created",)
    search_fields = ("token_key", "user__username")
    search_help_text = _("A user, or the start of a key")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        keys: QuerySet[Any] = super().get_queryset(request)
        return keys.prefetch_related("user__groups")

    @admin.display(description=_("key"))
    def beginning(self, key: Any) -> str:
        return f"{key.token_key}…"

    @admin.display(description=_("Roles"))
    def roles(self, key: Any) -> str:
        return role_badges(key.user)

    @admin.display(description="")
    def revoke(self, key: Any) -> str:
        return columns.link(self.url("revoke", key.pk), _("Revoke"))

    def get_urls(self) -> list[URLPattern]:
        own = self.route("<str:object_id>/revoke/", self.revoke_view, "revoke")
        return [own, *super().get_urls()]

    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return redirect(self.url("changelist"))

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = KeyForm(request.POST if request.method == "POST" else None)
        context = {"title": _("New API key"), "back": self.url("changelist")}
        if not form.is_valid():
            return self.page(
                request, "admin/records/ask.html", form=form, button=_("Create the key"), **context
            )
        owner = form.cleaned_data["user"]
        try:
            with transaction.atomic():
                repeats.refuse(request)
                key = accounts.issue_key(owner)
        except repeats.Repeated:
            notice = _(
                "That key was already created, and is shown only once. "
                "If you did not copy it, revoke it and create another."
            )
            self.message_user(request, notice, messages.WARNING)
            return redirect(self.url("changelist"))
        # In the response itself: a flash message would put the key in a cookie.
        return self.page(request, "admin/records/new_key.html", key=key, owner=owner, **context)

    def revoke_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        key = self.record_to_change(request, object_id)
        back = self.url("changelist")
        if request.method == "POST":
            key.delete()
            self.message_user(request, _("The key was revoked."), messages.SUCCESS)
            return redirect(back)
        subject = _("Whatever uses %(user)s's key %(key)s stops working at once.")
        return self.page(
            request,
            "admin/records/ask.html",
            title=_("Revoke this key?"),
            subject=subject % {"user": key.user, "key": self.beginning(key)},
            button=_("Revoke"),
            variant="danger",
            back=back,
        )
