"""Finding typical causes, playbooks and the firm's own methods by meaning.

The index is a cache of those rows, brought up to date by the first search that needs it. That
embeds texts, so hold no lock.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from balcao.core.retrieval import index
from balcao.core.retrieval.values import Document, Hit
from consultor.models import Playbook
from consultor.rules import digests
from consultor.rules.brief import Brief, Item
from consultor.rules.catalog import Adapter, Cause
from consultor.rules.items import Nature
from consultor.rules.strategy import denials

PLAYBOOKS = "consultor.playbooks"
# The least chance, by retrieval's estimate, that a cause is about a problem or about a denial.
SUGGESTS, IS_DENIED = 0.4, 0.3
# That estimate leans on shared words. A text to read needs only to be near in meaning, or to have
# this chance when the models are off.
NEAR, WORTH_READING = 0.33, 0.15
# Short of the first chance, one shared word can carry a cause, so it must be this near in meaning.
CONVINCES, IS_ALIKE = 0.7, 0.5
# Amounts make any problem look like one of cash.
_AMOUNT = re.compile(
    r"R\$|\d[\d.,]*|\b(?:mil|reais|(?:por|ao) (?:dia|semana|m[êe]s|ano)|mensa\w+)\b|/m[êe]s", re.I
)


@dataclass(frozen=True)
class Lead:
    """A typical cause, and the problem that suggests it."""

    cause: Cause
    problem: Item
    score: float


@dataclass(frozen=True)
class Passage:
    title: str
    text: str
    score: float
    # The playbook's. Blank for a typical cause.
    method: str = ""


def leads(brief: Brief, problems: Sequence[Item]) -> list[Lead]:
    """At most one cause a problem, best first, and none that the client denied."""
    if not problems:
        return []
    causes = _causes(brief.adapter)
    ruled_out = _denied(brief, causes)
    found: dict[str, Lead] = {}
    for problem in problems:
        for hit in _hits(_collection(brief.adapter), _AMOUNT.sub("", problem.text), SUGGESTS):
            fits = hit.score >= CONVINCES or hit.meaning is None or hit.meaning >= IS_ALIKE
            if fits and (cause := causes[hit.key]).statement not in ruled_out:
                found.setdefault(cause.statement, Lead(cause, problem, hit.score))
    return sorted(found.values(), key=lambda lead: -lead.score)


def denied(brief: Brief) -> frozenset[str]:
    """The statements of the typical causes that the client's denials rule out."""
    return _denied(brief, _causes(brief.adapter)) if brief.said(Nature.DENIAL) else frozenset()


def _denied(brief: Brief, causes: Mapping[int, Cause]) -> frozenset[str]:
    said, name = brief.said(Nature.DENIAL), _collection(brief.adapter)
    by_meaning = (causes[hit.key] for item in said for hit in _hits(name, item.text, IS_DENIED))
    by_words = (cause for cause in causes.values() if denials.rules_out(cause.statement, brief))
    return frozenset(cause.statement for cause in (*by_meaning, *by_words))


def playbooks(question: str) -> list[Passage]:
    """The part of each playbook or uploaded method that answers it, best first."""
    methods = index_playbooks()
    hits = _readable(PLAYBOOKS, question)
    return [Passage(hit.title, hit.passage, hit.score, methods[hit.key]) for hit in hits]


def search(question: str, brief: Brief) -> list[Passage]:
    """Playbooks, and the typical causes that were not denied, best first."""
    causes = _causes(brief.adapter)
    ruled_out = _denied(brief, causes)
    typical = [
        Passage(hit.title, _body(causes[hit.key]), hit.score)
        for hit in _readable(_collection(brief.adapter), question)
        if hit.title not in ruled_out
    ]
    return sorted([*playbooks(question), *typical], key=lambda passage: -passage.score)


def index_playbooks() -> dict[int, str]:
    """Returns each active playbook's method, by id."""
    rows = list(Playbook.objects.filter(is_active=True))
    _store(
        PLAYBOOKS,
        [
            Document(row.pk, row.title, (*row.aliases, row.applicability), _text(row))
            for row in rows
        ],
    )
    return {row.pk: row.method for row in rows}


def _text(row: Playbook) -> str:
    return "\n\n".join(filter(None, (row.content, ", ".join(row.tags))))


def _causes(adapter: Adapter) -> dict[int, Cause]:
    causes = {int(digests.of_words(each.statement)[:15], 16): each for each in adapter.causes}
    _store(
        _collection(adapter),
        [Document(key, c.statement, tuple(c.cues), c.effect) for key, c in causes.items()],
    )
    return causes


def _body(cause: Cause) -> str:
    remedies = "; ".join(remedy.title for remedy in cause.remedies)
    return f"{cause.effect} Como verificar: {cause.check} O que costuma resolver: {remedies}."


def _collection(adapter: Adapter) -> str:
    return f"consultor.causes.{adapter.sector}"


def _store(collection: str, documents: Sequence[Document]) -> None:
    index.put(collection, documents)
    index.remove(collection, index.keys(collection) - {each.key for each in documents})


def _readable(collection: str, question: str) -> Iterable[Hit]:
    for hit in index.search(collection, question).hits:
        is_near = hit.score >= WORTH_READING if hit.meaning is None else hit.meaning >= NEAR
        if is_near or hit.score >= SUGGESTS:
            yield hit


def _hits(collection: str, text: str, least: float) -> Iterable[Hit]:
    return [hit for hit in index.search(collection, text).hits if hit.score >= least]
