"""People, and the roles that they hold."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, User
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext
from unfold import forms as unfold_forms
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from balcao.core.accounts.admin import third_parties
from balcao.core.accounts.services import second_factor
from balcao.core.accounts.services.roles import Role
from balcao.core.console import columns
from balcao.core.console.admin_base import NoDeleting, RecordAdmin, SuperuserOnly
from balcao.core.console.columns import Colour

DUTIES = {
    Role.GATEWAY: _("posts customers' messages through the API"),
    Role.AGENT: _("answers customers, and works tickets, leads and bookings"),
    Role.SUPERVISOR: _("does what agents and gateways do, and edits the bot's content"),
    Role.CONSULTANT: _("runs consulting sessions"),
    Role.PRODUCT: _("works on product decisions"),
}

third_parties.withdraw("django.contrib.auth.admin", User)


def role_badges(user: User) -> str:
    held = {group.name for group in user.groups.all()}
    badges = [columns.badge(role.label) for role in Role if role.value in held]
    if user.is_superuser:
        badges.insert(0, columns.badge(_("Administrator"), Colour.BLUE))
    return format_html_join(" ", "{}", ((badge,) for badge in badges))


class RolesField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Model) -> str:
        role = Role(str(obj))
        return f"{role.label}: {DUTIES[role]}"


class RoleFilter(admin.SimpleListFilter):
    title = _("role")
    parameter_name = "role"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return Role.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return (
            queryset.filter(groups__name=self.value()) if self.value() in Role.values else queryset
        )


@admin.register(User)
class UserAdmin(SuperuserOnly, NoDeleting, auth_admin.UserAdmin[User], RecordAdmin):  # type: ignore[misc]
    """A user is deactivated and never deleted, so that the history keeps their name."""

    form = unfold_forms.UserChangeForm
    add_form = unfold_forms.UserCreationForm
    change_password_form = unfold_forms.AdminPasswordChangeForm
    add_form_template = RecordAdmin.change_form_template
    filter_horizontal = ()
    list_display = (
        "username",
        "full_name",
        "roles",
        "is_active",
        "has_second_factor",
        columns.when("last_login", _("last login")),
    )
    list_filter = (RoleFilter, "is_active")
    readonly_fields = ("password_link", "second_factor_link", "last_login")
    add_fieldsets = (
        (None, {"fields": ("username", "first_name", "last_name", "password1", "password2")}),
        (_("Access"), {"fields": ("groups",)}),
    )
    fieldsets = (
        (None, {"fields": ("username", "first_name", "last_name", "email")}),
        (_("Login"), {"fields": ("password_link", "second_factor_link")}),
        (
            _("Access"),
            {"fields": ("groups", "is_active", "is_staff", "is_superuser", "last_login")},
        ),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        users = super().get_queryset(request).prefetch_related("groups")
        return users.annotate(has_second_factor=second_factor.is_on())

    def get_urls(self) -> list[URLPattern]:
        own = self.route("<str:object_id>/second-factor/", self.reset_view, "second_factor")
        return [own, *super().get_urls()]

    def reset_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        user = self.record_to_change(request, object_id)
        if user == request.user:
            # Turning off one's own takes a code.
            return redirect("console:second-factor")
        back = self.url("change", user.pk)
        if request.method == "POST":
            if second_factor.reset(user):
                self.log_change(request, user, [{"changed": {"fields": ["Second factor"]}}])
                self.message_user(request, _("The second factor was reset."), messages.SUCCESS)
            return redirect(back)
        subject = _(
            "%(user)s is logged out everywhere, and their app and recovery codes stop working. "
            "Make sure that the request came from them."
        )
        return self.page(
            request,
            "admin/records/ask.html",
            title=_("Reset the second factor?"),
            subject=subject % {"user": user},
            button=pgettext("second factor", "Reset"),
            variant="danger",
            back=back,
        )

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        # Nobody can lock themselves out, so one administrator always remains.
        own = ("is_active", "is_staff", "is_superuser") if obj == request.user else ()
        return (*self.readonly_fields, *own)

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name != "groups":
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        return RolesField(
            Group.objects.filter(name__in=Role.values).order_by("pk"),
            label=_("Roles"),
            required=False,
            widget=UnfoldAdminCheckboxSelectMultipleWidget,
        )

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        # A gateway is a program, which has no use for the console.
        roles = {group.name for group in form.cleaned_data["groups"]}
        if not change:
            obj.is_staff = roles != {Role.GATEWAY}
        super().save_model(request, obj, form, change)
        if change and "is_staff" not in form.changed_data:
            gained = roles - {Role.GATEWAY, *(group.name for group in form.initial["groups"])}
            if gained or (obj.is_superuser and "is_superuser" in form.changed_data):
                obj.is_staff = True
                obj.save(update_fields=["is_staff"])

    @admin.display(description=_("name"), ordering="first_name")
    def full_name(self, user: User) -> str:
        return user.get_full_name()

    @admin.display(description=_("Roles"))
    def roles(self, user: User) -> str:
        return role_badges(user)

    @admin.display(description=_("password"))
    def password_link(self, user: User) -> str:
        return columns.link(f"{self.url('changelist')}{user.pk}/password/", _("Set a new password"))

    @admin.display(description=_("Second factor"), boolean=True, ordering="has_second_factor")
    def has_second_factor(self, user: Any) -> bool:
        return bool(user.has_second_factor)

    @admin.display(description=_("Second factor"))
    def second_factor_link(self, user: Any) -> str:
        if not user.has_second_factor:
            return pgettext("second factor", "Off")
        reset = columns.link(self.url("second_factor", user.pk), pgettext("second factor", "Reset"))
        return format_html("{} · {}", pgettext("second factor", "On"), reset)
