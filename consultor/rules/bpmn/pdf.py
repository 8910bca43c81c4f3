"""A picture as a ReportLab drawing, sized for the page."""

from typing import Any

from reportlab.graphics import shapes
from reportlab.lib.colors import HexColor

from consultor.rules.bpmn import strips
from consultor.rules.bpmn.diagram import Point
from consultor.rules.bpmn.figures import INK, Figure, Line, Picture, Polygon, Rectangle, Text
from consultor.rules.bpmn.lettering import FONT, SIZE, printable


def draw(picture: Picture) -> shapes.Drawing:
    scale = strips.scale(picture)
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
        case Text(x, y, text, reads_upwards):
            font: dict[str, Any] = {"fontName": FONT, "fontSize": SIZE, "fillColor": HexColor(INK)}
            line = shapes.Group(shapes.String(0, 0, printable(text), textAnchor="middle", **font))
            # Mirrored, to undo the mirroring of the whole picture.
            line.transform = (0, -1, -1, 0, x, y) if reads_upwards else (1, 0, 0, -1, x, y)
            return line


def _flat(points: tuple[Point, ...]) -> list[float]:
    return [value for point in points for value in point]


def _paint(stroke: str, weight: float, **others: Any) -> dict[str, Any]:
    return {"strokeColor": HexColor(stroke), "strokeWidth": weight, **others}
