"""Every reader of uploads, called as the product calls it: a result, or a refusal in words."""

import io
import re
import subprocess
import sys
from datetime import date
from functools import cache

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from balcao.core import confined
from balcao.core.documents import formats
from balcao.core.inference import listener
from balcao.core.inference.voice import Unheard
from balcao.core.llm import images
from balcao.core.tables.stored import Stored
from balcao.core.tables.values import MEGABYTE, Limits, Options, Unreadable
from balcao.core.text.normalising import storable
from consultor.rules import logos, tabulating
from gatte.bot.knowledge.rules import addresses
from gatte.contacts.rules.customer_lists import listing
from tests import sounds
from tests.core.documents import samples as documents
from tests.core.tables import finance
from tests.core.tables.test_formats import EXCEL_2003, PAGE
from tests.core.tables.test_workbooks import ods, xls, xlsx
from tests.damage import damaged, unzipped, zipped

quick = settings(max_examples=20, suppress_health_check=list(HealthCheck))

ROWS = [
    ["Cliente", "CNPJ", "E-mail", "Valor", "Vencimento"],
    ["Padaria Pão", "11.222.333/0001-81", "pao@example.com", 1250.5, date(2026, 3, 4)],
    ["Maria", "012.345.678-90", "maria@example.com", "R$ 80,00", "15/04/2026"],
    ["Total", "", "", 1330.5, ""],
]
FAQ = [row.split(";") for row in documents.SHEET.splitlines()]


def csv(rows, encoding="utf-8"):
    return "\r\n".join(";".join(map(str, row)) for row in rows).encode(encoding)


SHEETS = {
    "csv": lambda: csv(ROWS),
    "utf-16": lambda: csv(ROWS, "utf-16"),
    **{write.__name__: lambda write=write: write(ROWS) for write in (xlsx, xls, ods)},
    "html": PAGE.encode,
    "excel-2003": EXCEL_2003.encode,
    "ofx": lambda: finance.ofx().encode(),
    "nfe": lambda: finance.nfe().encode(),
    "nfe-zip": lambda: finance.bundle(finance.nfe(), finance.nfe(2), finance.event(2)),
    "wide": lambda: b"Item;2025;;;;Total\n;Jan;;Fev;;\n;Meta;Real;Meta;Real;\nSal;1;2;3;4;10\n",
}
SOURCES = {
    "a.pdf": lambda: documents.pdf(pageCompression=0, invariant=True),
    "a.docx": documents.word,
    "a.md": lambda: documents.markdown().encode(),
    "a.txt": lambda: documents.markdown().encode("cp1252"),
    "a.html": lambda: documents.page(f"<h2>Garantia</h2><p>{documents.WARRANTY}</p>").encode(),
    "a.csv": lambda: csv(FAQ),
    "a.xlsx": lambda: xlsx(FAQ),
}


def note():
    return sounds.noise(1)


@cache
def made(make):
    """The same on every run: an archive is dated, and so is the document in it."""
    if not (content := make()).startswith(b"PK"):
        return content
    stamp, members = re.compile(rb"\d{4}-\d\d-\d\dT[\d:]{8}Z"), unzipped(content)
    return zipped({n: stamp.sub(b"2026-01-01T00:00:00Z", each) for n, each in members.items()})


def outcome(work, *arguments):
    """None for a refusal. A fault of ours raises Crashed."""
    try:
        return confined.FILES.run(work, *arguments)
    except Unreadable as refusal:
        cause = str(refusal)
    assert cause == storable(cause) != ""
    return None


@pytest.mark.parametrize("form", SHEETS)
@quick
@given(data=st.data())
def test_any_sheet_is_previewed_analysed_and_listed_or_refused(tmp_path, form, data):
    file = Stored(tmp_path / "upload", "a", Limits(), Options(long_form=True))
    file.path.write_bytes(data.draw(damaged(made(SHEETS[form]))))
    preview, sheet = outcome(tabulating.preview, file, []), outcome(listing.load, file, None)
    assert (preview is None) == (sheet is None)
    if preview:
        assert preview.headers == sheet.headers
        assert "\\u0000" not in preview.model_dump_json()
        for proposal in preview.proposals[:1]:
            result = outcome(tabulating.result, file, proposal.as_request, date(2026, 5, 1))
            assert result is None or result.result.rows_used <= preview.row_count


@pytest.mark.parametrize("name", SOURCES)
@quick
@given(data=st.data())
def test_any_source_gives_articles_or_is_refused(tmp_path, name, data):
    path = tmp_path / "upload"
    path.write_bytes(data.draw(damaged(made(SOURCES[name])) | st.binary(max_size=30)))
    if reading := outcome(formats.read, formats.Request(str(path), name, MEGABYTE)):
        assert reading.drafts
        for draft in reading.drafts:
            assert draft.title == storable(draft.title) != ""
            assert draft.body == storable(draft.body) != ""


@quick
@given(data=st.data())
def test_any_sitemap_gives_addresses_or_is_refused(data):
    whole = documents.sitemap(["https://pedal.example/a", "/b"])
    content = data.draw(damaged(whole.encode()))
    if found := outcome(addresses.sitemap, content, "https://pedal.example/"):
        assert all(found.addresses)


@pytest.mark.parametrize("form", images.FORMATS)
@quick
@given(data=st.data())
def test_any_picture_becomes_a_jpeg_or_is_left_out(form, data):
    whole = io.BytesIO()
    Image.radial_gradient("L").resize((12, 9)).convert("RGB").save(whole, form)
    content = data.draw(damaged(whole.getvalue()))
    if prepared := images.prepare(content):
        picture = Image.open(io.BytesIO(prepared), formats=["JPEG"])
        assert max(picture.size) <= images.LONGEST_SIDE
    if confined.PICTURES.run(logos.is_usable, content):
        assert form in ("PNG", "JPEG")


@quick
@given(data=st.data())
def test_any_voice_note_gives_samples_or_a_cause(tmp_path, data):
    path = tmp_path / "note"
    path.write_bytes(data.draw(damaged(made(note))))
    heard = listener.read(path, 5)
    assert isinstance(heard, Unheard) or 0 < len(heard) <= 5 * listener.SAMPLES_A_SECOND


def test_what_a_child_runs_is_imported_without_django_or_polars():
    names = ", ".join(each.__name__ for each in (tabulating, listing, formats, images, logos))
    program = f"import sys, {names}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert {b"django", b"polars"}.isdisjoint(loaded.stdout.split())
