"""Whether some words have the shape of a query, told from the headers alone."""

from collections.abc import Iterable
from datetime import date

from consultor.rules.queries.reading.matching import fitting
from consultor.rules.queries.reading.matching.columns import Header, is_tag
from consultor.rules.queries.reading.matching.marks import Is
from consultor.rules.queries.reading.vocabulary import lexicon, periods, words

# What a run of words is, beside the kinds in grammar.yaml.
COLUMN, FIGURE, THING, OTHER = "column", "figure", "thing", "other"
_FIGURES = ("money", "count", "level", "formula", "record")
_HOWS = {Is.COUNT, Is.HOW_MUCH, Is.SUM, Is.MEAN, Is.MEDIAN, Is.MAX, Is.MIN, Is.SHARE, Is.RATE}
_RANKS = {Is.MORE, Is.LESS, Is.TOP, Is.BOTTOM, Is.DESCENDING, Is.ASCENDING}
_SERIES = {Is.SERIES, Is.DAILY, Is.WEEKLY, Is.MONTHLY, Is.QUARTERLY, Is.HALF_YEARLY, Is.YEARLY}
_MOVES = {Is.COMPARE, Is.CHANGE, Is.RISE, Is.FALL}
_BOUNDS = {Is.ABOVE, Is.BELOW, Is.AT_LEAST, Is.AT_MOST, Is.BETWEEN, Is.ZERO, Is.NEGATIVE}
_SUBJECTS = {COLUMN, FIGURE}


class Gist:
    def __init__(self, text: str, headers: Iterable[str], today: date) -> None:
        self.words = words.split(text)
        self._parts = [part for header in headers for part in Header(header).parts]
        timed = {(start, end) for start, end, _ in periods.find(self.words, today)}
        self.kinds: list[str] = []
        at = 0
        while at < len(self.words):
            kind, at = self._next(at, timed)
            self.kinds += [] if kind == Is.FILLER else [kind]

    def has(self, *kinds: str) -> bool:
        return not set(kinds).isdisjoint(self.kinds)

    @property
    def has_subject(self) -> bool:
        return self.has(*_SUBJECTS)

    @property
    def is_grouped(self) -> bool:
        pairs = zip(self.kinds, self.kinds[1:], strict=False)
        return any(a in {Is.BY, Is.SPLIT} and b in {COLUMN, THING, Is.GRAIN} for a, b in pairs)

    @property
    def is_shaped(self) -> bool:
        """It groups, ranks, compares or draws, which only a query does."""
        if self.has(Is.CHART) or (self.has(*_MOVES) and self.has(Is.PERIOD)):
            return True
        if self.has(Is.PROJECT):
            return self.has(Is.PERIOD, Is.GRAIN, *_SUBJECTS)
        is_ranked = self.has(*_RANKS) and self.has(COLUMN, THING, Is.GRAIN, Is.WHO)
        is_cut = self.is_grouped or self.has(*_SERIES, *_MOVES, Is.PERIOD, *_BOUNDS)
        return (is_cut or is_ranked) and self.has(
            *_SUBJECTS, Is.COUNT, Is.HOW_MUCH, Is.DESCENDING, Is.TOP
        )

    @property
    def is_asked_of_rows(self) -> bool:
        """It asks for a figure or a list of something that a sheet could hold."""
        if self.has(Is.WHICH, Is.WHO, Is.WHEN, *_RANKS):
            return self.has_subject or (self.has(Is.SUM, Is.MEAN) and self.has(Is.BY))
        return self.has(*_HOWS) and self.has(*_SUBJECTS, THING, OTHER)

    @property
    def is_bare(self) -> bool:
        """It names one thing, as "qual o faturamento?" does, and the client may have told it."""
        return set(self.kinds) <= {Is.WHICH, Is.COUNT, Is.HOW_MUCH, Is.MEAN, THING, *_SUBJECTS}

    @property
    def states_a_figure(self) -> bool:
        around = zip(["", *self.kinds], self.kinds, [*self.kinds[1:], ""], strict=False)
        is_listed = self.has(*_RANKS) and self.kinds[0] == Is.NUMBER
        return not is_listed and any(
            kind == Is.NUMBER and not {before, after} & {*_RANKS, *_BOUNDS, Is.OR_MORE, Is.NUMBER}
            for before, kind, after in around
        )

    def _next(self, at: int, timed: set[tuple[int, int]]) -> tuple[str, int]:
        for end in range(len(self.words), at, -1):
            plains = tuple(word.plain for word in self.words[at:end])
            if (at, end) in timed:
                return Is.PERIOD, end
            if kind := lexicon.grammar().get(plains):
                return kind, end
            if end > at + 1 and (names := lexicon.phrases().get(plains)):
                return self._term(plains[0], names), end
        plain = self.words[at].plain
        return Is.NUMBER if plain[0].isdigit() else self._term(
            plain, lexicon.meaning(plain)
        ), at + 1

    def _term(self, plain: str, names: frozenset[str]) -> str:
        if lexicon.of_kind(names, "grain"):
            return Is.GRAIN
        if any(fitting.likeness(plain, names, *part) > fitting.STAND_IN for part in self._parts):
            return COLUMN
        if (
            is_tag(names)
            or lexicon.of_kind(names, *_FIGURES)
            or names & {"paid", "open", "received"}
        ):
            return FIGURE
        if names == {"idle"}:
            return Is.FILLER
        return THING if names else OTHER
