"""Chatting with the bot through the real pipeline, as a throw-away contact of one's own."""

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
from balcao.core.turns.views import composer, live
from gatte.contacts.models import Contact
from gatte.contacts.rules.phones import AddressKind
from gatte.contacts.services import contacts
from gatte.contacts.services.contacts import PLAYGROUND
from gatte.conversations import services as conversations
from gatte.desk.services import escalations

PLAY = "gatte.change_conversation"
# Long enough for the local engine. A slower answer comes with a poll.
WAIT_SECONDS = 0.5
# In the customers' language, whatever the console's.
OPENERS = (
    "Oi",
    "Meu PDV não está emitindo nota",
    "Quero agendar uma demonstração",
    "Quero falar com um atendente",
)


@pages.page(PLAY)
def chat(request: StaffRequest) -> HttpResponse:
    context = {"title": _("Playground"), "speaker": _("You"), "openers": OPENERS}
    said = Message.objects.none()
    if contact := _own(request.user).last():
        said = Message.objects.filter(thread_id=contact.thread_id).exclude(author=Author.NOTE)
    standing = contact and {
        "conversation": conversations.latest(contact),
        "escalation": escalations.open_for(contact),
        "is_answering": turns.pending(contact.thread_id).exists(),
    }
    return live.show(
        request,
        "gatte/bot/playground/page.html",
        {**context, **(standing or {})},
        regions={
            "heading": "gatte/bot/playground/heading.html",
            "notice": "gatte/bot/playground/notice.html",
        },
        transcript=said,
    )


@pages.action(PLAY)
def say(request: StaffRequest) -> HttpResponse:
    draft = composer.read(request)
    contact = _own(request.user).last() or _create(request.user)
    intake.post(contact.thread_id, draft, wait=WAIT_SECONDS)
    return pages.done()


@pages.action(PLAY)
def restart(request: StaffRequest) -> HttpResponse:
    for contact in _own(request.user):
        _discard(contact)
    return HttpResponseClientRefresh()


def _prefix(user: User) -> str:
    return f"{PLAYGROUND}{user.pk}-"


def _own(user: User) -> QuerySet[Contact]:
    """More than one only if a release left them behind."""
    own = Contact.objects.filter(
        identities__kind=AddressKind.API, identities__key__startswith=_prefix(user)
    )
    return own.order_by("pk")


def _create(user: User) -> Contact:
    name = f"{user.get_username()} (playground)"
    return contacts.find_or_create(f"{_prefix(user)}0", as_id=True, display_name=name)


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
