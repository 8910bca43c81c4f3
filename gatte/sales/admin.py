"""Leads, calendars and bookings."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from balcao.core.console import columns, exports, filters
from balcao.core.console.admin_base import Rows, user_of
from balcao.core.console.columns import Colour
from balcao.core.console.forms import MomentField
from balcao.core.delivery.services import webhooks
from balcao.core.records.admin.machines import MachineAdmin
from balcao.core.records.services.transitions import Move
from gatte.contacts.admin.custom_fields import CustomisableAdmin
from gatte.contacts.services import contacts, search
from gatte.sales.models import Calendar, CalendarHours, Demo, Lead
from gatte.sales.services import calendars, demos, events, leads
from gatte.teams.admin import SupervisorsAdmin


@admin.register(Lead)
class LeadAdmin(CustomisableAdmin, MachineAdmin):
    also_exported = (
        exports.Computed(
            _("Phone"), lambda lead: contacts.phone(lead.contact), needs="contact__identities"
        ),
    )
    empty_hint = _("The bot saves a lead when someone wants to buy. You can also add one.")
    state_colours = {
        Lead.State.NEW: Colour.ORANGE,
        Lead.State.CONTACTED: Colour.BLUE,
        Lead.State.QUALIFIED: Colour.BLUE,
        Lead.State.WON: Colour.GREEN,
    }
    list_display = (
        "name",
        "company",
        columns.excerpt("interest", _("interest"), 50),
        "state_badge",
        "owner",
        columns.when("created_at", _("created")),
    )
    list_filter = ("state", filters.held_by("owner", _("owner")), "created_at")
    list_select_related = ("owner",)
    ordering = ("-created_at",)
    search_fields = ("name", "company", "email", "interest")
    search_help_text = _("Name, company, e-mail or phone")
    autocomplete_fields = ("contact",)
    readonly_fields = ("conversation", "outcome_reason", "came_from", "created_at")
    actions = ("send_to_crm",)

    @admin.action(description=_("Send to the CRM"), permissions=["change"])
    def send_to_crm(self, request: HttpRequest, queryset: QuerySet[Lead]) -> None:
        if not webhooks.subscribers(events.LEAD_SAVED.name):
            notice = _("No webhook takes leads yet. A supervisor can add one under System.")
            self.message_user(request, notice, messages.WARNING)
            return
        chosen = list(queryset.select_related("contact"))
        real = [lead for lead in chosen if not contacts.is_playing(lead.contact)]
        for lead in real:
            leads.send_again(lead)
        if real:
            notice = _("The leads are on their way to the CRM.")
            self.message_user(request, notice, messages.SUCCESS)
        if real != chosen:
            notice = _("Leads from the playground are never sent.")
            self.message_user(request, notice, messages.WARNING)

    def get_fields(self, request: HttpRequest, obj: Lead | None = None) -> Any:
        typed = ("name", "company", "email", "interest", "contact", "owner")
        if obj is None:
            return typed
        outcome = ("outcome_reason",) if obj.outcome_reason else ()
        ad = ("came_from",) if obj.ad else ()
        return (*typed, *outcome, *ad, "conversation", "created_at")

    @admin.display(description=_("ad"))
    def came_from(self, lead: Lead) -> str:
        return " · ".join(filter(None, map((lead.ad or {}).get, ("title", "url", "id"))))

    def perform(self, record: Lead, move: Move) -> Lead:
        return leads.perform(record, move)

    def create(self, request: HttpRequest, record: Lead) -> Lead:
        saved = leads.save(record)
        if saved is not record:
            notice = _("This contact already had an open lead, so that one was updated.")
            self.message_user(request, notice, messages.WARNING)
        return saved

    def edit(self, request: HttpRequest, record: Lead, fields: Collection[str]) -> None:
        leads.edit(record, fields)

    def also_matching(self, term: str) -> Q:
        return super().also_matching(term) | search.by_address(term)


class CalendarHoursInline(Rows):
    model = CalendarHours


@admin.register(Calendar)
class CalendarAdmin(SupervisorsAdmin):
    empty_hint = _(
        "Add one for each person, room or service that customers book. A flow's booking step "
        "then offers its free times."
    )
    list_display = ("name", "minutes", "week")
    search_fields = ("name",)
    list_filter = (filters.whether("own_hours", _("has its own hours"), hours=None),)
    fieldsets = (
        (
            None,
            {
                "fields": ("name", "minutes"),
                "description": _(
                    "Customers see this name. With no opening hours below, it has the company's. "
                    "A change leaves existing bookings as they are."
                ),
            },
        ),
    )
    inlines = (CalendarHoursInline,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Calendar]:
        rows: QuerySet[Calendar] = super().get_queryset(request)
        return rows.prefetch_related("hours")

    def page_context(self, request: HttpRequest, record: Calendar) -> dict[str, Any]:
        agenda = f"{reverse('gatte:agenda')}?calendar={record.pk}"
        return {"links": [{"label": _("Open the agenda"), "url": agenda}]}

    @admin.display(description=_("opening hours"))
    def week(self, calendar: Calendar) -> str:
        return (
            calendars.hours(calendar).describe()
            if calendar.hours.all()
            else str(_("The company's"))
        )


class BookingForm(forms.ModelForm[Demo]):
    starts_at = MomentField(label=_("Starts"))


class PeriodFilter(admin.SimpleListFilter):
    title = _("when")
    parameter_name = "period"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return [("today", _("Today")), ("upcoming", _("Upcoming")), ("past", _("Past"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        periods = {
            "today": Q(starts_at__date=timezone.localdate()),
            "upcoming": Q(ends_at__gt=timezone.now()),
            "past": Q(ends_at__lte=timezone.now()),
        }
        return queryset.filter(periods.get(self.value() or "", Q()))


@admin.register(Demo)
class DemoAdmin(MachineAdmin):
    empty_hint = _("Customers book by chat. You can also book one for them.")
    state_colours = {
        Demo.State.SCHEDULED: Colour.BLUE,
        Demo.State.DONE: Colour.GREEN,
        Demo.State.NO_SHOW: Colour.RED,
    }
    list_display = (
        columns.when("starts_at", _("starts")),
        "contact",
        "calendar",
        "lead",
        "state_badge",
        "host",
    )
    list_filter = (PeriodFilter, "calendar", "state", filters.held_by("host", _("host")))
    list_select_related = ("contact", "calendar", "lead", "host")
    ordering = ("-starts_at",)
    search_fields = ("lead__name", "lead__company", *search.contact_fields())
    search_help_text = _("Name, company or phone")
    autocomplete_fields = ("contact", "lead")

    def get_list_display(self, request: HttpRequest) -> Any:
        unused = "" if Calendar.objects.exists() else "calendar"
        return [column for column in self.list_display if column != unused]

    def get_fields(self, request: HttpRequest, obj: Demo | None = None) -> Any:
        calendar = ("calendar",) if Calendar.objects.exists() else ()
        if obj is None:
            return (*calendar, "starts_at", "contact", "lead", "host")
        return (*calendar, ("starts_at", "ends_at"), "contact", "lead", "host", "created_at")

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {
            "calendar": Calendar.objects.first(),
            **super().get_changeform_initial_data(request),
        }

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "calendar":
            kwargs["empty_label"] = _("None: a demo")
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def get_readonly_fields(self, request: HttpRequest, obj: Demo | None = None) -> Any:
        # A booked time moves by the reschedule transition, which tells the customer.
        booked = ("starts_at", "ends_at", "created_at") if obj else ()
        return (*super().get_readonly_fields(request, obj), *booked)

    def get_form(
        self, request: HttpRequest, obj: Demo | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        if obj is None:
            kwargs["form"] = BookingForm
        return super().get_form(request, obj, change, **kwargs)

    def perform(self, record: Demo, move: Move) -> Demo:
        return demos.perform(record, move)

    def create(self, request: HttpRequest, record: Demo) -> Demo:
        return demos.book(record)

    def edit(self, request: HttpRequest, record: Demo, fields: Collection[str]) -> None:
        demos.edit(record, fields, user_of(request))

    def also_matching(self, term: str) -> Q:
        return search.by_address(term)
