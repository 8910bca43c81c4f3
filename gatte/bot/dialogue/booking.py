"""The demo flow: a date and time, then a confirmation."""

from dataclasses import replace
from datetime import datetime, time

from gatte.bot.commands import Cancel
from gatte.bot.dialogue import forms, informing
from gatte.bot.dialogue.effects import BookDemo, CancelDemo
from gatte.bot.dialogue.outcome import Outcome
from gatte.bot.flows import FLOW_AT, LEAD, TICKET
from gatte.bot.reading import moments
from gatte.bot.reading.mood import Mood
from gatte.company.rules import dates
from gatte.company.rules.texts import Text
from gatte.conversations.rules.memory import Draft, Kind, Offer, Slot
from gatte.conversations.rules.states import State
from gatte.sales.rules import slots
from gatte.sales.rules.slots import Obstacle

OBSTACLES = {
    Obstacle.PAST: Text.SLOT_PAST,
    Obstacle.HOLIDAY: Text.SLOT_HOLIDAY,
    Obstacle.CLOSED: Text.SLOT_CLOSED,
    Obstacle.TAKEN: Text.SLOT_TAKEN,
    Obstacle.TOO_FAR: Text.SLOT_TOO_FAR,
}


def start(out: Outcome, opening: str = "") -> None:
    """Book a demo, or move the one that the contact has."""
    if out.is_in_flow:
        forms.leave(out)
    out.go(State.DEMO_FLOW_S1)
    out.draft.opening = opening
    when = moments.mentioned(opening, out.scene.now)
    if booked := out.scene.booked_demo:
        out.say(Text.DEMO_MOVE, when=dates.spell(booked))
        # In "remarcar a demo de terça", the date names the demo that is to be moved.
        if when and dates.When(booked.date(), booked.time()) == _filled(when, booked):
            when = None
        # "muda para quinta" keeps the time, and "passa para as 17h" the day.
        when = when and _filled(when, booked)
    elif not when:
        out.say(Text.DEMO_START, hours=out.scene.hours.describe())
    if when:
        _consider(out, when)


def start_over(out: Outcome) -> None:
    out.memory.draft = Draft()
    out.go(State.DEMO_FLOW_S1)


def consider(out: Outcome, said: str) -> None:
    if when := moments.read(said, out.draft, out.scene.now):
        _consider(out, when)


def confirm(out: Outcome, *, agrees: bool) -> None:
    wanted = _wanted(out)
    if not (agrees and wanted):
        start_over(out)
    elif _is_free(out, wanted):
        _book(out, wanted)


def cancel(out: Outcome, command: Cancel) -> None:
    booked = out.scene.booked_demo
    out.converse()
    if booked is None:
        out.say(Text.NO_DEMO)
    elif command.is_explicit:
        if out.is_in_flow and FLOW_AT[out.state] is not TICKET:
            forms.leave(out)
        out.effects.append(CancelDemo())
        out.say(Text.DEMO_CANCELLED, when=dates.spell(booked))
    elif command.mood in (Mood.CONDITION, Mood.NEGATION):
        out.say(Text.DEMO_STANDS, when=dates.spell(booked))
    else:
        out.offer(Offer.DEMO_CANCELLATION, Text.OFFER_DEMO_CANCELLATION, when=dates.spell(booked))
        out.is_complete = True


def ask(out: Outcome) -> None:
    draft = out.draft
    if wanted := _wanted(out):
        out.say(Text.ASK_CONFIRMATION, when=dates.spell(wanted))
    elif draft.date:
        out.say(Text.ASK_TIME, date=dates.spell_date(draft.date))
    elif draft.time:
        out.say(Text.ASK_DATE, time=dates.spell_time(draft.time))
    elif draft.slots:
        spelt = (dates.spell(slot.astimezone(out.scene.hours.zone)) for slot in draft.slots)
        out.say(Text.SLOT_OPTIONS, slots="\n".join(f"*{n}* {s}" for n, s in enumerate(spelt, 1)))
    else:
        out.say(Text.ASK_WHEN)
    draft.question = out.paragraphs[-1]


