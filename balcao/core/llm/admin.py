"""Calls to Claude, to read only."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from balcao.core import registry
from balcao.core.console import columns, filters
from balcao.core.console.admin_base import LogAdmin
from balcao.core.console.columns import Colour
from balcao.core.llm import health
from balcao.core.llm.models import ClaudeCall, Purposes

OUTCOME_COLOURS = {
    **dict.fromkeys(ClaudeCall.Outcome, Colour.RED),
    ClaudeCall.Outcome.OK: Colour.GREEN,
}


def _purposes() -> dict[str, StrOrPromise]:
    return {key: label for each in registry.of(Purposes) for key, label in each.labels.items()}


@admin.register(ClaudeCall)
class ClaudeCallAdmin(LogAdmin):
    empty_hint = _(
        "Claude has not been called. Until ANTHROPIC_API_KEY is set, the local engine answers."
    )
    list_display = (
        columns.when("created_at", _("when")),
        "made_for",
        "model_id",
        columns.choice("outcome", _("outcome"), OUTCOME_COLOURS),
        columns.excerpt("error", _("error"), 42),
        "input_tokens",
        "output_tokens",
        "milliseconds",
    )
    list_filter = ("outcome", filters.among("purpose", _purposes), "model", "created_at")
    search_fields = ("purpose", "model", "error")
    fields = readonly_fields = (
        *("made_for", "model_id", "outcome", "error"),
        *("input_tokens", "cached_tokens", "output_tokens", "milliseconds", "created_at"),
    )

    @admin.display(description=_("purpose"), ordering="purpose")
    def made_for(self, call: ClaudeCall) -> str:
        label = _purposes().get(call.purpose)
        return f"{call.purpose.partition('.')[0]} · {label}" if label else call.purpose

    # A column called "model" would be read as this class's own attribute.
    @admin.display(description=_("model"), ordering="model")
    def model_id(self, call: ClaudeCall) -> str:
        return format_html('<span class="whitespace-nowrap">{}</span>', call.model)

    def page_context(self, request: HttpRequest, record: ClaudeCall) -> dict[str, Any]:
        return {"notice": health.ADVICE.get(record.outcome, "")}
