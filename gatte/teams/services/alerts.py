"""Telling an agent that something needs them. An alert goes once they have seen its subject."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import Model, QuerySet

from balcao.core.accounts.services import roles
from balcao.core.text.normalising import shorten
from gatte.contacts.models import Contact
from gatte.teams import rules
from gatte.teams.models import Alert

READ_NOTES = "gatte.view_escalation"
EXCERPT = 200


def about(subject: Model) -> QuerySet[Alert]:
    """A subject is a ticket, or a contact for their chat."""
    return Alert.objects.filter(**_naming(subject))


def send(
    user: User | None, kind: Alert.Kind, subject: Model, *, by: User | None = None, text: str = ""
) -> None:
    """Nobody is told of what they did themselves."""
    if user is None or user == by:
        return
    if kind != Alert.Kind.MENTION:
        about(subject).filter(user=user, kind=kind).delete()
    text = shorten(text, EXCERPT)
    Alert.objects.create(user=user, kind=kind, by=by, text=text, **_naming(subject))


def withdraw(subject: Model) -> None:
    """Call when it changes hands or ends: what was meant for its holder no longer needs them."""
    about(subject).exclude(kind__in=(Alert.Kind.MENTION, Alert.Kind.MISSED)).delete()


def dismiss(user: User, subject: Model, up_to: int) -> None:
    """`up_to` is the id of the last alert that the user's screen knew of."""
    about(subject).filter(user=user, pk__lte=up_to).delete()


def readers() -> QuerySet[User]:
    """Those whom a note can mention."""
    return roles.holders(READ_NOTES).filter(is_staff=True).order_by("first_name", "username")


def mention(note: str, subject: Model, by: User | None) -> None:
    if "@" not in note:
        return
    users = {user.pk: user for user in readers()}
    known = [rules.Colleague(pk, user.username, user.get_full_name()) for pk, user in users.items()]
    for each in sorted(rules.mentioned(note, known)):
        send(users[each], Alert.Kind.MENTION, subject, by=by, text=note)


def _naming(subject: Model) -> dict[str, Any]:
    return {"contact" if isinstance(subject, Contact) else "ticket": subject}
