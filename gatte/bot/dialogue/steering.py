"""Starting a flow, going back in it and giving it up."""

from balcao.core.retrieval.values import Verdict
from gatte.bot import commands
from gatte.bot.dialogue import asking, booking, drafts, informing, menu, running, verifying
from gatte.bot.dialogue.outcome import Outcome, numbered
from gatte.bot.reading.mood import Mood
from gatte.bot.scene import Booking
from gatte.company.rules.texts import Text
from gatte.conversations.rules.memory import Kind, Offer, Option, Slot
from gatte.flows.rules.definition import DEMO, LEAD, Book
from gatte.flows.rules.program import MOVE, Flow


def start(out: Outcome, command: commands.Start) -> None:
    moved = _moved(out, command)
    flow, under_way = _flow_for(out, command.flow, moved), out.flow
    if under_way and flow and under_way.name == flow.name:
        return
    if command.flow == MOVE and not (moved or under_way or DEMO in out.scene.bot.flows):
        booking.say_none(out)
    if under_way and not (moved and under_way.name in (LEAD, DEMO, MOVE)):
        out.say(Text.FINISH_FIRST)
    elif command.mood is Mood.NEGATION:
        out.say(Text.ASK_WHAT)
    elif flow is None:
        _without_a_flow(out, command.words)
    elif command.rivals:
        _ask_which(out, command)
    # A move is confirmed before it counts, so even a question may propose one.
    elif not (command.is_explicit or moved):
        out.converse()
        running.offer(out, flow, command.words)
    else:
        running.start(out, flow, command.words)
        out.draft.calendar = moved.calendar if moved else ""


def back(out: Outcome, command: commands.Back) -> None:
    draft = out.draft
    if out.flow is None:
        menu.show(out)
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
        out.say(Text.FLOW_STOPPED if out.draft.settled else Text.FLOW_CANCELLED)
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


def _ask_which(out: Outcome, command: commands.Start) -> None:
    flows, names = out.scene.bot.flows, (command.flow, *command.rivals)
    options = tuple(Option(key=name, label=flows[name].title) for name in flows if name in names)
    out.converse()
    out.say(Text.WHICH_FLOW, options=numbered(options))
    out.expect(Kind.OFFER, command.flow, about=command.words, options=options)


def _moved(out: Outcome, command: commands.Start) -> Booking | None:
    """To ask for a demo when one has one is to move it."""
    if command.flow == MOVE:
        return next(iter(booking.meant(out, command.calendar or command.words)), None)
    demos = (each for each in out.scene.bookings if not each.calendar)
    return next(demos, None) if command.flow == DEMO else None


def _flow_for(out: Outcome, name: str, moved: Booking | None) -> Flow | None:
    bot = out.scene.bot
    if moved is None:
        return bot.serving(DEMO if name == MOVE else name)
    demo = None if moved.calendar else bot.flows.get(DEMO)
    only_books = demo and isinstance(first := demo.nodes[0].step, Book) and not first.calendars
    return demo if only_books else bot.flow(MOVE)


def _without_a_flow(out: Outcome, said: str) -> None:
    """The firm has turned off what would serve this. An article may say what to do instead."""
    found = out.scene.search(said) if said else None
    if found and found.verdict is Verdict.ANSWER:
        informing.answer(out, commands.Answer(found.offered[:1], words=said))
    else:
        out.converse()
        out.offer(Offer.PERSON, Text.CANNOT_DO, about=said)
