from collections.abc import Collection
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget, UnfoldAdminSelectWidget

from balcao.core.console import columns, filters
from balcao.core.console.admin_base import LogAdmin, user_of
from balcao.core.console.columns import Colour
from balcao.core.records.admin.machines import MachineAdmin
from balcao.core.records.services.transitions import Move
from consultor.admin.members import MembersOnly, SessionFilter
from consultor.models import CheckIn, Evidence, SectorAdapter, Session
from consultor.rules.phases import Phase
from consultor.services import content, details, sessions
from consultor.views import asks


def _known_sectors() -> dict[str, str]:
    adapters = sorted(content.adapters(), key=lambda adapter: adapter.name)
    return {adapter.sector: adapter.name for adapter in adapters}


def _sectors() -> list[tuple[str, Any]]:
    return [("", _("Recognise it from the conversation")), *_known_sectors().items()]


class SessionForm(forms.ModelForm[Session]):
    sector = forms.ChoiceField(
        label=_("Sector"), choices=_sectors, required=False, widget=UnfoldAdminSelectWidget
    )


@admin.register(Session)
class SessionAdmin(MembersOnly, MachineAdmin):
    group_key = "pk"
    empty_hint = _("A session is one engagement with one client. Add the first one.")
    state_colours = {**dict.fromkeys(Phase, Colour.BLUE), Phase.CONCLUIDO: Colour.GREEN}
    form = SessionForm
    list_display = (
        "client",
        "sector_name",
        "state_badge",
        "owner",
        "is_active",
        columns.when("updated_at", _("updated")),
        "workspace",
    )
    list_filter = ("state", "is_active", filters.among("sector", _known_sectors))
    list_select_related = ("owner",)
    ordering = ("-updated_at",)
    search_fields = ("company", "sector", "conversation_id")
    readonly_fields = ("led_by", "facts", "missing", "created_at")
    add_fieldsets = ((None, {"fields": ("company", "sector", "members")}),)
    fieldsets = (
        (None, {"fields": (("company", "sector"), "members", "is_active")}),
        (_("So far"), {"fields": ("facts", "missing", ("led_by", "created_at"))}),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        names = SectorAdapter.objects.filter(sector=OuterRef("sector")).values("name")
        rows: QuerySet[Session] = super().get_queryset(request)
        return rows.annotate(adapter_name=Subquery(names))

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return db_field.formfield(
            required=False,
            widget=UnfoldAdminCheckboxSelectMultipleWidget,
            help_text=_("Only members see the session. Its owner is always one."),
        )

    def perform(self, record: Session, move: Move) -> Session:
        return sessions.perform(record, move)

    def create(self, request: HttpRequest, record: Session) -> Session:
        return sessions.create(user_of(request), company=record.company, sector=record.sector)

    def edit(self, request: HttpRequest, record: Session, fields: Collection[str]) -> None:
        details.edit(record, **{name: getattr(record, name) for name in fields})

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        sessions.set_members(form.instance, form.cleaned_data["members"])

    @admin.display(description=_("company"), ordering="company")
    def client(self, session: Session) -> str:
        return str(session)

    @admin.display(description=_("sector"), ordering="sector")
    def sector_name(self, session: Any) -> str:
        return str(session.adapter_name or session.sector or "-")

    # The field itself would link to the user's page, which a consultant may not open.
    @admin.display(description=_("owner"))
    def led_by(self, session: Session) -> str:
        return str(session.owner)

    @admin.display(description=_("business context"))
    def facts(self, session: Session) -> str:
        rows = session.evidence.filter(source=Evidence.Source.FACT, rival=None)
        links = ((columns.link(columns.page_of(row), row),) for row in rows)
        return format_html_join("", "<p>{}</p>", links) or "-"

    @admin.display(description=_("needed to move forward"))
    def missing(self, session: Session) -> str:
        needs = (asks.FOR_NEED[need] for need in sessions.missing(session))
        return ", ".join(str(label) for _ask, label in needs) or "-"


@admin.register(CheckIn)
class CheckInAdmin(MembersOnly, LogAdmin):
    empty_hint = _("Ask for a check-in in a session's chat, and it appears here.")
    list_display = (
        columns.when("due_at", _("when")),
        "topic",
        "in_session",
        "standing",
    )
    list_filter = (SessionFilter, "due_at")
    list_select_related = ("session",)
    search_fields = ("topic", "session__company")
    fields = readonly_fields = ("session", "topic", "due_at", "standing")

    @admin.display(description=_("state"))
    def standing(self, checkin: CheckIn) -> str:
        return str(checkin.state.label)
