"""Replies to what asks for nothing: pleasantries, and what was not understood."""

from gatte.bot.commands import Chat, Unsure
from gatte.bot.dialogue import menu
from gatte.bot.dialogue.outcome import Outcome
from gatte.bot.reading.acts import Act
from gatte.company.rules.texts import Text
from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.memory import Kind, Offer

MISSES_BEFORE_OFFER = 2
REPLIES = {
    Act.THANKS: Text.YOU_ARE_WELCOME,
    Act.GOODBYE: Text.GOODBYE,
    Act.WAIT: Text.TAKE_YOUR_TIME,
    Act.ACKNOWLEDGE: Text.ACKNOWLEDGED,
    Act.YES: Text.ACKNOWLEDGED,
    Act.NO: Text.OFFER_DECLINED,
    Act.SOLVED: Text.GLAD_IT_WORKED,
    Act.FEEDBACK: Text.THANKS_FOR_TELLING,
    Act.HAS_QUESTION: Text.FAQ_EMPTY,
}
# Someone who opens with one of these is going on from an earlier conversation.
_NO_OPENING = (Act.WAIT, Act.ACKNOWLEDGE, Act.FEEDBACK, Act.SOLVED, Act.HAS_QUESTION)


def reply(out: Outcome, command: Chat) -> None:
    act, asked = command.act, out.scene.memory.asked
    out.keep_expecting()
    out.memory.doubted = out.memory.doubted or dict(out.scene.memory.doubted)
    if act in (Act.WAIT, Act.HAS_QUESTION) or (act is Act.ACKNOWLEDGE and _asks_for_time(command)):
        out.is_complete = True
    if out.is_in_flow or out.memory.doubted:
        if out.is_complete:
            out.say(REPLIES[act] if act is Act.HAS_QUESTION else Text.TAKE_YOUR_TIME)
    elif not out.scene.memory.greeted and act not in _NO_OPENING:
        menu.show(out)
    elif act is Act.ACKNOWLEDGE and asked and asked.kind is Kind.SOLVED and asked.subject:
        out.say(Text.TELL_ME_LATER)
    elif asked and asked.kind is Kind.WHICH and not out.is_complete:
        out.paragraphs.append(asked.question)
    elif act is Act.ACKNOWLEDGE and asked and asked.kind is Kind.OFFER and not out.is_complete:
        out.say(Text.OFFER_STANDS)
    else:
        out.converse()
        written = None if act in REPLIES else out.scene.smalltalk(command.words)
        out.paragraphs.append(written or out.scene.wording(REPLIES.get(act, Text.SMALLTALK)))


def miss(out: Outcome, command: Unsure) -> None:
    # What a supervisor has declared out of scope is no longer news to them.
    if not out.scene.lessons.recall(command.words):
        out.missed[command.words] = command.topic
    out.memory.misses = out.scene.memory.misses + 1
    is_off_topic, asked = command.topic is Intent.OUT_OF_SCOPE, out.scene.memory.asked
    if asked and asked.kind is Kind.SOLVED and asked.subject and not out.scene.memory.misses:
        out.keep_expecting()
        out.paragraphs.append(asked.question)
    elif not out.scene.memory.greeted:
        if len(command.words.split()) > 2:
            out.say(Text.OUT_OF_SCOPE if is_off_topic else Text.UNSURE_AT_FIRST)
        menu.show(out)
    elif out.memory.misses >= MISSES_BEFORE_OFFER and not out.is_in_flow:
        out.offer(Offer.PERSON, Text.OFFER_PERSON, about=command.words)
    else:
        out.say(Text.OUT_OF_SCOPE if is_off_topic else Text.NOT_UNDERSTOOD)


def _asks_for_time(command: Chat) -> bool:
    """ "vou verificar" does; a bare "ok" waits for the bot to go on."""
    return len(command.words.split()) > 1 and "vou" in command.words.lower().split()
