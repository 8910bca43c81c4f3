"""A mark is a run of a question's words with one job. Every word but a filler is in one."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum, auto

from consultor.rules.queries.reading.columns import Column, Role
from consultor.rules.queries.reading.fitting import Fit
from consultor.rules.queries.reading.periods import Stretch
from consultor.rules.queries.reading.values import Hit
from consultor.rules.queries.reading.words import Word
from consultor.rules.queries.spec import Filter, Grain, How


class Is(StrEnum):
    # grammar.yaml has the words of these.
    COUNT, HOW_MUCH, WHICH, WHO, WHERE, WHEN = auto(), auto(), auto(), auto(), auto(), auto()
    SUM, MEAN, MEDIAN, MAX, MIN, DISTINCT = auto(), auto(), auto(), auto(), auto(), auto()
    MORE, LESS, TOP, BOTTOM, LATEST, EARLIEST = auto(), auto(), auto(), auto(), auto(), auto()
    DESCENDING, ASCENDING, ALPHABETICAL = auto(), auto(), auto()
    BY, SPLIT, SERIES, DAILY, WEEKLY, MONTHLY = auto(), auto(), auto(), auto(), auto(), auto()
    QUARTERLY, HALF_YEARLY, YEARLY = auto(), auto(), auto()
    NOT, INCLUDING, EITHER, CLEAR = auto(), auto(), auto(), auto()
    COMPARE, OVER, CHANGE, RISE, FALL = auto(), auto(), auto(), auto(), auto()
    SHARE, RATE, PROJECT, CHART, WHY, BEYOND = auto(), auto(), auto(), auto(), auto(), auto()
    ABOVE, BELOW, AT_LEAST, AT_MOST, OR_MORE, OR_LESS = (
        auto(),
        auto(),
        auto(),
        auto(),
        auto(),
        auto(),
    )
    EQUAL, BETWEEN, AFTER, BEFORE = auto(), auto(), auto(), auto()
    ZERO, NEGATIVE, POSITIVE, BLANK = auto(), auto(), auto(), auto()
    TIMES, MINUS, PLUS, DIVIDED, FILLER = auto(), auto(), auto(), auto(), auto()

    NUMBER = auto()
    PERIOD = auto()
    # Words on the sheet's subject, until they are given one of the senses below.
    TERM = auto()
    VALUE = auto()
    # A column of numbers, or arithmetic over columns.
    MEASURE = auto()
    LABEL = auto()
    DATE = auto()
    GRAIN = auto()
    # What the rows are called: "consultas", "lançamentos".
    ROWS = auto()
    # The row's amount, whichever column holds it.
    MONEY = auto()
    # Money in, or money out.
    FLOW = auto()
    # A margin, a duration or another figure that is worked out.
    FORMULA = auto()
    # "Caro", "rápido": a measure only when the question has no other.
    ADJECTIVE = auto()
    IDLE = auto()
    UNKNOWN = auto()


@dataclass(eq=False)
class Mark:
    kind: Is
    words: list[Word]
    # The fillers between it and the mark before it.
    lead: tuple[str, ...] = ()
    is_used: bool = False

    # What its words could mean.
    concepts: frozenset[str] = frozenset()
    fits: list[Fit] = field(default_factory=list)
    hits: list[Hit] = field(default_factory=list)
    number: Decimal | None = None
    stretch: Stretch | None = None

    # What they were taken to mean.
    column: Column | None = None
    grain: Grain | None = None
    # For a value: the rows that have it, and those that do not.
    filters: list[Filter] = field(default_factory=list)
    opposite: list[Filter] = field(default_factory=list)
    # For a measure: its arithmetic, the sort of number that it gives, and how it is totalled.
    of: str = ""
    role: Role | None = None
    how: How | None = None
    sign: int = 0
    # Its things are counted, as in "quantos clientes" and "mais pedidos".
    is_counted: bool = False

    @property
    def plain(self) -> str:
        return " ".join(word.plain for word in self.words)

    @property
    def is_plural(self) -> bool:
        return self.words[0].is_plural

    @property
    def is_verb(self) -> bool:
        is_a_noun = self.words[0].stem in {"pedido", "chamado", "entrada", "saida", "ordem"}
        return len(self.words) == 1 and self.words[0].is_verb and not is_a_noun

    @property
    def is_listed(self) -> bool:
        """It follows another, as in "frete e embalagem"."""
        return not {"e", "ou", ",", "and", "or"}.isdisjoint(self.lead)

    @property
    def is_owned(self) -> bool:
        return not {"de", "do", "da", "dos", "das", "of"}.isdisjoint(self.lead)

    def columns(self, *roles: Role) -> list[Fit]:
        return [fit for fit in self.fits if fit.column.role in roles]

    def measure(self, column: Column) -> None:
        self.kind, self.column, self.of, self.role = Is.MEASURE, column, column.header, column.role
