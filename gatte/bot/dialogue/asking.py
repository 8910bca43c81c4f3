"""A step that asks: its question, and asking again, skipping it or going back."""

from balcao.core.text import dates
from gatte.bot import position
from gatte.bot.dialogue import drafts
from gatte.bot.dialogue.outcome import Outcome
from gatte.bot.reading import typed_answers
from gatte.bot.reading.mood import is_question
from gatte.channels.rules import options
from gatte.company.rules.texts import Text
from gatte.conversations.rules.memory import Slot
from gatte.flows.rules import stock
from gatte.flows.rules.definition import Ask, Type
from gatte.flows.rules.program import Node

_RETRIES = {
    Type.TEXT: Text.BAD_TEXT,
    Type.NAME: Text.BAD_NAME,
    Type.EMAIL: Text.BAD_REQUIRED_EMAIL,
    Type.PHONE: Text.BAD_PHONE,
    Type.DOCUMENT: Text.BAD_DOCUMENT,
    Type.NUMBER: Text.BAD_NUMBER,
    Type.DATE: Text.BAD_DATE,
    Type.DATETIME: Text.BAD_WHEN,
    Type.CHOICE: Text.BAD_CHOICE,
    Type.YES_NO: Text.BAD_YES_NO,
    Type.FILE: Text.BAD_FILE,
}


def step(out: Outcome, node: Node, ask: Ask) -> bool:
    flow, draft = out.running, out.draft
    given = position.answer(draft, position.slot_of(flow, ask.ask))
    if given or (given == "" and ask.optional):
        return True
    out.go(flow.state_at(ask.ask))
    if ask.type is Type.DATETIME and draft.date and not draft.time:
        out.say(Text.ASK_TIME, date=dates.spell_date(draft.date))
    elif ask.type is Type.DATETIME and draft.time and not draft.date:
        out.say(Text.ASK_DATE, time=dates.spell_time(draft.time))
    else:
        out.paragraphs.append(_with_options(out, ask, ask.text))
    draft.question = out.paragraphs[-1]
    return False


def again(out: Outcome, ask: Ask) -> None:
    # Only the first wording explains the priorities.
    wants_explaining = out.at.slot is Slot.PRIORITY and is_question(out.message.text)
    retry = ask.text if wants_explaining else ask.retry
    said = retry or out.scene.wording(_RETRIES[ask.type])
    out.paragraphs.append(_with_options(out, ask, said))


def skip(out: Outcome) -> None:
    ask = out.at.ask
    if ask and ask.optional:
        drafts.put(out, out.at.slot, drafts.default(out, ask))
        out.draft.forget_time()
        out.say(Text.SKIPPED)
    else:
        out.say(Text.CANNOT_SKIP)


def back(out: Outcome) -> bool:
    """Withdraw the previous answer, so that it is asked for again. False when there is none."""
    earlier = position.passed(out.running, out.draft, out.state)
    if not earlier and not out.draft.settled:
        return False
    slot = position.slot_of(out.running, earlier[-1]) if earlier else None
    if slot is None or drafts.is_settled(out, slot):
        out.say(Text.ALREADY_SETTLED)
    else:
        drafts.put(out, slot, None)
        out.draft.forget_time()
        out.draft.done.pop(out.draft.step, None)
    return True


def _with_options(out: Outcome, ask: Ask, template: str) -> str:
    text = drafts.worded(out, template)
    if template in stock.SHARED:
        return text
    is_listed = options.question(text) is not None
    if ask.optional and "pular" not in text.lower():
        text += ("\n\n" if is_listed else " ") + out.scene.wording(Text.MAY_SKIP)
    listed = ("Sim", "Não") if ask.type is Type.YES_NO else ask.options
    if not listed or (is_listed and (ask.type is Type.YES_NO or "*1* " in text)):
        return text
    mark = "•" if typed_answers.are_numbers(listed) else "*{}*"
    return f"{text}\n\n" + "\n".join(f"{mark.format(n)} {e}" for n, e in enumerate(listed, 1))
