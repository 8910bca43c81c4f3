"""A figure is computed, the client's own, or marked as a hypothesis or a target."""

import re
from collections.abc import Iterable
from dataclasses import replace

from balcao.core.text import figures
from balcao.core.text.normalising import words
from consultor.rules import questions
from consultor.rules.actions import Action, Analyze, Collect, UpdateKanban
from consultor.rules.brief import Brief, Fact, Source

MARKS = frozenset({"hipotese", "hipoteses", "meta", "metas", "alvo", "estimativa", "suposicao"})
# Digits that are part of a name, a date or a plan's horizon claim nothing about the client.
_NO_CLAIM = re.compile(
    r"""\b(?:5w2h|9[ -]?box|[bd]2[bc]|[56]\s?[ms]\b|top\s?\d+|v\d+(?:\.\d+)?|p\d\d|kr\s?\d|e\d+
    |\d{1,2}/\d{1,2}/\d{4}|\d{4}-\d\d-\d\d|[1-9]\s(?:frentes?|passos?|etapas?|cart[õo]es|a[çc][õo]es)
    |(?:pr[óo]xim[oa]s|primeir[oa]s|(?:roadmap|plano|ciclo|horizonte)\sde)\s\d+\s(?:dias|semanas|meses))""",
    re.IGNORECASE | re.VERBOSE,
)
_QUOTATION = re.compile(r"[“\"«]([^“”\"«»]+)[”\"»]")
# Fewer words between quotation marks are a name or a term.
SHORTEST_QUOTATION = 3


def sources(brief: Brief) -> str:
    """Every text whose figures may be repeated as fact."""
    stated = (item.text for item in brief.of(Source.FACT, Source.STATEMENT, Source.COMPUTED))
    typed = (said.text for said in brief.history if said.by_user)
    computed = (" ".join(figure) for item in brief.of(Source.COMPUTED) for figure in item.figures)
    return "\n".join([brief.company, *stated, *computed, *typed])


def is_stated(text: str, known: str) -> bool:
    # A client who is asked for a margin answers "18", with no unit.
    return not figures.unsupported(text, known, loosely=True)


def is_quoted(text: str, known: str) -> bool:
    """Whether all that it puts between quotation marks was said."""
    quoted = (words(each) for each in _QUOTATION.findall(text))
    long = [" ".join(each) for each in quoted if len(each) >= SHORTEST_QUOTATION]
    return not long or all(f" {each} " in f" {' '.join(words(known))} " for each in long)


def is_grounded(sentence: str, known: str) -> bool:
    if not is_quoted(sentence, known):
        return False
    return is_stated(_NO_CLAIM.sub("", sentence), known) or not MARKS.isdisjoint(words(sentence))


def keep_grounded(text: str, known: str) -> str:
    """The text without the sentences that state a figure from nowhere."""
    lines = []
    for line in text.splitlines():
        marker = re.match(r"\s*(?:\d{1,2}[.)]\s+)?", line)
        start = marker.end() if marker else 0
        kept = "".join(s for s in questions.sentences(line[start:]) if is_grounded(s, known))
        if kept or not line.strip():
            lines.append((line[:start] + kept).rstrip())
    return "\n".join(lines).strip()


def stated(facts: Iterable[Fact], known: str) -> tuple[Fact, ...]:
    """A model cannot turn its own figure into the client's by saving it as a fact."""
    return tuple(fact for fact in facts if is_stated(fact.value, known))


def ground(action: Action, known: str) -> Action:
    """A model's action, with its unsupported figures dropped."""
    if isinstance(action, Collect):
        question = action.question if is_grounded(action.question, known) else ""
        return replace(action, facts=stated(action.facts, known), question=question)
    if isinstance(action, Analyze):
        # A model may pass on the client's numbers, and never ones that it worked out.
        params = {n: v for n, v in action.params.items() if is_stated(v, known)}
        return replace(action, params=params)
    if isinstance(action, UpdateKanban):
        cards = (replace(c, description=keep_grounded(c.description, known)) for c in action.cards)
        return replace(action, cards=tuple(cards))
    return action
