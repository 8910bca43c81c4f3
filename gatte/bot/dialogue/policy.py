"""Running a reading's commands, whichever reader gave them and in whatever state."""

from collections.abc import Callable
from typing import Any

from balcao.core.inference.voice import Unheard
from gatte.bot import commands, position
from gatte.bot.commands import Command, Reading, intent_of
from gatte.bot.dialogue import (
    asking,
    booking,
    chatting,
    consenting,
    filling,
    handover,
    informing,
    menu,
    queries,
    running,
    steering,
    tickets,
    verifying,
)
from gatte.bot.dialogue.effects import NotePrivacyNotice
from gatte.bot.dialogue.outcome import Outcome
from gatte.bot.scene import Heard, Scene, is_with_agent
from gatte.company.rules.texts import Text
from gatte.conversations.rules.intents import INFORMATIVE, PRIORITY, Intent
from gatte.conversations.rules.memory import Kind, Offer
from gatte.conversations.rules.states import State
from gatte.flows.rules.definition import TICKET
from gatte.flows.rules.values import Missing

INVALID_BEFORE_OFFER = 3
UNHEARD = {
    Unheard.NO_SPEECH: Text.AUDIO_NOT_UNDERSTOOD,
    Unheard.DAMAGED: Text.AUDIO_NOT_UNDERSTOOD,
    Unheard.TOO_LONG: Text.AUDIO_TOO_LONG,
    Unheard.NO_MODEL: Text.AUDIO_RECEIVED,
}


def decide(reading: Reading, scene: Scene) -> Outcome:
    out = _begin(reading.message, scene)
    if scene.state is State.CLOSED:
        for command in reading.commands:
            if isinstance(command, commands.Rate):
                tickets.rate(out, command)
    elif is_with_agent(scene):
        _with_agent(out, reading)
    else:
        _with_bot(out, reading)
    return out


def apologise(message: Heard, scene: Scene) -> Outcome:
    """For a message that could not be decided: a person reads it instead."""
    out = _begin(message, scene)
    if scene.state is not State.HUMAN:
        out.say(Text.APOLOGY)
        handover.escalate(out)
    return out


def give_way(message: Heard, scene: Scene) -> Outcome:
    """For a chat that goes round in circles: it joins the queue, and is told so once."""
    out = _begin(message, scene)
    if not is_with_agent(scene):
        handover.escalate(out)
    return out


def _begin(message: Heard, scene: Scene) -> Outcome:
    out = Outcome(message, scene, scene.state, scene.memory.model_copy(deep=True))
    out.memory.asked, out.memory.misses, out.memory.doubted = None, 0, {}
    out.memory.failed = ""
    out.memory.files += [file.id for file in message.files]
    out.draft.invalid = 0
    if at := position.at(scene):
        out.flow = at.flow
        if not out.draft.flow:
            running.resume(out, at)
    return out


def _with_agent(out: Outcome, reading: Reading) -> None:
    """The bot is silent, but what is meant for a record still reaches it."""
    out.go(State.HUMAN)
    out.memory.greeted = True
    for command in reading.commands:
        if isinstance(command, commands.Complain) and command.is_explicit:
            handover.file_complaint(out, out.message.text)
        elif isinstance(command, commands.ReplyToTicket):
            tickets.record(out, command)
        elif isinstance(command, commands.Menu):
            menu.show(out)
        elif isinstance(command, commands.OptOut | commands.OptIn):
            consenting.settle(out, command)


def _with_bot(out: Outcome, reading: Reading) -> None:
    # Whoever answers an agent, or wants to be left alone, is not starting a conversation.
    is_leaving = any(isinstance(each, commands.OptOut) for each in reading.commands)
    if not (is_leaving or (reading.expectation and reading.expectation.by_agent)):
        _greet(out)
    _acknowledge_files(out, reading)
    fills = [each for each in reading.commands if isinstance(each, commands.Fill)]
    others = sorted((each for each in reading.commands if each not in fills), key=_rank)
    tickets.own_up_to_held_words(out, reading)
    try:
        filling.take(out, fills)
        if others:
            _serve(out, others[0], others[1:])
        else:
            filling.follow_up(out, fills)
        _go_on(out)
    except Missing:
        # To start again would repeat whatever it has done.
        out.memory.failed = "" if out.draft.settled else out.draft.flow
        handover.give_up(out, Text.LOOKUP_FAILED)


def _greet(out: Outcome) -> None:
    if not out.memory.greeted:
        out.memory.greeted = True
        out.say(Text.WELCOME)
    if not out.scene.had_privacy_notice:
        out.effects.append(NotePrivacyNotice())
        out.say(Text.PRIVACY_NOTICE)


def _acknowledge_files(out: Outcome, reading: Reading) -> None:
    if out.message.unheard:
        out.say(UNHEARD[out.message.unheard])
    is_for_ticket = any(isinstance(each, commands.ReplyToTicket) for each in reading.commands)
    unread = [
        f for f in out.message.files if not (f.is_audio or (f.is_image and reading.by_claude))
    ]
    if unread and not is_for_ticket:
        out.say(Text.FILE_RECEIVED)
    if out.message.has_unreadable:
        out.say(Text.UNREADABLE)
        # Whatever was asked still stands, and what they resend may answer it.
        out.is_complete = not (out.message.text or out.message.files)


def _rank(command: Command) -> int:
    intent = intent_of(command)
    if intent is None and isinstance(command, commands.Start):
        intent = Intent.MENU_OPTION
    return -1 if intent is None else PRIORITY.index(intent)


