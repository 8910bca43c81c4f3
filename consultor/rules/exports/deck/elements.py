"""What stands on a slide. Lengths are in points, and y grows downwards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, TypeVar

from reportlab import platypus
from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_CENTER, TA_LEFT, TA_RIGHT
from reportlab.lib.styles import ParagraphStyle

from consultor.rules.analyses.spec import Chart
from consultor.rules.bpmn.diagram import Box
from consultor.rules.charts import Span as Reach
from consultor.rules.exports import typesetting
from consultor.rules.exports.blocks import Line
from consultor.rules.fishbones import Fish
from consultor.rules.palette import INK, WHITE, Palette

WIDTH, HEIGHT = 960, 540
LINE_SPACING = 1.22
# Between a cell's border and its text.
CELL_SIDES, CELL_ENDS = 8, 5
# PowerPoint breaks lines by itself, so text is measured in a slightly narrower box.
SAFE_WIDTH = 0.975

Align = Literal["left", "center", "right"]
_ALIGNMENTS: dict[Align, Literal[0, 1, 2]] = {
    "left": TA_LEFT,
    "center": TA_CENTER,
    "right": TA_RIGHT,
}


@dataclass(frozen=True)
class Verse:
    """A paragraph, as it is set."""

    line: Line
    size: float
    colour: str = INK
    bold: bool = False
    italic: bool = False
    align: Align = "left"
    marker: str = ""
    depth: int = 0
    space_before: float = 0

    @property
    def leading(self) -> int:
        return round(self.size * LINE_SPACING)

    @property
    def hang(self) -> float:
        """The room for a list item's marker."""
        return self.size * (1.1 if len(self.marker) < 2 else 0.5 + 0.55 * len(self.marker))

    @property
    def indent(self) -> float:
        return (min(self.depth, 4) - 1) * self.size * 1.7 + self.hang if self.depth else 0

    def typeset(self, width: float) -> platypus.Paragraph:
        slope = ("Bold" if self.bold else "") + ("Oblique" if self.italic else "")
        style = ParagraphStyle(
            "verse",
            fontName=f"Helvetica-{slope}" if slope else "Helvetica",
            fontSize=self.size,
            leading=self.leading,
            textColor=HexColor(self.colour),
            alignment=_ALIGNMENTS[self.align],
            leftIndent=self.indent,
            bulletIndent=self.indent - self.hang,
            bulletFontSize=self.size,
            spaceShrinkage=0,
        )
        paragraph = typesetting.paragraph(self.line, style, self.marker)
        paragraph.wrap(width, HEIGHT)
        return paragraph

    def height(self, width: float) -> float:
        return _height(self, width)


@lru_cache(maxsize=512)
def _height(verse: Verse, width: float) -> float:
    return max(verse.typeset(width * SAFE_WIDTH).height, verse.leading)


@dataclass(frozen=True)
class Words:
    box: Box
    verses: Sequence[Verse]
    anchor: Literal["top", "middle", "bottom"] = "top"
    role: Literal["title", "text", "number"] = "text"


@dataclass(frozen=True)
class Fill:
    box: Box
    colour: str


@dataclass(frozen=True)
class Grid:
    """A table. Its first row is the header."""

    box: Box
    rows: Sequence[Sequence[Verse]]
    widths: Sequence[float]
    heights: Sequence[float]


@dataclass(frozen=True)
class Plot:
    box: Box
    chart: Chart
    shape: Literal["bars", "columns", "curve"]
    # How much larger than a page's picture it is drawn.
    zoom: float
    # What the bars' axis covers. The parts of a ranking that takes several slides share it.
    reach: Reach = (0, 0)


@dataclass(frozen=True)
class Sketch:
    box: Box
    fish: Fish


@dataclass(frozen=True)
class Logo:
    box: Box


Element = Words | Fill | Grid | Plot | Sketch | Logo
Placed = TypeVar("Placed", bound=Element)


@dataclass(frozen=True)
class Slide:
    elements: Sequence[Element]
    is_cover: bool = False


def moved(element: Placed, x: float, y: float) -> Placed:
    box = element.box._replace(x=element.box.x + x, y=element.box.y + y)
    return replace(element, box=box)


def height_of(verses: Sequence[Verse], width: float) -> float:
    return sum(verse.space_before + verse.height(width) for verse in verses)


def row_colour(number: int, palette: Palette) -> str:
    return palette.brand if number == 0 else WHITE if number % 2 else palette.tint
