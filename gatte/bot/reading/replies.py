"""Trying a message against what was asked of the customer, before it counts as a new wish."""

import re
from collections.abc import Callable
from datetime import timedelta

from balcao.core.text import dates
from balcao.core.text.normalising import fold
from gatte.bot import expectations
from gatte.bot.commands import (
    Answer,
    Commands,
    Confirm,
    Fill,
    ReplyToTicket,
    Start,
    Unsure,
)
from gatte.bot.expectations import ON_TICKETS
from gatte.bot.reading import (
    corrections,
    free_text,
    moments,
    numbers,
    ratings,
    requests,
    slots,
    steps,
    tickets,
    typed_answers,
)
from gatte.bot.reading.acts import Act
from gatte.bot.reading.clues import Clues
from gatte.bot.reading.spelling import standardise
from gatte.bot.scene import Heard, as_hit
from gatte.contacts.rules import taxpayer_ids
from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.memory import Expectation, Kind, Offer, Slot
from gatte.flows.rules.definition import DEMO, TICKET
from gatte.flows.rules.program import MOVE
from gatte.tickets.rules import protocols

# Stands for "none of these" when the bot asks what a message was meant for.
SOMETHING_NEW = Expectation(kind=Kind.WHICH)
# After this long, more words about a problem may be about a new one.
FRESH_FOR = timedelta(minutes=30)

_AGAIN = re.compile(
    r"^(?:(?:pode|quero|vamos) )?(?:tent[ae]r?|consult[ae]r?) (?:de novo|novamente)$"
)


def fitting(clues: Clues) -> tuple[Expectation | None, Commands]:
    """The expectation that a message answers, and how. When several fit, it is `Unsure`."""
    fits = [(asked, found) for asked in _addressed(clues) if (found := tried(asked, clues))]
    if not fits:
        return None, ()
    (first, commands), later = fits[0], [asked for asked, _ in fits[1:]]
    is_reply = any(isinstance(each, ReplyToTicket) and each.is_answer for each in commands)
    # The bot has just pointed at this question, when it is the bot's.
    is_pointed_at = first.kind is Kind.TICKET_QUESTION and not first.by_agent
    rivals = {
        each.subject: each
        for each in reversed(later)
        if each.subject != first.subject
        and (each.kind is Kind.STEP or (each.kind in ON_TICKETS and not is_pointed_at))
    }
    if is_reply and _may_be_new(first, clues):
        rivals = {"": SOMETHING_NEW, **rivals}
    if is_reply and rivals and first.kind is not Kind.WHICH:
        return None, [Unsure(among=(first, *reversed(rivals.values())), words=clues.text)]
    return first, commands


def tried(asked: Expectation, clues: Clues) -> Commands:
    return _READERS[asked.kind](asked, clues)


def _addressed(clues: Clues) -> list[Expectation]:
    """A protocol, a quote or a tap names what the message is about."""
    standing, quoted = expectations.standing(clues.scene), clues.message.quoted
    if protocol := clues.protocol or protocols.find(quoted):
        own = [each for each in standing if each.subject == protocol or each.kind is Kind.WHICH]
        if not own and clues.scene.ticket(protocol):
            own = [Expectation(kind=Kind.TICKET_DETAILS, subject=protocol)]
        named = [each.model_copy(update={"is_latest": True, "at": None}) for each in own]
        steps = [each for each in standing if each.kind is Kind.STEP and not quoted]
        return steps[:1] if steps and clues.at and clues.at.is_free_text else named
    if quoted:
        own = [each for each in standing if each.question and each.question in quoted]
        if own or clues.digit is not None or clues.says(Act.YES, Act.NO) or clues.is_title:
            return [each.model_copy(update={"is_latest": True}) for each in own]
    return standing


def _may_be_new(asked: Expectation, clues: Clues) -> bool:
    """A problem told long after a ticket's last message, or after its end, may be another one."""
    if asked.at is None or clues.wish.act is not Act.PROBLEM or clues.chance(Act.NOT_SOLVED) > 0.2:
        return False
    is_old = clues.scene.now - asked.at > FRESH_FOR and "?" not in asked.question
    return is_old or asked.kind is Kind.TICKET_RESOLUTION


