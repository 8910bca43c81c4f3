"""What an agent does to a ticket in the inbox."""

from django import forms
from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from balcao.core.console import pages
from balcao.core.console.forms import LinesField
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Invalid
from balcao.core.records.services.transitions import Move
from balcao.core.turns.views import composer
from gatte.contacts.models import Contact
from gatte.desk.services import actions
from gatte.desk.views.chat_actions import is_note
from gatte.tickets.models import CHANGE, Ticket
from gatte.tickets.services import tickets


class OpeningForm(forms.Form):
    description = LinesField(max_length=settings.MAX_MESSAGE_CHARACTERS)
    priority = forms.ChoiceField(choices=Ticket.Priority.choices)


class MoveForm(forms.Form):
    name = forms.CharField()
    reason = LinesField(required=False, max_length=settings.MAX_MESSAGE_CHARACTERS)


class EditForm(forms.Form):
    assignee = forms.ModelChoiceField(User.objects.filter(is_staff=True), required=False)
    priority = forms.ChoiceField(choices=Ticket.Priority.choices, required=False)


@pages.action("gatte.add_ticket")
def open_ticket(request: StaffRequest, pk: int) -> HttpResponse:
    contact = get_object_or_404(Contact, pk=pk)
    actions.open_ticket(contact, request.user, **pages.cleaned(OpeningForm(request.POST)))
    # Canned replies are filled in when the page loads, and now there is a protocol for them.
    return HttpResponseClientRefresh()


@pages.action(CHANGE)
def comment(request: StaffRequest, pk: int) -> HttpResponse:
    ticket = get_object_or_404(Ticket, pk=pk)
    actions.comment(ticket, request.user, composer.read(request), public=not is_note(request))
    return pages.done()


@pages.action(CHANGE)
def move(request: StaffRequest, pk: int) -> HttpResponse:
    ticket = get_object_or_404(Ticket, pk=pk)
    posted = pages.cleaned(MoveForm(request.POST))
    tickets.perform(ticket, Move(posted["name"], request.user, posted["reason"]))
    return pages.done()


@pages.action(CHANGE)
def edit(request: StaffRequest, pk: int) -> HttpResponse:
    """Change the assignee or the priority, whichever is posted."""
    ticket = get_object_or_404(Ticket, pk=pk)
    posted = pages.cleaned(EditForm(request.POST))
    if posted["priority"]:
        ticket.priority = posted["priority"]
        tickets.edit(ticket, ["priority"])
    if "assignee" in request.POST:
        if posted["assignee"] and not posted["assignee"].has_perm(CHANGE):
            raise Invalid(_("Choose an active agent."), field="assignee")
        ticket.assignee = posted["assignee"]
        tickets.edit(ticket, ["assignee"])
    return pages.done()
