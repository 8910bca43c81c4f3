from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from consultor.rules import charts
from consultor.rules.analyses.spec import Chart, Point
from consultor.rules.bpmn import svg
from consultor.rules.bpmn.figures import Rectangle

POINTS = st.lists(st.tuples(st.text(max_size=60), st.integers(-(10**12), 10**12)), min_size=1)


@settings(max_examples=40)
@given(st.sampled_from(["bar", "line", "pareto", "waterfall"]), POINTS)
def test_any_chart_is_well_formed_and_stays_inside_its_picture(kind, pairs):
    points = [Point(label=label, value=str(value), key=label) for label, value in pairs]
    picture = charts.draw(Chart(kind=kind, title="Saldo", unit="money", points=points)).picture

    ElementTree.fromstring(svg.draw(picture))
    for box in (each.box for each in picture.figures if isinstance(each, Rectangle)):
        assert 0 <= box.x <= box.right <= picture.width
        assert 0 <= box.y <= box.bottom <= picture.height