def ask_again(out: Outcome) -> None:
    draft = out.draft
    if wanted := _wanted(out):
        out.say(Text.BAD_CONFIRMATION, when=dates.spell(wanted))
        return
    # Someone with no date in mind ("qualquer dia") can pick one.
    if draft.invalid > 1 and not (draft.time or draft.slots):
        day, zone = draft.date, out.scene.hours.zone
        _suggest(out, datetime.combine(day, time(12), zone) if day else out.scene.now)
    if draft.date or draft.time or draft.slots:
        ask(out)
    elif not out.is_complete:
        out.say(Text.BAD_WHEN)


def _filled(when: dates.When, booked: datetime) -> dates.When:
    clock = when.time or (None if when.before or when.after else booked.time())
    return replace(when, date=when.date or booked.date(), time=clock)


def _consider(out: Outcome, when: dates.When) -> None:
    """Add what was just said to what was said before."""
    draft, zone = out.draft, out.scene.hours.zone
    draft.date, draft.time, draft.slots = when.date or draft.date, when.time or draft.time, []
    if when.zone and when.time:
        out.say(Text.ZONE_CONVERTED, zone=when.zone, time=dates.spell_time(when.time))
    if when.before or when.after:
        day = draft.date or out.scene.now.date()
        ends = [datetime.combine(day, end, zone) for end in (when.after, when.before) if end]
        if _day_has_room(out):
            _suggest(out, ends[0] + (ends[-1] - ends[0]) / 2, when)
    elif (wanted := _wanted(out)) is None:
        _day_has_room(out)
    elif _is_free(out, wanted):
        out.go(State.DEMO_FLOW_S2)


def _day_has_room(out: Outcome) -> bool:
    """Nobody should be asked for a time on a day with none to give."""
    day, hours = out.draft.date, out.scene.hours
    if day is None:
        return True
    if day >= out.scene.now.date() and hours.openings(day):
        return True
    return _is_free(out, datetime.combine(day, time.min, hours.zone))


def _is_free(out: Outcome, wanted: datetime) -> bool:
    """When it is not, say why, and offer the nearest slots that are."""
    hours, agenda = out.scene.hours, out.scene.agenda
    obstacle = slots.obstacle(
        wanted, length=agenda.length, now=out.scene.now, hours=hours, taken=agenda.taken
    )
    if obstacle is not None:
        holiday = hours.holiday_at(wanted) if obstacle is Obstacle.HOLIDAY else ""
        out.say(OBSTACLES[obstacle], hours=hours.describe(), holiday=holiday)
        _suggest(out, wanted)
    return obstacle is None


def _suggest(out: Outcome, near: datetime, bounds: dates.When | None = None) -> None:
    agenda, draft = out.scene.agenda, out.draft
    draft.date = draft.time = None
    draft.slots = slots.nearest_free(
        near,
        length=agenda.length,
        now=out.scene.now,
        hours=out.scene.hours,
        taken=agenda.taken,
        between=(bounds.after, bounds.before) if bounds else (None, None),
    )
    out.go(State.DEMO_FLOW_S1)
    if not draft.slots:
        out.say(Text.NO_SLOTS)
        out.is_complete = True


def _book(out: Outcome, wanted: datetime) -> None:
    is_move = out.scene.booked_demo is not None
    out.effects.append(BookDemo(wanted))
    forms.put_away(out)
    out.go(State.DEMO_FLOW_DONE)
    out.go(State.IDLE)
    out.say(Text.DEMO_MOVED if is_move else Text.DEMO_BOOKED, when=dates.spell(wanted))
    out.expect(Kind.BOOKING)
    informing.answer_deferred(out)
    if not (is_move or Slot.NAME in out.scene.known or out.scene.accounts):
        out.say(Text.DEMO_WHO)
        forms.start(out, LEAD)


def _wanted(out: Outcome) -> datetime | None:
    day, clock = out.draft.date, out.draft.time
    return datetime.combine(day, clock, out.scene.hours.zone) if day and clock else None
