"""A collection's texts in memory, and the five documents most like a question."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from typing import ClassVar, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from balcao.core.retrieval import codes, wording
from balcao.core.retrieval.lexicon import Lexicon, Scores

CANDIDATES = 5
# This many documents are found by words, and then compared by meaning too.
_LIKELY = 15
# The share of a likeness that comes from the title or a listed question. The passage has the rest.
_HEADING = 0.5
# Cosines of meaning spread wider than those of words, and say less.
_MEANING = 0.6
# The reranker's time grows with what it reads.
_EXCERPT = 700
_STEM = 5

Score = TypeVar("Score", float, Scores)


class Row(NamedTuple):
    pk: int
    key: int
    is_body: bool
    text: str


@dataclass(frozen=True)
class Candidate:
    key: int
    title: str
    # The title or listed question, and the passage, that are most like the question.
    heading: str
    passage: str
    is_exact: bool
    # It is about another number than the question is.
    clashes: bool
    # Its title or a listed question has the question's code.
    has_code: bool
    # Likeness in words, and the share of the question's subject that it mentions.
    words: float
    coverage: float
    # The share of the heading's subject that the question repeats. A short heading reaches a high
    # likeness with one word, which this offsets.
    echo: float
    # What each model says, when it ran.
    meaning: float | None = None
    logit: float | None = None

    @property
    def excerpts(self) -> tuple[str, str]:
        """What the reranker reads. The heading alone offsets its liking for long passages."""
        return self.heading, f"{self.heading}\n{self.passage}"[:_EXCERPT]

    def with_logits(self, heading: float, passage: float) -> "Candidate":
        return replace(self, logit=(heading + 2 * passage) / 3)


@dataclass(frozen=True)
class Question:
    # Characters. A longer message has said what it is about by then.
    LONGEST: ClassVar[int] = 600

    text: str
    gist: list[str]
    numbers: Sequence[codes.Number]
    # The keys of the documents that have it as a title or a listed question.
    exact: Sequence[int]
    # The keys of those that its words point to.
    likely: Sequence[int]
    # No other document may be a candidate.
    only: int | None
    # By row.
    cosines: Scores
    coverage: Scores


class _Span(NamedTuple):
    """Where a document's rows are: its title, then its questions, then its passages."""

    title: int
    body: int
    end: int


class _Fit(NamedTuple):
    """Enough of a `Candidate` to rank it. Its heading and passage are places among the rows."""

    key: int
    heading: int
    passage: int
    is_exact: bool
    clashes: bool
    has_code: bool
    words: float
    meaning: float | None


