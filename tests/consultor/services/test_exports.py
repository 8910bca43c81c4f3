import io
from datetime import datetime

import docx
import openpyxl
import pytest
from django.core.files.base import ContentFile
from PIL import Image
from pypdf import PdfReader

from balcao.core.errors import Invalid
from consultor.models import Firm
from consultor.services import deliverables, exports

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
