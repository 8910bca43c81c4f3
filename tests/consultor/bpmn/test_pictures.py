from collections import Counter
from io import BytesIO

from lxml import etree
from PIL import Image
from pypdf import PdfReader
from reportlab.graphics import renderPDF

from consultor.rules import bpmn
from consultor.rules.bpmn import strips
from consultor.rules.bpmn.figures import Rectangle, Text, picture
from consultor.rules.bpmn.lettering import SIZE
from tests.consultor.bpmn.processes import LANES, awkward_process, process, step


def texts(drawn):
    return Counter(f.text for f in drawn.figures if isinstance(f, Text) and not f.reads_upwards)


def letters(drawn):
    circles = [f.box.centre for f in drawn.figures if isinstance(f, Rectangle) and f.radius == 9]
    places = {(x, y + SIZE / 3) for x, y in circles}
    return Counter(f.text for f in drawn.figures if isinstance(f, Text) and (f.x, f.y) in places)


def printed(drawing):
    return " ".join(
        PdfReader(BytesIO(renderPDF.drawToString(drawing))).pages[0].extract_text().split()
    )


def test_the_svg_holds_only_shapes_and_escaped_text():
    root = etree.fromstring(bpmn.to_svg(awkward_process()))
    tags = {etree.QName(element).localname for element in root.iter()}
    assert tags == {"svg", "title", "rect", "polygon", "polyline", "text"}
    assert root.get("viewBox") == f"0 0 {root.get('width')} {root.get('height')}"
    assert root.findtext("{*}title").startswith('<b>P&D</b> "já"')


def test_strips_show_every_text_once_and_pair_their_letters(diagrams):
    for name, diagram in diagrams.items():
        parts = strips.cut(diagram)
        markers = sum(map(letters, parts), Counter())
        assert set(markers.values()) <= {2}, name
        assert sum(map(texts, parts), Counter()) - markers == texts(picture(diagram)), name


def test_starter_processes_and_a_long_one_print_in_legible_type(diagrams):
    for name, diagram in diagrams.items():
        if not name.startswith("random"):
            smallest = min(strips.scale(part) * SIZE for part in strips.cut(diagram))
            assert smallest >= strips.SMALLEST_UNCUT_TYPE, name


def test_each_strip_of_a_long_process_fits_the_page_and_names_the_lanes(files):
    drawings = bpmn.to_drawings(files["long"])
    assert len(drawings) > 1
    for drawing in drawings:
        assert round(drawing.width) <= strips.PAGE[0]
        assert round(drawing.height) <= strips.PAGE[1]
        text = printed(drawing)
        assert all(word in text for lane in LANES for word in lane.split())


def test_pngs_print_within_the_page(files):
    images = [Image.open(BytesIO(png)) for png in bpmn.to_pngs(files["long"])]
    assert len(images) == len(bpmn.to_drawings(files["long"]))
    for image in images:
        assert 0.9 < image.width / image.info["dpi"][0] * 72 / strips.PAGE[0] < 1.001


def test_a_short_process_is_one_strip_with_its_accents():
    xml = bpmn.to_xml(process(step("a", "Inspeção")))
    [png], [drawing] = bpmn.to_pngs(xml), bpmn.to_drawings(xml)
    assert [png] != bpmn.to_pngs(xml.replace("Inspeção", "Inspecao"))
    assert "Inspeção" in printed(drawing)


def test_letters_that_the_fonts_lack_do_not_stop_an_export(files):
    assert "<b>P&D</b>" in printed(bpmn.to_drawings(files["awkward"])[0])
    assert Image.open(BytesIO(bpmn.to_pngs(files["awkward"])[0])).format == "PNG"
