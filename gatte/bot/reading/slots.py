"""The typed values in a message: those that it volunteers, and the one that a step asks for."""

import re
from collections.abc import Callable, Iterator, Sequence

from balcao.core.text.normalising import shorten, storable
from gatte.bot import position
from gatte.bot.commands import Fill
from gatte.bot.reading import corrections, emails, free_text, moments, names, own_slots
from gatte.bot.reading.acts import Act
from gatte.bot.reading.clues import SURE, Clues
from gatte.bot.reading.spelling import standardise
from gatte.company.rules.texts import Text
from gatte.contacts.rules import codes, taxpayer_ids
from gatte.conversations.rules.intents import INFORMATIVE, Intent
from gatte.conversations.rules.memory import PERSONAL, Slot
from gatte.tickets.rules.states import Priority

# From the first up, words are a name. From the second up, the customer is asked whether they are.
LIKELY_NAME, POSSIBLE_NAME = 0.5, 0.15
MAX_INTEREST_LENGTH = 500
# In words. Anything shorter at the priority's step is more likely a priority.
SHORTEST_ADDITION = 4

_LEVELS = dict(enumerate(Priority, 1))
_AROUND_A_VALUE = {"nome", "chamo", "sou", "cpf", "cnpj", "documento", "email", "mail"}
_LEADING_LEVEL = re.compile(r"([1-4]) ?[-,.:)] ?[^\d\s]")
_NAMES_URGENCY = re.compile(r"\b(?:urgen|prioridade|pressa|critic|emergenc|parad[oa]|pode esperar)")


def volunteered(clues: Clues) -> list[Fill]:
    """What a message gives unasked, or corrects."""
    found = {fill.slot: fill for fill in _volunteered(clues)}
    if fix := correction(clues):
        found[fix.slot] = fix
    return list(found.values())


def only_volunteers(at: position.Position, clues: Clues) -> bool:
    """Whether it answers a later step, as "meu cpf é …" does, and says nothing else."""
    open_roles = set(at.flow.roles.values()) - set(clues.scene.memory.draft.answers)
    fills = [each for each in _volunteered(clues) if each.slot in open_roles]
    return bool(fills) and besides(fills, clues) <= _AROUND_A_VALUE


def besides(fills: Sequence[Fill], clues: Clues) -> set[str]:
    """The words of a message that are not among these values."""
    values = " ".join(each.value or "" for each in fills)
    rest = set(free_text.content(clues.text)) - set(free_text.content(values))
    return {word for word in rest if not (word.isdecimal() and word in values)}


def correction(clues: Clues) -> Fill | None:
    scene = clues.scene
    stored = {**scene.known, **scene.memory.given, **scene.memory.draft.answers}
    if (at := clues.at) and (own := own_slots.correction(at, clues)):
        return own
    found = corrections.read(clues.text)
    if found is None and Slot.NAME in stored and at and at.ask:
        # Just after the name, "errei, é Ana Maria" can mean nothing else.
        passed = position.passed(at.flow, scene.memory.draft, scene.state)
        is_after_name = passed and at.flow.roles.get(passed[-1]) is Slot.NAME
        slip = corrections.after_a_slip(clues.text) if is_after_name else ""
        found = (Slot.NAME, slip) if slip else None
    if found is None or not (found[0] in stored or found[0] in scene.memory.doubted):
        return None
    slot, words = found
    value = typed(slot, words, clues) if words else None
    if words and value is None and not (slot is Slot.EMAIL and "@" in words):
        return None
    return fill(slot, value, clues, is_correction=True)


def asked_for(slot: Slot, clues: Clues) -> list[Fill]:
    """The message as the answer to a step. Nothing, if it does not look like its type."""
    return [each for each in _READERS[slot](clues) if each.value is not None]


def typed(slot: Slot, words: str, clues: Clues) -> str | None:
    """Words that are known to be meant for a slot, in the form that is stored."""
    match slot:
        case Slot.NAME:
            name = names.introduced(words) or names.answered(words)
            return name if name and _name_odds(name, clues) >= POSSIBLE_NAME else None
        case Slot.EMAIL:
            return emails.email(words)
        case Slot.COMPANY:
            return names.company(words)
        case Slot.DOCUMENT:
            return taxpayer_ids.find(words)
        case Slot.PRIORITY:
            return words if words in tuple(Priority) else None
        case Slot.INTEREST:
            return shorten(storable(words), MAX_INTEREST_LENGTH) or None
    return storable(words).strip() or None


def fill(
    slot: Slot,
    value: str | None,
    clues: Clues,
    *,
    is_doubtful: bool = False,
    is_correction: bool = False,
) -> Fill:
    """What was heard, or came on a contact card, is confirmed before it is stored."""
    is_second_hand = bool(clues.message.spoken or names.on_card(clues.text))
    return Fill(slot, value, is_doubtful or (is_second_hand and slot in PERSONAL), is_correction)


def of_a_problem(clues: Clues, words: str) -> Iterator[Fill]:
    """The description and the urgency, when a message that may lead to a ticket tells them."""
    if free_text.describes(words):
        yield Fill(Slot.DESCRIPTION, storable(words))
    level, confidence = clues.scene.classifiers.urgency(clues.text)
    is_stopped = level == Priority.CRITICAL and confidence >= SURE
    if level and (is_stopped or _NAMES_URGENCY.search(standardise(clues.text))):
        yield Fill(Slot.PRIORITY, level)


def is_urgent(clues: Clues) -> bool:
    """Whether a message calls what it tells urgent."""
    if not (_NAMES_URGENCY.search(standardise(clues.text)) and free_text.describes(clues.text)):
        return False
    return clues.scene.classifiers.urgency(clues.text)[0] in (Priority.HIGH, Priority.CRITICAL)


