"""Whether some words ask for a firm's own flow, sooner than for an article or a built-in act."""

import re
from collections.abc import Sequence
from dataclasses import replace

from balcao.core.retrieval.values import STRONG, Hit, Verdict
from gatte.bot.commands import Answer, Command, Fill, Query, Start, Suggest, Unsure
from gatte.bot.reading import evidence, mood, terms, wishes
from gatte.bot.reading.acts import Act
from gatte.bot.reading.clues import SURE, Clues
from gatte.bot.reading.matching import CLEAR, POSSIBLE, Match
from gatte.bot.reading.mood import Mood
from gatte.bot.reading.people import names_a_person
from gatte.bot.reading.spelling import standardise
from gatte.conversations.rules.intents import INFORMATIVE, Intent
from gatte.flows.rules.definition import DEMO, TICKET, Book
from gatte.flows.rules.program import MOVE, Flow

# A flow with this share of the best one's chance is asked about beside it.
NEAR = 0.4
MOST_RIVALS = 2

# What asks for a fact: a price, a time, a place or a meaning.
_FACT = re.compile(
    r"\b(?:quant[oa]s?|qual|quais|que horas?|a?onde|o que|como funciona|valor(?:es)?|precos?"
    r"|custa|taxa|prazo)\b"
)
_OWN = re.compile(r"\b(?:meus?|minhas?)\b")
_HOW = re.compile(r"\b(?:como|precis[ao])\b")
_STEERING = (Act.MENU, Act.GREETING, Act.GIVE_UP, Act.BACK, Act.SKIP, Act.HAS_QUESTION)
_ON_TICKETS = (Intent.CHECK_TICKET, Intent.QUERY_TICKET_LIST)
_CLOSING = (Act.THANKS, Act.SOLVED, Act.FEEDBACK, Act.GOODBYE)


def wanted(clues: Clues) -> Start | None:
    """It is not explicit when it is only to be offered."""
    matches, flows = _for_a_sample(clues) or _or_a_booking(clues), clues.scene.bot.flows
    # The way to the menu stays open, whatever a restaurant calls its flows.
    if not matches or matches[0].chance < POSSIBLE or standardise(clues.text) == "menu":
        return None
    best, flow = matches[0], flows[matches[0].flow]
    if not best.is_exact and (
        _is_refused(clues, flow) or is_pleasantry(clues) or _is_built_in(clues, flow, best)
    ):
        return None
    if _is_answered(clues, flow, best):
        return None
    rivals = tuple(e.flow for e in matches[1 : 1 + MOST_RIVALS] if e.chance >= NEAR * best.chance)
    is_clear = not rivals and _is_clear(clues, flow, best)
    confidence = max(best.chance, SURE) if is_clear else min(best.chance, evidence.FAINT)
    return Start(flow.name, rivals=rivals, words=clues.text, confidence=confidence)


def is_better(doubtful: Start, other: Command, clues: Clues) -> bool:
    """Whether to offer a flow, in place of what the bot would do if the firm had none."""
    chance = sum(each.chance for each in clues.matches[: 1 + len(doubtful.rivals)])
    flows = clues.scene.bot.flows
    match other:
        case Fill():
            return True
        case Query():
            # The classifier knows no orders, and takes them for the records that it does know.
            is_guess = other.about in _ON_TICKETS or DEMO not in flows
            return is_guess and not evidence.names(clues.text, other.about)
        case Answer() | Suggest():
            best = other.hits[0]
            is_likelier = clues.matches[0].chance > best.score
            return is_likelier or _stands_in(best, flows[doubtful.flow], clues)
        case Unsure():
            return not _asks_a_fact(clues, flows[doubtful.flow]) or chance >= CLEAR
        case Start() if other.flow not in (*flows, MOVE):
            return True
    return chance > other.confidence or (chance >= CLEAR and bool(doubtful.rivals))


def is_pleasantry(clues: Clues) -> bool:
    """Thanks for a result, say, name a flow's subject and want nothing."""
    wish = clues.wish
    if wish.act in _STEERING:
        return wish.is_certain or not terms.of(clues.text)
    if wish.act.intent is not Intent.SMALLTALK:
        return False
    is_asking = wishes.asks(clues.text) or clues.is_question
    return wish.is_certain or (wish.act in _CLOSING and not is_asking)


def _for_a_sample(clues: Clues) -> Sequence[Match]:
    """Words like no flow's may find the sample article that one of them has replaced."""
    found, flows = clues.found, clues.scene.bot.flows
    if clues.matches_a_flow or not found.is_strong:
        return ()
    replacing = (
        each for each in clues.matches if _stands_in(found.hits[0], flows[each.flow], clues)
    )
    return [replace(each, chance=CLEAR) for each in replacing]


