"""A mark is a run of a question's words with one job. Every word but a filler is in one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum, auto

from consultor.rules.queries.reading.matching.columns import Column, Role
from consultor.rules.queries.reading.matching.fitting import SAME, Fit
from consultor.rules.queries.reading.matching.values import Hit, Match
from consultor.rules.queries.reading.vocabulary import lexicon
from consultor.rules.queries.reading.vocabulary.periods import Stretch
from consultor.rules.queries.reading.vocabulary.words import Word
from consultor.rules.queries.spec import Filter, Grain, How


class Is(StrEnum):
    # grammar.yaml has the words of these.
    COUNT = auto()
    HOW_MUCH = auto()
    WHICH = auto()
    WHO = auto()
    WHERE = auto()
    WHEN = auto()
    SUM = auto()
    MEAN = auto()
    MEDIAN = auto()
    MAX = auto()
    MIN = auto()
    DISTINCT = auto()
    MORE = auto()
    LESS = auto()
    TOP = auto()
    BOTTOM = auto()
    LATEST = auto()
    EARLIEST = auto()
    DESCENDING = auto()
    ASCENDING = auto()
    ALPHABETICAL = auto()
    BY = auto()
    SPLIT = auto()
    SERIES = auto()
    DAILY = auto()
    WEEKLY = auto()
    MONTHLY = auto()
    QUARTERLY = auto()
    HALF_YEARLY = auto()
    YEARLY = auto()
    NOT = auto()
    INCLUDING = auto()
    EITHER = auto()
    CLEAR = auto()
    COMPARE = auto()
    OVER = auto()
    CHANGE = auto()
    RISE = auto()
    FALL = auto()
    SHARE = auto()
    RATE = auto()
    PROJECT = auto()
    CHART = auto()
    WHY = auto()
    BEYOND = auto()
    ABOVE = auto()
    BELOW = auto()
    AT_LEAST = auto()
    AT_MOST = auto()
    OR_MORE = auto()
    OR_LESS = auto()
    EQUAL = auto()
    BETWEEN = auto()
    AFTER = auto()
    BEFORE = auto()
    ZERO = auto()
    NEGATIVE = auto()
    POSITIVE = auto()
    BLANK = auto()
    TIMES = auto()
    MINUS = auto()
    PLUS = auto()
    DIVIDED = auto()
    FILLER = auto()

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


_NOUNS = frozenset(
    {
        "pedido",
        "chamado",
        "chamada",
        "entrada",
        "saida",
        "ordem",
        "order",
        "viagem",
        "corrida",
        "parada",
        "item",
        "hospedagem",
    }
)
RANKS = (Is.MORE, Is.LESS, Is.TOP, Is.BOTTOM)
SORTS = (Is.DESCENDING, Is.ASCENDING, Is.ALPHABETICAL)
CHANGES = (Is.CHANGE, Is.RISE, Is.FALL)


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
        """Or a participle. "Estado", "origem" and "customer" only end like one."""
        is_a_noun = self.words[0].stem in _NOUNS or lexicon.of_kind(self.concepts, "party", "label")
        is_a_header = any(fit.score > SAME for fit in self.columns(Role.LABEL))
        return len(self.words) == 1 and self.words[0].is_verb and not (is_a_noun or is_a_header)

    @property
    def is_listed(self) -> bool:
        """It follows another, as in "frete e embalagem"."""
        return not {"e", "ou", ",", "and", "or"}.isdisjoint(self.lead)

    @property
    def is_owned(self) -> bool:
        return not {"de", "do", "da", "dos", "das", "of"}.isdisjoint(self.lead)

    @property
    def is_money(self) -> bool:
        """Its rows are added up before they are counted, as "vendas" are."""
        return lexicon.has_trait(self.concepts, "money")

    @property
    def is_a_state(self) -> bool:
        """As a filter, it says what became of a row, and not whose or where it is."""
        column = self.column
        if column is None or column.role is Role.FLAG or self.kind is not Is.VALUE:
            return True
        is_a_mishap = lexicon.has_trait(self.concepts, "bad") and not lexicon.of_kind(
            self.concepts, "money"
        )
        return is_a_mishap or bool(column.concepts & {"status", "incident", "stage"})

    def has(self, match: Match) -> bool:
        return any(hit.match is match for hit in self.hits)

    def equals(self, column: Column, values: Sequence[str]) -> None:
        self.kind, self.column = Is.VALUE, column
        self.filters = [Filter(column=column.header, value=each) for each in values]
        self.opposite = [each.model_copy(update={"operator": "!="}) for each in self.filters]

    def columns(self, *roles: Role) -> list[Fit]:
        return [fit for fit in self.fits if fit.column.role in roles]

    def measure(self, column: Column) -> None:
        self.kind, self.column, self.of, self.role = Is.MEASURE, column, column.header, column.role
