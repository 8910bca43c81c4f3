"""Taught examples, and articles that start from a question that the bot missed."""

from collections.abc import Collection
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from balcao.core.console import columns
from balcao.core.console.admin_base import RecordAdmin, user_of
from balcao.core.text.normalising import shorten
from gatte.bot.teaching import services as teaching
from gatte.bot.teaching.models import Example, Miss
from gatte.bot.teaching.rules.lessons import TEACHABLE
from gatte.bot.teaching.views import teach
from gatte.conversations import labels
from gatte.conversations.rules.intents import Intent

TITLE_LENGTH = 160
MEANINGS = [(intent.value, labels.INTENTS[intent]) for intent in TEACHABLE]


class MeaningFilter(admin.SimpleListFilter):
    title = _("meaning")
    parameter_name = "intent"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return MEANINGS

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(intent=self.value()) if self.value() in TEACHABLE else queryset


@admin.register(Example)
class ExampleAdmin(RecordAdmin):
    empty_hint = _("Add one here, or open Teach to pick from the messages that the bot missed.")
    list_display = (
        columns.excerpt("text", _("message"), 90),
        "meaning",
        "taught_by",
        columns.when("updated_at", _("updated")),
    )
    list_filter = (MeaningFilter,)
    list_select_related = ("taught_by",)
    search_fields = ("text",)
    fields = ("text", "intent")
    ordering = ("-updated_at",)

    def formfield_for_choice_field(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        kwargs["choices"] = [("", _("Choose what it means")), *MEANINGS]
        return super().formfield_for_choice_field(db_field, request, **kwargs)

    def create(self, request: HttpRequest, record: Example) -> Example:
        record.taught_by = user_of(request)
        record.save()
        teaching.settle(record.text)
        return record

    def edit(self, request: HttpRequest, record: Example, fields: Collection[str]) -> None:
        record.taught_by = user_of(request)
        super().edit(request, record, [*fields, "key", "taught_by"])
        teaching.settle(record.text)

    @admin.display(description=_("meaning"), ordering="intent")
    def meaning(self, example: Example) -> str:
        return str(labels.INTENTS[Intent(example.intent)])


class AnswersMisses(RecordAdmin):
    """For articles. `?miss=` carries an id, so that no customer's words end up in an access log."""

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        if miss := _miss(request):
            topic = miss.intent if miss.lacks_article else Intent.FAQ.value
            title = shorten(miss.text, TITLE_LENGTH)
            return {"title": title, "questions": miss.text, "topic": topic}
        return dict(super().get_changeform_initial_data(request))

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        miss = _miss(request)
        if miss and obj.is_published and miss.text not in obj.asked:
            # The title may have been reworded, and the question that was missed must find it.
            obj.questions = "\n".join([*obj.asked, miss.text])
            obj.save(update_fields=["questions", "updated_at"])
        teaching.settle_answered(obj)
        if miss:
            transaction.on_commit(lambda: teach.tell_reply(request, miss.text))

    def response_post_save_add(self, request: HttpRequest, obj: Any) -> Any:
        if "miss" in request.GET:
            return redirect("gatte:teach")
        return super().response_post_save_add(request, obj)


def _miss(request: HttpRequest) -> Miss | None:
    given = request.GET.get("miss", "")
    return Miss.objects.filter(pk=given).first() if given.isdecimal() and len(given) < 19 else None
