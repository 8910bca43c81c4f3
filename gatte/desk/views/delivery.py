"""Channels in the inbox: what became of each message, and how the next one can go."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from balcao.core import failures
from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.models import Attachment, Author, Message, OutboxEntry
from balcao.core.turns.views import transcripts
from gatte.channels.models import Channel, Route
from gatte.channels.rules.causes import Cause
from gatte.channels.services import outgoing, receipts, routes, sending
from gatte.channels.services.receipts import State
from gatte.contacts.models import Contact
from gatte.conversations.rules import notices
from gatte.desk.models import WORK
from gatte.desk.services import outreach, recovery

REGIONS = {"deliveries": "gatte/desk/deliveries.html", "window": "gatte/desk/window.html"}
# What console/message.html adds to each message.
TEMPLATES = {"in_bubble": "gatte/desk/in_bubble.html", "in_byline": "gatte/desk/quote_button.html"}
# No channel could take it, and nothing says that the contact has a gateway.
STORED = "stored"
TICKS = {
    STORED: ("block", _("Not sent by WhatsApp")),
    State.PENDING: ("schedule", _("Sending")),
    State.SENT: ("check", pgettext_lazy("of a message", "Sent")),
    State.DELIVERED: ("done_all", _("Delivered")),
    State.READ: ("done_all", _("Read by the customer")),
    State.FAILED: ("error", _("Not delivered")),
    State.UNCONFIRMED: ("help", _("Unconfirmed")),
    State.CANCELLED: ("block", _("Not sent")),
}


@dataclass(frozen=True)
class Mark:
    message_id: int
    state: str
    icon: str
    label: StrOrPromise
    cause: str = ""
    can_retry: bool = False
    # A notice whose template, with words of its own, went in its place.
    is_rephrased: bool = False


@dataclass(frozen=True)
class Way:
    """How the next reply would go."""

    # Empty when there is nothing to choose between.
    choices: list[Channel]
    route: Route | None = None
    window: routes.Window | None = None
    # What is wrong with the route's channel.
    trouble: str = ""
    # Why there is no route.
    obstacle: str = ""
    is_unreachable: bool = False

    @property
    def is_web(self) -> bool:
        return self.route is not None and not self.route.channel.is_remote

    @property
    def takes_text(self) -> bool:
        return not self.obstacle and (self.window is None or self.window.is_open)


class RetryForm(forms.Form):
    message = forms.IntegerField(min_value=1, max_value=10**18)


class ChannelForm(forms.Form):
    channel = forms.IntegerField(min_value=1, max_value=10**18)


class ReopenForm(forms.Form):
    # The last message when the button was drawn, so that a click that is posted twice sends once.
    after = forms.IntegerField(min_value=0, max_value=10**18)


def context(contact: Contact) -> dict[str, Any]:
    said, way = _said(contact), _way(contact)
    recent = list(said.order_by("-pk").values_list("pk", flat=True)[: transcripts.PAGE_SIZE])
    last = None if way.takes_text else said.order_by("pk").last()
    return {
        **TEMPLATES,
        "marks": list(_marks(contact, [*recent, *_unsent(contact)], way).values()),
        # A file is downloaded after its message is stored, and so perhaps after it is shown.
        "late_files": Attachment.objects.filter(
            message__in=recent, message__origin__startswith=Channel.PREFIX
        )
        .select_related("message", "voice_note")
        .order_by("pk"),
        "way": way,
        "last_said": last.pk if last else 0,
        "template_went": last is not None and _is_template_on_its_way(last),
    }


def mark_entries(contact: Contact, entries: list[dict[str, Any]]) -> None:
    """Give each of a ticket's comments and files the mark of the message that carried it."""
    carriers = [
        getattr(each.get("comment") or each.get("file"), "message_id", None) for each in entries
    ]
    marks = _marks(contact, list(filter(None, carriers)), _way(contact))
    for entry, carrier in zip(entries, carriers, strict=True):
        entry["mark"] = marks.get(carrier or 0)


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


@pages.action(WORK)
def choose(request: StaffRequest, pk: int) -> HttpResponse:
    asked = pages.cleaned(ChannelForm(request.POST))["channel"]
    outreach.choose(get_object_or_404(Contact, pk=pk), request.user, asked)
    return pages.done()


def _way(contact: Contact) -> Way:
    found, choices = (
        routes.outward(contact.thread_id),
        [each.channel for each in routes.options(contact)],
    )
    if isinstance(found, Cause):
        return Way(choices, obstacle=failures.told(found.value))
    if found is None:
        return Way(
            choices, is_unreachable=not _said(contact).filter(author=Author.CONTACT).exists()
        )
    channel = found.channel
    trouble = failures.told(channel.trouble if channel.is_active else sending.SWITCHED_OFF)
    return Way([] if choices == [channel] else choices, found, routes.window_of(found), trouble)


def _marks(contact: Contact, shown: Collection[int], way: Way) -> dict[int, Mark]:
    said = _said(contact).order_by("pk")
    deliveries = receipts.deliveries(shown)
    # The id of the contact's first message, before which no gateway is known to have them.
    first = said.filter(author=Author.CONTACT).values_list("pk", flat=True).first()
    marks = {}
    ours = said.filter(pk__in=shown).exclude(author=Author.CONTACT)
    for pk, reached, origin, payload in ours.values_list("pk", "reached", "origin", "payload"):
        # A pruned delivery has the last word over a refused one that it followed.
        if reached:
            marks[pk] = Mark(pk, reached, *TICKS[reached])
        elif found := deliveries.get(pk):
            is_template, notice = not recovery.needs_window(found), notices.read(payload)
            marks[pk] = Mark(
                pk,
                found.state,
                *TICKS[found.state],
                cause=found.cause,
                can_retry=is_template or way.takes_text,
                is_rephrased=is_template and notice is not None,
            )
        elif (first is None or pk < first) and not origin.startswith(Channel.PREFIX):
            marks[pk] = Mark(pk, STORED, *TICKS[STORED])
    return marks


def _said(contact: Contact) -> QuerySet[Message]:
    return Message.objects.filter(thread_id=contact.thread_id).exclude(author=Author.NOTE)


def _unsent(contact: Contact) -> list[int]:
    """These are marked however old they are."""
    entries = OutboxEntry.objects.filter(thread_id=contact.thread_id, message__isnull=False)
    return list(entries.exclude(status=OutboxEntry.Status.SENT).values_list("message", flat=True))


def _is_template_on_its_way(message: Message) -> bool:
    found = receipts.delivery(message) if message.author == Author.AGENT else None
    return outgoing.is_template(message.payload) and bool(found and found.state is not State.FAILED)
