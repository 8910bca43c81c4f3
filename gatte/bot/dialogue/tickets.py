"""Answers to staff: a reply to a ticket, and the rating of a chat."""

from balcao.core.text.normalising import shorten
from gatte.bot.commands import Chat, HandOver, Rate, Reading, ReplyToTicket, Unsure
from gatte.bot.dialogue import effects
from gatte.bot.dialogue.outcome import Outcome, numbered
from gatte.company.rules.texts import Text
from gatte.conversations.rules.memory import Expectation, Kind, Option

SUMMARY_LENGTH = 60
TOLD = {
    Kind.TICKET_QUESTION: Text.TICKET_ANSWERED,
    Kind.TICKET_RESOLUTION: Text.TICKET_REOPENED,
    Kind.TICKET_DETAILS: Text.TICKET_EXTENDED,
}


def record(out: Outcome, command: ReplyToTicket) -> None:
    kind = command.asked.kind if command.is_answer else None
    out.effects.append(
        effects.CommentOnTicket(
            command.asked.subject,
            command.words,
            out.hand_over_files(),
            answers=kind is Kind.TICKET_QUESTION,
            reopens=kind is Kind.TICKET_RESOLUTION,
        )
    )


def reply(out: Outcome, command: ReplyToTicket) -> None:
    asked = command.asked
    record(out, command)
    if not command.is_answer:
        out.say(Text.TICKET_WAITS, protocol=asked.subject)
        _point_at(out, asked)
        return
    is_file = asked.kind is Kind.TICKET_DETAILS and out.message.files and not out.message.spoken
    out.say(Text.FILE_ATTACHED if is_file else TOLD[asked.kind], protocol=asked.subject)
    if out.is_in_flow:
        return
    out.expect(Kind.TICKET_DETAILS, asked.subject)
    if asked.kind is Kind.TICKET_QUESTION and (other := _also_waiting(out, asked)):
        out.paragraphs.append(other.question)
        _point_at(out, other)


def ask_which(out: Outcome, command: Unsure) -> None:
    options = tuple(Option(key=each.key, label=_label(out, each)) for each in command.among)
    out.say(Text.ASK_WHICH, options=numbered(options))
    out.expect(Kind.WHICH, about=command.words, options=options)
    out.is_complete = True


def ask_which_again(out: Outcome, asked: Expectation, more: str) -> None:
    """The words that wait for a ticket are held until they have one."""
    out.say(Text.ASK_WHICH, options=numbered(asked.options))
    out.expect(Kind.WHICH, about=f"{asked.about}\n{more}".strip(), options=asked.options)
    out.is_complete = True


def own_up_to_held_words(out: Outcome, reading: Reading) -> None:
    """The customer has gone on to something else, without saying what their words were for."""
    asked = out.scene.memory.asked
    is_dealt_with = (reading.expectation and reading.expectation.kind is Kind.WHICH) or any(
        isinstance(each, Chat | HandOver | Unsure) for each in reading.commands
    )
    if asked and asked.kind is Kind.WHICH and reading.commands and not is_dealt_with:
        out.say(Text.NOT_FILED)


def rate(out: Outcome, command: Rate) -> None:
    out.effects.append(effects.Rate(command.grade, command.comment))
    rating = next(each for each in out.scene.asked_by_staff if each.kind is Kind.RATING)
    if command.comment and not command.grade:
        out.say(Text.THANKS_FOR_TELLING if rating.subject else Text.ASK_GRADE)
    else:
        out.say(Text.RATED if command.grade else Text.BAD_RATING)


def _point_at(out: Outcome, asked: Expectation) -> None:
    out.memory.asked = Expectation(kind=asked.kind, subject=asked.subject, by_agent=True)
    out.is_complete = True


def _also_waiting(out: Outcome, answered: Expectation) -> Expectation | None:
    for each in out.scene.asked_by_staff:
        is_other = each.kind is Kind.TICKET_QUESTION and each.subject != answered.subject
        if is_other and (ticket := out.scene.ticket(each.subject)) and ticket.is_waiting:
            return each
    return None


def _label(out: Outcome, asked: Expectation) -> str:
    if ticket := out.scene.ticket(asked.subject):
        return f"{ticket.protocol}: {shorten(ticket.description, SUMMARY_LENGTH)}"
    return out.scene.wording(Text.WHICH_FORM if asked.kind is Kind.STEP else Text.WHICH_NEW)
