"""What a session produces: evidence, deliverables and cards."""

from collections.abc import Collection, Iterable
from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from balcao.core.console import columns
from balcao.core.console.admin_base import NoAdding, user_of
from balcao.core.console.columns import Colour
from balcao.core.records.admin.machines import MachineAdmin
from balcao.core.records.services.transitions import Move
from consultor.admin.members import MembersOnly, SessionFilter
from consultor.models import Card, Deliverable, Evidence
from consultor.services import cards, deliverables, evidence, sessions


def _links(records: Iterable[Model]) -> str:
    links = ((columns.link(columns.page_of(record), record),) for record in records)
    return format_html_join("", "<p>{}</p>", links) or "-"


@admin.register(Evidence)
class EvidenceAdmin(NoAdding, MembersOnly, MachineAdmin):
    empty_hint = _("What a client says in a session, and each hypothesis, appears here.")
    state_colours = {
        Evidence.State.NEEDS_VALIDATION: Colour.ORANGE,
        Evidence.State.CONFIRMED: Colour.GREEN,
        Evidence.State.REJECTED: Colour.RED,
    }
    list_display = (
        columns.excerpt("text", _("text"), 70),
        "kind",
        "label",
        "source",
        "state_badge",
        "in_session",
    )
    list_filter = (SessionFilter, "kind", "source", "state", "domain")
    list_select_related = ("session",)
    ordering = ("-pk",)
    search_fields = ("text", "label", "session__company")
    fields = ("text", "label", ("source", "domain"), "formula", "basis", "cited_by", "session")
    readonly_fields = ("source", "label", "domain", "formula", "basis", "cited_by", "session")

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        fixed = super().get_readonly_fields(request, obj)
        return fixed if obj and obj.is_said else (*fixed, "text")

    def perform(self, record: Evidence, move: Move) -> Evidence:
        return evidence.perform(record, move)

    def edit(self, request: HttpRequest, record: Evidence, fields: Collection[str]) -> None:
        evidence.correct(record, {"text": record.text})

    @admin.display(description=_("based on"))
    def basis(self, row: Evidence) -> str:
        return _links(row.based_on.all())

    @admin.display(description=_("cited by"))
    def cited_by(self, row: Evidence) -> str:
        return _links([*row.deliverables.all(), *row.cards.filter(removed_at=None)])


@admin.register(Deliverable)
class DeliverableAdmin(NoAdding, MembersOnly, MachineAdmin):
    """Its text is edited in the workspace, beside its versions."""

    empty_hint = _("Ask for a diagnosis, a process map or a plan in a session's chat.")
    state_colours = {
        Deliverable.State.GENERATING: Colour.ORANGE,
        Deliverable.State.DRAFT: Colour.BLUE,
        Deliverable.State.APPROVED: Colour.GREEN,
        Deliverable.State.FAILED: Colour.RED,
    }
    panels = ("consultor/deliverable/record.html",)
    list_display = ("title", "type", "version", "state_badge", "staleness", "in_session")
    list_filter = (SessionFilter, "state", "type", "is_stale")
    list_select_related = ("session", "current")
    ordering = ("-pk",)
    search_fields = ("title", "current__markdown", "session__company")
    fields = (("type", "version"), ("session", "phase"), ("author", "created_at"), "cites")
    readonly_fields = ("type", "version", "phase", "session", "author", "created_at", "cites")
    actions = ("regenerate",)

    def perform(self, record: Deliverable, move: Move) -> Deliverable:
        return deliverables.perform(record, move)

    @admin.display(description=_("version"), ordering="current__number")
    def version(self, deliverable: Deliverable) -> str:
        return str(deliverable.current or "-")

    @admin.display(description=_("created by"))
    def author(self, deliverable: Deliverable) -> str:
        return str(deliverable.created_by or "-")

    @admin.display(description=_("cites"))
    def cites(self, deliverable: Deliverable) -> str:
        return _links(deliverable.evidence.all())

    @admin.action(description=_("Write again"), permissions=["change"])
    def regenerate(self, request: HttpRequest, queryset: QuerySet[Deliverable]) -> None:
        for deliverable in queryset:
            deliverables.regenerate(deliverable)
        self.message_user(request, _("They are being written again. Edits and approvals stay."))


@admin.register(Card)
class CardAdmin(MembersOnly, MachineAdmin):
    empty_hint = _("A session's plan fills its board. You can also add a card yourself.")
    state_colours = {
        Card.State.IN_PROGRESS: Colour.BLUE,
        Card.State.BLOCKED: Colour.RED,
        Card.State.DONE: Colour.GREEN,
    }
    list_display = ("title", "owner", "deadline", "state_badge", "staleness", "in_session")
    list_filter = (SessionFilter, "state", "due", "is_stale")
    list_select_related = ("session",)
    ordering = ("-pk",)
    search_fields = ("title", "description", "owner", "session__company")
    readonly_fields = ("acts_on", "deliverable")
    add_fieldsets = ((None, {"fields": ("session", "title", "description", ("owner", "due"))}),)
    fieldsets = (
        (None, {"fields": ("title", "description", ("owner", "due"))}),
        (_("Where it comes from"), {"fields": (("session", "deliverable"), "acts_on")}),
    )
    actions = ("remove",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Card]:
        return super().get_queryset(request).filter(removed_at=None)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        fixed = super().get_readonly_fields(request, obj)
        return (*fixed, "session") if obj else fixed

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        kwargs["queryset"] = sessions.visible_to(user_of(request)).order_by("-updated_at")
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def perform(self, record: Card, move: Move) -> Card:
        return cards.perform(record, move)

    def create(self, request: HttpRequest, record: Card) -> Card:
        values = {name: getattr(record, name) for name in cards.EDITABLE}
        return cards.add(record.session, user_of(request), values)

    def edit(self, request: HttpRequest, record: Card, fields: Collection[str]) -> None:
        cards.edit(record, user_of(request), {name: getattr(record, name) for name in fields})

    @admin.display(description=_("due"), ordering="due")
    def deadline(self, card: Card) -> str:
        day = f"{card.due:%d/%m/%Y}" if card.due else "-"
        return columns.badge(f"{day} · {_('late')}", Colour.RED) if card.is_late else day

    @admin.display(description=_("acts on"))
    def acts_on(self, card: Card) -> str:
        return _links(card.evidence.all())

    @admin.action(description=_("Remove from the board"), permissions=["change"])
    def remove(self, request: HttpRequest, queryset: QuerySet[Card]) -> None:
        for card in queryset:
            cards.remove(card)
        self.message_user(request, _("Removed. No plan will add these cards again."))
