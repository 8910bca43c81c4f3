"""The three honest outcomes of a question: an answer, titles to choose from, or "I do not know"."""

import re
from collections.abc import Sequence

from balcao.core.retrieval.values import Hit, Verdict
from balcao.core.text.normalising import shorten
from gatte.bot.commands import Answer, Suggest, Unsure
from gatte.bot.dialogue.outcome import Outcome, numbered
from gatte.bot.knowledge.values import Entry
from gatte.bot.scene import as_hit
from gatte.company.rules.texts import Text
from gatte.conversations.rules.intents import INFORMATIVE, Intent
from gatte.conversations.rules.memory import Deferred, Expectation, Kind, Offer, Option, Slot, Topic
from gatte.flows.rules.definition import TICKET, Action
from gatte.tickets.rules.states import Priority

TOPICS = {
    Intent.INFO_COMPANY: Text.TOPIC_COMPANY,
    Intent.INFO_PRODUCT: Text.TOPIC_PRODUCT,
    Intent.INFO_PLAN: Text.TOPIC_PLAN,
    Intent.INFO_CERTIFICATE: Text.TOPIC_CERTIFICATE,
    Intent.INFO_INTEGRATION: Text.TOPIC_INTEGRATION,
}
# The mark on the article that each sends, and what is searched for when none has it.
MENU_SUBJECTS = {
    Action.COMPANY: (1, "sobre a empresa"),
    Action.PRODUCTS: (2, "produtos e serviços"),
    Action.PLANS: (3, "planos e preços"),
}
MOST_TITLES = 3
# The chance from which a runner-up is offered beside the answer.
RIVAL = 0.1
TITLE_LENGTH = 160

_INVITES_DOCUMENT = re.compile(r"(?<![-\w])(?:CNPJ|CPF)\b", re.IGNORECASE)


def answer(out: Outcome, command: Answer) -> None:
    is_problem = command.topic is Intent.OPEN_TICKET and not out.is_in_flow
    if not (is_problem or out.is_in_flow):
        out.memory.forget_problem()
    rivals = [hit for hit in command.hits[1:] if hit.score >= RIVAL]
    if not _send(out, command.words, command.hits):
        if is_problem and _opens_tickets(out):
            out.converse()
            out.missed[command.words] = Intent.FAQ
            out.offer(TICKET, Text.NO_SOLUTION, about=command.words)
        else:
            admit(out, command.words, Text.NO_ARTICLE, command.topic)
    elif is_problem:
        out.memory.tried += [hit.title for hit in out.articles if hit.title not in out.memory.tried]
        out.say(
            Text.DID_IT_SOLVE_URGENT
            if _is_urgent(out) and _opens_tickets(out)
            else Text.DID_IT_SOLVE
        )
        out.expect(Kind.SOLVED, TICKET, about=command.words)
    elif rivals and out.articles == [command.hits[0]] and not out.is_in_flow:
        # A close second costs a line here, and a whole exchange if it was the one that was meant.
        _offer_titles(out, rivals, Text.SUGGEST_INSTEAD, command.words)


def suggest(out: Outcome, command: Suggest) -> None:
    is_problem = command.topic is Intent.OPEN_TICKET
    out.converse()
    text = Text.SUGGEST_FOR_PROBLEM if is_problem and _opens_tickets(out) else Text.SUGGEST
    _offer_titles(out, command.hits, text, command.words, TICKET if is_problem else "")
    out.is_complete = True


def _offer_titles(
    out: Outcome, hits: Sequence[Hit], text: Text, about: str, flow: str = ""
) -> None:
    out.suggestions = list(hits[:MOST_TITLES])
    options = tuple(
        Option(key=str(hit.key), label=shorten(hit.title, TITLE_LENGTH)) for hit in out.suggestions
    )
    out.say(text, titles=numbered(options))
    out.expect(Kind.TITLES, flow, about=about, options=options)


def admit(out: Outcome, question: str, text: Text, topic: Intent = Intent.FAQ) -> None:
    out.converse()
    if question:
        out.missed[question] = topic if topic in INFORMATIVE else Intent.FAQ
    if out.is_in_flow:
        out.say(Text.NO_ARTICLE_IN_FLOW)
    else:
        out.offer(Offer.PERSON, text, about=question)