def _offer(asked: Expectation, clues: Clues) -> Commands:
    if asked.options:
        return _which_flow(asked, clues)
    if (failed := clues.scene.memory.failed) and _tries_again(clues):
        return [Start(failed, words=clues.text)]
    is_demo = asked.subject == DEMO and not clues.says(Act.NO)
    if is_demo and not clues.is_request and dates.read(clues.text, clues.scene.now):
        return [Confirm(asked, agrees=True, words=clues.text)]
    # At a step that takes one, a "sim" is that step's.
    if clues.scene.memory.draft.invalid and clues.at and clues.at.takes_yes_or_no:
        return ()
    if asked.subject == Offer.DEMO_CANCELLATION and clues.says(Act.GIVE_UP, least=1):
        return [Confirm(asked, agrees=True)] if "cancel" in clues.text.lower() else ()
    return clues.yes_or_no(asked)


def _tries_again(clues: Clues) -> bool:
    """A look-up often fails for a mistyped value, which the next message mends."""
    if clues.says(Act.YES, Act.NO, Act.GOODBYE, Act.THANKS) and clues.wish.is_certain:
        return False
    is_mended = taxpayer_ids.find(clues.text) or corrections.after_a_slip(clues.text)
    return bool(is_mended or _AGAIN.search(standardise(clues.text)))


def _which_flow(asked: Expectation, clues: Clues) -> Commands:
    labels, names = [each.label for each in asked.options], [each.key for each in asked.options]
    label = None if clues.is_question else typed_answers.choice(labels, clues.text)
    if label:
        picked = clues.digit - 1 if clues.digit else labels.index(label)
        return [Confirm(asked.model_copy(update={"subject": names[picked]}), agrees=True)]
    if clues.says(Act.NO) or standardise(clues.text).startswith("nenhum"):
        return [Confirm(asked, agrees=False)]
    if clues.digit or clues.says(Act.YES):
        return [Start(names[0], rivals=tuple(names[1:]), words=asked.about, confidence=0.0)]
    return ()


def _values(asked: Expectation, clues: Clues) -> Commands:
    """The right value, given instead of a "não", replaces the one in doubt."""
    doubted = clues.scene.memory.doubted
    given: dict[object, Fill] = {
        each.slot: each for each in slots.volunteered(clues) if each.slot in doubted
    }
    if Slot.EMAIL in doubted:
        given |= {each.slot: each for each in slots.asked_for(Slot.EMAIL, clues)}
    if given:
        rest = (Fill(slot, value, True) for slot, value in doubted.items() if slot not in given)
        return [*given.values(), *rest]
    return clues.yes_or_no(asked)


def _solved(asked: Expectation, clues: Clues) -> Commands:
    if not asked.subject:
        return [Confirm(asked, agrees=False)] if _goes_round(clues) else ()
    if clues.says(Act.YES, Act.SOLVED):
        return [Confirm(asked, agrees=True)]
    if clues.says(Act.NO, least=1):
        return [Confirm(asked, agrees=False)]
    is_more = (
        clues.wish.act in (Act.PROBLEM, Act.NO, Act.SKIP)
        and not clues.is_title
        and not _has_new_answer(clues)
    )
    is_more |= standardise(clues.text) in ("nada", "nada ainda")
    if is_more or clues.says(Act.NOT_SOLVED, Act.TICKET, least=0.3):
        said = "" if clues.wish.act is Act.TICKET else clues.text
        return [Confirm(asked, agrees=False, words=said)]
    return ()


def _goes_round(clues: Clues) -> bool:
    """Whether the answer just sent did not help, or is all that a remark on it would get."""
    if clues.says(Act.NOT_SOLVED):
        return True
    topic, is_remark = clues.scene.memory.topic, clues.wish.act in (Act.DETAIL, Act.NO, Act.SKIP)
    if not (topic and is_remark) or clues.is_question or clues.is_title:
        return False
    return clues.found.is_strong and clues.found.hits[0].key == topic.article