def _or_a_booking(clues: Clues) -> Sequence[Match]:
    """With no demos, a wish to book that names nothing else is for the flows that book."""
    matches, flows = clues.matches, clues.scene.bot.flows
    if clues.wish.act is not Act.BOOK or DEMO in flows or clues.matches_a_flow:
        return matches
    booking = [each for each in matches if flows[each.flow].has(Book)]
    total, heard = sum(each.chance for each in booking), clues.wish.confidence
    if not booking or matches[0] not in booking or heard < total:
        return matches
    return [replace(each, chance=heard * each.chance / total) for each in booking]


def _is_refused(clues: Clues, flow: Flow) -> bool:
    """A flow may itself be for a refusal: "não quero receber promoções"."""
    is_negative = mood.of(clues.text) is Mood.NEGATION
    return is_negative and Mood.NEGATION not in map(mood.of, flow.examples)


def _is_built_in(clues: Clues, flow: Flow, match: Match) -> bool:
    wish, is_sure = clues.wish, clues.weight(clues.wish) >= SURE
    if wish.act is Act.PERSON:
        return is_sure and names_a_person(wish.clause)
    if wish.act is Act.COMPLAINT:
        return is_sure and not clues.sounds_like(flow.name)
    if wish.act is Act.MY_CERTIFICATE and is_sure and clues.is_question:
        return True
    if is_sure and evidence.names(wish.clause, wish.act.intent):
        # A firm may have written its own way to ask for a demo, or about a protocol.
        is_its_own = evidence.names(flow.written, wish.act.intent) and match.chance >= CLEAR
        return not (is_its_own and clues.sounds_like(flow.name))
    if wish.act not in evidence.BOOKINGS[1:] or wish.confidence < 0.5:
        return False
    if clues.scene.bookings:
        return flow.has(Book) or match.chance < STRONG
    return flow.has(Book) and not terms.undoes(flow.written)


def _is_answered(clues: Clues, flow: Flow, match: Match) -> bool:
    if clues.found.verdict is not Verdict.ANSWER:
        return False
    best, is_asking = clues.found.hits[0], mood.of(clues.text) is Mood.QUESTION
    asks_the_firm = is_asking and not clues.is_sample(best)
    if match.is_exact:
        return best.is_exact and asks_the_firm
    if _asks_a_fact(clues, flow):
        return True
    if _stands_in(best, flow, clues):
        return False
    if best.is_exact:
        return True
    # "tem horário na quinta?" asks for a slot, and not for the opening hours.
    if flow.has(Book) and clues.says(Act.BOOK, least=STRONG):
        return asks_the_firm and bool(_HOW.search(standardise(clues.text)))
    is_request = wishes.asks(clues.text) and match.chance >= CLEAR
    return asks_the_firm or (best.score > match.chance and not is_request)


def _is_clear(clues: Clues, flow: Flow, match: Match) -> bool:
    how, found = mood.of(clues.text), clues.found
    if match.is_exact:
        return True
    if how is Mood.CONDITION or _asks_a_fact(clues, flow):
        return False
    if found.verdict is Verdict.ANSWER and _stands_in(found.hits[0], flow, clues):
        return True
    # A fault that mentions the flow's subject may be a ticket's, and a question an article's.
    is_fault = TICKET in clues.scene.bot.flows and clues.says(Act.PROBLEM, least=STRONG)
    is_doubt = how is Mood.QUESTION and not all(map(clues.is_sample, found.offered))
    # Nobody should be taken to a cancellation for naming what they would cancel.
    cancels = bool(flow.examples) and all(map(terms.undoes, flow.examples))
    is_doubt |= cancels and not terms.undoes(clues.text)
    return match.chance >= (STRONG if is_fault or is_doubt else CLEAR)


def _stands_in(hit: Hit, flow: Flow, clues: Clues) -> bool:
    """Whether an article is a sample that only tells how to get what the flow does."""
    entry = clues.scene.article(hit.key)
    if not (entry and entry.is_sample and _is_like(hit.title, flow, clues, CLEAR)):
        return False
    # A title is not enough: "Horário de atendimento" is like every flow that books a "horário".
    alike = [_is_like(question, flow, clues, POSSIBLE) for question in entry.questions]
    return 2 * sum(alike) >= len(alike) and not _asks_a_fact(clues, flow)


def _is_like(text: str, flow: Flow, clues: Clues, least: float) -> bool:
    return any(each.flow == flow.name and each.chance >= least for each in clues.matches_of(text))


def _asks_a_fact(clues: Clues, flow: Flow) -> bool:
    """As "quanto custa a consulta?" does. "onde está meu pedido?" asks what no article knows."""
    said, intent = standardise(clues.text), clues.wish.act.intent
    asked = {*_FACT.findall(said)} - {*_FACT.findall(standardise(flow.written))}
    if asked and not _OWN.search(said):
        return True
    is_on_a_topic = intent in INFORMATIVE and intent is not Intent.FAQ
    is_request = wishes.asks(said) and mood.of(clues.text) is Mood.PLAIN
    is_for_it = is_request or said.startswith("como ") or clues.sounds_like(flow.name)
    return is_on_a_topic and clues.weight(clues.wish) >= STRONG and not is_for_it
