"""A sheet as a whole: what its rows are, and which columns a question means when it names none."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from consultor.rules.analyses import directions, statuses
from consultor.rules.queries.reading.matching.columns import IDENTIFIERS, Column, Role
from consultor.rules.queries.reading.vocabulary import lexicon
from consultor.rules.queries.spec import Filter

if TYPE_CHECKING:
    import polars as pl

    from balcao.core.tables.table import Table

# The events that date a row, the likeliest first.
_DATED_BY = (
    "sale order issued invoice purchase appointment opened row shipment checkin booking enrolment"
    " hired due paid"
)
# With this share of its amounts below zero, a sheet is a statement of money in and out.
NEGATIVE_SHARE = 0.15
# In a list of people, at least this share of the names differ.
NAMESAKES = 0.7


class Sheet:
    def __init__(self, table: "Table") -> None:
        self.table = table
        self.columns = [Column(header, table) for header in table.headers]
        self.concepts = frozenset().union(*(column.concepts for column in self.columns))

    def column(self, header: str) -> Column | None:
        return next((each for each in self.columns if each.header == header), None)

    def having(self, *roles: Role, about: str = "") -> list[Column]:
        found = (each for each in self.columns if not about or about in each.concepts)
        return [each for each in found if each.role in roles]

    def rows(self, chosen: Sequence[Filter]) -> "pl.DataFrame":
        # Deferred, as it loads Polars.
        from consultor.rules.analyses import filters

        return self.table.cells.filter(filters.select(chosen, self.table))

    def is_of(self, name: str) -> bool:
        """Whether its rows can be called by this concept's words."""
        if name in {"sale", "order", "purchase", "revenue"} and self._is_a_catalogue:
            return False
        shown_by = lexicon.concepts()[name].rows
        return "any" in shown_by or not self.concepts.isdisjoint({name, *shown_by})

    @property
    def _is_a_catalogue(self) -> bool:
        """It has products, prices and their stock, and no sales."""
        return bool(self.quantity and "stock" in self.quantity.concepts and not self.order)

    def is_roster(self, names: Column) -> bool:
        """Each row is a person, so two with one name are two people."""
        codes = (it for it in self.having(Role.LABEL) if it.is_code)
        own = (it for it in codes if not it.own or it.concepts & {"enrolment", *names.concepts})
        return names.variety > NAMESAKES * len(names.sample) and any(it.is_unique for it in own)

    @cached_property
    def name(self) -> Column | None:
        """The column that names each row's subject without saying what that is."""
        labels = [it for it in self.having(Role.LABEL) if not it.is_code]
        named = [it for it in labels if "name" in it.concepts and not it.own]
        described = [it for it in labels if it.concepts == {"description"}]
        return next(iter(named + described), None)

    @cached_property
    def identifier(self) -> Column | None:
        """A CPF, an e-mail or the like, which can only be the customer's."""
        if self.concepts & {"supplier", "employee", "salary", "job", "hired"}:
            return None
        bare = (it for it in self.having(Role.LABEL) if it.parts)
        return next((it for it in bare if all(plain in IDENTIFIERS for plain, _ in it.parts)), None)

    @cached_property
    def dates(self) -> list[Column]:
        """The row's own date comes first."""
        order = _DATED_BY.split()

        def rank(column: Column) -> tuple[bool, bool, int]:
            places = [order.index(name) for name in column.concepts if name in order]
            own = min(places, default=len(order)) if column.own else -1
            return "born" in column.concepts, column.has_blanks, own

        return sorted(self.having(Role.DATE), key=rank)

    def calendar(self, grain: str) -> Column | None:
        return next((each for each in self.having(Role.CALENDAR) if each.calendar == grain), None)

    @cached_property
    def amounts(self) -> list[Column]:
        """The columns with the best claim to be a row's amount. Several are a doubt."""
        money = self.having(Role.MONEY)
        own = [each for each in money if not lexicon.has_trait(each.concepts, "aside")]
        if not own and self.price and self.quantity:
            return []
        bare = [each for each in own if not each.own]
        tiers = (
            [each for each in bare if "total" in each.concepts],
            bare,
            [each for each in own if each.concepts & {"revenue", "sale"}],
            [each for each in own if "total" in each.concepts],
            [each for each in own if each.concepts - {"paid", "received"} == each.concepts],
            own,
            [each for each in money if not each.concepts & {"balance", "target", "limit"}],
        )
        best = next(filter(None, tiers), [])
        named = [each for each in best if each.concepts]
        return named or ([] if self.price and self.quantity else best)

    @cached_property
    def quantity(self) -> Column | None:
        counts = self.having(Role.COUNT, about="quantity")
        ranked = sorted(counts, key=lambda it: (bool(it.own), not it.concepts & {"sale", "stock"}))
        unit = self.price.unit if self.price else ""
        priced = self.having(Role.COUNT, about=unit) if unit else []
        priced += [it for it in self.columns if self.price and it.header == self.price.units]
        return next(iter(ranked or priced or self.having(Role.COUNT, about="stock")), None)

    @cached_property
    def price(self) -> Column | None:
        """Of one unit. A cost stands in only where nothing is priced."""
        found = [
            it
            for it in self.having(Role.LEVEL)
            if it.concepts & {"price", "each"} or it.units or (it.unit and "amount" in it.concepts)
        ]
        return min(found, key=lambda it: bool(it.concepts & {"cost", "purchase"}), default=None)

    @cached_property
    def order(self) -> Column | None:
        """What makes several rows one sale."""
        for name in ("order", "sale", "invoice", "receipt"):
            for each in self.having(Role.LABEL, about=name):
                if all(name in names for _, names in each.own):
                    return each
        return None

    @cached_property
    def tally(self) -> Column | None:
        """What counts the sales, where each row sums up several."""
        names = ("order", "sale", "receipt", "appointment", "customer")
        return next(
            (it for name in names for it in self.having(Role.COUNT) if it.counts(name)), None
        )

    @cached_property
    def statuses(self) -> list[statuses.Statuses]:
        return statuses.find(self.table)

    @cached_property
    def directions(self) -> directions.Directions | None:
        found = directions.find(self.table)
        return None if found is None or found.is_of_returns else found

    @cached_property
    def sides(self) -> tuple[Column, Column] | None:
        """The money in and the money out, where each has its column."""
        came, went = (self.column(header) for header in directions.pair(self.table) or ("", ""))
        return (came, went) if came and went else None

    @cached_property
    def is_signed(self) -> bool:
        if len(self.amounts) != 1:
            return False
        below = int((self.amounts[0].numbers < 0).sum())
        return below >= NEGATIVE_SHARE * len(self.amounts[0].numbers) and below > 0

    @property
    def has_flows(self) -> bool:
        return self.is_signed or bool(self.directions or self.sides)
