"""Starting a flow, going back in it and giving it up."""

from gatte.bot import commands
from gatte.bot.dialogue import asking, booking, drafts, informing, menu, running, verifying
from gatte.bot.dialogue.outcome import Outcome, numbered
from gatte.bot.reading.mood import Mood
from gatte.bot.scene import Booking
from gatte.company.rules.texts import Text
from gatte.conversations.rules.memory import Kind, Option, Slot
from gatte.flows.rules.definition import BUILT_IN, DEMO, LEAD, Ask, Book
from gatte.flows.rules.program import MOVE, Flow


def start(out: Outcome, command: commands.Start) -> None:
    moved = _moved(out, command)
    flow, under_way = _flow_for(out, command.flow, moved), out.flow
    if under_way and flow and under_way.name == flow.name:
        return
    if command.flow == MOVE and not (moved or under_way or DEMO in out.scene.bot.flows):
        booking.say_none(out)
    if under_way and not (moved and (under_way.name == LEAD or under_way.has(Book))):
        out.say(Text.FINISH_FIRST)
    elif command.mood is Mood.NEGATION:
        out.say(Text.ASK_WHAT)
    elif flow is None:
        informing.instead(out, command.words)
    elif command.rivals:
        _ask_which(out, command)
    # A move is confirmed before it counts, so even a question may propose one.
    elif not (command.is_explicit or moved):
        out.converse()
        running.offer(out, flow, command.words)
    else:
        if command.confidence < 1 and _opens_abruptly(flow):
            out.say(Text.FLOW_START, title=flow.title)
        running.start(out, flow, command.words)
        if moved:
            out.draft.calendar, out.draft.moved = moved.calendar, moved.id


def back(out: Outcome, command: commands.Back) -> None:
    draft = out.draft
    if out.flow is None:
        menu.show(out)
    elif out.running.name == MOVE and draft.calendar:
        cancel(out, commands.Cancel())
    elif out.at.slot is Slot.CONFIRMATION:
        booking.start_over(out)
    elif draft.code_for and not out.running.roles:
        drafts.put(out, Slot.DOCUMENT, None)
    elif not asking.back(out):
        menu.show(out)


def cancel(out: Outcome, command: commands.Cancel) -> None:
    bookings, flow, inquiry = out.scene.bookings, out.flow, out.memory.inquiry
    if command.is_of_demo and (bookings or not (flow and flow.has(Book))):
        booking.cancel(out, command)
    elif flow and command.mood in (Mood.QUESTION, Mood.CONDITION):
        out.say(Text.HOW_TO_CANCEL)
    elif flow:
        # Whoever gives up a move must not think that the booking went with it.
        kept = bookings if flow.has(Book) or flow.name == LEAD else ()
        # Nor must "cancelei" pass for the cancellation of a booking that was made elsewhere.
        if is_unknown := command.is_of_demo and flow.name != DEMO:
            booking.say_none(out)
        out.say(Text.FLOW_STOPPED if out.draft.settled or is_unknown else Text.FLOW_CANCELLED)
        drafts.leave(out)
        for each in kept:
            booking.tell(out, Text.DEMO_KEPT, each)
        informing.answer_deferred(out)
    elif inquiry and inquiry.awaits:
        verifying.cancel(out)
    elif (asked := out.scene.memory.asked) and asked.kind in (Kind.OFFER, Kind.TITLES, Kind.WHICH):
        out.say(Text.OFFER_DECLINED)
    elif bookings:
        booking.offer_cancellation(out, bookings)
    else:
        out.say(Text.NOTHING_TO_CANCEL)


def _opens_abruptly(flow: Flow) -> bool:
    """Whether a customer could not tell, from its first words, what they were taken to want."""
    return flow.name not in BUILT_IN and isinstance(flow.nodes[0].step, Ask)


def _ask_which(out: Outcome, command: commands.Start) -> None:
    flows, names = out.scene.bot.flows, (command.flow, *command.rivals)
    options = tuple(Option(key=name, label=flows[name].title) for name in flows if name in names)
    out.converse()
    out.say(Text.WHICH_FLOW, options=numbered(options))
    out.expect(Kind.OFFER, command.flow, about=command.words, options=options)


def _moved(out: Outcome, command: commands.Start) -> Booking | None:
    """To ask for a demo when one has one is to move it."""
    if command.flow == MOVE:
        made = [each for each in out.scene.bookings if each.id == command.booking]
        return next(iter(made or booking.meant(out, command.words)), None)
    demos = (each for each in out.scene.bookings if not each.calendar)
    return next(demos, None) if command.flow == DEMO else None


def _flow_for(out: Outcome, name: str, moved: Booking | None) -> Flow | None:
    bot = out.scene.bot
    if moved is None:
        return bot.serving(DEMO if name == MOVE else name)
    demo = None if moved.calendar else bot.flows.get(DEMO)
    only_books = demo and isinstance(first := demo.nodes[0].step, Book) and not first.calendars
    return demo if only_books else bot.flow(MOVE)
