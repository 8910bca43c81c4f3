"""Turns, to read only."""

from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from balcao.core.console import columns, filters
from balcao.core.console.admin_base import LogAdmin
from balcao.core.console.columns import Colour
from balcao.core.turns.models import Author, Message, Turn
from balcao.core.turns.services import assistants
from balcao.core.turns.views import traces

TURN_COLOURS = {
    Turn.Status.PENDING: Colour.ORANGE,
    Turn.Status.DONE: Colour.GREEN,
    Turn.Status.FAILED: Colour.RED,
}


def _assistants() -> dict[str, str]:
    return {assistant.name: assistant.name for assistant in assistants.registered()}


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
