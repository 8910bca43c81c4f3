"""Choosing the articles that answer a question."""

from collections.abc import Sequence
from dataclasses import dataclass

from balcao.core.rules.retrieval import Document, Index
from gatte.rules.intents import Intent

# The share of a question that an article must cover to be sent on its words alone.
GOOD = 0.5
# An article on the very subject that was recognised needs less.
SUBJECT_BONUS = 0.3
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
        scored = []
        for match in self._index.search(question):
            entry = self.entries[match.position]
            # FAQ is no subject: it holds whatever fits nowhere else.
            on_subject = entry.topic is topic and topic is not Intent.FAQ
            scored.append((match.score + SUBJECT_BONUS * on_subject, entry))
        scored.sort(key=lambda pair: -pair[0])
        return [entry for score, entry in scored if score >= GOOD][:MOST]