def instead(out: Outcome, said: str) -> None:
    """The firm lacks the flow or the records that would serve this. An article may help."""
    found = out.scene.search(said) if said else None
    if found and found.verdict is Verdict.ANSWER:
        answer(out, Answer(found.offered[:1], words=said))
    elif out.is_in_flow:
        out.say(Text.NO_ARTICLE_IN_FLOW)
    else:
        out.converse()
        out.offer(Offer.PERSON, Text.CANNOT_DO, about=said)


def from_menu(out: Outcome, action: Action) -> None:
    out.converse()
    if action is Action.FAQ:
        titles = "\n".join(f"• {title}" for title in out.scene.faq_titles())
        out.say(Text.FAQ_INDEX if titles else Text.FAQ_EMPTY, titles=titles)
        return
    mark, subject = MENU_SUBJECTS[action]
    entry = out.scene.on_menu(mark)
    if not entry and (offered := out.scene.search(subject).offered):
        # The menu is not to change by itself.
        _offer_titles(out, offered, Text.SUGGEST, subject)
    else:
        send_whole(out, entry)


def send_whole(out: Outcome, entry: Entry | None) -> None:
    if entry:
        _send(out, "", (as_hit(entry),))
    else:
        admit(out, "", Text.NO_ARTICLE)


def add(out: Outcome, command: Answer | Suggest | Unsure) -> None:
    """A question that lost to another wish: answered now, or when the flow that won has ended."""
    if out.is_in_flow and out.path:
        out.memory.deferred.append(Deferred(intent=command.topic, question=command.words))
        out.say(Text.DEFERRED, topics=_topic(out, command.topic))
        return
    hits = command.hits if isinstance(command, Answer) else ()
    if not (hits and hits[0].key in [each.key for each in out.articles]):
        _answer_aside(out, command.words, command.topic, hits)


def answer_deferred(out: Outcome) -> None:
    questions, out.memory.deferred = out.memory.deferred, []
    for each in questions:
        out.say(Text.DEFERRED_ANSWER, topic=_topic(out, each.intent))
        found = out.scene.search(each.question)
        hits = found.hits[:1] if found.verdict is Verdict.ANSWER else ()
        _answer_aside(out, each.question, each.intent, hits)


def _answer_aside(out: Outcome, question: str, topic: Intent, hits: tuple[Hit, ...]) -> None:
    """Asks nothing, since the reply may end with a question of its own."""
    if hits and _write(out, question, hits):
        return
    if titles := [f"• {hit.title}" for hit in out.scene.search(question).offered]:
        out.say(Text.TITLES_TO_TYPE, question=shorten(question, 80), titles="\n".join(titles))
    else:
        out.missed[question] = topic
        out.say(Text.NO_ARTICLE_ON, question=shorten(question, 80))


def _send(out: Outcome, question: str, hits: tuple[Hit, ...]) -> bool:
    if not _write(out, question, hits):
        return False
    out.converse()
    if not out.is_in_flow:
        kind = Kind.DOCUMENT if _INVITES_DOCUMENT.search(out.paragraphs[-1]) else Kind.SOLVED
        out.memory.asked = Expectation(kind=kind, at=out.scene.now, about=question or hits[0].title)
    return True


def _write(out: Outcome, question: str, hits: tuple[Hit, ...]) -> bool:
    written = out.scene.write(question, hits)
    if written.sources:
        out.paragraphs.append(written.text)
        out.articles += written.sources
        first = written.sources[0]
        out.memory.topic = Topic(article=first.key, question=question, title=first.title)
    return bool(written.sources)


def _opens_tickets(out: Outcome) -> bool:
    return TICKET in out.scene.bot.flows


def _is_urgent(out: Outcome) -> bool:
    return out.memory.given.get(Slot.PRIORITY) in (Priority.CRITICAL, Priority.HIGH)


def _topic(out: Outcome, intent: Intent) -> str:
    return out.scene.wording(TOPICS.get(intent, Text.TOPIC_FAQ))
