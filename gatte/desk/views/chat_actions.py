"""What an agent does to a conversation in the inbox."""

from django import forms
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Invalid
from balcao.core.models import Author
from balcao.core.records.services.transitions import Move
from balcao.core.turns.views import composer
from gatte.contacts.models import Contact
from gatte.contacts.rules import phones
from gatte.contacts.services import contacts
from gatte.desk.models import WORK, Escalation
from gatte.desk.services import actions, escalations
from gatte.desk.views.inbox import VIEW


class SeenForm(forms.Form):
    # The last message that the agent's screen has shown.
    seen = forms.IntegerField(required=False, min_value=0)


class MoveForm(SeenForm):
    name = forms.CharField()
    agent = forms.ModelChoiceField(User.objects.filter(is_staff=True), required=False)


class AddressForm(forms.Form):
    address = forms.CharField(max_length=255)
    name = forms.CharField(required=False, max_length=contacts.NAME_LENGTH)


def is_note(request: StaffRequest) -> bool:
    return request.POST.get("mode") == Author.NOTE


@pages.action(WORK)
def reply(request: StaffRequest, pk: int) -> HttpResponse:
    escalation = get_object_or_404(Escalation, pk=pk)
    escalations.reply(escalation, request.user, composer.read(request), private=is_note(request))
    return pages.done()


@pages.action(WORK)
def move(request: StaffRequest, pk: int) -> HttpResponse:
    escalation = get_object_or_404(Escalation, pk=pk)
    posted = pages.cleaned(MoveForm(request.POST))
    asked = Move(posted["name"], request.user, agent=posted["agent"])
    actions.move(escalation, asked, seen=posted["seen"] or 0)
    return pages.done()


@pages.action(WORK)
def take_over(request: StaffRequest, pk: int) -> HttpResponse:
    actions.take_over(get_object_or_404(Contact, pk=pk), request.user)
    return pages.done()


@pages.action(WORK)
def write(request: StaffRequest, pk: int) -> HttpResponse:
    contact = get_object_or_404(Contact, pk=pk)
    actions.write(contact, request.user, composer.read(request), private=is_note(request))
    return pages.done()


@pages.action(WORK, "gatte.add_contact")
def reach(request: StaffRequest) -> HttpResponse:
    """Open the contact who has a number, whether or not they have ever written."""
    posted = pages.cleaned(AddressForm(request.POST))
    contact = contacts.find(posted["address"])
    if contact is None:
        address = phones.read(posted["address"])
        if address.kind != phones.AddressKind.PHONE:
            raise Invalid(_("Type the number with its area code, such as (41) 98799-1234."))
        # Replies go to this address, so it is spelt as WhatsApp spells it, not as it was typed.
        is_brazilian = address.key.startswith(f"+{phones.BRAZIL}")
        number = address.key.removeprefix("+") if is_brazilian else address.key
        contact = contacts.find_or_create(number, display_name=posted["name"])
    return HttpResponseClientRedirect(reverse("gatte:contact", args=[contact.pk]))


@pages.action(VIEW)
def mark_read(request: StaffRequest, pk: int) -> HttpResponse:
    contact = get_object_or_404(Contact, pk=pk)
    actions.mark_read(contact, request.user, pages.cleaned(SeenForm(request.POST))["seen"] or 0)
    return pages.done()
