"""What a supervisor edits: the bot's texts and the company."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from balcao.core.console import columns, filters
from balcao.core.console.admin_base import NoAdding, NoDeleting, RecordAdmin, Rows
from balcao.core.text.normalising import fold
from gatte.company import services as company
from gatte.company.models import BotText, ClosedDay, Company, OpeningHours
from gatte.company.rules import texts


@admin.register(BotText)
class BotTextAdmin(NoAdding, NoDeleting, RecordAdmin):
    change_form_template = "gatte/company/bot_text.html"
    list_display = ("original", columns.excerpt("text", _("your wording"), 90))
    list_filter = (filters.whether("reworded", _("reworded"), text=""),)
    search_fields = ("key", "text")
    search_help_text = _("Words that the bot says")
    fields = ("text",)
    actions = ("restore",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[BotText]:
        rows: QuerySet[BotText] = super().get_queryset(request)
        return rows.filter(key__in=list(texts.Text.__members__))

    def also_matching(self, term: str) -> Q:
        return Q(key__in=[text.name for text in texts.Text if fold(term) in fold(text.value)])

    def page_context(self, request: HttpRequest, record: BotText) -> dict[str, Any]:
        names = sorted(texts.placeholders(record.original) | {"company"})
        return {"placeholders": ", ".join(f"{{{name}}}" for name in names)}

    @admin.display(description=_("original"))
    def original(self, row: BotText) -> str:
        return Truncator(row.original).chars(90)

    @admin.action(description=_("Restore the original"), permissions=["change"])
    def restore(self, request: HttpRequest, queryset: QuerySet[BotText]) -> None:
        queryset.update(text="")
        self.message_user(request, _("The bot uses the original wording again."))


class OpeningHoursInline(Rows):
    model = OpeningHours


class ClosedDayInline(Rows):
    model = ClosedDay


@admin.register(Company)
class CompanyAdmin(NoAdding, NoDeleting, RecordAdmin):
    fieldsets = (
        (
            None,
            {
                "fields": (
                    "name",
                    "subdivision",
                    "demo_minutes",
                    "reminder_minutes",
                    "signs_replies",
                )
            },
        ),
        (
            _("Service levels"),
            {
                "description": _("A change applies to deadlines that are set from now on."),
                "fields": (
                    ("sla_critical_hours", "sla_high_hours"),
                    ("sla_medium_hours", "sla_low_hours"),
                    ("sla_reply_minutes", "claim_minutes"),
                ),
            },
        ),
        (_("Personal data (LGPD)"), {"fields": ("retention_days",)}),
    )
    inlines = (OpeningHoursInline, ClosedDayInline)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        return redirect(columns.page_of(company.current()))
