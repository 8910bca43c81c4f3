"""One search over what was said and the records, newest first.

Hits are read from the indexes only as they are taken, so a page costs the same in any history.
"""

import heapq
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, islice
from typing import Any

from django.contrib.auth.models import User
from django.db.models import IntegerField, Max, Q, QuerySet, Value

from balcao.core.db.fulltext import indexes
from balcao.core.db.searches import any_of, containing, united
from gatte.contacts.models import Contact, FormerContact
from gatte.search import rules
from gatte.search.rules import Piece, Query
from gatte.search.services.sources import FORMER_CONTACTS, SOURCES, Kind, Source
from gatte.tickets.models import Ticket

# Nobody pages further: they add a word.
MOST_HITS = 5000
# A page seldom needs more than the first batch of each kind.
FIRST_BATCH, BATCH = 30, 200
# Whoever types a name wants the person, however long ago they first wrote.
PEOPLE_FIRST = 5
# No index of words finds the middle of one, so only a table's latest rows are read for that.
READ_THROUGH = 10_000


@dataclass(frozen=True)
class Hit:
    kind: Kind
    id: int
    at: datetime
    contact_id: int | None
    ticket_id: int | None


@dataclass(frozen=True)
class Result:
    hit: Hit
    record: Any
    contact: Contact | None
    snippet: list[Piece]


def hits(
    query: Query, user: User, kinds: Collection[Kind] = tuple(Kind), of: Contact | None = None
) -> Iterator[Hit]:
    """Each row that this user may see, once. `of` keeps those of one contact."""
    if not query.text:
        return
    allowed = [kind for kind in kinds if user.has_perm(SOURCES[kind].permission)]
    for by_pieces in [True] if query.is_identifier else [False, True]:
        found = _Search(query, user, of, by_pieces).in_order(allowed)
        if first := next(found, None):
            yield first
            yield from islice(found, MOST_HITS - 1)
            return


def results(found: Sequence[Hit], query: Query) -> list[Result]:
    """As the rows are now: one that was erased since is left out."""
    people = Contact.objects.in_bulk({hit.contact_id for hit in found} - {None})
    records = {
        kind: source.index.model._default_manager.prefetch_related(*source.related).in_bulk(ids)
        for kind, source in SOURCES.items()
        if (ids := [hit.id for hit in found if hit.kind == kind])
    }
    shown = []
    for hit in found:
        if record := records[hit.kind].get(hit.id):
            text = " · ".join(dict.fromkeys(filter(None, SOURCES[hit.kind].texts(record))))
            contact = people.get(hit.contact_id)
            shown.append(Result(hit, record, contact, rules.snippet(text, query)))
    return shown


def matching(kind: Kind, typed: str) -> Q:
    """For a list of records: every row that holds the words."""
    return indexes.holding(SOURCES[kind].index, typed)


class _Search:
    """`by_pieces` also looks inside words, which is slower."""

    def __init__(self, query: Query, user: User, of: Contact | None, by_pieces: bool) -> None:
        self.query, self.user, self.of, self.by_pieces = query, user, of, by_pieces
        self._begun: dict[Kind, tuple[list[int], Iterator[int]]] = {}

    def in_order(self, kinds: Collection[Kind]) -> Iterator[Hit]:
        streams = {kind: self._hits(kind) for kind in kinds}
        for kind in (Kind.CONTACT, Kind.CUSTOMER):
            yield from islice(streams.get(kind, ()), PEOPLE_FIRST)
        yield from heapq.merge(*streams.values(), key=lambda hit: hit.at, reverse=True)

    def _hits(self, kind: Kind) -> Iterator[Hit]:
        source, nothing = SOURCES[kind], Value(None, IntegerField())
        rows = source.visible_to(self.user)
        columns = ("pk", "created_at", source.contact or nothing, source.ticket or nothing)
        if self.of:
            if source.contact:
                held = indexes.holding(source.index, self.query.text) | self._pieces(source)
                own = rows.filter(held, **{source.contact: self.of.pk}).order_by("-pk")
                yield from (Hit(kind, *row) for row in own.values_list(*columns)[:MOST_HITS])
            return
        batch, rest = self._first(kind)
        while batch:
            found = rows.filter(pk__in=batch).values_list(*columns)
            yield from (Hit(kind, *row) for row in sorted(found, reverse=True))
            batch = list(islice(rest, BATCH))

    def _first(self, kind: Kind) -> tuple[list[int], Iterator[int]]:
        """The first ids, and the rest. The first contacts and customers bring their tickets."""
        if kind not in self._begun:
            merged = heapq.merge(*self._ids(kind), reverse=True)
            ids = (pk for pk, _repeats in groupby(merged))
            self._begun[kind] = list(islice(ids, FIRST_BATCH)), ids
        return self._begun[kind]

    def _ids(self, kind: Kind) -> Iterator[Iterable[int]]:
        """Each way in which a row can match, highest id first."""
        source, text = SOURCES[kind], self.query.text
        model = source.index.model
        yield indexes.ids(source.index, text)
        if pieces := self._pieces(source):
            yield _highest_first(model._default_manager.filter(united(model, pieces)))
        if kind is Kind.CONTACT:
            formers = list(islice(indexes.ids(FORMER_CONTACTS, text), BATCH))
            yield _highest_first(FormerContact.objects.filter(pk__in=formers), "contact_id")
        if kind is Kind.TICKET:
            owners = {each: self._first(each)[0] for each in (Kind.CONTACT, Kind.CUSTOMER)}
            if theirs := any_of(Q((f"{each}__in", ids)) for each, ids in owners.items() if ids):
                yield _highest_first(Ticket.objects.filter(theirs))

    def _pieces(self, source: Source) -> Q:
        if not self.by_pieces:
            return Q()
        index, text = source.index, self.query.text
        newest = index.model._default_manager.aggregate(id=Max("pk", default=0))["id"]
        inside = containing(text, *(each for each in index.columns if not index.is_json(each)))
        if index.unless:
            inside = ~Q(index.unless) & inside
        return (Q(pk__gt=newest - READ_THROUGH) & inside) | source.identified(text)


def _highest_first(rows: QuerySet[Any], column: str = "pk") -> list[int]:
    """Sorted here, or the database would walk the primary key to save itself the sorting."""
    return sorted(rows.order_by().values_list(column, flat=True), reverse=True)
