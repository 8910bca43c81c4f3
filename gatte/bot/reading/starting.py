"""A message to a firm that has flows of its own: which of them it asks for, and what else."""

import re
from collections.abc import Callable
from dataclasses import replace

from balcao.core.retrieval.values import STRONG
from gatte.bot.commands import Answer, Command, Query, Start, Suggest, Unsure
from gatte.bot.reading import mood, own_flows, own_records, terms, wishes
from gatte.bot.reading.clues import Clues
from gatte.bot.reading.mood import Mood
from gatte.bot.scene import Heard
from gatte.conversations.rules.intents import INFORMATIVE

# Each clause costs a reading, so a message with more is read whole.
MOST_CLAUSES = 5
# A question that follows with no comma: "quero marcar quanto custa".
_RUN_ON = re.compile(
    r"(?<=\w{3})(?<!saber)(?<!ver)(?<!sei)(?<!pra)(?<!para) (?:e )?"
    r"(?=(?:quanto (?!antes)|qual |quais |a?onde |que horas |o que ))",
    re.IGNORECASE,
)

Read = Callable[[Clues], list[Command]]


def read(clues: Clues, built_in: Read) -> list[Command]:
    """`built_in` reads what asks for none of them."""
    if command := own_records.read(clues):
        return [command]
    if found := _by_clause(clues, built_in):
        return found
    start = own_flows.wanted(clues)
    if start and start.is_explicit:
        return [start]
    commands = built_in(clues)
    if start and all(own_flows.is_better(start, each, clues) for each in commands):
        return [start]
    return commands


def _by_clause(clues: Clues, built_in: Read) -> list[Command]:
    """Empty unless a part of the message asks for a flow."""
    wanted = [(part, own_flows.wanted(part)) for part in _parts(clues)]
    asked = [
        start
        for part, start in wanted
        if start and (start.is_explicit or (wishes.asks(part.text) and not part.is_question))
    ]
    if not asked or own_flows.is_pleasantry(clues):
        return []
    # A clause has lost its context, so it needs more to count beside another.
    best = max(asked, key=lambda each: each.confidence)
    starts = {each.flow: each for each in asked if each is best or each.confidence >= STRONG}
    others = [
        command
        for part, start in wanted
        if _stands_apart(part.text) and not (start and (start.is_explicit or start.flow in starts))
        for command in built_in(part)
        if _is_worth_serving(command, part)
    ]
    if others or len(starts) > 1:
        return [*starts.values(), *others]
    whole = own_flows.wanted(clues)
    if whole and whole.is_explicit:
        return [whole]
    return [replace(best, words=clues.text)] if best.is_explicit else []


def _parts(clues: Clues) -> list[Clues]:
    """All that it tells, then each request or question. What it refuses is left out."""
    clauses = [each for each in wishes.clauses(_RUN_ON.sub(", ", clues.text)) if terms.of(each)]
    is_exact = any(each.is_exact for each in clues.matches)
    if not 1 < len(clauses) <= MOST_CLAUSES or is_exact or clues.is_title:
        return []
    meant = [each for each in clauses if mood.of(each) is not Mood.NEGATION]
    told = [each for each in meant if not _stands_apart(each)]
    texts = (", ".join(told), *filter(_stands_apart, meant)) if told != clauses else ()
    return [Clues(Heard(text), clues.scene) for text in texts if text]


def _stands_apart(clause: str) -> bool:
    return mood.is_question(clause) or wishes.asks(clause)


def _is_worth_serving(command: Command, part: Clues) -> bool:
    if isinstance(command, Suggest | Unsure):
        return command.topic in INFORMATIVE and part.wish.mood is Mood.QUESTION
    if isinstance(command, Answer):
        return True
    return isinstance(command, Query | Start) and command.confidence >= wishes.SURE_OF_CLAUSE
