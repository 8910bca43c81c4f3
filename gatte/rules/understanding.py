"""Reading a message without Claude: rules first, then the classifier, clause by clause."""

import re
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from balcao.core.rules.classifier import Classifier, load_or_train
from balcao.core.rules.text import words
from gatte.rules import concepts, protocols
from gatte.rules.certain import (
    asks_for_menu,
    asks_for_person,
    complains_formally,
    declines_escalation,
    menu_digit,
)
from gatte.rules.intents import ESCALATING, MISSES, Finding, Intent, Understanding

# The confidence needed to act on a whole message, to add an intent for one of its clauses, and to
# call a person when no rule asks for one.
SURE = 0.25
SURE_OF_CLAUSE = 0.8
SURE_TO_ESCALATE = 0.7

MAX_CLAUSES = 12
MAX_CLAUSE_CHARS = 600

_SOCIAL = (Intent.MENU_OPEN, Intent.SMALLTALK)
_BOUNDARY = re.compile(
    r"[.!?;,]+(?:\s|$)|\n|\s(?:e|mas|tamb[eé]m|tbm?|al[eé]m disso|aproveitando)(?=\s)",
    re.IGNORECASE,
)


def starter_examples() -> list[tuple[str, str]]:
    """The (text, intent value) pairs that ship with the product. `load_classifier` trains on them."""
    folder = files("gatte.rules") / "examples"
    return [
        (line, intent.value)
        for intent in Intent
        for line in (folder / f"{intent.name.lower()}.txt").read_text("utf-8").splitlines()
    ]


def load_classifier(cache_dir: Path, taught: Sequence[tuple[str, str]] = ()) -> Classifier:
    """The classifier for `understand`: starter and taught examples, read with gatte's concepts."""
    return load_or_train([*starter_examples(), *taught], cache_dir, concepts.read)


def certain(text: str) -> Understanding | None:
    """What the rules alone can tell, or None when a model should read the message."""
    rules = (
        (Intent.COMPLAINT_FORMAL, complains_formally(text)),
        (Intent.HUMAN_REQUEST, asks_for_person(text)),
        (Intent.CHECK_TICKET, protocols.find(text)),
        (Intent.MENU_OPTION, menu_digit(text)),
        (Intent.MENU_OPEN, asks_for_menu(text)),
    )
    findings = tuple(Finding(intent, 1.0, text.strip()) for intent, holds in rules if holds)
    return Understanding(findings) if findings else None


def understand(text: str, classifier: Classifier) -> Understanding:
    """Every intent in a message, each with its clause; UNKNOWN when unsure."""
    if ruled := certain(text):
        return ruled
    whole = _classify(text.strip(), classifier)
    clauses = _clauses(text)
    parts = [_classify(clause, classifier) for clause in clauses] if len(clauses) > 1 else []
    wishes = [
        part
        for part in parts
        if part.confidence >= SURE_OF_CLAUSE and part.intent not in (*_SOCIAL, *MISSES)
    ]
    if whole.intent not in {wish.intent for wish in wishes} and (
        not wishes or (whole.intent not in (*_SOCIAL, *MISSES) and whole.confidence >= 0.5)
    ):
        wishes.insert(0, whole)
    elif len({wish.intent for wish in wishes}) == 1 and whole.intent is wishes[0].intent:
        wishes = [whole]
    return Understanding(tuple(wishes))


def _clauses(text: str) -> list[str]:
    found = [part.strip() for part in _BOUNDARY.split(text) if len(words(part)) > 1]
    if len(found) <= MAX_CLAUSES:
        return found
    # A long message says what it wants at its start or at its end.
    return found[: MAX_CLAUSES // 2] + found[-MAX_CLAUSES // 2 :]


def _classify(clause: str, classifier: Classifier) -> Finding:
    label, confidence = classifier.rank(clause[:MAX_CLAUSE_CHARS])[0]
    intent = Intent(label)
    if intent in ESCALATING and (confidence < SURE_TO_ESCALATE or declines_escalation(clause)):
        return Finding(Intent.UNKNOWN, 0.0, clause)
    if confidence < SURE or intent is Intent.MENU_OPTION:
        return Finding(Intent.UNKNOWN, 0.0, clause)
    return Finding(intent, confidence, clause)
