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
    may_want_a_person,
    menu_digit,
)
from gatte.rules.intents import ESCALATING, MISSES, Finding, Intent, Understanding

# The confidence needed to act on a message at all.
SURE = 0.25
# A clause has lost its context, so it needs more to count as a wish of its own.
SURE_OF_CLAUSE = 0.8
# The whole message adds an intent that none of its clauses shows.
SURE_BESIDE_CLAUSES = 0.5
# The classifier escalates where no rule does. A request for a person needs less, because its
# words are checked as well.
SURE_OF_COMPLAINT = 0.5
SURE_OF_PERSON = 0.4

MAX_CLAUSES = 12
MAX_CLAUSE_CHARS = 600

_NOT_WISHES = (Intent.MENU_OPEN, Intent.SMALLTALK, *MISSES)
_FRIENDLY_EMOJI = "👍👌🙏👏🙌🤝👋💪✅❤💙💚😀😁😂🤣😃😄😅😉😊🙂☺😍🥰😘🤗😎🎉"
_BOUNDARY = re.compile(
    r"[.!?;,]+(?:\s|$)|\n|\s(?:e|mas|tamb[eé]m|tbm?|al[eé]m disso|aproveitando)(?=\s)",
    re.IGNORECASE,
)


def starter_examples() -> list[tuple[str, str]]:
    """The shipped (text, intent value) pairs. Train on them through `load_classifier`."""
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
    text = text.strip()
    ruled = certain(text)
    if ruled and ruled.intent in (Intent.MENU_OPEN, Intent.MENU_OPTION):
        return ruled
    if not words(text):
        friendly = any(emoji in text for emoji in _FRIENDLY_EMOJI)
        return Understanding((Finding(Intent.SMALLTALK, 1.0, text),) if friendly else ())
    wishes = _wishes_by_clause(text, classifier)
    if ruled:
        return Understanding(
            (*ruled.findings, *(w for w in wishes if w.intent not in ruled.intents))
        )
    whole = _classify(text, classifier)
    found = {wish.intent for wish in wishes}
    # With one wish, the other clauses are its context and stay with it.
    if found <= {whole.intent}:
        return Understanding((whole,))
    if whole.intent not in (*found, *_NOT_WISHES) and whole.confidence >= SURE_BESIDE_CLAUSES:
        wishes.append(whole)
    return Understanding(tuple(wishes))


def _wishes_by_clause(text: str, classifier: Classifier) -> list[Finding]:
    clauses = _clauses(text)
    if len(clauses) < 2:
        return []
    findings = (_classify(clause, classifier) for clause in clauses)
    return [f for f in findings if f.confidence >= SURE_OF_CLAUSE and f.intent not in _NOT_WISHES]


def _clauses(text: str) -> list[str]:
    found = [part.strip() for part in _BOUNDARY.split(text) if len(words(part)) > 1]
    if len(found) <= MAX_CLAUSES:
        return found
    # A long message says what it wants at its start or at its end.
    return found[: MAX_CLAUSES // 2] + found[-MAX_CLAUSES // 2 :]


def _may_escalate(clause: str, intent: Intent, confidence: float) -> bool:
    if intent is Intent.HUMAN_REQUEST:
        likely = confidence >= SURE_OF_PERSON and may_want_a_person(clause)
    else:
        likely = confidence >= SURE_OF_COMPLAINT
    return likely and not declines_escalation(clause)


def _classify(clause: str, classifier: Classifier) -> Finding:
    ranked = classifier.rank(clause[:MAX_CLAUSE_CHARS])
    label, confidence = ranked[0]
    if label in ESCALATING and not _may_escalate(clause, Intent(label), confidence):
        label, confidence = next((pair for pair in ranked if pair[0] not in ESCALATING), ("", 0.0))
    # An option is of no use without its digit, which only the rule reads.
    if confidence < SURE or label == Intent.MENU_OPTION:
        return Finding(Intent.UNKNOWN, 0.0, clause)
    return Finding(Intent(label), confidence, clause)
