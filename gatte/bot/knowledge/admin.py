"""The knowledge base's pages in the admin."""

from collections.abc import Collection
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from balcao.core.console import columns
from balcao.core.console.columns import Colour
from gatte.bot.knowledge.models import Article, Source
from gatte.bot.knowledge.services import articles
from gatte.bot.teaching.admin import AnswersMisses


class SourceFilter(admin.SimpleListFilter):
    title = pgettext_lazy("of articles", "source")
    parameter_name = "source"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        named = Source.objects.order_by("name").values_list("pk", "name")
        return [(str(pk), Truncator(name).chars(50)) for pk, name in named]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        is_known = self.value() in dict(self.lookup_choices)
        return queryset.filter(imported__source=self.value()) if is_known else queryset


@admin.register(Article)
class ArticleAdmin(AnswersMisses):
    empty_hint = _("The bot answers questions only from these articles. Write the first one.")
    change_list_template = "gatte/bot/knowledge/articles.html"
    list_display = (
        columns.excerpt("title", _("title"), 120),
        "topic",
        "origin",
        "menu_option",
        "is_published",
        columns.when("updated_at", _("updated")),
    )
    list_filter = ("topic", SourceFilter, "menu_option", "is_published", "is_sample")
    list_select_related = ("imported__source",)
    search_fields = ("title", "questions", "body")
    fields = ("title", "topic", "body", "questions", "menu_option", "position", "is_published")
    actions = ("publish", "withdraw")

    def edit(self, request: HttpRequest, record: Article, fields: Collection[str]) -> None:
        articles.edit(record, fields)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        sent = Article.objects.filter(is_published=True).exclude(menu_option=None)
        taken = set(sent.values_list("menu_option", flat=True))
        empty = [label for option, label in Article.MENU_OPTIONS if option not in taken]
        return super().changelist_view(request, {**(extra_context or {}), "empty_options": empty})

    def page_context(self, request: HttpRequest, record: Article) -> dict[str, Any]:
        if record.is_sample:
            notice = _("This is a sample. Rewrite it for your company, and the mark goes away.")
            return {"notice": notice}
        if source := _source(record):
            told = _("Imported from %(source)s. What you change here survives the next import.")
            link = {"url": reverse("gatte:source", args=[source.pk]), "label": _("See the source")}
            links = [link] if request.user.has_perm("gatte.view_source") else []
            return {"notice": told % {"source": source}, "links": links}
        return {}

    @admin.display(description=_("origin"), ordering="is_sample")
    def origin(self, article: Article) -> str:
        if article.is_sample:
            return columns.badge(_("sample"), Colour.ORANGE)
        if _source(article):
            return columns.badge(_("imported"), Colour.BLUE)
        return columns.badge(_("Yours"), Colour.GREEN)

    @admin.action(description=_("Publish"), permissions=["change"])
    def publish(self, request: HttpRequest, queryset: QuerySet[Article]) -> None:
        queryset.update(is_published=True)
        self.message_user(request, _("The bot now uses these articles."))

    @admin.action(description=_("Unpublish"), permissions=["change"])
    def withdraw(self, request: HttpRequest, queryset: QuerySet[Article]) -> None:
        queryset.update(is_published=False)
        self.message_user(request, _("The bot no longer uses these articles."))


def _source(article: Article) -> Source | None:
    return article.imported.source if hasattr(article, "imported") else None
