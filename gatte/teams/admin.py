"""Teams, their agents' limits, and labels."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget, UnfoldAdminTextInputWidget

from balcao.core.accounts.services import roles
from balcao.core.console import columns
from balcao.core.console.admin_base import NoAdding, NoDeleting, RecordAdmin, Rows
from balcao.core.console.columns import Colour
from balcao.core.console.exports import Computed
from balcao.core.records.models import name_of
from gatte.contacts.admin.contacts import ContactAdmin
from gatte.contacts.models import Contact
from gatte.teams.models import NAME_LENGTH, WORK, Agent, Label, Team, TeamHours
from gatte.teams.services import labelling, routing, teams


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
    empty_hint = _(
        "Labels sort chats, tickets and contacts. Agents can also make them in the inbox."
    )
    list_display = (
        "name",
        columns.choice("colour", _("colour"), {each: Colour[each.name] for each in Label.Colour}),
    )
    search_fields = ("name",)
    list_filter = ("colour",)
    fields = ("name", "colour")


class LabelNameForm(forms.Form):
    label = forms.CharField(
        label=capfirst(Label._meta.verbose_name),
        max_length=NAME_LENGTH,
        help_text=_("A new name makes a label."),
        widget=UnfoldAdminTextInputWidget({"autofocus": True}),
    )


class LabelledContactAdmin(ContactAdmin):
    """The privacy feature registers it."""

    list_display = (*ContactAdmin.list_display, "label_names")
    list_filter = (*ContactAdmin.list_filter, "labels")
    actions = ("add_label",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Contact]:
        return super().get_queryset(request).prefetch_related("labels")

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        (title, first), *rest = super().get_fieldsets(request, obj)
        if not Label.objects.exists():
            return [(title, first), *rest]
        return [(title, {**first, "fields": (*first["fields"], "label")}), *rest]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        boxes = forms.ModelMultipleChoiceField(
            Label.objects.all(),
            label=capfirst(_("labels")),
            required=False,
            initial=list(obj.labels.all()) if obj else [],
            widget=UnfoldAdminCheckboxSelectMultipleWidget,
        )
        kwargs["form"] = type(self.form.__name__, (self.form,), {"label": boxes})
        return super().get_form(request, obj, change, **kwargs)

    def save_related(self, request: HttpRequest, form: Any, *args: Any, **kwargs: Any) -> None:
        super().save_related(request, form, *args, **kwargs)
        if "label" in form.changed_data:
            form.instance.labels.set(form.cleaned_data["label"])

    def computed_columns(self) -> list[Computed]:
        labels = Computed(capfirst(_("labels")), self.label_names, "labels")
        return [labels, *super().computed_columns()]

    @admin.display(description=_("labels"))
    def label_names(self, contact: Contact) -> str:
        return ", ".join(label.name for label in contact.labels.all())

    @admin.action(description=_("Add a label"), permissions=["change"])
    def add_label(self, request: HttpRequest, rows: QuerySet[Contact]) -> HttpResponse | None:
        form, count = LabelNameForm(request.POST if "label" in request.POST else None), rows.count()
        if form.is_valid():
            [label] = labelling.called([form.cleaned_data["label"]])
            label.contacts.add(*rows.values_list("pk", flat=True))
            done = ngettext("%(count)d record changed.", "%(count)d records changed.", count)
            self.message_user(request, done % {"count": count}, messages.SUCCESS)
            return None
        subject = ngettext("%(count)d record selected", "%(count)d records selected", count)
        carried = ("action", "select_across", ACTION_CHECKBOX_NAME)
        return self.page(
            request,
            "admin/records/ask.html",
            title=_("Add a label"),
            button=_("Save"),
            subject=subject % {"count": count},
            form=form,
            back=request.get_full_path(),
            carried=[(key, value) for key in carried for value in request.POST.getlist(key)],
        )
