"""A suggested reply and a summary, shown above the composer. Both are POSTs: they cost tokens."""

from collections.abc import Iterator

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.models import Author
from balcao.core.text.normalising import shorten, words
from balcao.core.turns.views.traces import Fact
from gatte.bot.services import advice
from gatte.contacts.models import Contact
from gatte.conversations import labels as conversation_labels
from gatte.conversations.rules.intents import Intent
from gatte.desk.models import WORK
from gatte.desk.services import escalations
from gatte.desk.views import dossier
from gatte.tickets.models import Ticket
from gatte.tickets.rules.states import UNRESOLVED

QUOTE_CHARACTERS = 200
# These say nothing about what the customer wants.
ASIDES = (Intent.MENU_OPEN, Intent.MENU_OPTION, Intent.SMALLTALK, Intent.UNKNOWN)


@pages.action(WORK)
def suggest(request: StaffRequest, pk: int) -> HttpResponse:
    suggestion = advice.suggest(*_subject(request, pk))
    return render(request, "gatte/bot/suggestion.html", {"suggestion": suggestion})


@pages.action(WORK)
def summarise(request: StaffRequest, pk: int) -> HttpResponse:
    contact, ticket = _subject(request, pk)
    collected = dossier.collected(contact)
    summary = advice.summarise(contact, ticket, collected)
    facts = [] if summary else [*_outline(contact), *dossier.answers(collected)]
    if ticket and (comment := ticket.comments.last()):
        facts.append(Fact(_("Last comment"), shorten(comment.text, QUOTE_CHARACTERS)))
    context = {"summary": summary, "facts": [fact for fact in facts if fact.value]}
    return render(request, "gatte/bot/summary.html", context)


def _subject(request: StaffRequest, pk: int) -> tuple[Contact, Ticket | None]:
    contact = get_object_or_404(Contact, pk=pk)

    class SubjectForm(forms.Form):
        ticket = forms.ModelChoiceField(contact.tickets.all(), required=False)

    return contact, pages.cleaned(SubjectForm(request.POST))["ticket"]


def _outline(contact: Contact) -> Iterator[Fact]:
    """A summary made of what is on record."""
    said = advice.recent(contact, with_notes=True)
    found = (intent for each in said if each.turn for intent in each.turn.trace.get("intents", ()))
    subjects = (
        conversation_labels.INTENTS.get(intent)
        for intent in dict.fromkeys(found)
        if intent not in ASIDES
    )
    yield Fact(_("Subjects"), ", ".join(str(subject) for subject in subjects if subject))
    escalation = escalations.open_for(contact)
    reason = escalation.reason if escalation else ""
    yield Fact(_("Request"), shorten(reason, QUOTE_CHARACTERS))
    for label, author in (
        (_("Last from the customer"), Author.CONTACT),
        (_("Last reply"), Author.AGENT),
        (_("Last note"), Author.NOTE),
    ):
        texts = (each.said for each in reversed(said) if each.author == author)
        # A menu digit or an "ok" tells nothing.
        last = next((text for text in texts if len(words(text)) > 1), "")
        yield Fact(label, "" if last == reason else shorten(last, QUOTE_CHARACTERS))
    for ticket in contact.tickets.filter(state__in=UNRESOLVED).order_by("-pk")[: advice.TICKETS]:
        description = shorten(ticket.description, QUOTE_CHARACTERS)
        yield Fact(ticket.protocol, f"{ticket.get_state_display()} · {description}")
