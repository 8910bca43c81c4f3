"""Hearing messages with the local classifier."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from balcao.core.inference.classifiers import Shelf
from balcao.core.text.classifier import Classifier
from pachai.rules import corpus, hearing
from pachai.rules.states import Label, Said

SHELF: Shelf[Classifier] = Shelf(
    {"cues": corpus.examples},
    corpus.spell,
    Path(corpus.__file__).with_name("trained"),
    lambda cues: cues,
)
# Embedding is slow, so of a long history only this many sentences, the latest, are embedded.
BY_MEANING = 100


def heard(history: Sequence[Said], *, by_meaning: bool = True) -> list[Said]:
    """The same history, with marks on the user's messages."""
    texts = list(dict.fromkeys(said.content for said in reversed(history) if said.role == "user"))
    texts.reverse()
    judge = _judge if by_meaning else SHELF.by_words().odds
    marks = dict(zip(texts, hearing.hear(texts, judge), strict=True))
    return [replace(s, marks=marks[s.content]) if s.role == "user" else s for s in history]


def suspected(said: Said) -> Label | None:
    return hearing.suspected(said.content, _judge)


def _judge(sentences: Sequence[str]) -> list[dict[str, float]]:
    older, latest = sentences[:-BY_MEANING], sentences[-BY_MEANING:]
    return [*(SHELF.by_words().odds(older) if older else ()), *SHELF.current().odds(latest)]
