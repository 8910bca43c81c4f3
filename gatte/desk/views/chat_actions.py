"""What an agent does to a conversation in the inbox."""

from django import forms
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.models import Author
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services.messages import Draft
from balcao.core.turns.views import composer
from gatte.channels.services import outgoing
from gatte.contacts.models import Contact
from gatte.contacts.services import contacts
from gatte.desk.models import VIEW, WORK, Escalation
from gatte.desk.services import actions, canned, escalations, outreach, reading, sorting
from gatte.teams.models import Team
from gatte.teams.services import alerts
from gatte.tickets.models import Ticket


class SeenForm(forms.Form):
    # The last message that the agent's screen has shown.
    seen = forms.IntegerField(required=False, min_value=0, max_value=10**18)


class ReadForm(SeenForm):
    # The last alert about it that the screen knew of.
    alert = forms.IntegerField(required=False, min_value=0, max_value=10**18)


class TeamForm(forms.Form):
    team = forms.ModelChoiceField(Team.objects.all())


class MoveForm(SeenForm):
    name = forms.CharField()
    agent = forms.ModelChoiceField(User.objects.filter(is_staff=True), required=False)


class QuoteForm(forms.Form):
    quoted = forms.IntegerField(required=False, min_value=1, max_value=10**18)


class AddressForm(forms.Form):
    address = forms.CharField(max_length=255)
    name = forms.CharField(required=False, max_length=contacts.NAME_LENGTH)


def is_note(request: StaffRequest) -> bool:
    return request.POST.get("mode") == Author.NOTE


def draft_for(
    request: StaffRequest, contact: Contact | None, ticket: Ticket | None = None
) -> Draft:
    draft = composer.read(request)
    if not is_note(request):
        canned.require_filled(draft.text, request.user, contact, ticket)
    quoted = pages.cleaned(QuoteForm(request.POST))["quoted"]
    return outgoing.quoting(contact, draft, quoted) if contact and not ticket else draft


@pages.action(WORK)
def reply(request: StaffRequest, pk: int) -> HttpResponse:
    escalation = get_object_or_404(Escalation, pk=pk)
    draft = draft_for(request, escalation.contact)
    escalations.reply(escalation, request.user, draft, private=is_note(request))
    return pages.done()


@pages.action(WORK)
def move(request: StaffRequest, pk: int) -> HttpResponse:
    escalation = get_object_or_404(Escalation, pk=pk)
    posted = pages.cleaned(MoveForm(request.POST))
    asked = Move(posted["name"], request.user, agent=posted["agent"])
    actions.move(escalation, asked, seen=posted["seen"] or 0)
    return pages.done()


@pages.action(WORK)
def undo_close(request: StaffRequest, pk: int) -> HttpResponse:
    actions.reopen(get_object_or_404(Escalation, pk=pk), request.user)
    return pages.done()


@pages.action(WORK)
def send_to_team(request: StaffRequest, pk: int) -> HttpResponse:
    escalation = get_object_or_404(Escalation, pk=pk)
    sorting.send_to_team(escalation, pages.cleaned(TeamForm(request.POST))["team"], request.user)
    return pages.done()


@pages.action(WORK)
def take_over(request: StaffRequest, pk: int) -> HttpResponse:
    actions.take_over(get_object_or_404(Contact, pk=pk), request.user)
    return pages.done()


@pages.action(WORK)
def write(request: StaffRequest, pk: int) -> HttpResponse:
    contact = get_object_or_404(Contact, pk=pk)
    actions.write(contact, request.user, draft_for(request, contact), private=is_note(request))
    return pages.done()


@pages.action(WORK, "gatte.add_contact")
def reach(request: StaffRequest) -> HttpResponse:
    """Open the contact who has a number, whether or not they have ever written."""
    posted = pages.cleaned(AddressForm(request.POST))
    typed = posted["address"]
    contact = contacts.find(typed) or outreach.new_contact(typed, posted["name"])
    return HttpResponseClientRedirect(reverse("gatte:contact", args=[contact.pk]))


@pages.action(VIEW)
def mark_read(request: StaffRequest, pk: int) -> HttpResponse:
    contact = get_object_or_404(Contact, pk=pk)
    posted = pages.cleaned(ReadForm(request.POST))
    reading.mark_read(contact, request.user, posted["seen"] or 0)
    alerts.dismiss(request.user, contact, posted["alert"] or 0)
    return pages.done()
