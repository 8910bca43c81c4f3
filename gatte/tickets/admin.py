"""Tickets, and what the pages of escalations share with theirs."""

import re
from collections.abc import Collection
from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminTextareaWidget, UnfoldBooleanWidget

from balcao.core.console import columns, filters
from balcao.core.console.admin_base import user_of
from balcao.core.console.columns import Colour
from balcao.core.console.forms import LinesField
from balcao.core.records.admin.machines import MachineAdmin
from balcao.core.records.services.transitions import Move
from gatte.contacts.admin.custom_fields import CustomisableAdmin
from gatte.contacts.services import search
from gatte.teams.models import Label
from gatte.tickets.models import URGENCY, Ticket
from gatte.tickets.rules import protocols
from gatte.tickets.services import reading, slas, tickets


@admin.display(description="SLA", ordering="sla_due_at")
def sla(record: Any) -> str:
    if record.sla_breached_at:
        return columns.badge(_("Breached"), Colour.RED)
    if record.state == Ticket.State.WAITING_CUSTOMER:
        return columns.badge(_("Paused"))
    if record.resolved_at if isinstance(record, Ticket) else record.first_response_at:
        return columns.badge(_("Met"), Colour.GREEN)
    if record.sla_due_at is None or (not isinstance(record, Ticket) and record.ended_at):
        return "-"
    return columns.badge(columns.short_time(record.sla_due_at), Colour.BLUE)


class SlaFilter(admin.SimpleListFilter):
    title = "SLA"
    parameter_name = "sla"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return list(slas.Standing.choices)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return slas.standing(queryset, self.value() or "")


class ReadFirstAdmin(MachineAdmin):
    """Ends nothing over a customer's message that the user has not seen."""

    def seen(self, record: Any) -> int:
        """How far the record's page shows what the customer has sent."""
        raise NotImplementedError

    def refuse_if_unseen(self, record: Any, move: Move, seen: int | None) -> None:
        raise NotImplementedError

    def page_context(self, request: HttpRequest, record: Any) -> dict[str, Any]:
        context = super().page_context(request, record)
        seen = self.seen(record)
        for move in context["moves"]:
            move["url"] += f"?seen={seen}"
        return context

    @transaction.atomic
    def perform_from_page(self, request: HttpRequest, record: Any, move: Move) -> Any:
        if re.fullmatch("[0-9]{1,18}", seen := request.GET.get("seen", "")):
            self.refuse_if_unseen(record, move, int(seen))
        return self.perform(record, move)

    @transaction.atomic
    def perform_from_list(self, request: HttpRequest, record: Any, move: Move) -> Any:
        self.refuse_if_unseen(record, move, None)
        return self.perform(record, move)


PRIORITY_COLOURS = {
    Ticket.Priority.MEDIUM: Colour.BLUE,
    Ticket.Priority.HIGH: Colour.ORANGE,
    Ticket.Priority.CRITICAL: Colour.RED,
}


