"""The demo flow: a date and time, then a confirmation."""

from datetime import datetime, time
from typing import Literal

from balcao.core.rules.text import words
from gatte.rules import answers, certain, dates, slots
from gatte.rules.dialogue import forms, informing
from gatte.rules.dialogue.effects import BookDemo, CancelDemo
from gatte.rules.dialogue.memory import Draft, Field
from gatte.rules.dialogue.talk import Talk
from gatte.rules.slots import Obstacle
from gatte.rules.states import State
from gatte.rules.texts import Text

OBSTACLES = {
    Obstacle.PAST: Text.SLOT_PAST,
    Obstacle.HOLIDAY: Text.SLOT_HOLIDAY,
    Obstacle.CLOSED: Text.SLOT_CLOSED,
    Obstacle.TAKEN: Text.SLOT_TAKEN,
    Obstacle.TOO_FAR: Text.SLOT_TOO_FAR,
}
CONFIRMATION_OPTIONS = {1: True, 2: False}
# Where the offers centre for someone who names only a part of the day.
PARTS_OF_DAY = {"manha": time(10), "cedo": time(9), "tarde": time(15)}


def start(talk: Talk, opening: str = "") -> None:
    """Book a demo, or move the one that the contact has."""
    talk.memory.draft = Draft()
    talk.go(State.DEMO_FLOW_S1)
    when = dates.read(opening, talk.heard.now)
    if booked := talk.world.booked_demo:
        talk.say(Text.DEMO_MOVE, when=dates.spell(booked))
        # In "remarcar a demo de terça", the date names the demo that is to be moved.
        if when and when.date in (None, booked.date()) and when.time in (None, booked.time()):
            when = None
    elif not when:
        talk.say(Text.DEMO_START, hours=talk.world.hours.describe())
    if when:
        _consider(talk, when)
    else:
        ask(talk)


def cancel_booked(talk: Talk) -> None:
    if booked := talk.world.booked_demo:
        talk.effects.append(CancelDemo())
        talk.say(Text.DEMO_CANCELLED, when=dates.spell(booked))
    else:
        talk.say(Text.NO_DEMO)


def accept(talk: Talk) -> bool:
    if talk.state is State.DEMO_FLOW_S2:
        return _accept_confirmation(talk)
    draft, digit = talk.draft, certain.menu_digit(talk.text)
    if draft.slots and digit and digit <= len(draft.slots):
        chosen = draft.slots[digit - 1].astimezone(talk.world.hours.zone)
        _consider(talk, dates.When(chosen.date(), chosen.time()))
        return True
    if draft.date or draft.time:
        missing: Literal["date", "time"] = "time" if draft.date else "date"
        when = dates.read_answer(talk.text, talk.heard.now, missing=missing)
    else:
        when = dates.read(talk.text, talk.heard.now)
    if when:
        _consider(talk, when)
    elif draft.date and (around := _part_of_day(talk.text)):
        _suggest(talk, datetime.combine(draft.date, around, talk.world.hours.zone))
        return True
    return when is not None


def _part_of_day(text: str) -> time | None:
    said = words(text)
    if "nao" in said or "boa" in said:
        return None
    return next((PARTS_OF_DAY[word] for word in said if word in PARTS_OF_DAY), None)


def ask(talk: Talk) -> None:
    draft = talk.draft
    if wanted := _wanted(talk):
        talk.say(Text.ASK_CONFIRMATION, when=dates.spell(wanted))
    elif draft.date:
        talk.say(Text.ASK_TIME, date=dates.spell_date(draft.date))
    elif draft.time:
        talk.say(Text.ASK_DATE, time=dates.spell_time(draft.time))
    elif draft.slots:
        zone = talk.world.hours.zone
        spelt = (dates.spell(slot.astimezone(zone)) for slot in draft.slots)
        talk.say(Text.SLOT_OPTIONS, slots="\n".join(f"*{n}* {s}" for n, s in enumerate(spelt, 1)))
    else:
        talk.say(Text.ASK_WHEN)


