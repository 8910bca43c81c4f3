"""A process as BPMN 2.0, and as pictures of the same diagram."""

from typing import TYPE_CHECKING

from consultor.rules.bpmn import interchange, strips, svg
from consultor.rules.bpmn.figures import picture
from consultor.rules.bpmn.layout import lay_out
from consultor.rules.process import Process

if TYPE_CHECKING:
    from reportlab.graphics.shapes import Drawing


def to_xml(process: Process) -> str:
    return interchange.write(lay_out(process))


def to_svg(process: Process) -> str:
    return svg.draw(picture(lay_out(process)))


# The functions below read only what `to_xml` wrote. They import their library on first use,
# which keeps it out of every process that exports nothing.


def to_drawings(xml: str) -> list["Drawing"]:
    """Legible strips, from left to right. Each fits `strips.PAGE`."""
    from consultor.rules.bpmn import pdf

    return [pdf.draw(strip) for strip in strips.cut(interchange.read(xml))]


def to_pngs(xml: str) -> list[bytes]:
    """The strips of `to_drawings`. Each file's resolution gives it the same printed size."""
    from consultor.rules.bpmn import png

    return [png.draw(strip) for strip in strips.cut(interchange.read(xml))]
