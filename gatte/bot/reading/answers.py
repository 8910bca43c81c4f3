"""From what the search found to one of three honest outcomes: an answer, titles, or neither."""

import re

from balcao.core.retrieval.values import Found, Hit, Verdict
from gatte.bot.commands import Answer, Command, Start, Suggest, Unsure
from gatte.bot.reading import follow_ups, free_text
from gatte.bot.reading.acts import Act
from gatte.bot.reading.clues import SURE, Clues
from gatte.bot.reading.spelling import standardise
from gatte.bot.reading.wishes import Wish
from gatte.conversations.rules.intents import INFORMATIVE, Intent
from gatte.flows.rules.definition import TICKET
from gatte.tickets.rules.states import Priority

# Chances, as the search gives them. For what the classifier hears as a question, titles are
# offered from the first, between them. For anything else, the best needs the second.
WORTH_OFFERING, WORTH_OFFERING_UNASKED = 0.1, 0.3
WORTH_A_LINE = 0.01
# A title that tells how to do something is offered for a problem from this chance.
MAY_SOLVE = 0.25
# With less, a sample that the classifier does not vouch for is only offered. It needs the second
# when the firm has an article of its own in the running, or the message asks nothing.
FAIR_SAMPLE, SURE_OF_SAMPLE = 0.75, 0.9

_DEFINES = re.compile(r"^(?:o que (?:e|sao)|quem|para que serve|como funciona|diferenca|sobre)\b")


def to_question(wish: Wish, clues: Clues) -> Command:
    topic = wish.act.intent
    if topic not in INFORMATIVE:
        is_asking = clues.is_question and free_text.content(wish.clause)
        topic = Intent.FAQ if is_asking else Intent.UNKNOWN
    if follow_up := follow_ups.search(wish.clause, clues):
        question, found = follow_up
        if found.verdict is Verdict.ANSWER:
            return Answer(found.offered[:1], _topic(found.hits[0], clues), words=question)
        if found.offered:
            return Suggest(found.offered, words=question)
        return Unsure(Intent.FAQ, words=question)
    return from_search(wish.clause, clues.search(wish), topic, clues)


def to_problem(wish: Wish, clues: Clues) -> Command:
    """Try to solve before filing."""
    found, weight = clues.search(wish), clues.weight(wish)
    solving = tuple(hit for hit in found.offered if _solves(hit, clues))
    if found.verdict is Verdict.ANSWER and found.hits[0] in solving:
        is_sure = weight >= SURE or found.hits[0].is_exact
        return Answer(solving[:1], Intent.OPEN_TICKET if is_sure else Intent.FAQ)
    if found.offered and weight < min(SURE, found.hits[0].score):
        return from_search(wish.clause, found, Intent.FAQ, clues)
    is_stopped = clues.scene.classifiers.urgency(clues.text)[0] == Priority.CRITICAL
    return Suggest(solving, Intent.OPEN_TICKET) if solving and not is_stopped else Start(TICKET)


def from_search(question: str, found: Found, topic: Intent, clues: Clues) -> Command:
    is_heard = topic is clues.wish.act.intent and topic in INFORMATIVE
    is_sure = is_heard and clues.weight(clues.wish) >= SURE
    # An article on the topic that the classifier heard has two witnesses.
    on_topic = [
        hit
        for hit in found.hits
        if is_sure and topic is not Intent.FAQ and _topic(hit, clues) is topic
    ]
    best = found.offered[0] if found.offered else None
    is_vouched = best in on_topic and not _has_own_rival(found, clues)
    if best and (is_vouched or _stands(best, question, found, clues)):
        return Answer(found.offered, topic if is_heard else _topic(best, clues), words=question)
    likely = [hit for hit in found.hits[:3] if hit.score >= WORTH_A_LINE]
    if topic not in INFORMATIVE:
        is_worth = bool(best and best.score >= WORTH_OFFERING_UNASKED)
    else:
        own = sum(hit.score for hit in likely if not clues.is_sample(hit))
        is_fair = best and (best.score >= WORTH_OFFERING_UNASKED or not clues.is_sample(best))
        is_worth = bool(is_fair) or (is_heard and own >= WORTH_OFFERING)
    if offered := tuple(dict.fromkeys([*(likely if is_worth else ()), *on_topic])):
        return Suggest(offered, topic if topic in INFORMATIVE else Intent.FAQ, words=question)
    return Unsure(topic, words=question)


def _stands(best: Hit, question: str, found: Found, clues: Clues) -> bool:
    """Whether the search's answer is to be sent, given what the search cannot know."""
    if found.verdict is not Verdict.ANSWER:
        return False
    if best.is_exact:
        return True
    is_doubted = _has_own_rival(found, clues) or clues.wish.act.intent not in INFORMATIVE
    if clues.is_sample(best) and best.score < (SURE_OF_SAMPLE if is_doubted else FAIR_SAMPLE):
        return False
    return not follow_ups.lacks_subject(question)


def _has_own_rival(found: Found, clues: Clues) -> bool:
    """Whether a sample leads, and an article of the firm's own is in the running."""
    rivals = (hit for hit in found.hits[1:] if hit.score >= WORTH_A_LINE)
    return clues.is_sample(found.hits[0]) and not all(map(clues.is_sample, rivals))


def _solves(hit: Hit, clues: Clues) -> bool:
    """An article that only says what a thing is does not help when that thing has failed."""
    if hit.is_exact or clues.scene.classifiers.wishes(hit.title)[0].act is Act.PROBLEM:
        return hit.score >= WORTH_OFFERING
    is_how_to = _topic(hit, clues) is Intent.FAQ and not _DEFINES.search(standardise(hit.title))
    return is_how_to and hit.score >= (SURE_OF_SAMPLE if clues.is_sample(hit) else MAY_SOLVE)


def _topic(hit: Hit, clues: Clues) -> Intent:
    entry = clues.scene.article(hit.key)
    return entry.topic if entry else Intent.FAQ
