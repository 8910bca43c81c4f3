"""Leads and demonstrations."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from balcao.core.console import columns, exports, filters
from balcao.core.console.columns import Colour
from balcao.core.console.forms import MomentField
from balcao.core.delivery.services import webhooks
from balcao.core.errors import Refusal
from balcao.core.records.admin.machines import MachineAdmin
from balcao.core.records.services.transitions import Move
from gatte.contacts.services import contacts, search
from gatte.sales.models import Demo, Lead
from gatte.sales.services import demos, events, leads


@admin.register(Lead)
class LeadAdmin(MachineAdmin):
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
        return search.by_address(term)


class BookingForm(forms.ModelForm[Demo]):
    starts_at = MomentField(label=_("Starts"))

    def clean_starts_at(self) -> datetime:
        starts_at: datetime = self.cleaned_data["starts_at"]
        try:
            demos.check_slot(self.instance, starts_at)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.reason) from refusal
        return starts_at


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
    empty_hint = _("Customers book demos by chat. You can also book one for them.")
    state_colours = {
        Demo.State.SCHEDULED: Colour.BLUE,
        Demo.State.DONE: Colour.GREEN,
        Demo.State.NO_SHOW: Colour.RED,
    }
    list_display = (
        columns.when("starts_at", _("starts")),
        "contact",
        "lead",
        "state_badge",
        "host",
    )
    list_filter = (PeriodFilter, "state", filters.held_by("host", _("host")))
    list_select_related = ("contact", "lead", "host")
    ordering = ("-starts_at",)
    search_fields = ("lead__name", "lead__company", *search.contact_fields())
    search_help_text = _("Name, company or phone")
    autocomplete_fields = ("contact", "lead")
    add_fieldsets = ((None, {"fields": ("starts_at", "contact", "lead", "host")}),)
    fields = (("starts_at", "ends_at"), "contact", "lead", "host", "created_at")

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

    def also_matching(self, term: str) -> Q:
        return search.by_address(term)
