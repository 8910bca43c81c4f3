"""Replies that Claude writes. Each is None when there is no usable one."""

from collections.abc import Sequence

from django.conf import settings

from balcao.core.llm import claude, prompts
from balcao.core.rules import figures
from gatte.engine.prompting import Context, as_data
from gatte.models import Contact
from gatte.rules import links
from gatte.rules.knowledge import Entry
from gatte.services import company

# What the prompt tells Claude to write when the articles do not hold the answer.
NO_ANSWER = "SEM_RESPOSTA"


def answer(
    question: str, articles: Sequence[Entry], contact: Contact, context: Context
) -> str | None:
    if not claude.available():
        return None
    sources = [{"title": entry.title, "text": company.fill(entry.body)} for entry in articles]
    return _write("answer", question, contact, context, sources)


def smalltalk(text: str, contact: Contact, context: Context) -> str | None:
    written = _write("smalltalk", text, contact, context, []) if claude.available() else None
    return None if written == NO_ANSWER else written


def _write(
    name: str, message: str, contact: Contact, context: Context, sources: list[dict[str, str]]
) -> str | None:
    firm, hours = company.current().name, company.hours().describe()
    facts = "\n".join([firm, hours, *(text for source in sources for text in source.values())])

    def read(text: str) -> str:
        if NO_ANSWER in text:
            return NO_ANSWER
        if not text or text.startswith(("{", "[", "```")):
            raise ValueError("not a chat message")
        if figures.unsupported(text, facts) or not links.find(text) <= links.find(facts):
            raise ValueError("states a number or an address that the articles do not")
        return text

    about = {"name": contact.name, "is_customer": contact.customers.exists()}
    request = claude.Request(
        purpose=f"gatte.{name}",
        model=settings.CLAUDE_MIDDLE_MODEL,
        system=prompts.read("gatte", name).format(company=firm, hours=hours, no_answer=NO_ANSWER),
        content=as_data(message, context, contact=about, articles=sources),
        max_tokens=settings.CLAUDE_REPLY_TOKENS,
        seconds=settings.CLAUDE_REPLY_SECONDS,
    )
    return claude.write(request, read)
