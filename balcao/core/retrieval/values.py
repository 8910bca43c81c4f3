"""What goes into a search, and what comes out."""

from dataclasses import dataclass
from enum import StrEnum

# From this score up, about nine answers in ten are right.
STRONG = 0.8


@dataclass(frozen=True)
class Document:
    key: int
    title: str
    # The other ways in which people ask for it.
    questions: tuple[str, ...]
    body: str


@dataclass(frozen=True)
class Hit:
    key: int
    title: str
    # The text to send: a short body whole, or the part of a long one that fits the question.
    passage: str
    # The estimated chance that this document is the answer, from 0 to 1.
    score: float
    # The question is the document's title, or one of its listed questions.
    is_exact: bool
    # The cosine of their meanings, when the models are on.
    meaning: float | None = None


class Verdict(StrEnum):
    ANSWER = "answer"
    SUGGEST = "suggest"
    NONE = "none"


@dataclass(frozen=True)
class Found:
    # The best five documents, best first, whatever the verdict.
    hits: tuple[Hit, ...] = ()
    verdict: Verdict = Verdict.NONE
    # Up to three that are worth offering by title. With an answer, it is the first.
    offered: tuple[Hit, ...] = ()

    @property
    def is_strong(self) -> bool:
        """An answer so good that it should beat a fairly confident intent."""
        return self.verdict is Verdict.ANSWER and self.hits[0].score >= STRONG
