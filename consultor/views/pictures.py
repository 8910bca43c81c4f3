"""Pictures for a page: an image for a desk and one for a phone, with a link over each bar."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from html import unescape
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import strip_tags

from consultor.models import Version
from consultor.rules import charts, fishbones, markup, pictures
from consultor.rules.bpmn import svg
from consultor.rules.bpmn.figures import Picture
from consultor.rules.palette import Palette
from consultor.services import content
from consultor.views import files

# In a picture's units, of which its type takes 12.
PHONE, FISH_HEIGHT = 280, 900
_PLACE = re.compile(r'<p><a href="(#[^"]*)"[^>]*>((?:(?!</a>).)*)</a></p>', re.DOTALL)
_EVIDENCE = re.compile(r"evidence:([0-9]{1,18})")


def chart(drawable: pictures.Drawable, link: Callable[[str], str]) -> str:
    """`link` gives the address that a point's key opens, if any."""
    palette = Palette(content.firm().colour)
    plots = [
        *_plots(drawable, palette, link, "is-wide"),
        *_plots(drawable, palette, link, "is-narrow"),
    ]
    return render_to_string("consultor/plots.html", {"plots": plots})


def sheet(version: Version | None, *, cites: bool) -> str:
    return placed(version.html, version.charts, cites=cites) if version else ""


def placed(html: str, stored: Iterable[Mapping[str, Any]], *, cites: bool) -> str:
    """Sanitised HTML with its pictures. With `cites`, a bar opens the evidence behind it."""
    stock = pictures.Stock(stored)

    def link(key: str) -> str:
        found = _EVIDENCE.fullmatch(key)
        return markup.evidence_url(int(found[1])) if found and cites else ""

    def figure(drawable: pictures.Drawable, caption: str = "", name: str = "") -> str:
        caption = pictures.caption(drawable, caption)
        context = {"caption": caption, "id": name, "plots": chart(drawable, link)}
        return render_to_string("consultor/deliverable/figure.html", context)

    def place(found: re.Match[str]) -> str:
        number = pictures.index(found[1])
        if number is None or not stock.has(number):
            return found[0]
        drawable = stock.take(number)
        return figure(drawable, unescape(strip_tags(found[2])), found[1][1:]) if drawable else ""

    return _PLACE.sub(place, html) + "".join(map(figure, stock.unplaced()))


def _plots(
    drawable: pictures.Drawable, palette: Palette, link: Callable[[str], str], style: str
) -> Iterator[dict[str, Any]]:
    room = PHONE if style == "is-narrow" else charts.WIDTH
    if isinstance(drawable, pictures.Fishbone):
        for fish in fishbones.draw(drawable, palette, room, FISH_HEIGHT):
            yield _image(fish.picture, fish.description, style)
        return
    drawing = charts.draw(drawable, palette, room)
    width, height = drawing.picture.width, drawing.picture.height
    spots = [
        {
            "href": address,
            "description": spot.description,
            "style": f"left:{spot.box.x / width:.2%};width:{spot.box.width / width:.2%};"
            f"top:{spot.box.y / height:.2%};height:{spot.box.height / height:.2%}",
        }
        for spot in drawing.spots
        if (address := link(spot.key))
    ]
    yield _image(drawing.picture, drawing.description, style) | {"spots": spots}


def _image(picture: Picture, description: str, style: str) -> dict[str, Any]:
    address = files.address("image/svg+xml", svg.draw(picture).encode())
    size = {"width": str(round(picture.width)), "height": str(round(picture.height))}
    return {"image": address, "description": description, "style": style, **size}
