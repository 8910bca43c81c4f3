"""The people behind a campaign's counts."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from balcao.core.console import columns, exports
from balcao.core.console.admin_base import LogAdmin
from balcao.core.console.columns import Colour
from gatte.campaigns.models import Recipient
from gatte.campaigns.services import outcomes
from gatte.campaigns.services.outcomes import Outcome
from gatte.contacts.rules import phones

COLOURS = {
    Outcome.SENT: Colour.BLUE,
    Outcome.DELIVERED: Colour.GREEN,
    Outcome.READ: Colour.GREEN,
    Outcome.UNCONFIRMED: Colour.ORANGE,
    Outcome.FAILED: Colour.RED,
}


class CountedAs(admin.SimpleListFilter):
    title = _("outcome")
    parameter_name = "counted"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return Outcome.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        name = self.value() or ""
        return outcomes.counted_as(queryset, name) if name in Outcome.values else queryset


@admin.register(Recipient)
class RecipientAdmin(LogAdmin):
    empty_hint = _("The people whom campaigns write to appear here.")
    list_display = (
        *("person", "reached_at", "sent_in", "how_far", "why"),
        columns.when("sent_at", _("sent at")),
        columns.when("answered_at", _("answered")),
    )
    list_display_links = None
    list_filter = (CountedAs, "campaign")
    search_fields = ("name", "address", "contact__name", "contact__display_name")
    fields = readonly_fields = ("person", "reached_at", "sent_in", "how_far", "why", "sent_at")
    ordering = ("pk",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Recipient]:
        rows = super().get_queryset(request).filter(is_test=False)
        marked: QuerySet[Recipient] = outcomes.marked(rows)
        return marked.select_related("campaign", "contact")

    def also_matching(self, term: str) -> Q:
        return Q(address=phones.read(term).key)

    def export_rows(self, request: HttpRequest, rows: QuerySet[Any], extension: str) -> Any:
        marked = {each.pk: (_outcome(each).label, outcomes.cause(each)) for each in rows}
        more = [
            exports.Computed(capfirst(title), lambda row, at=at: str(marked[row.pk][at]))  # type: ignore[misc]
            for at, title in enumerate((_("outcome"), _("cause")))
        ]
        return exports.download(rows, [*exports.columns(Recipient), *more], extension)

    @admin.display(description=_("name"))
    def person(self, recipient: Recipient) -> str:
        if contact := recipient.contact:
            return columns.link(reverse("gatte:contact", args=[contact.pk]), contact)
        return recipient.name or (f"{capfirst(_('row'))} {recipient.row}" if recipient.row else "-")

    @admin.display(description=_("Phone or id"), ordering="address")
    def reached_at(self, recipient: Recipient) -> str:
        return format_html('<span class="whitespace-nowrap">{}</span>', recipient.phone or "-")

    @admin.display(description=_("campaign"), ordering="campaign")
    def sent_in(self, recipient: Recipient) -> str:
        campaign = recipient.campaign
        return columns.link(reverse("gatte:campaign", args=[campaign.pk]), campaign)

    @admin.display(description=_("outcome"))
    def how_far(self, recipient: Recipient) -> str:
        outcome = _outcome(recipient)
        return columns.badge(outcome.label, COLOURS.get(outcome, Colour.GREY))

    @admin.display(description=_("cause"))
    def why(self, recipient: Recipient) -> str:
        return outcomes.cause(recipient) or "-"


def _outcome(recipient: Recipient) -> Outcome:
    return Outcome(vars(recipient)["outcome"])