class Corpus:
    def __init__(self, rows: Sequence[Row]) -> None:
        """The rows come in order, a document at a time."""
        self._rows = rows
        self._places = {row.pk: place for place, row in enumerate(rows)}
        self._spans: dict[int, _Span] = {}
        self._exact: defaultdict[tuple[int, str], dict[int, None]] = defaultdict(dict)
        texts: list[list[str]] = []
        for key, group in groupby(rows, lambda row: row.key):
            own, start = list(group), len(texts)
            headings = [row.text for row in own if not row.is_body]
            self._spans[key] = _Span(start, start + len(headings), start + len(own))
            texts += map(wording.words, headings)
            texts += [texts[start] + wording.words(row.text) for row in own if row.is_body]
            for heading in headings:
                for form in enumerate(wording.forms(heading)):
                    self._exact[form][key] = None
        self._keys = np.array(list(self._spans))
        self._starts = np.array([span[:2] for span in self._spans.values()]).ravel()
        self._lexicon = Lexicon(texts)

    def ask(self, text: str, only: int | None = None) -> Question:
        forms = (form for form in enumerate(wording.forms(text)) if form[1])
        exact = next((list(self._exact[form]) for form in forms if form in self._exact), [])
        text = text[: Question.LONGEST]
        gist = wording.gist(text)
        cosines, coverage = self._lexicon.compare(gist)
        if only is None:
            likely = [*exact[:CANDIDATES], *self._keys[self._best(cosines)].tolist()]
        else:
            likely = [only] if only in self._spans else []
        return Question(text, gist, codes.numbers(gist), exact, likely, only, cosines, coverage)

    def candidates(self, asked: Question, meanings: Mapping[int, float]) -> list[Candidate]:
        """`meanings` holds cosines by row id, for whole documents. It is empty with no model."""
        by_row = np.zeros(len(self._rows), np.float32)
        keys = set(asked.likely)
        for pk in meanings.keys() & self._places.keys():
            by_row[self._places[pk]] = meanings[pk]
            if asked.only is None:
                keys.add(self._rows[self._places[pk]].key)
        fitted = [self._fit(key, asked, by_row if meanings else None) for key in sorted(keys)]
        fitted.sort(
            key=lambda each: (
                not each.is_exact,
                not each.has_code,
                each.clashes,
                -each.words - _MEANING * (each.meaning or 0),
            )
        )
        return [self._candidate(each, asked) for each in fitted[:CANDIDATES]]

    def _best(self, cosines: Scores) -> NDArray[np.intp]:
        """The places, among the documents, of those most alike in words."""
        headings, bodies = np.maximum.reduceat(cosines, self._starts).reshape(-1, 2).T
        scores = -_blend(headings, bodies)
        return np.argpartition(scores, min(_LIKELY, len(scores)) - 1)[:_LIKELY]

    def _fit(self, key: int, asked: Question, meanings: Scores | None) -> _Fit:
        """In plain lists, as numpy is slower on a document's few rows."""
        start, body, end = self._spans[key]
        count, is_exact = body - start, key in asked.exact
        cosines = asked.cosines[start:end].tolist()
        meant = None if meanings is None else meanings[start:end].tolist()
        fits = [a + _MEANING * b for a, b in zip(cosines, meant, strict=True)] if meant else cosines
        headings = [row.text for row in self._rows[start:body]]

        def clashes(place: int) -> bool:
            return not is_exact and codes.clash(
                asked.numbers, headings, self._rows[start + place].text
            )

        # Asked for by its name, a long document starts from its beginning.
        is_named = is_exact and wording.gist(headings[0]) == asked.gist
        passages = range(count, count + 1 if is_named else end - start)
        best = sorted(passages, key=fits.__getitem__, reverse=True)[:_LIKELY]
        fitting = next((place for place in best if not clashes(place)), None)
        place = best[0] if fitting is None else fitting
        return _Fit(
            key,
            heading=start + fits.index(max(fits[:count])),
            passage=start + place,
            is_exact=is_exact,
            clashes=fitting is None,
            has_code=codes.shared(asked.numbers, headings),
            words=_blend(max(cosines[:count]), cosines[place]),
            meaning=_blend(max(meant[:count]), meant[place]) if meant else None,
        )

    def _candidate(self, fit: _Fit, asked: Question) -> Candidate:
        start, body, _end = self._spans[fit.key]
        heading = self._rows[fit.heading].text
        return Candidate(
            fit.key,
            self._rows[start].text,
            heading,
            self._rows[fit.passage].text,
            fit.is_exact,
            clashes=fit.clashes,
            has_code=fit.has_code,
            words=fit.words,
            coverage=max(*asked.coverage[start:body].tolist(), float(asked.coverage[fit.passage])),
            echo=_echo(heading, asked.gist),
            meaning=fit.meaning,
        )


def _echo(heading: str, asked: Sequence[str]) -> float:
    subject, stems = _subject(heading), {word[:_STEM] for word in asked}
    return sum(stem in stems for stem in subject) / (len(subject) or 1)


@lru_cache(maxsize=4096)
def _subject(heading: str) -> list[str]:
    return [word[:_STEM] for word in wording.words(heading) if word not in wording.STOP_WORDS]


def _blend(heading: Score, passage: Score) -> Score:
    return _HEADING * heading + (1 - _HEADING) * passage