def _has_new_answer(clues: Clues) -> bool:
    return clues.found.is_strong and clues.found.hits[0].title not in clues.scene.memory.tried


def _titles(asked: Expectation, clues: Clues) -> Commands:
    digit = 1 if len(asked.options) == 1 and clues.says(Act.YES) else clues.digit
    if digit and digit <= len(asked.options):
        entry = clues.scene.passage(int(asked.options[digit - 1].key), asked.about)
        topic = Intent.OPEN_TICKET if asked.subject == TICKET else Intent.FAQ
        if entry is None:
            return [Unsure(Intent.FAQ, words=asked.about)]
        return [
            Answer(
                (as_hit(entry),), entry.topic if topic is Intent.FAQ else topic, words=asked.about
            )
        ]
    is_none = standardise(clues.text).startswith(("nenhum", "nao e nenhum", "nada disso", "outr"))
    wants_ticket = asked.subject == TICKET and clues.says(Act.TICKET)
    if (
        (is_none and len(clues.text.split()) < 5)
        or wants_ticket
        or clues.says(Act.NO, Act.NOT_SOLVED)
    ):
        return [Confirm(asked, agrees=False)]
    return ()


def _which(asked: Expectation, clues: Clues) -> Commands:
    """Choosing reads the words that were held, against what was chosen."""
    keys = [option.key for option in asked.options]
    typed = clues.protocol or protocols.find_bare(clues.text)
    chosen = next((key for key in keys if typed and key.endswith(typed)), None)
    if clues.digit and clues.digit <= len(keys):
        chosen = keys[clues.digit - 1]
    # "a da impressora"
    said = set(free_text.content(clues.text))
    named = [
        each.key for each in asked.options if said and said <= set(free_text.content(each.label))
    ]
    if chosen is None and len(named) == 1:
        chosen = named[0]
    if chosen is None:
        is_more = clues.is_statement and clues.digit is None and not typed
        return [Unsure(among=(asked,), words=clues.text)] if is_more else ()
    held = Clues(Heard(asked.about), clues.scene)
    kind, _, subject = chosen.partition(":")
    if chosen == SOMETHING_NEW.key:
        return requests.read(held)
    meant = Expectation(kind=Kind(kind), subject=subject)
    if meant.kind is Kind.STEP:
        return tried(meant, held) or [Unsure(among=(meant,))]
    return [ReplyToTicket(meant, words=asked.about)]


def _booking(asked: Expectation, clues: Clues) -> Commands:
    when, calendar = moments.mentioned(clues.text, clues.scene.now), fold(asked.about)
    own = (each for each in clues.scene.bookings if fold(each.calendar) == calendar)
    made = next((each for each in own if asked.subject in ("", dates.spell(each.starts_at))), None)
    is_other = (
        clues.is_request or clues.says(Act.THANKS, Act.GOODBYE, Act.PROBLEM) or clues.is_title
    )
    if not (when and made) or is_other or (clues.is_question and clues.found.is_strong):
        return ()
    booked = made.starts_at
    is_same = when.date in (None, booked.date()) and when.time in (None, booked.time())
    move = Start(MOVE, made.id, words=clues.text)
    return () if is_same and not (when.before or when.after) else [move]


_READERS: dict[Kind, Callable[[Expectation, Clues], Commands]] = {
    Kind.STEP: steps.answer,
    Kind.OFFER: _offer,
    Kind.VALUES: _values,
    Kind.SOLVED: _solved,
    Kind.TITLES: _titles,
    Kind.WHICH: _which,
    Kind.TICKET_QUESTION: tickets.to_question,
    Kind.TICKET_RESOLUTION: tickets.to_resolution,
    Kind.TICKET_DETAILS: tickets.to_details,
    Kind.RATING: lambda asked, clues: ratings.read(
        clues.text, clues.scene.classifiers, is_latest=asked.is_latest
    ),
    Kind.BOOKING: _booking,
    Kind.PROTOCOL: numbers.protocol,
    Kind.DOCUMENT: numbers.document,
    Kind.CODE: numbers.code,
}