def ask_again(talk: Talk) -> None:
    if wanted := _wanted(talk):
        talk.say(Text.BAD_CONFIRMATION, when=dates.spell(wanted))
    elif talk.draft.date and talk.draft.invalid > 1:
        _suggest(talk, datetime.combine(talk.draft.date, time(12), talk.world.hours.zone))
    elif talk.draft.date or talk.draft.time or talk.draft.slots:
        ask(talk)
    elif talk.draft.invalid > 1:
        # Someone with no date in mind ("qualquer dia") can pick one.
        _suggest(talk, talk.heard.now)
    else:
        talk.say(Text.BAD_WHEN)


def back(talk: Talk) -> bool:
    if talk.state is State.DEMO_FLOW_S1:
        return False
    talk.memory.draft = Draft()
    talk.go(State.DEMO_FLOW_S1)
    ask(talk)
    return True


def _accept_confirmation(talk: Talk) -> bool:
    wanted, digit = _wanted(talk), certain.menu_digit(talk.text)
    if wanted is None:
        return back(talk)
    when = None if digit is not None else dates.read(talk.text, talk.heard.now)
    # "sim, mas às 15h" and "não, melhor quinta" both ask for another slot.
    if when and (when.date or wanted.date(), when.time or wanted.time()) != (
        wanted.date(),
        wanted.time(),
    ):
        _consider(talk, when)
        return True
    agreed = answers.yes_no(talk.text) if digit is None else CONFIRMATION_OPTIONS.get(digit)
    if agreed is None:
        return False
    if not agreed:
        back(talk)
    elif _is_free(talk, wanted):
        _book(talk, wanted)
    return True


def _consider(talk: Talk, when: dates.When) -> None:
    """Add what was just said to what was said before, and ask for whatever is next."""
    draft = talk.draft
    draft.date, draft.time, draft.slots = when.date or draft.date, when.time or draft.time, []
    wanted = _wanted(talk)
    if wanted is None:
        if _day_has_room(talk):
            ask(talk)
    elif _is_free(talk, wanted):
        talk.go(State.DEMO_FLOW_S2)
        ask(talk)


def _day_has_room(talk: Talk) -> bool:
    """Nobody should be asked for a time on a day with none to give."""
    day, hours = talk.draft.date, talk.world.hours
    if day is None:
        return True
    if day >= talk.heard.now.date() and hours.openings(day):
        return True
    return _is_free(talk, datetime.combine(day, time.min, hours.zone))


def _is_free(talk: Talk, wanted: datetime) -> bool:
    """When it is not, say why, and offer the nearest slots that are."""
    hours, agenda = talk.world.hours, talk.world.agenda
    obstacle = slots.obstacle(
        wanted, length=agenda.length, now=talk.heard.now, hours=hours, taken=agenda.taken
    )
    if obstacle is not None:
        holiday = hours.holiday(wanted.date()) if obstacle is Obstacle.HOLIDAY else ""
        talk.say(OBSTACLES[obstacle], hours=hours.describe(), holiday=holiday)
        _suggest(talk, wanted)
    return obstacle is None


def _suggest(talk: Talk, near: datetime) -> None:
    agenda, draft = talk.world.agenda, talk.draft
    draft.date = draft.time = None
    draft.slots = slots.nearest_free(
        near, length=agenda.length, now=talk.heard.now, hours=talk.world.hours, taken=agenda.taken
    )
    talk.go(State.DEMO_FLOW_S1)
    if draft.slots:
        ask(talk)
    else:
        talk.say(Text.NO_SLOTS)


def _book(talk: Talk, wanted: datetime) -> None:
    is_move = talk.world.booked_demo is not None
    talk.effects.append(BookDemo(wanted))
    talk.memory.draft = Draft()
    talk.go(State.DEMO_FLOW_DONE)
    talk.go(State.IDLE)
    talk.say(Text.DEMO_MOVED if is_move else Text.DEMO_BOOKED, when=dates.spell(wanted))
    informing.answer_deferred(talk)
    is_known = Field.NAME in talk.world.known or talk.world.accounts
    if not is_move and not is_known:
        talk.say(Text.DEMO_WHO)
        forms.start(talk, forms.LEAD)


def _wanted(talk: Talk) -> datetime | None:
    day, clock = talk.draft.date, talk.draft.time
    return datetime.combine(day, clock, talk.world.hours.zone) if day and clock else None