def _volunteered(clues: Clues) -> Iterator[Fill]:
    text = clues.text
    name = names.introduced(text)
    if name and _name_odds(name, clues) >= LIKELY_NAME:
        yield fill(Slot.NAME, name, clues)
    is_bare = len(free_text.content(re.sub(r"\S+@\S+", "", text))) <= 1
    if "@" in text and (is_bare or emails.is_own(text)) and not names.on_card(text):
        yield from (each for each in _email(clues, may_mend=False) if each.value)
    if document := taxpayer_ids.find(text):
        yield fill(Slot.DOCUMENT, document, clues)


def _name_odds(name: str, clues: Clues) -> float:
    return clues.scene.classifiers.name_odds(" ".join(re.findall(r"[^\W\d_]{2,}", name)[:3]))


def _name(clues: Clues) -> Iterator[Fill]:
    card = names.on_card(clues.text)
    name = card or names.introduced(clues.text) or names.answered(clues.text)
    if name is None or (clues.wish.is_certain and clues.wish.act not in (Act.DETAIL, Act.UNKNOWN)):
        return
    odds = _name_odds(name, clues)
    is_written_as_one = " " in name and name in clues.text
    # Whatever the classifier thinks of a name, its owner must have a way through.
    insists = clues.scene.memory.draft.invalid > 0 or names.introduced(clues.text)
    if card or odds >= (POSSIBLE_NAME if is_written_as_one else LIKELY_NAME):
        yield fill(Slot.NAME, name, clues)
    elif (odds >= POSSIBLE_NAME or insists) and clues.is_statement and not clues.found.offered:
        yield fill(Slot.NAME, name, clues, is_doubtful=True)
    else:
        return
    yield from _email(clues, may_mend=False)


def _email(clues: Clues, *, may_mend: bool = True) -> Iterator[Fill]:
    mended = emails.mended(clues.text) if may_mend else None
    address = mended or emails.email(clues.text)
    # "não usa esse", and any address that is not as it was typed.
    is_doubtful = address not in (None, *re.findall(r"[\w.+%'-]+@[\w.-]*\w", clues.text.lower()))
    is_doubtful |= "nao" in standardise(clues.text).split() and clues.text.count("@") == 1
    yield fill(Slot.EMAIL, address, clues, is_doubtful=is_doubtful)


def _company(clues: Clues) -> Iterator[Fill]:
    is_chat = clues.wish.is_certain and clues.wish.act.intent in (
        Intent.SMALLTALK,
        Intent.MENU_OPEN,
    )
    if not (clues.is_question or is_chat or clues.is_title):
        yield fill(Slot.COMPANY, names.company(clues.text), clues)


def _interest(clues: Clues) -> Iterator[Fill]:
    # "queria saber o preço do PDV" is an interest; only a question mark makes it a question.
    has_words = not all(map(str.isdigit, free_text.content(clues.text)))
    if has_words and "?" not in clues.text:
        yield Fill(Slot.INTEREST, typed(Slot.INTEREST, clues.text, clues))


def _description(clues: Clues) -> Iterator[Fill]:
    is_aside = clues.is_question and clues.wish.act.intent in INFORMATIVE and clues.found.is_strong
    if is_aside and not free_text.names_a_fault(clues.text):
        return
    if free_text.describes(clues.text):
        yield Fill(Slot.DESCRIPTION, storable(clues.text))
        # The next step asks for the impact, so only what calls itself urgent answers it early.
        if _NAMES_URGENCY.search(standardise(clues.text)):
            yield Fill(Slot.PRIORITY, clues.scene.classifiers.urgency(clues.text)[0])
    elif clues.message.unheard and any(file.is_audio for file in clues.message.files):
        yield Fill(Slot.DESCRIPTION, clues.scene.wording(Text.SEE_ATTACHMENT))


def _priority(clues: Clues) -> Iterator[Fill]:
    lead = _LEADING_LEVEL.match(clues.text)
    if lead or clues.digit is not None:
        yield Fill(Slot.PRIORITY, _LEVELS.get(int(lead[1]) if lead else clues.digit or 0))
    elif not (clues.is_question and len(clues.text.split()) > 2):
        if len(clues.text.split()) >= SHORTEST_ADDITION and is_more_detail(clues):
            yield Fill(Slot.DESCRIPTION, storable(clues.text))
        yield Fill(Slot.PRIORITY, clues.scene.classifiers.urgency(clues.text)[0])


def is_more_detail(clues: Clues) -> bool:
    is_told = not (
        clues.is_request or clues.is_question or _NAMES_URGENCY.search(standardise(clues.text))
    )
    return (
        is_told
        and clues.wish.act.intent is not Intent.SMALLTALK
        and free_text.describes(clues.text)
    )


def _document(clues: Clues) -> Iterator[Fill]:
    yield fill(Slot.DOCUMENT, taxpayer_ids.find(clues.text), clues)


def _code(clues: Clues) -> Iterator[Fill]:
    yield Fill(Slot.CODE, codes.find(clues.text))


def _when(clues: Clues) -> Iterator[Fill]:
    if moments.read(clues.text, clues.scene.memory.draft, clues.scene.now):
        yield Fill(Slot.WHEN, clues.text)


_READERS: dict[Slot, Callable[[Clues], Iterator[Fill]]] = {
    Slot.NAME: _name,
    Slot.EMAIL: _email,
    Slot.COMPANY: _company,
    Slot.INTEREST: _interest,
    Slot.DESCRIPTION: _description,
    Slot.PRIORITY: _priority,
    Slot.DOCUMENT: _document,
    Slot.CODE: _code,
    Slot.WHEN: _when,
}
