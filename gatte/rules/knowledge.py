"""Choosing the articles that answer a question."""

from collections.abc import Sequence
from dataclasses import dataclass

from balcao.core.rules.retrieval import Document, Index, Match
from gatte.rules.intents import Intent

# The share of a question that an article must cover. The more that is known of the question's
# subject, the less its words have to prove. FAQ is no subject: it holds what fits nowhere else.
ON_SUBJECT = 0.2
AMONG_FAQ = 0.55
ELSEWHERE = 0.85
MOST = 3


@dataclass(frozen=True)
class Entry:
    id: int
    title: str
    questions: str
    body: str
    topic: Intent


class Library:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self._index = Index(
            [Document(f"{entry.title} {entry.questions}", entry.body) for entry in entries]
        )

    def on(self, topic: Intent) -> list[Entry]:
        return [entry for entry in self.entries if entry.topic is topic]

    def answering(self, question: str, topic: Intent) -> list[Entry]:
        """The good articles, best first. No question asks for the topic's first article."""
        if not question:
            return self.on(topic)[:1]
        found = [(self.entries[match.position], match) for match in self._index.search(question)]
        good = [entry for entry, match in found if _is_good(entry, match, topic)]
        return good[:MOST]


def _is_good(entry: Entry, match: Match, topic: Intent) -> bool:
    if entry.topic is topic:
        return match.score >= (AMONG_FAQ if topic is Intent.FAQ else ON_SUBJECT)
    # One shared word is a coincidence as often as not.
    return match.score >= ELSEWHERE and match.words > 1
