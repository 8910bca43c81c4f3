"""Conversations, escalations and canned replies."""

from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from balcao.core.console import columns, filters
from balcao.core.console.admin_base import NoAdding, RecordAdmin
from balcao.core.console.columns import Colour
from balcao.core.models import Author, Message
from balcao.core.records.services.transitions import Move
from gatte.contacts.services import search
from gatte.conversations import labels as conversation_labels
from gatte.conversations import services as conversations
from gatte.conversations.models import Conversation
from gatte.conversations.rules.states import State
from gatte.conversations.services import READ_NOTES
from gatte.desk.models import CannedReply, Escalation
from gatte.desk.services import claims, escalations, reading
from gatte.desk.views import dossier
from gatte.search.services import finding
from gatte.search.services.sources import Kind
from gatte.tickets import admin as slas


class ChatAdmin(NoAdding, slas.ReadFirstAdmin):
    """Shows a transcript."""

    panels = ("admin/records/transcript.html",)

    def chat_of(self, record: Any) -> tuple[Conversation, Escalation | None]:
        raise NotImplementedError

    def page_context(self, request: HttpRequest, record: Any) -> dict[str, Any]:
        conversation, escalation = self.chat_of(record)
        context = super().page_context(request, record)
        if escalation and request.user.has_perm("gatte.view_escalation"):
            url = reverse("gatte:escalation", args=[escalation.pk])
            context["links"] = [{"label": _("Open in the inbox"), "url": url}]
        transcript = _transcript(conversation, request)
        return {**context, "transcript": transcript, "speaker": str(record.contact)}

    def seen(self, record: Any) -> int:
        return reading.last_message(record.contact)

    def refuse_if_unseen(self, record: Any, move: Move, seen: int | None) -> None:
        reading.refuse_if_unseen(record.contact, move, seen)


@admin.register(Conversation)
class ConversationAdmin(ChatAdmin):
    empty_hint = _("A conversation starts when someone writes to the bot. Try the playground.")
    state_colours = {
        **dict.fromkeys(State, Colour.BLUE),
        State.HUMAN: Colour.ORANGE,
        State.CLOSED: Colour.GREY,
    }
    reason_labels = {
        **{intent.value: label for intent, label in conversation_labels.INTENTS.items()},
        conversations.EXPIRED: _("Nobody wrote for four hours."),
    }
    list_display = (
        "contact",
        columns.excerpt("latest", _("latest message")),
        "state_badge",
        columns.when("created_at", _("started")),
        columns.when("closed_at", _("closed")),
    )
    list_filter = ("state", "created_at")
    list_select_related = ("contact",)
    ordering = ("-created_at",)
    search_fields = search.contact_fields()
    search_help_text = _("Name, phone or words in a message")
    readonly_fields = ("contact", "created_at", "expires_at", "closed_at")

    def get_fields(self, request: HttpRequest, obj: Conversation | None = None) -> Any:
        return ("contact", ("created_at", "closed_at" if obj and obj.closed_at else "expires_at"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Conversation]:
        rows: QuerySet[Conversation] = super().get_queryset(request)
        said = Message.objects.filter(conversation=OuterRef("pk"), author=Author.CONTACT)
        return rows.annotate(latest=Subquery(said.order_by("-pk").values_list(Message.WORDS)[:1]))

    def perform(self, record: Conversation, move: Move) -> Conversation:
        return escalations.perform_on_conversation(record, move)

    def also_matching(self, term: str) -> Q:
        said = Message.objects.filter(finding.matching(Kind.MESSAGE, term)).exclude(
            author=Author.NOTE
        )
        return search.by_address(term) | Q(pk__in=said.values("conversation"))

    def chat_of(self, record: Conversation) -> tuple[Conversation, Escalation | None]:
        return record, escalations.open_for(record.contact)


@admin.register(Escalation)
class EscalationAdmin(ChatAdmin):
    empty_hint = _("Customers who ask for a person appear here. Agents answer them in the inbox.")
    state_colours = {
        Escalation.State.WAITING: Colour.ORANGE,
        Escalation.State.CLAIMED: Colour.BLUE,
        Escalation.State.CLOSED: Colour.GREEN,
    }
    reason_labels = {
        claims.TIMED_OUT: _("The customer was left unanswered for too long."),
        escalations.ROUTED: _("The team's routing chose the agent."),
    }
    list_display = (
        "contact",
        columns.excerpt("reason", _("what the customer said")),
        "state_badge",
        slas.sla,
        "agent",
        "rating",
        columns.when("created_at", _("asked")),
    )
    list_filter = (
        "state",
        slas.SlaFilter,
        filters.held_by("agent", _("agent")),
        "team",
        "labels",
        filters.among("rating", lambda: {stars: stars for stars in "12345"}),
        "created_at",
    )
    list_select_related = ("contact", "agent")
    ordering = ("-created_at",)
    search_fields = ("reason", *search.contact_fields())
    search_help_text = _("Name, phone or what the customer said")
    readonly_fields = (
        "contact",
        "reason",
        "answers",
        "complaint",
        "agent_name",
        "team",
        "label_names",
        "rating",
        "rating_comment",
        "created_at",
        "claimed_at",
        "sla_due_at",
        "sla_breached_at",
        "first_response_at",
        "ended_at",
    )

    def get_fields(self, request: HttpRequest, obj: Escalation | None = None) -> Any:
        """Only what has a value."""
        stored_as = {"answers": "collected", "agent_name": "agent"}
        shown = [
            name for name in self.readonly_fields if getattr(obj, stored_as.get(name, name), 0)
        ]
        return [*shown, "label_names"] if obj and obj.labels.exists() else shown

    def perform(self, record: Escalation, move: Move) -> Escalation:
        return escalations.perform(record, move)

    def also_matching(self, term: str) -> Q:
        return search.by_address(term)

    def chat_of(self, record: Escalation) -> tuple[Conversation, Escalation | None]:
        return record.conversation, record

    # The admin would link the agent to a user's page, which only the administrator can open.
    @admin.display(description=_("agent"))
    def agent_name(self, escalation: Escalation) -> str:
        return str(escalation.agent)

    @admin.display(description=_("labels"))
    def label_names(self, escalation: Escalation) -> str:
        return ", ".join(label.name for label in escalation.labels.all())

    @admin.display(description=_("what the bot collected"))
    def answers(self, escalation: Escalation) -> str:
        facts = dossier.answers(escalation.collected)
        return "\n".join(f"{fact.label}: {fact.value}" for fact in facts)


def _transcript(conversation: Conversation, request: HttpRequest) -> QuerySet[Message]:
    """A conversation's messages. Private notes are for those who work the queue."""
    said = Message.objects.filter(conversation=conversation.pk)
    if not request.user.has_perm(READ_NOTES):
        said = said.exclude(author=Author.NOTE)
    return said


@admin.register(CannedReply)
class CannedReplyAdmin(RecordAdmin):
    empty_hint = _("Write what you often say. In the inbox, type / to use it.")
    list_display = ("shortcut", columns.excerpt("text", _("text"), 110))
    search_fields = ("shortcut", "text")
    fields = ("shortcut", "text")
