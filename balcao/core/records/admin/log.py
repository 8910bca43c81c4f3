"""State changes, to read only."""

from django.apps import apps
from django.contrib import admin
from django.urls import NoReverseMatch, reverse
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext_lazy as _
from django_fsm import FSMField

from balcao.core.console import columns, filters
from balcao.core.console.admin_base import LogAdmin
from balcao.core.records.admin import history
from balcao.core.records.models import TransitionLog


def _machines() -> dict[str, str]:
    return {
        model._meta.label_lower: capfirst(str(model._meta.verbose_name))
        for model in apps.get_models()
        if any(isinstance(field, FSMField) for field in model._meta.fields)
    }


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
