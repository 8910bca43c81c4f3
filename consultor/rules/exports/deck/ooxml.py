"""Units and colours for python-pptx, and the markup that it has no setting for."""

from typing import Any

from pptx.dml.color import RGBColor
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Length, Pt

from consultor.rules.bpmn.diagram import Box
from consultor.rules.exports.blocks import legal

# It has the widths of Helvetica, by which the slides are measured.
FONT = "Arial"


def frame(box: Box) -> tuple[Length, Length, Length, Length]:
    return Pt(box.x), Pt(box.y), Pt(box.width), Pt(box.height)


def rgb(colour: str) -> Any:
    return RGBColor.from_string(colour[1:])  # type: ignore[no-untyped-call]


def paint(fill: Any, colour: str) -> None:
    fill.solid()
    fill.fore_color.rgb = rgb(colour)


def elements(markup: str) -> list[Any]:
    """The markup is the project's own, and holds no user's text."""
    return list(parse_xml(f"<all {nsdecls('a', 'c')}>{markup}</all>"))


def describe(shape: Any, text: str) -> None:
    """Its alternative text."""
    shape.element.xpath(".//p:cNvPr")[0].set("descr", legal(text))
