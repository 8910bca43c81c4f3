import io
from datetime import datetime

import docx
import openpyxl
import pytest
from django.core.files.base import ContentFile
from PIL import Image
from pptx import Presentation
from pypdf import PdfReader

from balcao.core.errors import Invalid
from consultor.models import Firm
from consultor.rules.exports import blocks, pdf, word, workbook
from consultor.services import deliverables, exports
from tests.consultor import decks

MARKDOWN = f"""# Ação & <b>reação</b> 🚚

> Palavras do **cliente**\x07

1. Um
   - Dois

| Item | Valor | Prazo | Parte | Código |
|---|---|---|---|---|
| =cmd() | R$ 1.250,50 | 15/03/2027 | 12,5% | 007 |
| {"muito texto " * 900} | 3 | 31/02/2027 | x | y |
"""


@pytest.fixture
def edited(work):
    logo = io.BytesIO()
    Image.new("RGB", (120, 40), "navy").save(logo, "PNG")
    Firm(pk=1, name="Prisma Consultoria").logo.save("logo.png", ContentFile(logo.getvalue()))
    work.act([{"type": "create_doc", "docType": "okr"}])
    return deliverables.edit(work.session.deliverables.get(), work.user, MARKDOWN)


def opened(deliverable, format):
    return io.BytesIO(exports.export(deliverable, format).content)


def test_the_pdf_has_the_firm_its_logo_and_the_text_as_text(edited):
    page = PdfReader(opened(edited, "pdf")).pages[0]
    assert all(
        words in page.extract_text() for words in ("Prisma Consultoria", "Ação & <b>reação</b>")
    )
    assert len(page.images) == 1


def test_the_docx_has_the_firm_and_real_tables(edited):
    file = docx.Document(opened(edited, "docx"))
    assert "Prisma Consultoria" in file.sections[0].header.paragraphs[0].text
    assert file.tables[0].cell(1, 1).text == "R$ 1.250,50"


def test_the_xlsx_has_values_and_no_formula(edited):
    row = openpyxl.load_workbook(opened(edited, "xlsx")).worksheets[0][5]
    day = datetime.fromisoformat("2027-03-15")
    assert [cell.value for cell in row] == ["=cmd()", 1250.5, day, 0.125, "007"]
    assert row[0].data_type == "s"


def test_a_diagram_exports_in_every_format_and_text_in_those_that_apply(work):
    work.act([{"type": "design_process_map"}])
    diagram = work.session.deliverables.get()
    assert {"pdf", "docx", "md", "bpmn", "svg"} <= set(exports.formats(diagram))
    assert len(docx.Document(opened(diagram, "docx")).inline_shapes) >= 1
    assert opened(diagram, "pdf").read(4) == b"%PDF"
    work.act([{"type": "design_process_map", "deliver": "text"}])
    diagram.refresh_from_db()
    with pytest.raises(Invalid, match="pdf"):
        exports.export(diagram, "bpmn")


@pytest.mark.parametrize(
    ("text", "value", "shown"),
    [
        ("-R$ 1.250,50", -1250.5, '[$-416]"R$" #,##0.00'),
        ("R$ −80", -80, '[$-416]"R$" #,##0'),
        ("R$ 1,5 mil por mês", 1500, '[$-416]"R$" #,##0" por mês"'),
        ("[+12,5 %](/console/consultor/evidence/3/)", 0.125, "[$-416]0.0%"),
        ("**R$ 1,2 mi**", 1_200_000, '[$-416]"R$" #,##0'),
        ("−3,2 p.p.", -3.2, '[$-416]0.0" p.p."'),
        ("3 dias", 3, '[$-416]0" dias"'),
        ("5/3/2027", datetime.fromisoformat("2027-03-05"), "[$-416]dd/mm/yyyy"),
        ("41999990000", "41999990000", "General"),
        ("=1 ~~ou~~ 2", "=1 ou 2", "General"),
    ],
)
def test_a_cell_is_typed_and_has_a_brazilian_format(text, value, shown):
    content = workbook.write(decks.document(f"|a|\n|-|\n|{text}|", []))
    cell = openpyxl.load_workbook(io.BytesIO(content)).worksheets[0]["A5"]
    assert (cell.value, cell.number_format) == (value, shown)
    assert cell.data_type != "f"


