"""What an agent does in the inbox."""

from django import forms
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from balcao.core.console import composer, pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Conflict
from balcao.core.models import Author, Message
from balcao.core.services import transitions
from balcao.core.services.transitions import Move
from gatte.models import Escalation
from gatte.models.escalations import WORK
from gatte.services import contacts, escalations

# After these, no agent is left to read what the customer wrote.
ENDINGS = (escalations.CLOSE, Escalation.hand_back.__name__)


class MoveForm(forms.Form):
    name = forms.CharField()
    agent = forms.ModelChoiceField(User.objects.filter(is_staff=True), required=False)
    # The last message that the agent's screen has shown.
    seen = forms.IntegerField(required=False, min_value=0)


@pages.action(WORK)
def reply(request: StaffRequest, pk: int) -> HttpResponse:
    escalation = get_object_or_404(Escalation, pk=pk)
    is_note = request.POST.get("mode") == Author.NOTE
    escalations.reply(escalation, request.user, composer.read(request), private=is_note)
    return pages.done()


@pages.action(WORK)
def move(request: StaffRequest, pk: int) -> HttpResponse:
    escalation = get_object_or_404(Escalation, pk=pk)
    posted = pages.cleaned(MoveForm(request.POST))
    asked = Move(posted["name"], request.user, agent=posted["agent"])
    with transaction.atomic():
        # Under the lock, no message can arrive between the look and the move.
        contacts.hold(escalation.contact)
        escalation = Escalation.objects.get(pk=pk)
        _refuse_if_taken(escalation, asked)
        transitions.check(escalation, asked)
        if asked.name in ENDINGS:
            _refuse_if_unseen(escalation, posted["seen"] or 0)
        escalations.perform(escalation, asked)
    return pages.done()


def _refuse_if_taken(escalation: Escalation, asked: Move) -> None:
    """The loser of a race for a claim is told who won."""
    if asked.name == escalations.CLAIM and escalation.state == Escalation.State.CLAIMED:
        raise Conflict(_("%(agent)s has claimed this conversation.") % {"agent": escalation.agent})


def _refuse_if_unseen(escalation: Escalation, seen: int) -> None:
    written = Message.objects.filter(thread_id=escalation.contact.thread_id, author=Author.CONTACT)
    if written.filter(pk__gt=seen).exists():
        raise Conflict(_("The customer has written again. Read the new message, then try again."))
