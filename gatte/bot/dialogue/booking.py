"""The step that books: a date and time, then a confirmation. And what becomes of a booking."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, time

from balcao.core.text import dates
from balcao.core.text.normalising import fold, words
from balcao.core.text.prose import listing
from gatte.bot.commands import Cancel
from gatte.bot.dialogue import drafts
from gatte.bot.dialogue.effects import BookDemo, CancelDemo
from gatte.bot.dialogue.outcome import Outcome
from gatte.bot.reading import moments
from gatte.bot.reading.mood import Mood
from gatte.bot.scene import Booking
from gatte.company.rules.texts import Text
from gatte.conversations.rules.memory import Kind, Offer, Slot
from gatte.flows.rules.definition import DEMO, TICKET, Book
from gatte.flows.rules.program import MOVE, Node
from gatte.sales.rules import slots
from gatte.sales.rules.slots import Obstacle

_ONWARDS = re.compile(r"\b(?:para|pra|pro)\b", re.IGNORECASE)
OBSTACLES = {
    Obstacle.PAST: Text.SLOT_PAST,
    Obstacle.HOLIDAY: Text.SLOT_HOLIDAY,
    Obstacle.CLOSED: Text.SLOT_CLOSED,
    Obstacle.TAKEN: Text.SLOT_TAKEN,
    Obstacle.TOO_FAR: Text.SLOT_TOO_FAR,
}


def step(out: Outcome, node: Node, book: Book) -> bool:
    """Book on a calendar, or move a booking."""
    draft = out.draft
    if len(book.calendars) > 1:
        *_, draft.calendar = drafts.answers(out).values()
    elif out.running.name != MOVE:
        draft.calendar = "".join(book.calendars)
    if draft.is_news(node.key, draft.calendar):
        _begin(out)
    if not out.is_complete:
        _ask(out)
    return False


def meant(out: Outcome, said: str) -> list[Booking]:
    """The contact's bookings, or those of them that some words single out."""
    bookings = out.scene.bookings
    told = {each: {word for word in words(each.calendar) if len(word) > 2} for each in bookings}
    common = set.intersection(*told.values()) if told else set()
    named = [each for each in bookings if (told[each] - common).intersection(words(said))]
    # In "muda a de quinta para sexta", the first day says which.
    dated = _dated(out, _ONWARDS.split(said)[0]) or _dated(out, said)
    return [each for each in named if each in dated] or named or dated or list(bookings)


def _dated(out: Outcome, said: str) -> list[Booking]:
    when, bookings = moments.mentioned(said, out.scene.now), out.scene.bookings
    if not (when and when.date):
        return []
    same = [each for each in bookings if each.starts_at.date() == when.date]
    same = same or [each for each in bookings if each.starts_at.weekday() == when.date.weekday()]
    return [each for each in same if each.starts_at.time() == when.time] or same


def tell(out: Outcome, text: Text, booking: Booking) -> None:
    when = dates.spell(booking.starts_at)
    out.paragraphs.append(out.scene.wording.booking(text, booking.calendar, when=when))


def say_none(out: Outcome) -> None:
    out.say(Text.NO_DEMO if DEMO in out.scene.bot.flows else Text.NO_BOOKING)


def held(out: Outcome) -> Booking | None:
    """The booking that the step would move. A contact has one demo, and any number of others."""
    own = (
        each for each in _on_the_calendar(out) if not each.calendar or each.id == out.draft.moved
    )
    return next(own, None)


def _on_the_calendar(out: Outcome) -> list[Booking]:
    return [each for each in out.scene.bookings if fold(each.calendar) == fold(out.draft.calendar)]


def start_over(out: Outcome) -> None:
    out.draft.forget_time()
    out.go(out.running.state_at(Slot.WHEN))


def _begin(out: Outcome) -> None:
    start_over(out)
    when, hours = moments.mentioned(out.draft.opening, out.scene.now), _agenda(out).hours
    if booking := held(out):
        booked = booking.starts_at
        tell(out, Text.DEMO_MOVE, booking)
        # In "remarcar a demo de terça", the date names the demo that is to be moved.
        if when and dates.When(booked.date(), booked.time()) == _filled(when, booked):
            when = None
        # "muda para quinta" keeps the time, and "passa para as 17h" the day.
        when = when and _filled(when, booked)
    elif earlier := _on_the_calendar(out):
        whens = listing([dates.spell(each.starts_at) for each in earlier])
        _say(out, Text.BOOKING_ANOTHER, when=whens)
    elif not when:
        _say(out, Text.DEMO_START, hours=hours.describe())
    if when:
        _consider(out, when)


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
    among = [each for each in out.scene.bookings if each.id == command.booking]
    among = among if command.booking else meant(out, out.message.text)
    out.converse()
    if not among:
        say_none(out)
    elif command.is_explicit and len(among) == 1:
        if out.flow and out.flow.name != TICKET:
            drafts.leave(out)
        out.effects.append(CancelDemo(among[0].id))
        tell(out, Text.DEMO_CANCELLED, among[0])
    elif command.mood in (Mood.CONDITION, Mood.NEGATION):
        tell(out, Text.DEMO_STANDS, among[0])
    else:
        offer_cancellation(out, among)
        out.is_complete = True


