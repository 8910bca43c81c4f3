"""A picture as a ReportLab drawing, sized for the page."""

from typing import Any

from reportlab.graphics import shapes
from reportlab.lib.colors import HexColor

from consultor.rules import typefaces
from consultor.rules.bpmn import strips
from consultor.rules.bpmn.diagram import Point
from consultor.rules.bpmn.figures import BEFORE, Figure, Line, Picture, Polygon, Rectangle, Text
from consultor.rules.bpmn.lettering import SIZE


def draw(picture: Picture, scale: float = 0) -> shapes.Drawing:
    scale = scale or strips.scale(picture)
    group = shapes.Group(*map(_shape, picture.figures))
    # PDF's y grows upwards.
    group.transform = (scale, 0, 0, -scale, 0, picture.height * scale)
    return shapes.Drawing(picture.width * scale, picture.height * scale, group)


def _shape(figure: Figure) -> shapes.Shape:
    match figure:
        case Rectangle(box, fill, stroke, weight, radius):
            paint = _paint(stroke, weight, fillColor=HexColor(fill))
            if 2 * radius == box.width:
                return shapes.Circle(*box.centre, radius, **paint)
            return shapes.Rect(*box, rx=radius, ry=radius, **paint)
        case Polygon(points, fill, stroke, weight):
            return shapes.Polygon(_flat(points), **_paint(stroke, weight, fillColor=HexColor(fill)))
        case Line(points, stroke, weight):
            return shapes.PolyLine(_flat(points), **_paint(stroke, weight))
        case Text(x, y, text, reads_upwards, anchor, bold, colour):
            line, left = shapes.Group(), -BEFORE[anchor] * typefaces.width(text, SIZE, bold=bold)
            for name, part in typefaces.runs(text, bold=bold):
                font: dict[str, Any] = {"fontName": name, "fontSize": SIZE}
                line.add(shapes.String(left, 0, part, fillColor=HexColor(colour), **font))
                left += typefaces.width(part, SIZE, bold=bold)
            # Mirrored, to undo the mirroring of the whole picture.
            line.transform = (0, -1, -1, 0, x, y) if reads_upwards else (1, 0, 0, -1, x, y)
            return line


def _flat(points: tuple[Point, ...]) -> list[float]:
    return [value for point in points for value in point]


def _paint(stroke: str, weight: float, **others: Any) -> dict[str, Any]:
    return {"strokeColor": HexColor(stroke), "strokeWidth": weight, **others}
