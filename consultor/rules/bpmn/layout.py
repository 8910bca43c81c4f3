"""Sizes the grid's rows and columns to what they hold, which gives everything its coordinates."""

import math
from collections import defaultdict
from dataclasses import dataclass

from consultor.rules.bpmn import lettering
from consultor.rules.bpmn.diagram import BAND, MARGIN, Box, Diagram, Edge, Kind, Lane, Point, Shape
from consultor.rules.bpmn.graph import Flow, Graph, Node, build
from consultor.rules.bpmn.grid import Grid, Link, Row, Slot
from consultor.rules.process import Process

TASK_WIDTH, TASK_HEIGHT = 116, 64
DIAMETERS = {Kind.START: 32, Kind.END: 32, Kind.GATEWAY: 40}
NAME_WIDTH = 88
ANSWER_WIDTH = 64
ANSWER_INDENT = 10
LABEL_GAP = 4
COLUMN_GAP = 26
ROW_GAP = 20
TRACK = 14
LANE_PADDING = 14


def lay_out(process: Process) -> Diagram:
    return _Layout(build(process)).diagram()


@dataclass
class _Reach:
    """How far the contents of a row or a slot extend on each side of its axis."""

    before: int = 0
    after: int = 0

    def cover(self, start: float, stop: float) -> None:
        self.before = max(self.before, math.ceil(-start))
        self.after = max(self.after, math.ceil(stop))


