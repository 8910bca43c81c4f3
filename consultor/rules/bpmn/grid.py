"""Gives each node a row and each flow a route, on a grid that has no sizes yet.

A route leaves its source, runs along one row, and enters its target. Nodes and runs reserve the
cells they use, so nothing can overlap whatever the sizes turn out to be. A route always exists:
a lane can take another row, and the gutters beside a column hold nothing but vertical lines.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from itertools import product
from typing import NamedTuple

from consultor.rules.bpmn.diagram import Kind
from consultor.rules.bpmn.graph import Flow, Graph, Node


class Row(NamedTuple):
    lane: int
    # Zero is the lane's main row.
    offset: int


class Slot(IntEnum):
    """The parts of a column, from left to right."""

    ENTRY_GUTTER = 0
    LOOP_LABEL = 1
    NODE = 2
    EXIT_GUTTER = 3
    LABEL = 4

    def of(self, node: Node) -> int:
        return node.column * len(Slot) + self


class Link(Enum):
    """How a route gets between a node and the row that it runs along."""

    STRAIGHT = auto()
    # Through the node's top or bottom.
    VERTICAL = auto()
    # Through the node's side, then up or down the gutter.
    GUTTER = auto()


# What makes a route harder to follow, in bends.
LINK_COST = {Link.STRAIGHT: 0.0, Link.VERTICAL: 1.0, Link.GUTTER: 2.5}
CROSSING_COST = 2.0
NEW_ROW_COST = 0.6
# A label reads best near its gateway.
FAR_LABEL_COST = 0.25
# Tasks and events read best when entered from the left, and detours when they pass below.
ODD_ENTRY_COST = 0.4
ABOVE_COST = 0.1


@dataclass(frozen=True)
class Route:
    row: Row
    exit: Link
    entry: Link


class _Riser(NamedTuple):
    """A vertical line. Flows that leave or enter the same node may share one."""

    slot: int
    top: Row
    bottom: Row
    owner: tuple[Node, bool]


class Grid:
    def __init__(self, graph: Graph) -> None:
        self.row_of: dict[Node, Row] = {}
        self.routes: dict[Flow, Route] = {}
        self._taken: dict[Row, set[int]] = {}
        self._columns: dict[int, list[Row]] = defaultdict(list)
        self._risers: dict[int, list[_Riser]] = defaultdict(list)
        self._place(graph)
        for flow in sorted(graph.flows, key=self._urgency):
            self._route(flow)

    @property
    def rows(self) -> list[Row]:
        return sorted(self._taken)

    def _place(self, graph: Graph) -> None:
        sources = defaultdict(list)
        for flow in graph.flows:
            if not flow.is_loop and flow.source.lane == flow.target.lane:
                sources[flow.target].append(flow.source)
        # The branch with the most still to come keeps the straight line.
        for node in sorted(graph.nodes, key=lambda node: (node.column, -node.ahead)):
            row = min((self.row_of[source] for source in sources[node]), default=Row(node.lane, 0))
            while row in self._columns[Slot.NODE.of(node)]:
                row = Row(row.lane, row.offset + 1)
            self.row_of[node] = row
            self._columns[Slot.NODE.of(node)].append(row)
            cells = range(Slot.ENTRY_GUTTER.of(node), Slot.LABEL.of(node))
            self._taken.setdefault(row, set()).update(cells)

    def _urgency(self, flow: Flow) -> tuple[bool, int, bool]:
        """Short, straight flows choose first, and loops go around them."""
        turns = self.row_of[flow.source] != self.row_of[flow.target]
        return flow.is_loop, abs(flow.target.column - flow.source.column), turns

    def _route(self, flow: Flow) -> None:
        best: tuple[float, Route] | None = None
        priced = [(self._cost(flow, route), route) for route in self._candidates(flow)]
        for cost, route in sorted(priced, key=lambda pair: pair[0]):
            if best and cost >= best[0]:
                break
            run, risers = _run(flow, route), self._risers_of(flow, route)
            if self._taken.get(route.row, set()).isdisjoint(run) and all(map(self._fits, risers)):
                cost += CROSSING_COST * self._crossings(route.row, run, risers)
                if not best or cost < best[0]:
                    best = cost, route
        assert best, "a new row between two gutters is always free"
        route = self.routes[flow] = best[1]
        self._taken.setdefault(route.row, set()).update(_run(flow, route))
        for riser in self._risers_of(flow, route):
            self._risers[riser.slot].append(riser)

    def _candidates(self, flow: Flow) -> Iterator[Route]:
        first, last = sorted((flow.source.lane, flow.target.lane))
        rows = {row for row in self._taken if first <= row.lane <= last}
        rows |= {Row(row.lane, row.offset + step) for row in rows for step in (-1, 1)}
        for row in sorted(rows):
            exits, entries = (
                [Link.STRAIGHT] if row == self.row_of[node] else [Link.VERTICAL, Link.GUTTER]
                for node in (flow.source, flow.target)
            )
            for links in product(exits, entries):
                if not (flow.is_loop and Link.STRAIGHT in links):
                    yield Route(row, *links)

    def _cost(self, flow: Flow, route: Route) -> float:
        is_join = flow.target.kind is Kind.GATEWAY and not flow.target.name
        return (
            LINK_COST[route.exit]
            + LINK_COST[route.entry]
            + NEW_ROW_COST * (route.row not in self._taken)
            + ODD_ENTRY_COST * (route.entry is Link.VERTICAL and not is_join)
            + ABOVE_COST * (route.row.offset < 0)
            + FAR_LABEL_COST * (bool(flow.name) and route.row.lane != flow.source.lane)
            + abs(route.row.offset) / 100
        )

    def _risers_of(self, flow: Flow, route: Route) -> list[_Riser]:
        risers = []
        for node, link, gutter in (
            (flow.source, route.exit, Slot.EXIT_GUTTER),
            (flow.target, route.entry, Slot.ENTRY_GUTTER),
        ):
            if link is not Link.STRAIGHT:
                slot = gutter if link is Link.GUTTER else Slot.NODE
                top, bottom = sorted((self.row_of[node], route.row))
                risers.append(_Riser(slot.of(node), top, bottom, (node, node is flow.source)))
        return risers

    def _fits(self, riser: _Riser) -> bool:
        if riser.slot % len(Slot) != Slot.NODE:
            return True
        return not any(riser.top < row < riser.bottom for row in self._columns[riser.slot]) and all(
            other.owner == riser.owner or other.bottom <= riser.top or riser.bottom <= other.top
            for other in self._risers[riser.slot]
        )

    def _crossings(self, row: Row, run: range, risers: list[_Riser]) -> int:
        along = sum(
            other.top < row < other.bottom for slot in run for other in self._risers.get(slot, ())
        )
        across = sum(
            riser.top < other < riser.bottom and riser.slot in cells
            for riser in risers
            for other, cells in self._taken.items()
        )
        return along + across


def _run(flow: Flow, route: Route) -> range:
    """The cells of its row that a route needs for itself."""
    leaves = {Link.STRAIGHT: Slot.LABEL, Link.VERTICAL: Slot.NODE, Link.GUTTER: Slot.EXIT_GUTTER}
    start = leaves[route.exit].of(flow.source)
    stop = (Slot.NODE if route.entry is Link.VERTICAL else Slot.ENTRY_GUTTER).of(flow.target)
    if route.entry is Link.STRAIGHT:
        stop -= 1
    return range(min(start, stop), max(start, stop) + 1)
