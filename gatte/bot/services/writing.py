"""Replies that Claude writes. Each is None when there is no usable one."""

import json
import re
from collections.abc import Callable, Sequence

from django.conf import settings

from balcao.core.llm import claude, prompts
from balcao.core.models import Author
from balcao.core.retrieval.values import Hit
from balcao.core.text import figures
from gatte.bot.scene import Written
from gatte.company import services as company
from gatte.contacts.models import Contact
from gatte.contacts.rules import codes

# What the prompt tells Claude to write when the passages do not hold the answer.
NO_ANSWER = "SEM_RESPOSTA"

Earlier = Sequence[dict[str, str]]


def answer(
    question: str, hits: Sequence[Hit], contact: Contact, earlier: Earlier
) -> Written | None:
    passages = [(hit.title, company.fill(hit.passage)) for hit in hits]
    said = [question, *(each["text"] for each in earlier if each["author"] == Author.CONTACT)]
    guard = checked([*said, *(text for passage in passages for text in passage)])
    found = claude.cite(_request("answer", question, contact, earlier), passages, guard)
    if found is None:
        return None
    text, cited = found
    if NO_ANSWER in text:
        return Written("", ())
    return Written(text, tuple(hits[position] for position in cited) or tuple(hits))


def smalltalk(text: str, contact: Contact, earlier: Earlier) -> str | None:
    written = claude.write(_request("smalltalk", text, contact, earlier), checked([text]))
    return None if written and NO_ANSWER in written else written


def checked(sources: Sequence[str]) -> Callable[[str], str]:
    """A reader that refuses a text with a figure or an address that no source has."""
    facts = "\n".join([company.current().name, company.hours().describe(), *sources])

    def read(text: str) -> str:
        if not text or text.startswith(("{", "[", "```")):
            raise ValueError("not a chat message")
        if figures.unsupported(text, facts) or not _addresses(text) <= _addresses(facts):
            raise ValueError("states a number or an address that its sources do not")
        return text

    return read


def _request(name: str, message: str, contact: Contact, earlier: Earlier) -> claude.Request:
    firm, hours = company.current().name, company.hours().describe()
    about = {"name": contact.name, "is_customer": bool(contact.pk and contact.customers.exists())}
    data = {"contact": about, "earlier": earlier, "message": codes.hide(message)}
    return claude.Request(
        purpose=f"gatte.{name}",
        model=settings.CLAUDE_MIDDLE_MODEL,
        system=prompts.read("gatte", name).format(company=firm, hours=hours, no_answer=NO_ANSWER),
        content=json.dumps(data, ensure_ascii=False),
        max_tokens=settings.CLAUDE_REPLY_TOKENS,
        seconds=settings.CLAUDE_REPLY_SECONDS,
    )


_ADDRESS = re.compile(r"(?:https?://|www\.)\S+|(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+", re.IGNORECASE)


def _addresses(text: str) -> set[str]:
    return {found.rstrip(".,;:!?)*_/").lower() for found in _ADDRESS.findall(text)}
