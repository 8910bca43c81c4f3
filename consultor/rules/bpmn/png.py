"""A picture as PNG, with the resolution that sizes it for the page."""

import math
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from consultor.rules import typefaces
from consultor.rules.bpmn import strips
from consultor.rules.bpmn.diagram import Point
from consultor.rules.bpmn.figures import (
    BEFORE,
    PAPER,
    Figure,
    Line,
    Picture,
    Polygon,
    Rectangle,
    Text,
)
from consultor.rules.bpmn.lettering import SIZE, width

# Pillow smooths only text, so shapes need enough pixels to look smooth on their own.
PIXELS_PER_UNIT = 3
MOST_PIXELS = 16_000_000
# DejaVu is wider than the Helvetica by which the text is wrapped.
TYPE_SIZE = 0.92 * SIZE


def draw(picture: Picture) -> bytes:
    zoom = min(PIXELS_PER_UNIT, math.sqrt(MOST_PIXELS / (picture.width * picture.height)))
    image = Image.new("RGB", (int(picture.width * zoom), int(picture.height * zoom)), PAPER)
    for figure in picture.figures:
        _paint(image, figure, zoom)
    # A file stores whole numbers, and rounding down would print it wider than the page.
    dpi = math.ceil(72 * zoom / strips.scale(picture))
    file = BytesIO()
    image.save(file, "PNG", dpi=(dpi, dpi), compress_level=3)
    return file.getvalue()


def _paint(image: Image.Image, figure: Figure, zoom: float) -> None:
    pen = ImageDraw.Draw(image)

    def at(*points: Point) -> list[tuple[int, int]]:
        return [(round(x * zoom), round(y * zoom)) for x, y in points]

    match figure:
        case Rectangle(box, fill, stroke, weight, radius):
            # Pillow strokes inside the outline, where SVG and PDF straddle it.
            half = weight / 2
            corners = at((box.x - half, box.y - half), (box.right + half, box.bottom + half))
            rounding = (radius + half) * zoom if radius else 0
            pen.rounded_rectangle(corners, rounding, fill, stroke, math.ceil(weight * zoom))
        case Polygon(points, fill, stroke, weight):
            pen.polygon(at(*points), fill)
            pen.line(at(*points, *points[:2]), stroke, math.ceil(weight * zoom), "curve")
        case Line(points, stroke, weight):
            pen.line(at(*points), stroke, math.ceil(weight * zoom), "curve")
        case Text():
            _write(image, figure, zoom)


def _write(image: Image.Image, line: Text, zoom: float) -> None:
    text = typefaces.printable(line.text)
    font = _font(max(1, round(TYPE_SIZE * zoom)), line.bold)
    rise = math.ceil(SIZE * zoom)
    mask = Image.new("L", (math.ceil(font.getlength(text)) + 2, 2 * rise))
    ImageDraw.Draw(mask).text((1, rise), text, 255, font, anchor="ls")
    room = math.ceil(width(line.text, bold=line.bold) * zoom) + 2
    if mask.width > room:
        mask = mask.resize((room, mask.height), Image.Resampling.LANCZOS)
    if line.reads_upwards:
        mask = mask.transpose(Image.Transpose.ROTATE_90)
    left = round(line.x * zoom - mask.width * BEFORE[line.anchor])
    image.paste(line.colour, (left, round(line.y * zoom - mask.height / 2)), mask)


@lru_cache(maxsize=4)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(typefaces.file(bold=bold), size)
