"""A figure as the pictures that a sheet of paper shows."""

from consultor.rules import charts, fishbones
from consultor.rules.exports.blocks import Figure
from consultor.rules.palette import Palette
from consultor.rules.pictures import Fishbone

# Points on paper for each unit of a picture, which gives type of 9 points.
SCALE = 0.75


def of(
    figure: Figure, palette: Palette, width: float, height: float
) -> list[charts.Drawing] | list[fishbones.Fish]:
    """For a page with this much room, in points."""
    if isinstance(figure.drawable, Fishbone):
        return fishbones.draw(figure.drawable, palette, width / SCALE, height / SCALE)
    return [charts.draw(figure.drawable, palette, width / SCALE)]
