"""What a column is for, from its header and a sample of its cells."""

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING

from balcao.core.tables.values import Kind
from consultor.rules.analyses import literals
from consultor.rules.queries.reading.vocabulary import lexicon, words

if TYPE_CHECKING:
    import polars as pl

    from balcao.core.tables.table import Table

SAMPLE_ROWS = 3_000
# A column of numbers with no more values than this can also be a group.
FEW_VALUES = 60
# Under a plural header, more values than this are amounts, and not codes.
FEW_KINDS = 6
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])(?!Wh\b)|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_CALENDAR = ("weekday", "month", "quarter", "semester", "week", "year")
_NAMING = ("party", "label", "record")
# These tell one person from another, as a code does.
IDENTIFIERS = frozenset(
    {"cpf", "cnpj", "email", "mail", "telefone", "fone", "phone", "celular", "whatsapp", "login"}
)


class Role(Enum):
    DATE = auto()
    # A year, a month or the like, held in a plain column.
    CALENDAR = auto()
    FLAG = auto()
    LABEL = auto()
    MONEY = auto()
    COUNT = auto()
    # A number that does not add up: a price, an age, a rate.
    LEVEL = auto()


NUMBERS = (Role.MONEY, Role.COUNT, Role.LEVEL)


class Header:
    """A header's words, each with its meanings."""

    def __init__(self, text: str) -> None:
        self.header = text
        self.phrase = words.plains(_CAMEL.sub(" ", text))
        pairs = zip(self.phrase, lexicon.meanings(self.phrase), strict=True)
        self.parts = [(plain, names) for plain, names in pairs if plain not in lexicon.JOINTS]
        self.key = words.squeezed(self.phrase)
        self._keep(lambda name: name not in {"idle", "firm"})

    def _keep(self, is_possible: Callable[[str], bool]) -> None:
        self.parts = [(plain, frozenset(filter(is_possible, names))) for plain, names in self.parts]
        self.concepts = frozenset().union(*(names for _, names in self.parts))
        # Without "valor", "data" and the like, which most headers could have.
        own = [(plain, names) for plain, names in self.parts if not is_tag(names)]
        self.own = [part for part in own if part[1] != {"description"}] or own
        # EMAIL_CLIENTE is about the customer.
        rest = [part for part in self.own if part[0] not in IDENTIFIERS]
        self.is_contact = len(self.own) > len(rest) == 1 and bool(
            lexicon.of_kind(rest[0][1], "party")
        )
        if self.is_contact:
            self.own = rest


