"""Calling a person."""

from gatte.rules import dates
from gatte.rules.dialogue.effects import Escalate, FileComplaint, Remember
from gatte.rules.dialogue.memory import Draft, Field
from gatte.rules.dialogue.talk import Talk
from gatte.rules.states import State
from gatte.rules.texts import Text


def escalate(talk: Talk) -> None:
    collected = dict(talk.draft.answers)
    if talk.draft.opening:
        # Until the form has a description, the opening message is all that says what is wrong.
        collected.setdefault(Field.DESCRIPTION, talk.draft.opening)
    talk.effects += [Remember(collected), Escalate(talk.text, collected)]
    talk.memory.draft, talk.memory.misses, talk.memory.deferred = Draft(), 0, []
    talk.memory.inquiry = None
    talk.go(State.HUMAN)

    talk.say(Text.STILL_QUEUED if talk.world.place else Text.ESCALATED)
    hours, now = talk.world.hours, talk.heard.now
    if not hours.is_open(now) and (opening := hours.next_opening(now)):
        talk.say(Text.DESK_OPENS, when=dates.spell(opening))
    talk.say(Text.WHILE_WAITING)


def complain(talk: Talk) -> None:
    said = len(talk.paragraphs)
    escalate(talk)
    protocol = file_complaint(talk)
    talk.paragraphs.insert(said, talk.world.wording(Text.COMPLAINT_FILED, protocol=protocol))


def file_complaint(talk: Talk) -> str:
    """One escalation has one complaint, however often the customer repeats it."""
    place = talk.world.place
    if place and place.complaint:
        return place.complaint
    protocol = talk.world.new_protocol()
    talk.effects.append(FileComplaint(protocol, talk.text, talk.hand_over_files()))
    return protocol
