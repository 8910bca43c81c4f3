"""A question while it is being read: its marks, and the parts of the query found so far."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from balcao.core.text.normalising import shorten
from consultor.rules.queries import restating
from consultor.rules.queries.reading.matching.columns import Column
from consultor.rules.queries.reading.matching.marks import Is, Mark
from consultor.rules.queries.reading.matching.sheet import Sheet
from consultor.rules.queries.spec import Filter, Grain, Measure, Operator, Order, Period, Query

MOST_OPTIONS = 8


class Doubt(Exception):
    """What to ask back. The reply takes the place of the words at `span`, or is added."""

    def __init__(
        self, question: str, span: tuple[int, int] | None = None, options: Sequence[str] = ()
    ) -> None:
        super().__init__(question)
        self.span = span
        self.options = list(options)[:MOST_OPTIONS]


@dataclass(frozen=True)
class Threshold:
    """On the groups' totals. `mark` is what is totalled, if that was said."""

    mark: Mark | None
    operator: Operator
    value: str


@dataclass
class Reading:
    text: str
    sheet: Sheet
    today: date
    marks: list[Mark]
    remarks: list[str]
    # The query that this question changes, when it is a follow-up.
    base: Query | None = None

    # The marks that choose rows, each with its filters.
    chosen: list[Mark] = field(default_factory=list)
    thresholds: list[Threshold] = field(default_factory=list)
    # The "não" of "clientes que não compraram".
    lacking: Mark | None = None
    # Filters that the question implies, such as leaving out a statement's balance rows.
    implied: list[Filter] = field(default_factory=list)
    date: Column | None = None
    period: Period | None = None
    versus: Period | None = None
    grain: Grain | None = None
    # What an average is taken over: "por mês" in "média de vendas por mês".
    per: Mark | None = None
    groups: list[Column] = field(default_factory=list)
    # The marks that named the groups or the grain.
    grouped: list[Mark] = field(default_factory=list)
    measures: list[Measure] = field(default_factory=list)
    # The marks that the measures came from, in their order.
    measured: list[Mark | None] = field(default_factory=list)
    order: Order | None = None
    limit: int | None = None
    limit_each: bool = False
    share: bool = False
    project: int = 0

    @property
    def concepts(self) -> frozenset[str]:
        return frozenset().union(*(mark.concepts for mark in self.marks))

    @property
    def has_lines(self) -> bool:
        base = self.base
        return bool(self.groups or self.grain or (base and (base.groups or base.grain)))

    @property
    def is_for_each(self) -> bool:
        """Its lines all came after "por", so none of them is what is ranked."""
        return bool(self.grouped) and all(self.follows(mark, Is.BY) for mark in self.grouped)

    def all(self, *kinds: Is) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind in kinds]

    def free(self, *kinds: Is) -> list[Mark]:
        return [mark for mark in self.all(*kinds) if not mark.is_used]

    def take(self, *kinds: Is) -> list[Mark]:
        found = self.free(*kinds)
        use(*found)
        return found

    def says(self, *names: str) -> list[Mark]:
        return [mark for mark in self.marks if not mark.concepts.isdisjoint(names)]

    def after(self, mark: Mark, *skipping: Is) -> Mark | None:
        rest = self.marks[self.marks.index(mark) + 1 :]
        return next((each for each in rest if each.kind not in skipping), None)

    def before(self, mark: Mark, *skipping: Is) -> Mark | None:
        rest = reversed(self.marks[: self.marks.index(mark)])
        return next((each for each in rest if each.kind not in skipping), None)

    def follows(self, mark: Mark, *kinds: Is) -> bool:
        last = self.before(mark, Is.IDLE)
        return last is not None and last.kind in kinds

    def precedes(self, mark: Mark, *kinds: Is) -> bool:
        following = self.after(mark, Is.IDLE)
        return following is not None and following.kind in kinds

    def nearest(self, mark: Mark, among: Sequence[Mark]) -> Mark | None:
        return min(among, key=lambda it: abs(self.place(it) - self.place(mark)), default=None)

    def place(self, mark: Mark) -> int:
        return self.marks.index(mark)

    def typed(self, mark: Mark) -> str:
        return shorten(self.text[mark.words[0].start : mark.words[-1].end], 60)

    def choose(self, mark: Mark, filters: list[Filter]) -> None:
        mark.filters = filters
        self.chosen.append(mark)
        use(mark)

    def add_group(self, column: Column) -> None:
        if column not in self.groups:
            self.groups.append(column)

    def say(self, remark: str) -> None:
        if remark not in self.remarks:
            self.remarks.append(remark)

    def unclear(self, mark: Mark) -> Doubt:
        question = f"Não entendi o papel de “{self.typed(mark)}” na pergunta."
        return self.doubt(f"{question} Pode dizer de outro modo?", mark)

    def doubt(self, question: str, mark: Mark | None = None, options: Sequence[str] = ()) -> Doubt:
        """`question` has "{}" where the options are listed."""
        shown = [f"“{shorten(each, 60)}”" for each in options[:MOST_OPTIONS]]
        span = (mark.words[0].start, mark.words[-1].end) if mark else None
        head, _, tail = question.rpartition("{}") if options else (question, "", "")
        return Doubt(head + restating.listed(shown, "ou") + tail, span, options)


def use(*marks: Mark | None) -> None:
    for mark in filter(None, marks):
        mark.is_used = True


def headers(columns: Sequence[Column]) -> list[str]:
    return [column.header for column in columns]