class Column(Header):
    def __init__(self, header: str, table: "Table") -> None:
        super().__init__(header)
        self.table = table
        self.kind = table.kind(header)
        # DESC_PROD describes, and VLR_DESC is a discount.
        self._keep(lambda name: name != ("discount" if self.kind is Kind.TEXT else "description"))

    @cached_property
    def sample(self) -> "pl.Series":
        first = self.table.cells[self.header].head(SAMPLE_ROWS)
        return first.filter(first != "")

    @cached_property
    def variety(self) -> int:
        return self.sample.n_unique()

    @cached_property
    def is_unique(self) -> bool:
        cells = self.table.cells[self.header]
        return self.variety == len(self.sample) and cells.n_unique() == len(cells)

    @cached_property
    def has_blanks(self) -> bool:
        return bool(self.table.blanks(self.header).any())

    @cached_property
    def numbers(self) -> "pl.Series":
        return self.table.numbers(self.header).drop_nulls()

    @cached_property
    def flags(self) -> dict[str, bool]:
        """What each spelling says, in a column of yes and no."""
        if not 0 < self.variety <= 4:
            return {}
        said = {text: literals.flag(text) for text in sorted(self.sample.unique())}
        known = {text: flag for text, flag in said.items() if flag is not None}
        return known if known == said else {}

    @property
    def is_number(self) -> bool:
        return self.role in NUMBERS

    @property
    def is_code(self) -> bool:
        is_numbered = self.kind is Kind.NUMBER or bool(self.concepts & {"code", "number"})
        return is_numbered or self.is_contact

    @property
    def is_party(self) -> bool:
        return self.role is Role.LABEL and self.subject("party") != ""

    @property
    def is_of_goods(self) -> bool:
        return bool(self.concepts & {"product", "category", "description", "brand"})

    @property
    def is_a_copy(self) -> bool:
        """A join brought it, and the first sheet has its own under that name."""
        return self.phrase[-3:] == ("outra", "planilha", ")")

    @property
    def formula(self) -> str:
        """As arithmetic names it."""
        return f'"{self.header}"' if "]" in self.header else f"[{self.header}]"

    @property
    def unit(self) -> str:
        """What a rate is for, as the hour is in "Valor hora"."""
        plain, names = self.own[0] if len(self.own) == 1 else ("", frozenset())
        found = sorted(names & {"hour", "litres", "distance", "weight", "area"})
        return found[0] if found and plain == words.singular(plain) else ""

    @cached_property
    def units(self) -> str:
        """The header that counts what this one prices: "Diárias", for "Valor da diária"."""
        rest = [part for part in self.own if "price" not in part[1]]
        if len(rest) != 1 or not self.concepts & {"amount", "price"} or "total" in self.concepts:
            return ""
        plain, names = rest[0]
        if lexicon.of_kind(names, "record", "money", "party", "label", "state"):
            return ""
        for other in map(Header, self.table.headers):
            own = [word for word, _ in other.own]
            is_its_plural = len(own) == 1 and words.singular(own[0]) == plain != own[0]
            if is_its_plural and "amount" not in other.concepts:
                return other.header if self.table.kind(other.header) is Kind.NUMBER else ""
        return ""

    def counts(self, name: str) -> bool:
        """As "Nº de pedidos" counts orders, and "Qtd pedida" does not."""
        return self._is_plural and name in self.own[0][1] and not self.own[0][0].endswith("idas")

    def subject(self, *kinds: str) -> str:
        """The concept that the header is about, if it is of one of these kinds."""
        found = lexicon.of_kind(self.own[0][1], *kinds) if self.own else []
        return found[0].name if found else ""

    @cached_property
    def calendar(self) -> str:
        is_a_span = len(self.own) > 1 and self.own[0][0] != words.singular(self.own[0][0])
        heads = self.own[0][1] if self.own and not is_a_span else frozenset()
        if self.concepts & {"amount", "quantity", "total"} or self.variety > 4 * FEW_VALUES:
            return ""
        if "shift" in heads and not self.sample.str.contains(r"\d").all():
            return ""
        return next((name for name in _CALENDAR if name in heads), "")

    @cached_property
    def role(self) -> Role:
        if self.kind is Kind.DATE:
            return Role.DATE
        if self.calendar:
            return Role.CALENDAR
        if self.kind is Kind.TEXT:
            return Role.FLAG if self.flags else Role.LABEL
        is_measured = self.concepts & {"quantity", "amount", "total", "code"} or lexicon.of_kind(
            self.concepts, "money", "count", "level"
        )
        if self.flags and self.variety == 2 and not is_measured and not self._is_plural:
            return Role.FLAG
        return self._of_numbers()

    @property
    def _is_plural(self) -> bool:
        return any(words.singular(plain) != plain for plain, _ in self.own[:1])

    def _of_numbers(self) -> Role:
        has = self.concepts
        is_priced = bool(has & {"amount"}) or bool(self.sample.str.contains(r"\$").any())
        if self.units or (is_priced and self.unit and not has & {"total", "overtime"}):
            return Role.LEVEL
        if has & {"percent", "each", "price", "mean"} or self.sample.str.contains("%").any():
            return Role.MONEY if "total" in has and "percent" not in has else Role.LEVEL
        if is_priced:
            return Role.MONEY
        if "grade" in has and "total" not in has and self._largest <= 100 and not self._is_a_series:
            return Role.LEVEL
        if has == {"sale"} and self._is_plural and self.is_whole and self._largest < 1_000:
            # Beside a "Receita", small whole "Vendas" are how many.
            others = (Header(header).concepts for header in self.table.headers)
            return Role.COUNT if any("revenue" in each for each in others) else Role.MONEY
        if "code" in has:
            return Role.LABEL
        if has & {"minimum", "maximum"} and "stock" in has:
            return Role.LEVEL
        if "quantity" in has and (self._is_plural or not self.subject("label") or "stock" in has):
            return Role.COUNT
        if "discount" in has and self._largest <= 1:
            return Role.LEVEL
        is_named = self.subject("label") or (self.subject(*_NAMING) and not self._is_plural)
        is_spread = self.variety > (
            FEW_KINDS if self._is_plural or "area" in has else len(self.sample)
        )
        if is_named and self.is_whole and not is_spread:
            rest = frozenset().union(*(names for _, names in self.own[1:]))
            is_money = self.subject("money", "count") or lexicon.has_trait(has, "money")
            is_money = is_money or bool(lexicon.of_kind(rest, "money", "count", "level"))
            if "number" in has or not (is_money or has & {"total", "hour", "day", "time"}):
                return Role.COUNT if "quantity" in has and "site" not in has else Role.LABEL
        if "hour" in has and self.own[0][0] in {"hora", "hour"} and len(self.own) == 1:
            return Role.LABEL
        if "downtime" in has or ("hour" in has and not self.subject("level")):
            return Role.COUNT
        if "day" in has:
            return Role.COUNT if has & {"absence", "nights"} else Role.LEVEL
        if "margin" in has:
            return Role.LEVEL if self._largest <= 100 else Role.MONEY
        kinds = {each.kind for each in lexicon.of_kind(has, "count", "level", "money", "formula")}
        if "level" in kinds and not ("grade" in has and "total" in has):
            return Role.LEVEL
        if "count" in kinds and (self.is_whole or "balance" not in has):
            return Role.COUNT
        if kinds or "total" in has or lexicon.has_trait(has, "money"):
            return Role.COUNT if self.is_whole and has & {"inflow", "outflow"} else Role.MONEY
        if self._is_a_series or ("number" in has and not self._is_plural):
            return Role.LABEL
        return Role.COUNT if self.is_whole or self._is_plural else Role.MONEY

    @property
    def _largest(self) -> float:
        return float(self.numbers.abs().max() or 0)  # type: ignore[arg-type]

    @cached_property
    def is_whole(self) -> bool:
        return not self.sample.str.contains(r"[.,](\d\d?|\d{4,})$").any()

    @property
    def _is_a_series(self) -> bool:
        """It numbers the rows."""
        first = self.numbers.head(SAMPLE_ROWS)
        return self.is_whole and self.variety == len(self.sample) > 10 and first.is_sorted()


def is_tag(names: frozenset[str]) -> bool:
    return bool(lexicon.of_kind(names, "tag"))
