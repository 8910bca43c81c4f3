"""A process with coordinates: what the XML stores and the pictures show. Y grows downwards."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

Point = tuple[float, float]

# Blank space around the pool, and the width of the bands that name the pool and the lanes.
MARGIN = 8
BAND = 34


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2


class Kind(StrEnum):
    """The values are BPMN's element names."""

    START = "startEvent"
    TASK = "task"
    GATEWAY = "exclusiveGateway"
    END = "endEvent"


@dataclass(frozen=True)
class Lane:
    name: str
    box: Box


@dataclass(frozen=True)
class Shape:
    id: str
    kind: Kind
    name: str
    note: str
    lane: int
    box: Box
    # A task has its name inside, and a join has none.
    label: Box | None


@dataclass(frozen=True)
class Edge:
    id: str
    source: str
    target: str
    name: str
    points: tuple[Point, ...]
    label: Box | None


@dataclass(frozen=True)
class Diagram:
    name: str
    pool: Box
    lanes: tuple[Lane, ...]
    shapes: tuple[Shape, ...]
    edges: tuple[Edge, ...]