class _Layout:
    def __init__(self, graph: Graph) -> None:
        self.graph, self.grid = graph, Grid(graph)
        self.slots: dict[int, _Reach] = defaultdict(_Reach)
        self.rows = {row: _Reach() for row in self.grid.rows}
        # In a gutter, each node has a track of its own.
        self.tracks: dict[int, list[Node]] = defaultdict(list)
        # Whether the top (True) or the bottom (False) of a node has a line.
        self.ports: dict[Node, set[bool]] = defaultdict(set)
        for flow in graph.flows:
            self._measure_flow(flow)
        # Both are relative to the node's centre.
        self.bodies = {node: _body(node) for node in graph.nodes}
        self.labels = {node: self._name_box(node) for node in graph.nodes}
        for node in graph.nodes:
            for box in filter(None, (self.bodies[node], self.labels[node])):
                self.slots[Slot.NODE.of(node)].cover(box.x, box.right)
                self.rows[self.grid.row_of[node]].cover(box.y, box.bottom)
        self.x, self.right = self._spread_slots()
        self.y, self.lanes = self._spread_rows()

    def diagram(self) -> Diagram:
        pool = Box(MARGIN, MARGIN, self.right - MARGIN, self.lanes[-1].box.bottom - MARGIN)
        shapes = tuple(map(self._shape, sorted(self.graph.nodes, key=lambda node: node.column)))
        edges = tuple(self._edge(flow, n) for n, flow in enumerate(self.graph.flows, 1))
        return Diagram(self.graph.name, pool, tuple(self.lanes), shapes, edges)

    def _measure_flow(self, flow: Flow) -> None:
        route = self.grid.routes[flow]
        for node, link, gutter in (
            (flow.source, route.exit, Slot.EXIT_GUTTER.of(flow.source)),
            (flow.target, route.entry, Slot.ENTRY_GUTTER.of(flow.target)),
        ):
            if link is Link.VERTICAL:
                self.ports[node].add(route.row < self.grid.row_of[node])
            elif link is Link.GUTTER and node not in self.tracks[gutter]:
                self.tracks[gutter].append(node)
                self.slots[gutter].cover(0, TRACK * (len(self.tracks[gutter]) + 1))
        if flow.name:
            width, height = lettering.extent(flow.name, ANSWER_WIDTH)
            self.slots[_answer_slot(flow)].cover(0, width + ANSWER_INDENT)
            self.rows[route.row].cover(-height - LABEL_GAP, 0)

    def _name_box(self, node: Node) -> Box | None:
        """The name of an event or a gateway goes on a side that has no line."""
        if node.kind is Kind.TASK or not node.name:
            return None
        width, height = lettering.extent(node.name, NAME_WIDTH)
        clear = self.bodies[node].bottom + LABEL_GAP
        above = Box(-(width // 2), -clear - height, width, height)
        sides = {True: above, False: above._replace(y=clear)}
        for side in (True, False) if node.kind is Kind.GATEWAY else (False, True):
            if side not in self.ports[node]:
                return sides[side]
        return above._replace(x=-width - 2 * LABEL_GAP)

    def _spread_slots(self) -> tuple[dict[int, int], int]:
        axes, x = {}, MARGIN + 2 * BAND + LANE_PADDING
        for column in range(max(node.column for node in self.graph.nodes) + 1):
            for slot in range(column * len(Slot), (column + 1) * len(Slot)):
                axes[slot] = x + self.slots[slot].before
                x = axes[slot] + self.slots[slot].after
            x += COLUMN_GAP
        return axes, x - COLUMN_GAP + LANE_PADDING

    def _spread_rows(self) -> tuple[dict[Row, int], list[Lane]]:
        axes, lanes, top = {}, [], MARGIN
        share = math.ceil(lettering.band_length(self.graph.name) / len(self.graph.lanes))
        for index, name in enumerate(self.graph.lanes):
            rows = {row: reach for row, reach in self.rows.items() if row.lane == index}
            content = sum(reach.before + reach.after + ROW_GAP for reach in rows.values()) - ROW_GAP
            height = max(content + 2 * LANE_PADDING, lettering.band_length(name), share)
            y = top + (height - content) // 2
            for row, reach in rows.items():
                axes[row] = y + reach.before
                y = axes[row] + reach.after + ROW_GAP
            lanes.append(Lane(name, Box(MARGIN + BAND, top, self.right - MARGIN - BAND, height)))
            top += height
        return axes, lanes

    def _at(self, node: Node, box: Box) -> Box:
        x, y = self.x[Slot.NODE.of(node)], self.y[self.grid.row_of[node]]
        return box._replace(x=x + box.x, y=y + box.y)

    def _shape(self, node: Node) -> Shape:
        box, label = self._at(node, self.bodies[node]), self.labels[node]
        label = label and self._at(node, label)
        return Shape(node.id, node.kind, node.name, node.note, node.lane, box, label)

    def _edge(self, flow: Flow, number: int) -> Edge:
        route = self.grid.routes[flow]
        y = self.y[route.row]
        leaving = self._link(flow.source, route.exit, Slot.EXIT_GUTTER, y)
        entering = self._link(flow.target, route.entry, Slot.ENTRY_GUTTER, y)
        points = (*leaving, *reversed(entering))
        label = self._answer_box(flow, corner=leaving[-1]) if flow.name else None
        return Edge(f"Flow_{number}", flow.source.id, flow.target.id, flow.name, points, label)

    def _link(self, node: Node, link: Link, gutter: Slot, run: int) -> list[Point]:
        """From a node's border to the row at height `run`."""
        box = self._at(node, self.bodies[node])
        x, y = box.centre
        if link is Link.VERTICAL:
            return [(x, box.y if run < y else box.bottom), (x, run)]
        side = (box.right if gutter is Slot.EXIT_GUTTER else box.x, y)
        if link is Link.STRAIGHT:
            return [side]
        track = self.x[gutter.of(node)] + TRACK * (self.tracks[gutter.of(node)].index(node) + 1)
        return [side, (track, y), (track, run)]

    def _answer_box(self, flow: Flow, corner: Point) -> Box:
        """Above the run, in a slot that no vertical line crosses."""
        width, height = lettering.extent(flow.name, ANSWER_WIDTH)
        x: float = self.x[_answer_slot(flow)] + (0 if flow.is_loop else ANSWER_INDENT)
        # The corner of a vertical exit has no node, so the label can come up to it.
        if self.grid.routes[flow].exit is Link.VERTICAL:
            if flow.is_loop:
                x = corner[0] - width - ANSWER_INDENT
            elif not self.tracks[Slot.EXIT_GUTTER.of(flow.source)]:
                x = corner[0] + ANSWER_INDENT
        return Box(x, corner[1] - height - LABEL_GAP, width, height)


def _answer_slot(flow: Flow) -> int:
    return (Slot.LOOP_LABEL if flow.is_loop else Slot.LABEL).of(flow.source)


def _body(node: Node) -> Box:
    if node.kind is Kind.TASK:
        room = lettering.room_for(node.name, TASK_WIDTH - 2 * lettering.PADDING)
        width = room + room % 2 + 2 * lettering.PADDING
        lines = lettering.wrap(node.name, width - 2 * lettering.PADDING)
        height = max(TASK_HEIGHT, len(lines) * lettering.LEADING + 2 * lettering.PADDING)
    else:
        width = height = DIAMETERS[node.kind]
    return Box(-width // 2, -height // 2, width, height)
