"""What an agent does to a ticket in the inbox."""

from django import forms
from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from balcao.core.console import pages
from balcao.core.console.forms import LinesField
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Invalid
from balcao.core.records.services.transitions import Move
from gatte.contacts.models import Contact
from gatte.desk.models import VIEW
from gatte.desk.services import actions, canned
from gatte.desk.views.chat_actions import ReadForm, SeenForm, draft_for, is_note
from gatte.teams.models import Team
from gatte.teams.services import alerts
from gatte.tickets.models import CHANGE, Ticket
from gatte.tickets.services import reading, tickets


class OpeningForm(forms.Form):
    description = LinesField(max_length=settings.MAX_MESSAGE_CHARACTERS)
    priority = forms.ChoiceField(choices=Ticket.Priority.choices)
    team = forms.ModelChoiceField(Team.objects.all(), required=False)


class MoveForm(SeenForm):
    name = forms.CharField()


class EditForm(forms.Form):
    assignee = forms.ModelChoiceField(User.objects.filter(is_staff=True), required=False)
    priority = forms.ChoiceField(choices=Ticket.Priority.choices, required=False)
    team = forms.ModelChoiceField(Team.objects.all(), required=False)


@pages.action("gatte.add_ticket")
def open_ticket(request: StaffRequest, pk: int) -> HttpResponse:
    contact = get_object_or_404(Contact, pk=pk)
    actions.open_ticket(contact, request.user, **pages.cleaned(OpeningForm(request.POST)))
    # Canned replies are filled in when the page loads, and now there is a protocol for them.
    replies = canned.filled(request.user, contact, None).items()
    return render(request, "gatte/desk/canned_options.html", {"canned": replies, "is_news": True})


@pages.action(CHANGE)
def comment(request: StaffRequest, pk: int) -> HttpResponse:
    ticket = get_object_or_404(Ticket, pk=pk)
    draft, waits = draft_for(request, ticket.contact, ticket), "waits" in request.POST
    actions.comment(ticket, request.user, draft, public=not is_note(request), waits=waits)
    return pages.done()


@pages.action(CHANGE)
def move(request: StaffRequest, pk: int) -> HttpResponse:
    ticket = get_object_or_404(Ticket, pk=pk)
    posted = pages.cleaned(MoveForm(request.POST))
    actions.move_ticket(ticket, Move(posted["name"], request.user), seen=posted["seen"] or 0)
    return pages.done()


@pages.action(CHANGE)
def edit(request: StaffRequest, pk: int) -> HttpResponse:
    """Change the assignee, the team or the priority, whichever is posted."""
    ticket = get_object_or_404(Ticket, pk=pk)
    posted = pages.cleaned(EditForm(request.POST))
    if posted["priority"]:
        ticket.priority = posted["priority"]
        tickets.edit(ticket, ["priority"])
    if posted["team"]:
        ticket.team = posted["team"]
        tickets.edit(ticket, ["team"], by=request.user)
    if "assignee" in request.POST:
        if posted["assignee"] and not posted["assignee"].has_perm(CHANGE):
            raise Invalid(_("Choose an active agent."), field="assignee")
        ticket.assignee = posted["assignee"]
        tickets.edit(ticket, ["assignee"], by=request.user)
    return pages.done()


@pages.action(VIEW, "gatte.view_ticket")
def mark_read(request: StaffRequest, pk: int) -> HttpResponse:
    ticket, posted = get_object_or_404(Ticket, pk=pk), pages.cleaned(ReadForm(request.POST))
    reading.mark_read(ticket, posted["seen"] or 0)
    alerts.dismiss(request.user, ticket, posted["alert"] or 0)
    return pages.done()
