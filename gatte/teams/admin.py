"""Teams, their agents' limits, and labels."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from balcao.core.accounts.services import roles
from balcao.core.console import columns
from balcao.core.console.admin_base import NoAdding, NoDeleting, RecordAdmin, Rows
from balcao.core.console.columns import Colour
from balcao.core.records.models import name_of
from gatte.teams.models import WORK, Agent, Label, Team, TeamHours
from gatte.teams.services import routing, teams


class MembersField(forms.ModelMultipleChoiceField[User]):
    def label_from_instance(self, obj: User) -> str:
        return name_of(obj)


class TeamForm(forms.ModelForm[Team]):
    members = MembersField(
        User.objects.none(),
        label=capfirst(_("members")),
        required=False,
        widget=UnfoldAdminCheckboxSelectMultipleWidget,
    )
    takes = forms.MultipleChoiceField(
        label=capfirst(_("the bot sends it")),
        choices=Team.Occasion.choices,
        required=False,
        widget=UnfoldAdminCheckboxSelectMultipleWidget,
    )

    def clean_takes(self) -> list[str]:
        takes: list[str] = self.cleaned_data["takes"]
        Team(pk=self.instance.pk, takes=takes).check_takes()
        return takes


class SupervisorsAdmin(RecordAdmin):
    """Agents read these through the API. Their sidebar has no use for them."""

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(self.has_change_permission(request, obj))


class TeamHoursInline(Rows):
    model = TeamHours


@admin.register(Team)
class TeamAdmin(SupervisorsAdmin):
    empty_hint = _(
        "With no teams, everyone works one queue. Add sales, support or billing to give each "
        "its own."
    )
    form = TeamForm
    list_display = ("name", "people", "routing")
    search_fields = ("name", "keywords")
    list_filter = ("routing",)
    fieldsets = (
        (
            None,
            {
                "fields": ("name", "members", "routing"),
                "description": _(
                    "A team with opening hours, set below, is given work only while it is open."
                ),
            },
        ),
        (_("From the bot"), {"fields": ("takes", "keywords")}),
    )
    inlines = (TeamHoursInline,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Team]:
        rows: QuerySet[Team] = super().get_queryset(request)
        return rows.prefetch_related("members")

    def workers(self) -> QuerySet[User]:
        return roles.holders(WORK).order_by("first_name", "username")

    def save_related(self, request: HttpRequest, form: Any, *args: Any, **kwargs: Any) -> None:
        super().save_related(request, form, *args, **kwargs)
        teams.enrol(form.cleaned_data["members"])
        routing.drain_soon()

    @admin.display(description=_("members"))
    def people(self, team: Team) -> str:
        return ", ".join(sorted(map(name_of, team.members.all()))) or "-"


@admin.register(Agent)
class AgentAdmin(NoAdding, NoDeleting, SupervisorsAdmin):
    empty_hint = _("A team's members appear here, for you to set their limits.")
    list_display = ("__str__", "teams", "available", "chat_limit", "ticket_limit")
    search_fields = ("user__username", "user__first_name", "user__last_name")
    list_filter = ("available",)
    ordering = ("user__first_name", "user__username")
    fieldsets = (
        (
            None,
            {
                "fields": ("available", "chat_limit", "ticket_limit"),
                "description": _(
                    "Routing gives nothing to someone who is away or at a limit. "
                    "Leave a limit empty for none."
                ),
            },
        ),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Agent]:
        rows: QuerySet[Agent] = super().get_queryset(request)
        return rows.filter(user__is_active=True).prefetch_related("user__teams")

    def edit(self, request: HttpRequest, record: Agent, fields: Collection[str]) -> None:
        super().edit(request, record, fields)
        routing.drain_soon()

    @admin.display(description=_("teams"))
    def teams(self, agent: Agent) -> str:
        return ", ".join(team.name for team in agent.user.teams.all()) or "-"


@admin.register(Label)
class LabelAdmin(RecordAdmin):
    empty_hint = _("Labels sort chats and tickets. Agents can also make them in the inbox.")
    list_display = (
        "name",
        columns.choice("colour", _("colour"), {each: Colour[each.name] for each in Label.Colour}),
    )
    search_fields = ("name",)
    list_filter = ("colour",)
    fields = ("name", "colour")