class TicketForm(forms.ModelForm[Ticket]):
    """The comment is part of the ticket's form, so that saving one never discards the other."""

    comment = LinesField(
        label=_("New comment"), required=False, widget=UnfoldAdminTextareaWidget({"rows": 3})
    )
    is_public = forms.BooleanField(
        label=_("Send it to the customer"), required=False, widget=UnfoldBooleanWidget
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "labels" in self.fields:
            self.fields["labels"].show_hidden_initial = True

    def take_labels(self) -> tuple[set[Label], set[Label]]:
        """Those added and removed. Left in the form, they would be stored over a colleague's."""
        ticked = set(self.cleaned_data.pop("labels", ()))
        shown = (
            self["labels"]
            .field.hidden_widget()
            .value_from_datadict(self.data, self.files, self.add_initial_prefix("labels"))
        )
        had = {label for each in shown if (label := Label.numbered(each))}
        return ticked - had, had - ticked

    def clean(self) -> None:
        super().clean()
        given = self.cleaned_data
        if given.get("comment") and given.get("is_public") and not given.get("contact"):
            self.add_error("is_public", _("This ticket has no contact to send it to."))


@admin.register(Ticket)
class TicketAdmin(CustomisableAdmin, ReadFirstAdmin):
    empty_hint = _("Customers open tickets by chat. You can also add one for a phone call.")
    state_colours = {
        Ticket.State.OPEN: Colour.ORANGE,
        Ticket.State.IN_PROGRESS: Colour.BLUE,
        Ticket.State.RESOLVED: Colour.GREEN,
    }
    detail_labels = {Ticket.ask_customer.__name__: _("Your question, which the customer receives")}
    panels = ("gatte/tickets/comments.html",)
    form = TicketForm
    list_display = (
        "number",
        columns.excerpt("description", _("description"), 50),
        "requester",
        "urgency",
        "state_badge",
        sla,
        "assignee",
        columns.when("created_at", _("opened")),
    )
    list_filter = (
        "state",
        "priority",
        SlaFilter,
        filters.held_by("assignee", _("assignee")),
        "team",
        "labels",
        "kind",
        "created_at",
    )
    list_select_related = ("contact", "assignee")
    ordering = ("-created_at",)
    search_fields = (
        "protocol",
        "description",
        "name",
        "email",
        "customer__name",
        *search.contact_fields(),
    )
    search_help_text = _("Protocol, name, phone or description")
    autocomplete_fields = ("contact", "customer", "labels")
    readonly_fields = (
        "conversation",
        "created_at",
        "resolved_at",
        "first_response_at",
        "sla_due_at",
        "sla_breached_at",
    )
    add_fieldsets = (
        (None, {"fields": ("description", ("priority", "kind"), ("assignee", "team"))}),
        (_("Who asked"), {"fields": ("contact", "customer", "name", "email")}),
    )
    fieldsets = (
        (
            None,
            {
                "fields": (
                    "description",
                    ("priority", "kind"),
                    ("assignee", "team"),
                    "labels",
                    ("created_at", "first_response_at"),
                    ("sla_due_at", "sla_breached_at"),
                    "resolved_at",
                )
            },
        ),
        (_("Who asked"), {"fields": ("contact", "customer", "name", "email", "conversation")}),
    )

    def perform(self, record: Ticket, move: Move) -> Ticket:
        return tickets.perform(record, move)

    def create(self, request: HttpRequest, record: Ticket) -> Ticket:
        return tickets.create(record, by=user_of(request))

    def edit(self, request: HttpRequest, record: Ticket, fields: Collection[str]) -> None:
        tickets.edit(record, fields, by=user_of(request))

    def seen(self, record: Ticket) -> int:
        return reading.last_heard(record)

    def refuse_if_unseen(self, record: Ticket, move: Move, seen: int | None) -> None:
        tickets.refuse_if_unseen(record, move, seen)

    def save_model(self, request: HttpRequest, obj: Ticket, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change:
            tickets.relabel(obj, *form.take_labels())
        if text := form.cleaned_data["comment"]:
            tickets.comment(obj, user_of(request), text, public=form.cleaned_data["is_public"])

    def also_matching(self, term: str) -> Q:
        protocol = protocols.find_bare(term)
        found = super().also_matching(term) | search.by_address(term)
        return found | (Q(protocol=protocol) if protocol else Q())

    def page_context(self, request: HttpRequest, record: Ticket) -> dict[str, Any]:
        return {
            **super().page_context(request, record),
            "comments": record.comments.select_related("user"),
            "attachments": record.attachments.select_related("message__user").order_by("pk"),
        }

    @admin.display(description=_("protocol"), ordering="protocol")
    def number(self, ticket: Ticket) -> str:
        is_complaint = ticket.kind == Ticket.Kind.COMPLAINT
        mark = columns.badge(_("Complaint"), Colour.RED) if is_complaint else ""
        return format_html('<span class="whitespace-nowrap">{}</span> {}', ticket.protocol, mark)

    @admin.display(description=_("priority"), ordering=URGENCY)
    def urgency(self, ticket: Ticket) -> str:
        colour = PRIORITY_COLOURS.get(Ticket.Priority(ticket.priority), Colour.GREY)
        return columns.badge(ticket.get_priority_display(), colour)

    @admin.display(description=_("Who asked"))
    def requester(self, ticket: Ticket) -> str:
        return ticket.name or str(ticket.contact or "")
