"""A suggested reply and a summary, for an agent to read. Nothing here writes to a customer."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.conf import settings
from django.utils import translation

from balcao.core.llm import claude, prompts
from balcao.core.models import Author, Message
from balcao.core.retrieval.values import Hit
from balcao.core.text.normalising import shorten
from gatte.bot.knowledge import services as knowledge
from gatte.bot.services import writing
from gatte.bot.services.scene import EARLIER_CHARACTERS
from gatte.company import services as company
from gatte.contacts.models import Contact
from gatte.contacts.rules import codes
from gatte.tickets.models import Ticket

MESSAGES = 30
TICKETS = 3
# How many of the customer's latest messages may hold the question.
QUESTIONS = 4


@dataclass(frozen=True)
class Suggestion:
    text: str
    articles: Sequence[Hit]
    by_claude: bool


def suggest(contact: Contact, ticket: Ticket | None = None) -> Suggestion | None:
    """Claude's draft, or else the best article. No private note goes into either."""
    said = recent(contact, with_notes=False)
    asked = [each.said for each in reversed(said) if each.author == Author.CONTACT and each.said]
    articles = _articles([ticket.description] if ticket else asked[:QUESTIONS])
    sources = [{"title": hit.title, "text": company.fill(hit.passage)} for hit in articles]
    if text := _ask("suggest", contact, ticket, sources, {}, with_notes=False):
        return Suggestion(text, articles, by_claude=True)
    return Suggestion(sources[0]["text"], articles[:1], by_claude=False) if articles else None


def summarise(contact: Contact, ticket: Ticket | None, collected: Mapping[str, str]) -> str | None:
    """None when Claude gives no usable summary."""
    return _ask("summarise", contact, ticket, [], collected, with_notes=True)


def recent(contact: Contact, *, with_notes: bool) -> list[Message]:
    said = Message.objects.filter(thread_id=contact.thread_id).select_related("turn")
    if not with_notes:
        said = said.exclude(author=Author.NOTE)
    return list(said.order_by("-pk")[:MESSAGES])[::-1]


def _articles(questions: Sequence[str]) -> Sequence[Hit]:
    """Those that answer the first question that has any."""
    return next(filter(None, (knowledge.search(question).offered for question in questions)), ())


def _ask(
    name: str,
    contact: Contact,
    ticket: Ticket | None,
    articles: Sequence[Mapping[str, str]],
    collected: Mapping[str, str],
    *,
    with_notes: bool,
) -> str | None:
    said = recent(contact, with_notes=with_notes)
    if not claude.available(settings.CLAUDE_MIDDLE_MODEL) or not (said or ticket):
        return None
    firm, hours = company.current().name, company.hours().describe()
    tickets = [
        {"protocol": each.protocol, "state": each.state, "text": _short(each.description)}
        for each in ([ticket] if ticket else contact.tickets.order_by("-pk")[:TICKETS])
    ]
    lines = [{"author": each.author, "text": _short(each.said)} for each in said]
    # A ticket's other comments are messages too, and so are already among the lines.
    if ticket and with_notes:
        notes = ticket.comments.filter(is_public=False, from_customer=False).order_by("-pk")
        lines += [{"author": Author.NOTE, "text": _short(each.text)} for each in notes[:MESSAGES]]
    records = [*tickets, *lines, *articles, collected]
    read = writing.checked([contact.name, *(value for each in records for value in each.values())])
    data = {
        "contact": contact.name,
        "tickets": tickets,
        "articles": articles,
        "collected": collected,
        "messages": lines,
    }
    request = claude.Request(
        purpose=f"gatte.{name}",
        model=settings.CLAUDE_MIDDLE_MODEL,
        system=prompts.read("gatte", name).format(
            company=firm, hours=hours, language=translation.get_language()
        ),
        content=json.dumps(data, ensure_ascii=False),
        max_tokens=settings.CLAUDE_REPLY_TOKENS,
        seconds=settings.CLAUDE_REPLY_SECONDS,
    )
    return claude.write(request, read)


def _short(text: str) -> str:
    return shorten(codes.hide(text), EARLIER_CHARACTERS)
