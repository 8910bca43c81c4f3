"""The admin page of a record with a state machine."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django_fsm import Transition
from django_stubs_ext import StrOrPromise
from unfold.widgets import UnfoldAdminSelectWidget, UnfoldAdminTextareaWidget

from balcao.core.console import columns
from balcao.core.console.admin_base import NoDeleting, RecordAdmin, user_of
from balcao.core.console.columns import Colour
from balcao.core.console.forms import LinesField, MomentField, report
from balcao.core.errors import Refusal
from balcao.core.records.admin import history
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move

HISTORY_ROWS = 100


def _detail(transition: Transition) -> str:
    """The field of a Move that the user is asked for, if any."""
    return str(transition.custom.get("needs") or transition.custom.get("takes") or "")


class MachineAdmin(NoDeleting, RecordAdmin):
    """A state changes only through `perform`, which calls the app's service.

    List `state_badge` in `list_display`. To limit who sees a record, narrow `get_queryset`: the
    buttons and the bulk actions find their records through it.
    """

    state_colours: Mapping[Any, Colour] = {}
    # By transition name: the label of its detail, where the usual one would mislead.
    detail_labels: Mapping[str, StrOrPromise] = {}
    # Words for the reasons that timers write in the log.
    reason_labels: Mapping[str, StrOrPromise] = {}

    change_form_template = "admin/records/machine.html"

    def perform(self, record: Any, move: Move) -> Any:
        raise NotImplementedError

    def perform_from_page(self, request: HttpRequest, record: Any, move: Move) -> Any:
        """For a button on the record's own page, which may be out of date."""
        return self.perform(record, move)

    def perform_from_list(self, request: HttpRequest, record: Any, move: Move) -> Any:
        """For an action on ticked rows, which show little of each record."""
        return self.perform(record, move)

    @admin.display(description=_("state"), ordering="state")
    def state_badge(self, record: Any) -> str:
        colour = self.state_colours.get(record.state, Colour.GREY)
        return columns.badge(record.get_state_display(), colour)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return (*super().get_readonly_fields(request, obj), "state")

    def page_context(self, request: HttpRequest, record: Any) -> dict[str, Any]:
        may_change = self.has_change_permission(request, record)
        offered = transitions.open_to(record, user_of(request)) if may_change else []
        changes = list(transitions.history(record).reverse()[: HISTORY_ROWS + 1])
        return {
            "state_badge": self.state_badge(record),
            "moves": [
                {
                    "label": each.custom["label"],
                    "url": self.url("transition", record.pk, each.name),
                    "asks": bool(_detail(each)),
                }
                for each in offered
                if each.custom.get("label")
            ],
            "changes": [(each, history.word(each)) for each in changes[:HISTORY_ROWS]],
            "has_older_changes": len(changes) > HISTORY_ROWS,
        }

    def get_urls(self) -> list[URLPattern]:
        own = self.route("<str:object_id>/transition/<slug:name>/", self.move_one, "transition")
        return [own, *super().get_urls()]

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        actions: dict[str, Any] = super().get_actions(request)
        if self.has_change_permission(request) and "_popup" not in request.GET:
            for name, transition in history.staff_transitions(self.model).items():
                # One time cannot suit several records.
                if _detail(transition) != "starts_at":
                    act = partial(MachineAdmin.move_many, transition=transition)
                    actions[name] = (act, name, transition.custom["label"])
        return actions

    def move_one(self, request: HttpRequest, object_id: str, name: str) -> HttpResponse:
        record = self.record_to_change(request, object_id)
        transition = history.staff_transitions(self.model).get(name)
        if transition is None:
            raise Http404
        back = columns.page_of(record)
        if request.method != "POST":
            return redirect(back)
        form = self._detail_form(request, transition)
        if form.is_valid():
            try:
                move = Move(name, user_of(request), **form.cleaned_data)
                moved = self.perform_from_page(request, record, move)
            except Refusal as refusal:
                if not form.fields:
                    self.message_user(request, refusal.reason, messages.ERROR)
                    return redirect(back)
                report(form, refusal)
            else:
                done = _("Done. The state is now “%(state)s”.")
                self.message_user(
                    request, done % {"state": moved.get_state_display()}, messages.SUCCESS
                )
                return redirect(back)
        return self._ask(request, transition, form, subject=record, original=record, back=back)

    def move_many(
        self, request: HttpRequest, queryset: QuerySet[Any], *, transition: Transition
    ) -> HttpResponse | None:
        form = self._detail_form(request, transition)
        if not form.is_valid():
            count = queryset.count()
            subject = ngettext("%(count)d record selected", "%(count)d records selected", count)
            carried = ("action", "select_across", ACTION_CHECKBOX_NAME)
            return self._ask(
                request,
                transition,
                form,
                subject=subject % {"count": count},
                back=request.get_full_path(),
                carried=[(key, value) for key in carried for value in request.POST.getlist(key)],
            )
        move = Move(transition.name, user_of(request), **form.cleaned_data)
        refusals = Counter(self._refusal(request, record, move) for record in queryset)
        if count := refusals.pop("", 0):
            done = ngettext("%(count)d record changed.", "%(count)d records changed.", count)
            self.message_user(request, done % {"count": count}, messages.SUCCESS)
        for reason, count in refusals.items():
            left = ngettext(
                "%(count)d record was left as it was. %(reason)s",
                "%(count)d records were left as they were. %(reason)s",
                count,
            )
            self.message_user(request, left % {"count": count, "reason": reason}, messages.WARNING)
        return None

    def _refusal(self, request: HttpRequest, record: Any, move: Move) -> str:
        """Make the move, and return why not if it was refused."""
        if not self.has_change_permission(request, record):
            return str(_("You may not do that to this record."))
        try:
            self.perform_from_list(request, record, move)
        except Refusal as refusal:
            return refusal.reason
        return ""

    def _detail_form(self, request: HttpRequest, transition: Transition) -> forms.Form:
        """Unbound, and so not valid, until the user has been shown the question."""
        detail = _detail(transition)
        form = forms.Form(request.POST if not detail or detail in request.POST else None)
        if detail:
            field = form.fields[detail] = self._detail_field(detail)
            field.required = "needs" in transition.custom
            field.label = self.detail_labels.get(transition.name, field.label)
            field.widget.attrs["autofocus"] = True
        return form

    def _detail_field(self, detail: str) -> forms.Field:
        if detail == "agent":
            return forms.ModelChoiceField(
                self.workers(), label=_("Agent"), widget=UnfoldAdminSelectWidget
            )
        if detail == "starts_at":
            return MomentField(label=_("New date and time"))
        return LinesField(
            label=_("Reason"), max_length=2000, widget=UnfoldAdminTextareaWidget({"rows": 4})
        )

    def _ask(
        self, request: HttpRequest, transition: Transition, form: forms.Form, **context: Any
    ) -> HttpResponse:
        label = transition.custom["label"]
        return self.page(
            request, "admin/records/ask.html", title=label, button=label, form=form, **context
        )