def offer_cancellation(out: Outcome, among: Sequence[Booking]) -> None:
    for other in among[1:]:
        tell(out, Text.DEMO_KEPT, other)
    tell(out, Text.OFFER_DEMO_CANCELLATION, among[0])
    out.expect(Kind.OFFER, Offer.DEMO_CANCELLATION, about=str(among[0].id))


def _ask(out: Outcome) -> None:
    draft = out.draft
    if wanted := _wanted(out):
        _say(out, Text.ASK_CONFIRMATION, when=dates.spell(wanted))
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
        _ask(out)
    elif not out.is_complete:
        out.say(Text.BAD_WHEN)


def _filled(when: dates.When, booked: datetime) -> dates.When:
    clock = when.time or (None if when.before or when.after else booked.time())
    return replace(when, date=when.date or booked.date(), time=clock)


def _consider(out: Outcome, when: dates.When) -> None:
    """Add what was just said to what was said before."""
    draft, zone = out.draft, out.scene.hours.zone
    # A time alone, after slots that were all on one day, is on that day.
    days = {slot.astimezone(zone).date() for slot in draft.slots}
    day = when.date or draft.date or (days.pop() if len(days) == 1 else None)
    draft.date, draft.time, draft.slots = day, when.time or draft.time, []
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
        out.go(out.running.state_at(Slot.CONFIRMATION))


def _day_has_room(out: Outcome) -> bool:
    """Nobody should be asked for a time on a day with none to give."""
    day, hours = out.draft.date, _agenda(out).hours
    if day is None:
        return True
    if day >= out.scene.now.date() and hours.openings(day):
        return True
    return _is_free(out, datetime.combine(day, time.min, hours.zone))


def _is_free(out: Outcome, wanted: datetime) -> bool:
    """When it is not, say why, and offer the nearest slots that are."""
    agenda = _agenda(out)
    hours = agenda.hours
    obstacle = slots.obstacle(
        wanted, length=agenda.length, now=out.scene.now, hours=hours, taken=agenda.taken
    )
    if obstacle is not None:
        holiday = hours.holiday_at(wanted) if obstacle is Obstacle.HOLIDAY else ""
        _say(out, OBSTACLES[obstacle], hours=hours.describe(), holiday=holiday)
        _suggest(out, wanted)
    return obstacle is None


def _suggest(out: Outcome, near: datetime, bounds: dates.When | None = None) -> None:
    agenda, draft = _agenda(out), out.draft
    draft.date = draft.time = None
    draft.slots = slots.nearest_free(
        near,
        length=agenda.length,
        now=out.scene.now,
        hours=agenda.hours,
        taken=agenda.taken,
        step=agenda.step,
        between=(bounds.after, bounds.before) if bounds else (None, None),
    )
    out.go(out.running.state_at(Slot.WHEN))
    if not draft.slots:
        out.say(Text.NO_SLOTS)
        out.is_complete = True


def _book(out: Outcome, wanted: datetime) -> None:
    draft, moved, node = out.draft, held(out), out.at.node
    drafts.remember(out)
    out.effects.append(BookDemo(wanted, draft.calendar, moved.id if moved else None))
    _say(out, Text.DEMO_MOVED if moved else Text.DEMO_BOOKED, when=dates.spell(wanted))
    draft.found[node.key] = {
        "booking.when": dates.spell(wanted),
        "booking.calendar": draft.calendar,
        "booking.moved": moved is not None,
    }
    draft.forget_time()
    drafts.settle(out, node)


def _say(out: Outcome, text: Text, /, **values: object) -> None:
    out.paragraphs.append(out.scene.wording.booking(text, out.draft.calendar, **values))


def _agenda(out: Outcome) -> slots.Agenda:
    moved = held(out)
    return out.scene.agenda(out.draft.calendar, moved.id if moved else None)


def _wanted(out: Outcome) -> datetime | None:
    day, clock = out.draft.date, out.draft.time
    return datetime.combine(day, clock, out.scene.hours.zone) if day and clock else None
