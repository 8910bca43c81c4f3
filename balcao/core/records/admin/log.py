"""Turns, state changes and Claude calls, to read only."""

from typing import Any

from django.apps import apps
from django.contrib import admin
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import NoReverseMatch, reverse
from django.utils.html import format_html
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext_lazy as _
from django_fsm import FSMField

from balcao.core.console import columns, filters
from balcao.core.console.admin_base import LogAdmin
from balcao.core.console.columns import Colour
from balcao.core.llm import health
from balcao.core.records.admin import history
from balcao.core.records.models import ClaudeCall, TransitionLog
from balcao.core.turns.models import Author, Message, Turn
from balcao.core.turns.services import assistants
from balcao.core.turns.views import traces

TURN_COLOURS = {
    Turn.Status.PENDING: Colour.ORANGE,
    Turn.Status.DONE: Colour.GREEN,
    Turn.Status.FAILED: Colour.RED,
}
OUTCOME_COLOURS = {
    **dict.fromkeys(ClaudeCall.Outcome, Colour.RED),
    ClaudeCall.Outcome.OK: Colour.GREEN,
}


def _assistants() -> dict[str, str]:
    return {assistant.name: assistant.name for assistant in assistants.registered()}


def _machines() -> dict[str, str]:
    return {
        model._meta.label_lower: capfirst(str(model._meta.verbose_name))
        for model in apps.get_models()
        if any(isinstance(field, FSMField) for field in model._meta.fields)
    }


@admin.register(Turn)
class TurnAdmin(LogAdmin):
    empty_hint = _("Each message that an assistant answers appears here, with how it decided.")
    panels = ("admin/records/transcript.html",)
    list_display = (
        columns.when("created_at", _("created")),
        "assistant",
        columns.excerpt("said", _("message")),
        columns.choice("status", _("status"), TURN_COLOURS),
        "engine",
        "state_name",
        "duration",
    )
    list_filter = (
        "status",
        "engine",
        filters.among("thread__assistant", _assistants),
        "created_at",
    )
    list_select_related = ("thread",)
    search_fields = ("messages__text", "public_id", "conversation")
    search_help_text = _("Words in a message, or an id")
    fields = readonly_fields = (
        "assistant",
        "conversation",
        "status",
        "engine",
        "state_name",
        "attempts",
        "created_at",
        "duration",
        "result",
        "trace",
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Turn]:
        turns: QuerySet[Turn] = super().get_queryset(request)
        said = Message.objects.filter(turn=OuterRef("pk"), author=Author.CONTACT)
        return turns.annotate(said=Subquery(said.values_list(Message.WORDS)[:1]))

    @admin.display(description=_("assistant"))
    def assistant(self, turn: Turn) -> str:
        return turn.thread.assistant

    @admin.display(description=_("state"), ordering="state")
    def state_name(self, turn: Turn) -> str:
        return traces.state(turn.thread.assistant, turn.state)

    @admin.display(description=_("time (ms)"))
    def duration(self, turn: Turn) -> int | str:
        if turn.finished_at is None:
            return "-"
        return round((turn.finished_at - turn.created_at).total_seconds() * 1000)

    def page_context(self, request: HttpRequest, record: Turn) -> dict[str, Any]:
        return {"transcript": record.messages.all()}


@admin.register(TransitionLog)
class StateChangeAdmin(LogAdmin):
    empty_hint = _("Every change of a record's state appears here, with who made it and why.")
    list_display = (
        columns.when("created_at", _("when")),
        "record",
        "change",
        "author",
        "why_in_short",
    )
    list_filter = (filters.among("record_type", _machines), "created_at")
    list_select_related = ("user",)
    search_fields = ("=record_id", "name", "reason", "user__username")
    search_help_text = _("A record's id, a reason or a user")
    fields = readonly_fields = ("record", "change", "author", "why", "created_at")

    @admin.display(description=_("record"))
    def record(self, change: TransitionLog) -> str:
        name = f"{history.word(change).kind} {change.record_id.partition('-')[0]}"
        page = f"admin:{change.record_type.replace('.', '_')}_change"
        try:
            return columns.link(reverse(page, args=[change.record_id]), name)
        except NoReverseMatch:
            return name

    @admin.display(description=_("state change"))
    def change(self, change: TransitionLog) -> str:
        wording = history.word(change)
        return f"{wording.source} → {wording.target}"

    @admin.display(description=_("user"), ordering="user__username")
    def author(self, change: TransitionLog) -> str:
        return str(change.user or _("Automatic"))

    @admin.display(description=_("reason"))
    def why(self, change: TransitionLog) -> str:
        return history.word(change).reason

    @admin.display(description=_("reason"), ordering="reason")
    def why_in_short(self, change: TransitionLog) -> str:
        return Truncator(self.why(change)).chars(60)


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
    list_filter = ("outcome", filters.among("purpose", traces.purposes), "model", "created_at")
    search_fields = ("purpose", "model", "error")
    fields = readonly_fields = (
        *("made_for", "model_id", "outcome", "error"),
        *("input_tokens", "cached_tokens", "output_tokens", "milliseconds", "created_at"),
    )

    @admin.display(description=_("purpose"), ordering="purpose")
    def made_for(self, call: ClaudeCall) -> str:
        label = traces.purposes().get(call.purpose)
        return f"{call.purpose.partition('.')[0]} · {label}" if label else call.purpose

    # A column called "model" would be read as this class's own attribute.
    @admin.display(description=_("model"), ordering="model")
    def model_id(self, call: ClaudeCall) -> str:
        return format_html('<span class="whitespace-nowrap">{}</span>', call.model)

    def page_context(self, request: HttpRequest, record: ClaudeCall) -> dict[str, Any]:
        return {"notice": health.ADVICE.get(record.outcome, "")}
