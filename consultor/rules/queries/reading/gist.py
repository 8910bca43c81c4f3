"""Whether some words have the shape of a query, told from the headers alone."""

import re
from collections.abc import Iterable
from datetime import date

from balcao.core.text import spelt_numbers
from consultor.rules.queries.reading.matching import fitting
from consultor.rules.queries.reading.matching.columns import Header, is_tag
from consultor.rules.queries.reading.matching.marks import Is
from consultor.rules.queries.reading.vocabulary import lexicon, periods, words

# What a run of words is, beside the kinds in grammar.yaml.
COLUMN, FIGURE, THING, STATE, OTHER = "column", "figure", "thing", "state", "other"
_FIGURES = ("money", "count", "level", "formula", "record")
_HOWS = {Is.COUNT, Is.HOW_MUCH, Is.SUM, Is.MEAN, Is.MEDIAN, Is.MAX, Is.MIN, Is.SHARE, Is.RATE}
_RANKS = {Is.MORE, Is.LESS, Is.TOP, Is.BOTTOM, Is.DESCENDING, Is.ASCENDING}
_SERIES = {Is.SERIES, Is.DAILY, Is.WEEKLY, Is.MONTHLY, Is.QUARTERLY, Is.HALF_YEARLY, Is.YEARLY}
_MOVES = {Is.COMPARE, Is.CHANGE, Is.RISE, Is.FALL}
_BOUNDS = {Is.ABOVE, Is.BELOW, Is.AT_LEAST, Is.AT_MOST, Is.BETWEEN, Is.ZERO, Is.NEGATIVE}
_SUBJECTS = {COLUMN, FIGURE}


def is_a_noun(plain: str) -> bool:
    """Whether it names something in a sheet, though it is spelt like a verb: "lucro", "custo"."""
    forms = [(form,) for form in (plain, words.singular(plain))]
    is_listed = any(lexicon.phrases().get(form, {"idle"}) != {"idle"} for form in forms)
    return is_listed or lexicon.grammar().get(forms[0]) in {*_HOWS, *_SERIES}


class Gist:
    def __init__(self, text: str, headers: Iterable[str], today: date) -> None:
        self.words = words.split(text)
        self._parts = [part for header in headers for part in Header(header).parts]
        timed = {(start, end) for start, end, _ in periods.find(self.words, today)}
        self.kinds: list[str] = []
        at, last = 0, ""
        while at < len(self.words):
            kind, at = self._next(at, timed)
            # A number right after a name is a code, as in "loja 2", and no figure.
            is_a_code = kind == Is.NUMBER and last == COLUMN and not self._is_a_measure(at - 2)
            self.kinds += [] if kind == Is.FILLER else [OTHER if is_a_code else kind]
            last = kind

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
    def is_totalled(self) -> bool:
        return self.has(*_HOWS)

    @property
    def opens_with_a_total(self) -> bool:
        return self.kinds[0] in {*_HOWS, Is.SERIES, Is.PROJECT, Is.COMPARE, Is.CHANGE}

    @property
    def opens_with_a_subject(self) -> bool:
        return self.kinds[0] in _SUBJECTS

    @property
    def opens_with_a_measure(self) -> bool:
        return self._is_a_measure(0)

    @property
    def is_shaped(self) -> bool:
        """It groups, ranks, compares or draws, which only a query does."""
        if self.has(Is.CHART) or (self.has(*_MOVES) and self.has(Is.PERIOD)):
            return True
        if self.has(Is.PROJECT):
            return self.has(Is.PERIOD, Is.GRAIN, *_SUBJECTS)
        is_cut = self.is_grouped or self.has(*_SERIES, *_MOVES, Is.PERIOD, *_BOUNDS)
        is_ranked = self.has(*_RANKS) and self.has(COLUMN, THING, Is.GRAIN, Is.WHO, Is.WHERE)
        is_ranked = is_ranked or (self.has(Is.NUMBER) and self.has(Is.TOP, Is.BOTTOM))
        is_measured = self.has(*_SUBJECTS, *_HOWS, Is.DESCENDING, Is.TOP)
        return ((is_cut or is_ranked) and is_measured) or (is_ranked and self.has(Is.GRAIN))

    @property
    def is_asked_of_rows(self) -> bool:
        """It asks for a figure or a list of something that a sheet could hold."""
        if self.kinds[:1] == [Is.COMPARE] or (self.has(*_RANKS) and self.has(Is.WHO, Is.WHERE)):
            return True
        if self.kinds in ([Is.WHICH, Is.SUM], [Is.HOW_MUCH, Is.SUM]):
            return True
        if self.has(Is.WHICH, Is.WHO, Is.WHEN, *_RANKS):
            return self.has_subject
        return self.is_totalled and self.has(*_SUBJECTS, THING, STATE, OTHER)

    @property
    def names_rows_in_a_state(self) -> bool:
        """As "contas vencidas" does, where a column could tell which they are."""
        is_told = any(names & {"status", "due"} for _, names in self._parts)
        is_a_pair = len(self.kinds) == 2 and self.kinds[0] in _SUBJECTS and self.words[0].is_plural
        state = lexicon.meaning(self.words[-1].plain)
        return is_told and is_a_pair and bool(state & {"late", "open", "cancelled", "returned"})

    @property
    def is_bare(self) -> bool:
        """It names one thing, as "qual o faturamento?" does, and the client may have told it."""
        is_single = sum(kind in {THING, *_SUBJECTS} for kind in self.kinds) <= 1
        return is_single and set(self.kinds) <= {
            Is.WHICH,
            Is.COUNT,
            Is.HOW_MUCH,
            Is.MEAN,
            THING,
            *_SUBJECTS,
        }

    @property
    def states_a_figure(self) -> bool:
        around = zip(["", *self.kinds], self.kinds, [*self.kinds[1:], ""], strict=False)
        is_listed = self.has(*_RANKS) and self.kinds[0] == Is.NUMBER
        return not is_listed and any(
            kind == Is.NUMBER and not {before, after} & {*_RANKS, *_BOUNDS, Is.OR_MORE, Is.NUMBER}
            for before, kind, after in around
        )

    def _is_a_measure(self, at: int) -> bool:
        names = lexicon.meaning(self.words[at].plain)
        return bool(lexicon.of_kind(names, "money", "count", "level", "formula", "tag"))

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
        if plain == "r$":
            return Is.FILLER, at + 1
        return Is.NUMBER if plain[0].isdigit() or re.fullmatch(
            spelt_numbers.PATTERN, plain
        ) else self._term(plain, lexicon.meaning(plain)), at + 1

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
        if names and names <= {"idle", "firm"}:
            return Is.FILLER
        return THING if lexicon.of_kind(names, "label", "party") else STATE if names else OTHER
