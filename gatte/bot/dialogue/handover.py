"""Calling a person."""

from balcao.core.text import dates
from gatte.bot.commands import Complain, HandOver
from gatte.bot.dialogue import drafts, informing
from gatte.bot.dialogue.effects import Ending, Escalate, FileComplaint, Remember
from gatte.bot.dialogue.outcome import Outcome
from gatte.bot.reading.mood import Mood
from gatte.company.rules.texts import Text
from gatte.conversations.rules.memory import Memory, Offer, Slot
from gatte.conversations.rules.states import State

# Less than other requests need: a person who was not wanted costs less than one who was denied.
LEAST_FOR_A_PERSON = 0.3


def hand_over(out: Outcome, command: HandOver) -> None:
    is_hedged = command.mood is Mood.CONDITION or command.confidence < LEAST_FOR_A_PERSON
    if is_hedged and not command.is_leaving:
        _ask_first(out, Offer.PERSON, Text.ASK_IF_PERSON)
    elif not command.is_leaving:
        escalate(out, command.words, team=command.team)
    elif command.is_explicit:
        out.say(Text.LEAVING)
        escalate(out)
    elif command.mood is Mood.NEGATION:
        out.say(Text.ASK_WHAT)
    else:
        _ask_first(out, Offer.PERSON, Text.OFFER_LEAVING)


def complain(out: Outcome, command: Complain) -> None:
    if command.is_explicit:
        said, grievance = len(out.paragraphs), command.words or out.message.text
        escalate(out, grievance, is_complaint=True)
        protocol = file_complaint(out, grievance)
        out.paragraphs.insert(said, out.scene.wording(Text.COMPLAINT_FILED, protocol=protocol))
    elif command.mood is Mood.NEGATION:
        out.say(Text.ASK_WHAT)
    else:
        _ask_first(out, Offer.COMPLAINT, Text.OFFER_COMPLAINT)


def give_up(out: Outcome, text: Text) -> None:
    """The flow cannot go on. Whoever takes it up is told its answers."""
    about = drafts.summary(out)
    drafts.leave(out, Ending.FAILED)
    informing.answer_deferred(out)
    out.offer(Offer.PERSON, text, about=about)


def escalate(
    out: Outcome,
    reason: str = "",
    *,
    is_complaint: bool = False,
    team: str = "",
    labels: tuple[str, ...] = (),
) -> None:
    if out.flow:
        out.draft.told, labels = drafts.told(out), drafts.labels(out)
        drafts.close(out, Ending.LEFT)
    collected, reason = out.memory.collected, reason or out.message.text
    desk = out.scene.desk(reason, is_complaint=is_complaint, team=team)
    answers = {**out.memory.given, **out.draft.answers, Slot.DOCUMENT: ""}
    draft = out.draft.model_copy(update={"answers": answers})
    if described := drafts.described(out, draft):
        collected[Slot.DESCRIPTION] = described
    out.effects += [Remember(out.memory.details), Escalate(reason, collected, desk.team, labels)]
    out.memory = Memory(greeted=True, files=out.memory.files)
    out.go(State.HUMAN)

    out.say(Text.STILL_QUEUED if out.scene.place else Text.ESCALATED)
    hours, now = desk.hours, out.scene.now
    if not hours.is_open(now) and (opening := hours.next_opening(now)):
        out.say(Text.DESK_OPENS, when=dates.spell(opening))
    if not desk.is_routed:
        out.say(Text.WHILE_WAITING)


def file_complaint(out: Outcome, grievance: str) -> str:
    """One escalation has one complaint, however often the customer repeats it."""
    place = out.scene.place
    if place and place.complaint:
        return place.complaint
    protocol = out.scene.new_protocol()
    out.effects.append(FileComplaint(protocol, grievance, out.hand_over_files()))
    return protocol


def _ask_first(out: Outcome, offer: Offer, text: Text) -> None:
    out.converse()
    out.offer(offer, text, about=out.message.text)
    out.is_complete = True
