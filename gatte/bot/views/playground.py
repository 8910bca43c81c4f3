"""Chatting with the bot through the real pipeline, as a throw-away contact of one's own."""

from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.models import Author, Message
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import intake, turns
from balcao.core.turns.views import composer, live
from gatte.contacts.models import Contact
from gatte.contacts.rules.phones import AddressKind
from gatte.contacts.services import contacts
from gatte.contacts.services.contacts import PLAYGROUND
from gatte.conversations import services as conversations
from gatte.desk.models import Escalation
from gatte.desk.services import escalations
from gatte.sales.models import Demo
from gatte.sales.services import demos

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
    if contact := _current(request.user):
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
    contact = _current(request.user) or _create(request.user, after=0)
    intake.post(contact.thread_id, draft, wait=WAIT_SECONDS)
    return pages.done()


@pages.action(PLAY)
def restart(request: StaffRequest) -> HttpResponse:
    contact = _current(request.user)
    if contact and contact.conversations.exists():
        _retire(contact)
        _create(request.user, after=contact.pk)
    return HttpResponseClientRefresh()


def _prefix(user: User) -> str:
    return f"{PLAYGROUND}{user.pk}-"


def _current(user: User) -> Contact | None:
    own = Contact.objects.filter(
        identities__kind=AddressKind.API, identities__key__startswith=_prefix(user)
    )
    return own.order_by("pk").last()


def _create(user: User, *, after: int) -> Contact:
    """The address follows from the previous contact's id, so a double click makes only one."""
    name = f"{user.get_username()} (playground)"
    return contacts.find_or_create(f"{_prefix(user)}{after}", as_id=True, display_name=name)


@transaction.atomic
def _retire(contact: Contact) -> None:
    """Free what real customers need: the place in the queue, and the demo's slot."""
    contacts.hold(contact)
    for demo in contact.demos.filter(state=Demo.State.SCHEDULED):
        demos.perform(demo, Move(Demo.cancel.__name__))
    if escalation := escalations.open_for(contact):
        if escalation.state == Escalation.State.WAITING:
            escalations.perform(escalation, Move(escalations.CLAIM))
        escalations.perform(escalation, Move(escalations.CLOSE))
