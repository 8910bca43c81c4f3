import io
import re
import shutil
import subprocess
from itertools import combinations

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pptx import Presentation
from pypdf import PdfReader

from consultor.rules.exports.blocks import parse, plain
from consultor.rules.exports.deck import elements, highlights, layout, pdf, powerpoint
from consultor.rules.exports.deck.elements import Fill, Grid, Words
from tests.consultor import decks


@pytest.fixture(scope="module")
def content():
    return powerpoint.write(decks.document())


@pytest.fixture(scope="module")
def file(content):
    return Presentation(io.BytesIO(content))


def graphs(file):
    return [shape.chart for slide in file.slides for shape in slide.shapes if shape.has_chart]


def test_every_slide_has_a_title_and_no_shape_leaves_it(file):
    assert file.slide_width * 9 == file.slide_height * 16
    for slide in file.slides:
        assert [each.text_frame.text for each in slide.placeholders] == [slide.shapes.title.text]
        for shape in slide.shapes:
            assert 0 <= shape.left <= shape.left + shape.width <= file.slide_width
            assert 0 <= shape.top <= shape.top + shape.height <= file.slide_height


def test_the_pdf_has_the_same_slides_and_says_what_it_could_not_draw(file):
    pages = PdfReader(io.BytesIO(pdf.write(decks.document()))).pages
    texts = [" ".join(page.extract_text().split()) for page in pages]
    for text, slide in zip(texts, file.slides, strict=True):
        assert slide.shapes.title.text in text
        assert "/console/" not in text
    assert ["U+1F69A" in text for text in texts] == [False] * (len(texts) - 1) + [True]


def test_a_long_table_goes_on_under_its_header(file):
    tables = [shape.table for slide in file.slides for shape in slide.shapes if shape.has_table]
    assert [table.cell(0, 1).text for table in tables] == ["Quem", "Quem"]
    assert sum(len(table.rows) - 1 for table in tables) == 14


def test_a_deck_past_the_limit_ends_by_saying_so(monkeypatch):
    monkeypatch.setattr(layout, "MOST_SLIDES", 3)
    *kept, last = layout.slides(decks.document("## Um\n\ntexto\n\n" * 9, []))
    assert (len(kept), plain(last.elements[1].verses[0].line)) == (3, layout.TOO_LONG)


def test_charts_are_native_and_their_workbooks_hold_their_data_as_text_and_numbers(file):
    kinds = [[type(plot).__name__ for plot in graph.plots] for graph in graphs(file)]
    assert kinds[:4] == [["BarPlot"], ["LinePlot"], ["BarPlot", "LinePlot"], ["BarPlot"]]
    for graph in graphs(file):
        blob = graph.part.chart_workbook.xlsx_part.blob
        labels, *columns = openpyxl.load_workbook(io.BytesIO(blob))["Sheet1"].columns
        assert [cell.value for cell in labels[1:]] == list(graph.plots[0].categories)
        assert {cell.data_type for cell in labels[1:]} == {"s"}
        stored = [tuple(cell.value for cell in column) for column in columns]
        assert stored == [(series.name, *series.values) for series in graph.series]


def test_a_step_of_a_waterfall_that_crosses_zero_stands_on_both_sides(file):
    series = {each.name: each.values for each in graphs(file)[3].series}
    assert series["Base"] == (None, 300, 0, -150, None)
    assert (series["Redução"][2], series["Redução abaixo de zero"][2]) == (300, -200)


def test_strikethrough_and_signs_are_kept(file):
    struck = file.slides[2].element.xpath(".//a:r[a:rPr/@strike='sngStrike']/a:t/text()")
    assert struck == ["pouco"]
    assert any("✓" in shape.text for shape in file.slides[2].shapes if shape.has_text_frame)


@pytest.mark.parametrize(
    ("markdown", "figures"),
    [
        ("**R$ 18 mil** por mês", [("", "R$ 18 mil", ("por mês",))]),
        ("- **Em jogo:** R$ 7.500 por mês; 5,4%", [("Em jogo", "R$ 7.500", ("por mês", "5,4%"))]),
        ("- **Frota:** 12 caminhões", [("Frota", "12", ("caminhões",))]),
        ("- **Equipe:** 14\n- 22 quartos", [("Equipe", "14", ()), ("", "22", ("quartos",))]),
        ("- **Receita:** uns R$ 90 mil por mês", [("Receita: uns", "R$ 90 mil", ("por mês",))]),
        ("- 22 quartos", []),
        ("- **Perda:** R$ 5 a 7 mil", []),
        ("- **Perda:** 18 mil e quinhentos", []),
        ("- **Prazo:** 15/03/2027", []),
        ("- **Prazo:** 15 de março de 2027", []),
        ("- **Ação:** 3 ligações por dia para cada cliente antigo", []),
        ("**~~R$ 18 mil~~** por mês", []),
    ],
)
def test_a_figure_is_set_large_only_when_it_stands_whole(markdown, figures):
    numbers, others = highlights.find(parse(markdown))
    assert [(each.label, each.figure, each.legend) for each in numbers] == figures
    assert len(others) == (not figures)


TEXT = st.builds(
    lambda word, count: " ".join([word] * count),
    st.sampled_from(["ação", "W" * 70, "R$ 1.250,00", "✓"]),
    st.sampled_from([1, 1, 9, 40, 260]),
)
TABLE = st.builds(
    lambda text, columns, rows: (
        f"|{'Col|' * columns}\n|{'-|' * columns}\n|{text}|\n" + f"|{'dado|' * columns}\n" * rows
    ),
    TEXT,
    st.sampled_from([1, 3, 22]),
    st.sampled_from([0, 2, 17]),
)
STARTS = ["", "# ", "## ", "### ", "- ", "1. ", "> ", "Fonte: ", "**12%** ", "- **Causa:** "]
BLOCK = st.one_of(
    st.builds(str.__add__, st.sampled_from(STARTS), TEXT),
    TABLE,
    st.integers(0, len(decks.CHARTS)).map("[Figura](#chart-{})".format),
)


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.lists(BLOCK, max_size=6).map("\n\n".join))
def test_whatever_is_typed_fits_and_no_word_is_lost(markdown):
    shown = []
    for slide in layout.slides(decks.document(markdown, decks.CHARTS * ("#chart" in markdown))):
        parts = [each for each in slide.elements if not isinstance(each, Fill)]
        # The title and the three parts of the foot.
        assert slide.is_cover or len(parts) > 4
        for each in parts:
            assert 0 <= each.box.x <= each.box.right <= elements.WIDTH
            assert 0 <= each.box.y <= each.box.bottom <= elements.HEIGHT
            if isinstance(each, Words):
                assert elements.height_of(each.verses, each.box.width) <= each.box.height + 0.01
                shown += each.verses
            elif isinstance(each, Grid):
                shown += [verse for row in each.rows for verse in row]
        for one, other in combinations((each.box for each in parts), 2):
            across = min(one.right, other.right) - max(one.x, other.x)
            assert min(across, min(one.bottom, other.bottom) - max(one.y, other.y)) < 0.01
    text = "".join(plain(verse.line) for verse in shown)
    for mark in ("ção", "W", "1.250", "✓", "dado"):
        assert len(re.findall(mark, text)) >= markdown.count(mark)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_opens_every_slide(content, file, tmp_path):
    (tmp_path / "deck.pptx").write_bytes(content)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "deck.pptx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=300)
    pages = PdfReader(tmp_path / "deck.pdf").pages
    assert len(pages) == len(file.slides)
    assert "18.000,00" in pages[2].extract_text()
    assert "-R$ 600,00" in pages[5].extract_text()
