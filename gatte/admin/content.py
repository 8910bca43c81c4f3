"""What a supervisor edits: the knowledge base, the bot's texts and the company."""

from collections.abc import Collection
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from balcao.core.admin import columns, filters
from balcao.core.admin.base import NoAdding, NoDeleting, RecordAdmin, Rows
from balcao.core.admin.columns import Colour
from balcao.core.rules.text import fold
from gatte.admin.teaching import AnswersMisses
from gatte.models import Article, BotText, ClosedDay, Company, OpeningHours
from gatte.rules import texts
from gatte.services import company

# Hiding or moving a sample leaves it a sample.
PLACEMENT = {"position", "is_published"}


@admin.register(Article)
class ArticleAdmin(AnswersMisses):
    empty_hint = _("The bot answers questions only from these articles. Write the first one.")
    list_display = (
        "title",
        "topic",
        "origin",
        "is_published",
        "position",
        columns.when("updated_at", _("updated")),
    )
    list_filter = ("topic", "is_published", "is_sample")
    search_fields = ("title", "questions", "body")
    fields = ("title", "topic", "body", "questions", "position", "is_published")
    actions = ("publish", "withdraw")

    def edit(self, request: HttpRequest, record: Article, fields: Collection[str]) -> None:
        if set(fields) - PLACEMENT:
            record.is_sample, fields = False, [*fields, "is_sample"]
        super().edit(request, record, fields)

    def page_context(self, request: HttpRequest, record: Article) -> dict[str, Any]:
        notice = _("This is a sample. Rewrite it for your company, and the mark goes away.")
        return {"notice": notice} if record.is_sample else {}

    @admin.display(description=_("origin"), ordering="is_sample")
    def origin(self, article: Article) -> str:
        if article.is_sample:
            return columns.badge(_("sample"), Colour.ORANGE)
        return columns.badge(_("Yours"), Colour.GREEN)

    # The bot notices a change by `updated_at`, which `update()` does not set by itself.
    @admin.action(description=_("Publish"), permissions=["change"])
    def publish(self, request: HttpRequest, queryset: QuerySet[Article]) -> None:
        queryset.update(is_published=True, updated_at=timezone.now())
        self.message_user(request, _("The bot now uses these articles."))

    @admin.action(description=_("Unpublish"), permissions=["change"])
    def withdraw(self, request: HttpRequest, queryset: QuerySet[Article]) -> None:
        queryset.update(is_published=False, updated_at=timezone.now())
        self.message_user(request, _("The bot no longer uses these articles."))


@admin.register(BotText)
class BotTextAdmin(NoAdding, NoDeleting, RecordAdmin):
    change_form_template = "admin/records/bot_text.html"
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
        (None, {"fields": ("name", "subdivision", "demo_minutes", "reminder_minutes")}),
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
