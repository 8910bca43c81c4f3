"""Keeping the values in a message, wherever they appear, and confirming those in doubt."""

from collections.abc import Sequence

from gatte.bot.commands import Fill
from gatte.bot.dialogue import booking, handover, menu, verifying
from gatte.bot.dialogue.effects import Correct
from gatte.bot.dialogue.outcome import Outcome
from gatte.bot.flows import STEP_AT, TICKET
from gatte.company.rules.texts import Text
from gatte.contacts.rules import taxpayer_ids
from gatte.conversations.rules.memory import Kind, Slot

LABELS = {
    Slot.NAME: Text.VALUE_NAME,
    Slot.EMAIL: Text.VALUE_EMAIL,
    Slot.COMPANY: Text.VALUE_COMPANY,
    Slot.DOCUMENT: Text.VALUE_DOCUMENT,
}


def take(out: Outcome, fills: Sequence[Fill]) -> None:
    asked = out.scene.memory.asked
    is_same_problem = out.is_in_flow or (asked is not None and asked.subject == TICKET.name)
    if not is_same_problem and any(fill.slot is Slot.DESCRIPTION for fill in fills):
        out.memory.forget_problem()
    for fill in fills:
        if fill.is_doubtful and fill.value:
            out.memory.doubted[fill.slot] = fill.value
        elif fill.slot is Slot.WHEN:
            booking.consider(out, fill.value or "")
        elif fill.slot is Slot.CODE:
            verifying.check(out, fill.value or "")
        elif out.is_in_flow:
            _answer(out, fill)
        else:
            _note(out, fill)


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
            out.say(Text.AFTER_FILE)
    elif invited and invited.question and invited.kind in (Kind.OFFER, Kind.SOLVED, Kind.TITLES):
        out.keep_expecting()
        out.paragraphs.append(invited.question)
    elif out.scene.memory.greeted:
        out.say(Text.NOTED)
    else:
        menu.show(out)


def ask_to_confirm(out: Outcome) -> None:
    lines = (
        out.scene.wording(
            LABELS[slot], value=taxpayer_ids.display(value) if slot is Slot.DOCUMENT else value
        )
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


def _answer(out: Outcome, fill: Fill) -> None:
    answers, slot = out.draft.answers, fill.slot
    earlier = answers.pop(slot, None)
    if fill.value is None:
        return
    answers[slot] = fill.value
    if slot is Slot.DESCRIPTION and earlier:
        # A problem is often told in several messages, of which the first moves the form on.
        answers[slot] = f"{earlier}\n{fill.value}"
        out.say(Text.DESCRIPTION_EXTENDED)
    elif slot in LABELS and earlier not in (None, fill.value):
        out.say(Text.CORRECTED, value=fill.value)
    elif slot is Slot.DESCRIPTION and STEP_AT[out.state].slot is not slot:
        out.say(Text.DESCRIPTION_EXTENDED)


def _note(out: Outcome, fill: Fill) -> None:
    if fill.value is None:
        out.say(Text.HOW_TO_CORRECT)
    elif fill.is_correction:
        out.memory.given.pop(fill.slot, None)
        out.effects.append(Correct(fill.slot, fill.value))
        out.say(Text.CORRECTED, value=fill.value)
    else:
        out.memory.given[fill.slot] = fill.value
