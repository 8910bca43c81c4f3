"""Chatting with the bot through the real pipeline, as a throw-away contact of one's own."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.jobs.services import waiting
from balcao.core.models import Author, Message, Thread
from balcao.core.records.services import erasure
from balcao.core.turns.services import intake, turns
from balcao.core.turns.services.messages import Draft
from balcao.core.turns.views import composer, live
from gatte.contacts.models import Contact
from gatte.contacts.rules.phones import AddressKind
from gatte.contacts.services import contacts
from gatte.contacts.services.contacts import PLAYGROUND
from gatte.conversations import services as conversations
from gatte.desk.services import escalations
from gatte.flows.services import versions

PLAY = "gatte.change_conversation"
# Long enough for the local engine. A slower answer comes with a poll.
WAIT_SECONDS = 0.5
# In the customers' language, whatever the console's.
HELLO, PERSON = "Oi", "Quero falar com um atendente"
RESELLERS = ("Meu PDV não está emitindo nota", "Quero agendar uma demonstração")


@pages.page(PLAY)
def chat(request: StaffRequest) -> HttpResponse:
    context, said = standing(request.user)
    is_stock = versions.current().has_stock_menu
    offered = [HELLO, *RESELLERS, PERSON] if is_stock else openers(versions.document())
    return live.show(
        request,
        "gatte/bot/playground/page.html",
        {**context, "title": _("Playground"), "openers": offered},
        regions={
            "heading": "gatte/bot/playground/heading.html",
            "notice": "gatte/bot/playground/notice.html",
        },
        transcript=said,
    )


@pages.action(PLAY)
def say(request: StaffRequest) -> HttpResponse:
    send(request.user, composer.read(request))
    return pages.done()


@pages.action(PLAY)
def restart(request: StaffRequest) -> HttpResponse:
    return start_again(request.user)


def standing(user: User, seat: str = "") -> tuple[dict[str, Any], QuerySet[Message]]:
    """What the templates show, and the transcript. A user has one contact for each `seat`."""
    context: dict[str, Any] = {"speaker": _("You")}
    if (contact := _own(user, seat).last()) is None:
        return context, Message.objects.none()
    context |= {
        "conversation": conversations.latest(contact),
        "escalation": escalations.open_for(contact),
        "is_answering": turns.pending(contact.thread_id).exists(),
    }
    return context, Message.objects.filter(thread_id=contact.thread_id).exclude(author=Author.NOTE)


def openers(document: dict[str, Any], flow: str = "") -> list[str]:
    """First messages to try: for one flow, or for the first few."""
    flows = [document["flows"][flow]] if flow else document["flows"].values()
    asked = [
        each.get("examples") or [each.get("title")] for each in flows if each.get("enabled", True)
    ]
    some = list(filter(None, asked[0] if flow and asked else (each[0] for each in asked)))
    return [HELLO, *some[:2], PERSON]


def send(user: User, draft: Draft, seat: str = "") -> None:
    contact = _own(user, seat).last() or _create(user, seat)
    intake.post(contact.thread_id, draft, wait=WAIT_SECONDS)


def start_again(user: User, seat: str = "") -> HttpResponse:
    for contact in _own(user, seat):
        _discard(contact)
    return HttpResponseClientRefresh()


def _prefix(user: User, seat: str) -> str:
    return f"{PLAYGROUND}{seat}{user.pk}-"


def _own(user: User, seat: str) -> QuerySet[Contact]:
    """More than one only if a release left them behind."""
    own = Contact.objects.filter(
        identities__kind=AddressKind.API, identities__key__startswith=_prefix(user, seat)
    )
    return own.order_by("pk")


def _create(user: User, seat: str) -> Contact:
    name = f"{user.get_username()} (playground)"
    return contacts.find_or_create(f"{_prefix(user, seat)}0", as_id=True, display_name=name)


@transaction.atomic
def _discard(contact: Contact) -> None:
    """With all that it made, except what the bot was taught from its messages."""
    contacts.hold(contact)
    contact.examples.update(contact=None)
    roots = Contact.objects.filter(pk=contact.pk), Thread.objects.filter(pk=contact.thread_id)
    held = erasure.holdings(*roots)
    for rows in (*erasure.state_changes(held), *erasure.admin_entries(held), *roots):
        rows.delete()
    for file in erasure.files(held):
        file.storage.delete(str(file))
    transaction.on_commit(waiting.announce)
