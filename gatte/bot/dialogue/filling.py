"""Keeping the values in a message, wherever they appear, and confirming those in doubt."""

import datetime as dt
from collections.abc import Sequence

from gatte.bot import position
from gatte.bot.commands import Fill
from gatte.bot.dialogue import booking, drafts, handover, menu, verifying
from gatte.bot.dialogue.effects import Correct
from gatte.bot.dialogue.outcome import Outcome
from gatte.bot.position import Own
from gatte.company.rules.texts import Text
from gatte.contacts.rules import taxpayer_ids
from gatte.conversations.rules.memory import KEPT, PERSONAL, Kind, Slot
from gatte.flows.rules import values
from gatte.flows.rules.definition import TICKET, Type

LABELS = {
    Slot.NAME: Text.VALUE_NAME,
    Slot.EMAIL: Text.VALUE_EMAIL,
    Slot.COMPANY: Text.VALUE_COMPANY,
    Slot.DOCUMENT: Text.VALUE_DOCUMENT,
}


def take(out: Outcome, fills: Sequence[Fill]) -> None:
    asked = out.scene.memory.asked
    is_same_problem = out.is_in_flow or (asked is not None and asked.subject == TICKET)
    if not is_same_problem and any(fill.slot is Slot.DESCRIPTION for fill in fills):
        out.memory.forget_problem()
    for fill in fills:
        if isinstance(fill.slot, Own):
            _own(out, fill.slot, fill)
        elif fill.is_doubtful and fill.value:
            out.memory.doubted[fill.slot] = fill.value
        elif fill.slot is Slot.WHEN:
            booking.consider(out, fill.value or "")
        elif fill.slot is Slot.CODE:
            verifying.check(out, fill.value)
        elif out.is_in_flow:
            _answer(out, fill.slot, fill)
        else:
            _note(out, fill.slot, fill)


def follow_up(out: Outcome, fills: Sequence[Fill]) -> None:
    """Reply to a message that asks for nothing, and gave these values or none."""
    kept = {fill.slot: fill for fill in fills if not fill.is_doubtful}
    invited = out.scene.memory.asked
    if out.is_in_flow or out.memory.doubted or Slot.CODE in kept:
        return
    if Slot.DOCUMENT in kept and out.memory.inquiry:
        verifying.serve(out, out.memory.inquiry.question, kept[Slot.DOCUMENT].value)
    elif Slot.DOCUMENT in kept and invited and Kind.DOCUMENT in (invited.kind, invited.subject):
        # The answer said that staff need it, so it goes to them with the question.
        handover.escalate(out, f"{invited.about}\n{out.message.text}")
    elif any(fill.is_correction for fill in fills) or not (kept or out.message.files):
        out.keep_expecting()
    elif not kept:
        out.keep_expecting()
        if not out.message.unheard:
            out.say(Text.AFTER_FILE if out.scene.bot.has_stock_menu else Text.AFTER_FILE_NO_TICKET)
    elif invited and invited.question and invited.kind in (Kind.OFFER, Kind.SOLVED, Kind.TITLES):
        out.keep_expecting()
        out.paragraphs.append(invited.question)
    elif out.scene.memory.greeted:
        out.say(Text.NOTED)
    else:
        menu.show(out)


def ask_to_confirm(out: Outcome) -> None:
    lines = (
        out.scene.wording(LABELS[slot], value=_shown(slot, value))
        for slot, value in out.memory.doubted.items()
    )
    out.say(Text.CONFIRM_VALUES, values="\n".join(lines))
    earlier = out.scene.memory.asked
    if earlier and earlier.kind is Kind.DOCUMENT:
        out.expect(Kind.VALUES, earlier.kind, about=earlier.about)
    else:
        out.expect(Kind.VALUES)


def confirm(out: Outcome, *, agrees: bool) -> None:
    if agrees:
        fills = [Fill(slot, value) for slot, value in out.scene.memory.doubted.items()]
        take(out, fills)
        follow_up(out, fills)
    else:
        out.say(Text.TYPE_IT)


def _answer(out: Outcome, slot: Slot, fill: Fill) -> None:
    answers, at = out.draft.answers, out.at
    is_asked = slot in at.flow.roles.values()
    if slot not in PERSONAL and slot not in at.flow.roles.values():
        return
    if drafts.is_settled(out, slot):
        if fill.value != answers.get(slot):
            out.say(Text.ALREADY_SETTLED)
        return
    earlier = answers.pop(slot, None)
    if fill.is_correction and slot in KEPT and not is_asked:
        _note(out, slot, fill)
    elif fill.value is None:
        return
    elif slot is Slot.DESCRIPTION and earlier:
        # A problem is often told in several messages, of which the first moves the form on.
        answers[slot] = f"{earlier}\n{fill.value}"
        out.say(Text.DESCRIPTION_EXTENDED)
    else:
        answers[slot] = fill.value
        if slot in LABELS and earlier not in (None, fill.value):
            out.say(Text.CORRECTED, value=_shown(slot, fill.value))
        elif slot is Slot.DESCRIPTION and at.slot is not slot:
            out.say(Text.DESCRIPTION_EXTENDED)


def _own(out: Outcome, slot: Own, fill: Fill) -> None:
    ask, draft = out.flow.asks.get(slot.name) if out.flow else None, out.draft
    if ask is None:
        out.early |= {slot.name: fill.value} if fill.value else {}
        return
    if drafts.is_settled(out, slot):
        if ask.type is not Type.FILE:
            out.say(Text.ALREADY_SETTLED)
        return
    earlier, value = position.answer(draft, slot), fill.value
    if ask.type is Type.DATETIME:
        draft.forget_time()
        day, _, clock = (value or "T").partition("T")
        if not (day and clock):
            draft.date = dt.date.fromisoformat(day) if day else None
            draft.time = dt.time.fromisoformat(clock) if clock else None
            value = None
    drafts.put(out, slot, value)
    if value and ask.type is Type.FILE:
        draft.files.setdefault(slot.name, []).extend(file.id for file in out.message.files)
    elif value and earlier not in (None, value):
        out.say(Text.CORRECTED, value=values.of_answer(ask, value).shown)
    # A date can be read in more than one way, so it is always said back.
    elif value and (out.at.slot != slot or ask.type in (Type.DATE, Type.DATETIME)):
        out.say(Text.NOTED_VALUE, label=ask.title, value=values.of_answer(ask, value).shown)


def _note(out: Outcome, slot: Slot, fill: Fill) -> None:
    if fill.value is None:
        out.say(Text.HOW_TO_CORRECT)
    elif fill.is_correction:
        out.memory.given.pop(slot, None)
        out.effects.append(Correct(slot, fill.value))
        out.remembered[slot] = fill.value
        out.say(Text.CORRECTED, value=fill.value)
    else:
        out.memory.given[slot] = fill.value


def _shown(slot: Slot, value: str) -> str:
    return taxpayer_ids.display(value) if slot is Slot.DOCUMENT else value
