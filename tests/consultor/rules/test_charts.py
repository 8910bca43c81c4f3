from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from consultor.rules import charts, fishbones, palette, pictures
from consultor.rules.analyses.spec import Chart, Point
from consultor.rules.bpmn import svg
from consultor.rules.bpmn.figures import Rectangle, Text
from consultor.rules.palette import Palette
from tests.consultor import decks

POINTS = st.lists(st.tuples(st.text(max_size=60), st.integers(-(10**12), 10**12)), min_size=1)
WIDTHS = st.sampled_from([280, 640, 900])
CAUSES = st.lists(st.integers(1, 240).map(lambda length: (f"{decks.LONG} " * 3)[:length].strip()))


@settings(max_examples=40)
@given(st.sampled_from(["bar", "line", "pareto", "waterfall"]), POINTS, WIDTHS)
def test_any_chart_is_well_formed_and_stays_inside_its_picture(kind, pairs, width):
    points = [Point(label=label, value=str(value), key=label) for label, value in pairs]
    chart = Chart(kind=kind, title="Saldo", unit="money", points=points)
    picture = charts.draw(chart, Palette(), width).picture

    ElementTree.fromstring(svg.draw(picture))
    for box in (each.box for each in picture.figures if isinstance(each, Rectangle)):
        assert 0 <= box.x <= box.right <= picture.width
        assert 0 <= box.y <= box.bottom <= picture.height


@pytest.mark.parametrize("width", [280, 640])
def test_a_ranking_shows_its_long_names_whole(width):
    picture = charts.draw(pictures.read(decks.RANKING), Palette(), width).picture
    text = " ".join(each.text for each in picture.figures if isinstance(each, Text))
    assert text.count(decks.LONG) == len(decks.RANKING["points"])


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(CAUSES, max_size=9), WIDTHS)
def test_a_fishbone_shows_every_cause_and_no_text_meets_another(bones, width):
    named = {f"Categoria {number}": causes for number, causes in enumerate(bones)}
    shown = []
    for fish in fishbones.draw(pictures.read(decks.fishbone("X", **named)), Palette(), width, 420):
        labels = [part for part in fish.parts if isinstance(part, fishbones.Label)]
        shown += [" ".join(label.lines) for label in labels if not label.fill]
        for box in (label.box for label in labels):
            assert 0 <= box.x <= box.right <= fish.width
            assert 0 <= box.y <= box.bottom <= fish.height
        for one, other in combinations((label.box for label in labels), 2):
            across = min(one.right, other.right) - max(one.x, other.x)
            assert min(across, min(one.bottom, other.bottom) - max(one.y, other.y)) <= 0
    assert shown == [cause for causes in bones for cause in causes]


@given(st.binary(min_size=3, max_size=3))
def test_text_is_legible_whatever_the_firms_colour(colour):
    colours = Palette(f"#{colour.hex()}")
    assert palette.contrast(colours.on_brand, colours.brand) >= 4.5
    assert palette.contrast(colours.accent, colours.tint) >= 4.5
    assert palette.contrast(colours.mark, palette.WHITE) >= 3