def _serve(out: Outcome, command: Command, losers: list[Command]) -> None:
    """The first by priority is served. The rest are answered too, or said to be left for later."""
    if _rank(command) >= 0 and not isinstance(command, commands.Chat):
        verifying.let_lapse(out)
    if isinstance(command, commands.Query | commands.Menu | commands.ReplyToTicket):
        out.memory.topic = None
    _run(out, command)
    if not losers or out.has_handed_over:
        return
    # Whatever the winner asked stays last, so that a "sim" has one meaning.
    asked, closing = out.memory.asked, []
    if asked and asked.question and asked.question == out.paragraphs[-1]:
        closing.append(out.paragraphs.pop())
    for loser in losers:
        if isinstance(loser, commands.Answer | commands.Suggest | commands.Unsure):
            if loser.topic in INFORMATIVE:
                informing.add(out, loser)
            elif not isinstance(command, commands.Start):
                out.say(Text.ONE_AT_A_TIME)
        elif isinstance(loser, commands.Start) and (out.is_in_flow or out.is_complete):
            if not (out.flow and out.flow is out.scene.bot.serving(loser.flow)):
                out.say(Text.ONE_AT_A_TIME)
        elif not isinstance(loser, commands.Chat) and not out.has_handed_over:
            _run(out, loser)
    out.paragraphs += closing
    out.memory.asked = asked if closing else out.memory.asked


def _run(out: Outcome, command: Command) -> None:
    _HANDLERS[type(command)](out, command)


def _go_on(out: Outcome) -> None:
    """End the reply with what is still to be asked."""
    if out.is_complete or out.has_handed_over:
        return
    if out.memory.doubted:
        filling.ask_to_confirm(out)
    elif out.is_in_flow:
        running.advance(out)


def _confirm(out: Outcome, command: commands.Confirm) -> None:
    asked, ticket = command.asked, out.scene.bot.flows.get(TICKET)
    match asked.kind:
        case _ if command.agrees and not command.is_explicit:
            out.keep_expecting()
            out.memory.doubted = dict(out.scene.memory.doubted)
            if not (out.is_in_flow or out.memory.doubted):
                out.say(Text.OFFER_STANDS)
        case Kind.STEP:
            booking.confirm(out, agrees=command.agrees)
        case Kind.VALUES:
            filling.confirm(out, agrees=command.agrees)
        case Kind.SOLVED if command.agrees:
            out.memory.forget_problem()
            out.say(Text.GLAD_IT_WORKED)
        case Kind.SOLVED | Kind.TITLES if asked.subject == TICKET and ticket and not out.flow:
            out.say(Text.NOT_SOLVED)
            told = "\n".join(filter(None, (asked.about, command.words)))
            running.start(out, ticket, told, is_introduced=True)
        case Kind.SOLVED:
            informing.admit(out, asked.about, Text.DID_NOT_HELP)
        case Kind.TITLES:
            informing.admit(out, asked.about, Text.NONE_OF_THE_TITLES)
        case _ if command.agrees:
            _run(out, _offered(asked.subject, asked.about, command.words))
        case _ if not out.is_in_flow:
            out.memory.forget_problem()
            out.say(Text.OFFER_DECLINED)


def _offered(offer: str, about: str, said: str) -> Command:
    match offer:
        case Offer.PERSON:
            return commands.HandOver(words=about)
        case Offer.COMPLAINT:
            return commands.Complain(words=about)
        case Offer.DEMO_CANCELLATION:
            return commands.Cancel(is_of_demo=True, booking=int(about) if about else None)
    return commands.Start(offer, words="\n".join(filter(None, (about, said))))


def _menu(out: Outcome, command: commands.Menu) -> None:
    options = out.scene.bot.menu
    if not (command.option and command.option <= len(options)):
        menu.show(out)
        return
    if out.state is State.IDLE:
        out.go(State.MENU)
    option = options[command.option - 1]
    if chosen := menu.command(option, out.scene.wording.fill(option.label)):
        _run(out, chosen)
    elif option.action:
        informing.from_menu(out, option.action)
    else:
        informing.send_whole(out, out.scene.article(option.article or 0))


def _unsure(out: Outcome, command: commands.Unsure) -> None:
    among = command.among
    if len(among) > 1:
        tickets.ask_which(out, command)
    elif among and among[0].kind is Kind.STEP:
        _ask_again(out)
    elif among and among[0].kind is not Kind.WHICH:
        verifying.ask_again(out, among[0])
    elif among:
        tickets.ask_which_again(out, among[0], command.words)
    elif command.topic in INFORMATIVE:
        informing.admit(out, command.words, Text.NO_ARTICLE, command.topic)
    else:
        chatting.miss(out, command)


def _ask_again(out: Outcome) -> None:
    out.draft.invalid = out.scene.memory.draft.invalid + 1
    if ask := out.at.ask:
        asking.again(out, ask)
    elif out.at.is_booking:
        booking.ask_again(out)
    else:
        out.say(Text.BAD_CODE if out.draft.code_for else Text.BAD_DOCUMENT)
    if out.draft.invalid >= INVALID_BEFORE_OFFER:
        out.offer(Offer.PERSON, Text.OFFER_PERSON_IN_FLOW)
    out.is_complete = True


_HANDLERS: dict[type, Callable[[Outcome, Any], None]] = {
    commands.Answer: informing.answer,
    commands.Suggest: informing.suggest,
    commands.Start: steering.start,
    commands.Skip: lambda out, command: asking.skip(out),
    commands.Back: steering.back,
    commands.Cancel: steering.cancel,
    commands.Confirm: _confirm,
    commands.Menu: _menu,
    commands.Query: queries.serve,
    commands.ReplyToTicket: tickets.reply,
    commands.Rate: tickets.rate,
    commands.HandOver: handover.hand_over,
    commands.Complain: handover.complain,
    commands.OptOut: consenting.settle,
    commands.OptIn: consenting.settle,
    commands.Chat: chatting.reply,
    commands.Unsure: _unsure,
}
