"""WhatsApp in the inbox: what became of each message, and the 24-hour window."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.models import Attachment, Author, Message, OutboxEntry
from balcao.core.turns.views import transcripts
from gatte.channels.models import Channel
from gatte.channels.services import receipts, routes
from gatte.channels.services.receipts import State
from gatte.contacts.models import Contact
from gatte.conversations.rules import notices
from gatte.desk.models import WORK
from gatte.desk.services import recovery

REGIONS = {"deliveries": "gatte/desk/deliveries.html", "window": "gatte/desk/window.html"}
TICKS = {
    State.PENDING: ("schedule", _("Sending")),
    State.SENT: ("check", pgettext_lazy("of a message", "Sent")),
    State.DELIVERED: ("done_all", _("Delivered")),
    State.READ: ("done_all", _("Read by the customer")),
    State.FAILED: ("error", _("Not delivered")),
    State.CANCELLED: ("block", _("Not sent")),
}


@dataclass(frozen=True)
class Mark:
    message_id: int
    state: State
    icon: str
    label: StrOrPromise
    cause: str
    can_retry: bool


class RetryForm(forms.Form):
    message = forms.IntegerField(min_value=1, max_value=10**18)


class ReopenForm(forms.Form):
    # The last message when the button was drawn, so that a click that is posted twice sends once.
    after = forms.IntegerField(min_value=0, max_value=10**18)


def context(contact: Contact) -> dict[str, Any]:
    if not contact.routes.exists():
        return {}
    said = Message.objects.filter(thread_id=contact.thread_id).exclude(author=Author.NOTE)
    recent = list(said.order_by("-pk").values_list("pk", flat=True)[: transcripts.PAGE_SIZE])
    window = routes.window(contact)
    is_closed = window is not None and not window.is_open
    shown = [*recent, *_unsent(contact)]
    marks = {
        message_id: Mark(
            message_id,
            found.state,
            *TICKS[found.state],
            cause=found.cause,
            can_retry=not (is_closed and recovery.needs_window(found)),
        )
        for message_id, found in receipts.deliveries(shown).items()
    }
    # A pruned delivery has the last word over a refused one that it followed.
    for message_id, reached in (
        said.filter(pk__in=shown).order_by("pk").values_list("pk", "reached")
    ):
        if reached:
            state = State(reached)
            marks[message_id] = Mark(message_id, state, *TICKS[state], cause="", can_retry=False)
    last = said.order_by("pk").last() if is_closed else None
    return {
        "marks": list(marks.values()),
        # A file is downloaded after its message is stored, and so perhaps after it is shown.
        "late_files": Attachment.objects.filter(
            message__in=recent, message__origin__startswith=Channel.PREFIX
        )
        .select_related("message", "voice_note")
        .order_by("pk"),
        "window": window,
        "last_said": last.pk if last else 0,
        "template_went": last is not None and _is_template_on_its_way(last),
    }


@pages.action(WORK)
def retry(request: StaffRequest, pk: int) -> HttpResponse:
    contact = get_object_or_404(Contact, pk=pk)
    asked = pages.cleaned(RetryForm(request.POST))["message"]
    found = receipts.delivery(get_object_or_404(Message, pk=asked, thread_id=contact.thread_id))
    if found is None:
        raise Http404
    recovery.retry(contact, found)
    return pages.done()


@pages.action(WORK)
def reopen(request: StaffRequest, pk: int) -> HttpResponse:
    contact = get_object_or_404(Contact, pk=pk)
    after = pages.cleaned(ReopenForm(request.POST))["after"]
    recovery.reopen(contact, request.user, f"reopen:{after}")
    return pages.done()


def _unsent(contact: Contact) -> list[int]:
    """These are marked however old they are."""
    entries = OutboxEntry.objects.filter(thread_id=contact.thread_id, message__isnull=False)
    return list(entries.exclude(status=OutboxEntry.Status.SENT).values_list("message", flat=True))


def _is_template_on_its_way(message: Message) -> bool:
    notice, found = notices.read(message.payload), receipts.delivery(message)
    is_reopening = notice is not None and notice.purpose is notices.Purpose.REOPEN
    return is_reopening and found is not None and found.state is not State.FAILED