def test_signs_and_strikethrough_are_kept_and_what_no_font_has_is_said():
    document = decks.document("✓ Δ → ~~antes~~ 🚚\n\n|a|\n|-|\n|~~12~~|", [])
    text = PdfReader(io.BytesIO(pdf.write(document))).pages[0].extract_text()
    assert all(sign in text for sign in ("✓", "Δ", "→", "U+1F69A"))
    runs = docx.Document(io.BytesIO(word.write(document))).paragraphs[0].runs
    assert [run.text for run in runs if run.font.strike] == ["antes"]
    assert openpyxl.load_workbook(io.BytesIO(workbook.write(document))).active["A5"].font.strike


def test_a_sheets_heading_and_header_keep_their_strikethrough():
    document = decks.document("## Meta ~~velha~~\n\n|~~a~~ ~~b~~ c|\n|-|\n|**Total**|", [])
    sheet = openpyxl.load_workbook(io.BytesIO(workbook.write(document)), rich_text=True).active
    struck = [part.text for name in ("A1", "A4") for part in sheet[name].value if part.font.strike]
    assert (sheet.title, struck, sheet["A5"].font.b) == ("Meta", ["velha", "a ", "b"], True)


def test_a_struck_word_does_not_stand_in_a_caption():
    [figure] = blocks.parse("[Em ~~2025~~ 2026](#chart-0)", [decks.STAKES])
    assert figure.caption == "Em 2026"


def test_a_pdf_tells_status_lights_apart_and_draws_a_keycap_as_its_digit():
    content = pdf.write(decks.document("🔴 🟢 1️⃣", []))
    text = PdfReader(io.BytesIO(content)).pages[0].extract_text()
    assert "(vermelho) (verde) 1" in text
    assert "□" not in text


@pytest.fixture
def deck(work):
    work.act([{"type": "create_doc", "docType": "okr"}])
    work.session.deliverables.update(type="apresentacao")
    found = work.session.deliverables.get()
    found.versions.update(charts=[decks.STAKES, decks.FISH, decks.STAKES])
    text = "## [R$ 9](/console/consultor/evidence/7/)\n\n[Em jogo](#chart-0)\n\n[Efeito](#chart-1)"
    return deliverables.edit(found, work.user, f"{text}\n\n[De novo](#chart-2)\n\nFim")


def test_only_a_deck_exports_as_slides_in_the_firms_colour(deck):
    photo, frame = io.BytesIO(), Image.new("RGB", (60, 40))
    frame.save(photo, "MPO", save_all=True, append_images=[frame])
    Firm(pk=1, colour="#ffcc00").logo.save("logo.jpg", ContentFile(photo.getvalue()))
    assert exports.formats(deck)[:2] == ["pptx", "pdf"]
    slides = Presentation(opened(deck, "pptx")).slides
    assert str(slides[0].shapes[0].fill.fore_color.rgb) == "FFCC00"
    assert len(PdfReader(opened(deck, "pdf")).pages) == len(slides)
    deck.type = "okr"
    assert "pptx" not in exports.formats(deck)


def test_a_picture_stands_once_where_it_is_placed_and_citations_are_plain_text(deck):
    file = docx.Document(opened(deck, "docx"))
    assert [each.text for each in file.paragraphs] == ["R$ 9", "Em jogo", "", "Efeito", "", "Fim"]
    assert len(file.inline_shapes) == 2
    markdown = opened(deck, "md").read().decode()
    assert markdown.startswith("## R$ 9\n\nEm jogo\n\n- Plantão: R$ 18.000,00\n")
    assert "](" not in markdown


def test_a_text_that_places_no_chart_ends_with_each_different_one():
    found = blocks.parse("Texto", [decks.STAKES, decks.CASH, decks.STAKES])
    assert [each.caption for each in found[1:]] == ["Em jogo por mês", "Saldo"]


def test_an_edit_can_take_every_picture_out(deck, work):
    edited = deliverables.edit(deck, work.user, "Só texto")
    assert not docx.Document(opened(edited, "docx")).inline_shapes
