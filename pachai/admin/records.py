from collections.abc import Collection
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from balcao.core.console import columns
from balcao.core.console.admin_base import LogAdmin, user_of
from balcao.core.console.columns import Colour
from balcao.core.models import Message
from balcao.core.records.admin.machines import MachineAdmin
from balcao.core.records.services.transitions import Move
from pachai.admin.members import MembersOnly, ProductFilter, conversation_page, product_page
from pachai.models import Conversation, Product, Verdict
from pachai.rules.states import Reason, State
from pachai.services import conversations, products, verdicts


@admin.register(Product)
class ProductAdmin(MembersOnly):
    group_key = "pk"
    empty_hint = _("A product holds conversations and what was decided in them. Add the first one.")
    list_filter = ("created_at",)
    list_display = (
        "name",
        columns.excerpt("context", _("context")),
        columns.when("created_at", _("created")),
        "decision_log",
    )
    ordering = ("name",)
    search_fields = ("name", "context")
    readonly_fields = ("members", "created_at")
    add_fieldsets = ((None, {"fields": ("name", "context")}),)
    fieldsets = ((None, {"fields": ("name", "context", "members", "created_at")}),)

    def create(self, request: HttpRequest, record: Product) -> Product:
        return products.create(user_of(request), record.name, record.context)

    def edit(self, request: HttpRequest, record: Product, fields: Collection[str]) -> None:
        products.edit(record, user_of(request), **{name: getattr(record, name) for name in fields})

    def page_context(self, request: HttpRequest, record: Product) -> dict[str, Any]:
        return {"links": [{"label": _("Open the product"), "url": product_page(record.pk)}]}

    @admin.display(description=_("decision log"))
    def decision_log(self, product: Product) -> str:
        return columns.link(product_page(product.pk), _("Open the product"))

    @admin.display(description=_("members"))
    def members(self, product: Product) -> str:
        rows = product.memberships.select_related("user").order_by("pk")
        return format_html_join("", "<p>{}</p>", ((member,) for member in rows))


@admin.register(Conversation)
class ConversationAdmin(MembersOnly, MachineAdmin):
    empty_hint = _("Open a product and start a conversation.")
    state_colours = {
        State.CLARIFICATION: Colour.BLUE,
        State.CONVERGENCE: Colour.BLUE,
        State.VEREDICT_CHECK: Colour.GREEN,
        State.PAUSED: Colour.ORANGE,
    }
    reason_labels = {
        verdicts.REASON: _("A verdict was recorded."),
        Reason.TOO_EARLY: _("Too little has been said."),
        Reason.NO_CUE: _("The message had no cue."),
        Reason.HIGHEST_SCORE: _("This state had the highest score."),
        Reason.NEEDS_TWO_SENTENCES: _("Another state needs cues in two sentences."),
        Reason.CLOSING_SIGNAL: _("The user gave a closing signal."),
        Reason.CLOSING_TOO_EARLY: _("The closing signal came too early."),
        Reason.CHECK_CONFIRMED: _("The user confirmed."),
        Reason.CHECK_DECLINED: _("The user did not confirm."),
        Reason.PAUSE_ASKED: _("The user asked for a pause."),
    }
    panels = ("admin/records/transcript.html",)
    list_display = (
        "subject",
        "in_product",
        "state_badge",
        columns.when("updated_at", _("updated")),
        "chat",
    )
    list_filter = (ProductFilter, "state")
    list_select_related = ("product",)
    ordering = ("-updated_at",)
    search_fields = ("title", "product__name", "thread__messages__text")
    readonly_fields = ("in_product", "created_at")
    add_fieldsets = ((None, {"fields": ("product", "title")}),)
    fieldsets = ((None, {"fields": ("title", ("in_product", "created_at"))}),)

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        kwargs["queryset"] = products.visible_to(user_of(request)).order_by("name")
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def create(self, request: HttpRequest, record: Conversation) -> Conversation:
        return conversations.create(record.product, user_of(request), record.title)

    def edit(self, request: HttpRequest, record: Conversation, fields: Collection[str]) -> None:
        conversations.rename(record, user_of(request), record.title)

    def perform(self, record: Conversation, move: Move) -> Conversation:
        return conversations.perform(record, move)

    def page_context(self, request: HttpRequest, record: Conversation) -> dict[str, Any]:
        return {
            **super().page_context(request, record),
            "transcript": Message.objects.filter(conversation=record.pk),
            "links": [{"label": _("Open the conversation"), "url": conversation_page(record.pk)}],
        }

    @admin.display(description=_("title"), ordering="title")
    def subject(self, conversation: Conversation) -> str:
        return str(conversation)

    @admin.display(description=_("chat"))
    def chat(self, conversation: Conversation) -> str:
        return columns.link(conversation_page(conversation.pk), _("Open the conversation"))


@admin.register(Verdict)
class VerdictAdmin(LogAdmin, MembersOnly):
    empty_hint = _("Record a verdict in a conversation, and it appears here.")
    list_display = (
        "__str__",
        columns.excerpt("pain", _("pain")),
        columns.excerpt("decision", _("decision")),
        "standing",
        columns.when("created_at", _("recorded")),
        "in_product",
    )
    list_filter = (ProductFilter, "created_at")
    list_select_related = ("product", "superseded_by")
    search_fields = ("pain", "value", "decision", "notes", "product__name")
    fields = readonly_fields = (
        *("in_product", "number", "pain", "value", "decision", "notes"),
        *("supersedes", "standing", "written_by", "created_at"),
    )

    def page_context(self, request: HttpRequest, record: Verdict) -> dict[str, Any]:
        chat = conversation_page(record.conversation_id)
        return {"links": [{"label": _("Open the conversation"), "url": chat}]}

    @admin.display(description=_("status"))
    def standing(self, verdict: Verdict) -> str:
        if later := getattr(verdict, "superseded_by", None):
            return columns.badge(_("Superseded by #%(number)s") % {"number": later.number})
        return columns.badge(_("In force"), Colour.GREEN)

    # The field itself would link to the user's page, which only the administrator may open.
    @admin.display(description=_("author"))
    def written_by(self, verdict: Verdict) -> str:
        return str(verdict.author or "-")
