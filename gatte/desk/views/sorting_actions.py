"""Labelling and snoozing a chat or a ticket in the inbox, labelling a contact, and going away."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Invalid
from gatte.contacts.models import Contact
from gatte.desk.models import VIEW, WORK, Escalation
from gatte.desk.services import sorting
from gatte.desk.views.chat_actions import SeenForm
from gatte.desk.views.custom_fields import CHANGE_CONTACT
from gatte.teams import rules
from gatte.teams.models import NAME_LENGTH, Label, Queued
from gatte.teams.services import labelling, routing, teams
from gatte.tickets.models import CHANGE, Ticket
from gatte.tickets.services import tickets

MORNING = time(8)
LONGEST_SNOOZE = timedelta(days=366)


@dataclass(frozen=True)
class Sort:
    """Chats, or tickets. A route passes one to its view."""

    model: type[Queued]
    permission: str
    relabel: Callable[..., None]
    snooze: Callable[..., None]
    wake: Callable[..., None]

    def find(self, request: StaffRequest, pk: int) -> Any:
        if not request.user.has_perm(self.permission):
            raise PermissionDenied
        return get_object_or_404(self.model, pk=pk)


CHATS = Sort(Escalation, WORK, sorting.relabel, sorting.snooze, sorting.wake)
TICKETS = Sort(Ticket, CHANGE, tickets.relabel, tickets.snooze, tickets.wake)


class LabelsForm(forms.Form):
    # Only the difference is applied, so that a label that a colleague has just added stays.
    had = forms.ModelMultipleChoiceField(Label.objects.all(), required=False)
    label = forms.ModelMultipleChoiceField(Label.objects.all(), required=False)
    new = forms.CharField(required=False, max_length=NAME_LENGTH * 5)

    def clean_new(self) -> list[str]:
        names = rules.phrases(self.cleaned_data["new"])
        if any(len(name) > NAME_LENGTH for name in names):
            told = _("A label can have at most %(limit)s characters.")
            raise forms.ValidationError(told % {"limit": NAME_LENGTH})
        return names


class SnoozeForm(SeenForm):
    wait = forms.ChoiceField(choices=[(each, each) for each in ("message", "hour", "day", "until")])
    until = forms.DateTimeField(required=False)


@pages.page(VIEW)
def labels(request: StaffRequest, pk: int, sort: Sort) -> HttpResponse:
    return _labels_sheet(request, sort.find(request, pk))


@pages.action(VIEW)
def relabel(request: StaffRequest, pk: int, sort: Sort) -> HttpResponse:
    sort.relabel(sort.find(request, pk), *_added_and_removed(request))
    return pages.done()


@pages.page(VIEW, CHANGE_CONTACT)
def labels_of_contact(request: StaffRequest, pk: int) -> HttpResponse:
    return _labels_sheet(request, get_object_or_404(Contact, pk=pk))


@pages.action(VIEW, CHANGE_CONTACT)
def relabel_contact(request: StaffRequest, pk: int) -> HttpResponse:
    labelling.change(get_object_or_404(Contact, pk=pk), *_added_and_removed(request))
    return pages.done()


@pages.action(VIEW)
def snooze(request: StaffRequest, pk: int, sort: Sort) -> HttpResponse:
    record, posted = sort.find(request, pk), pages.cleaned(SnoozeForm(request.POST))
    until = _until(record, posted["wait"], posted["until"])
    sort.snooze(record, request.user, until, seen=posted["seen"] or 0)
    return pages.done()


@pages.action(VIEW)
def wake(request: StaffRequest, pk: int, sort: Sort) -> HttpResponse:
    sort.wake(sort.find(request, pk), request.user)
    return pages.done()


@pages.action(WORK)
def set_available(request: StaffRequest) -> HttpResponse:
    routing.set_available(request.user, request.POST.get("available") == "yes")
    return pages.done()


def _labels_sheet(request: StaffRequest, record: Queued | Contact) -> HttpResponse:
    context = {"record": record, "had": record.labels.all(), "labels": Label.objects.all()}
    return pages.show(request, "gatte/desk/sheets/labels.html", context)


def _added_and_removed(request: StaffRequest) -> tuple[list[Label], set[Label]]:
    posted = pages.cleaned(LabelsForm(request.POST))
    had, ticked = set(posted["had"]), set(posted["label"])
    return [*(ticked - had), *labelling.called(posted["new"])], had - ticked


def _until(record: Queued, wait: str, typed: datetime | None) -> datetime | None:
    now = timezone.localtime()
    if wait == "message":
        return None
    if wait == "hour":
        return now + timedelta(hours=1)
    if wait == "day":
        morning = datetime.combine(now.date() + timedelta(days=1), MORNING, now.tzinfo)
        return teams.hours(record.team).next_opening(morning) or morning
    if typed is None or typed > now + LONGEST_SNOOZE:
        raise Invalid(_("Choose a time within a year."), field="until")
    return typed
