"""A picture as SVG with no script, style sheet, id or link, so that a page can inline several."""

from html import escape

from consultor.rules.bpmn.diagram import Point
from consultor.rules.bpmn.figures import PAPER, Figure, Line, Picture, Polygon, Rectangle, Text
from consultor.rules.bpmn.lettering import SIZE
from consultor.rules.palette import INK

# These share Helvetica's widths, by which the text is wrapped.
FONTS = "Helvetica, Arial, 'Liberation Sans', sans-serif"


def draw(picture: Picture) -> str:
    size = f'width="{picture.width:g}" height="{picture.height:g}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {size}'
            f' viewBox="0 0 {picture.width:g} {picture.height:g}" font-family="{FONTS}"'
            f' font-size="{SIZE}" text-anchor="middle" fill="{INK}">',
            f"<title>{escape(picture.title)}</title>",
            f'<rect {size} fill="{PAPER}"/>',
            *map(_element, picture.figures),
            "</svg>\n",
        ]
    )


def _element(figure: Figure) -> str:
    match figure:
        case Rectangle(box, fill, stroke, weight, radius):
            return (
                f'<rect x="{box.x:g}" y="{box.y:g}" width="{box.width:g}" height="{box.height:g}"'
                f' rx="{radius:g}" {_paint(fill, stroke, weight)}/>'
            )
        case Polygon(points, fill, stroke, weight):
            return f'<polygon points="{_points(points)}" {_paint(fill, stroke, weight)}/>'
        case Line(points, stroke, weight):
            return f'<polyline points="{_points(points)}" {_paint("none", stroke, weight)}/>'
        case Text(x, y, text, reads_upwards, anchor, bold, colour):
            style = f' transform="rotate(-90 {x:g} {y:g})"' if reads_upwards else ""
            style += f' text-anchor="{anchor}"' if anchor != "middle" else ""
            style += ' font-weight="bold"' if bold else ""
            style += f' fill="{colour}"' if colour != INK else ""
            return f'<text x="{x:g}" y="{y:g}"{style}>{escape(text)}</text>'


def _points(points: tuple[Point, ...]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in points)


def _paint(fill: str, stroke: str, weight: float) -> str:
    return f'fill="{fill}" stroke="{stroke}" stroke-width="{weight:g}"'
