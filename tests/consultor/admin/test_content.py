from io import BytesIO

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from consultor.admin.lists import Entries
from consultor.models import Firm, Playbook, SectorAdapter
from consultor.rules import catalog
from consultor.services import content

KPI = "- name: Giro\n  domain: finance\n  formula: vendas / estoque\n  columns:\n  - no\n"
WORDS = st.text("aã1 :#-*'\"[{\n", min_size=1, max_size=12)


def test_an_adapter_is_edited_as_text_and_the_rest_of_it_stays(clara):
    before = SectorAdapter.objects.get(sector="transporte")
    page = clara.open(before)
    page.submit(tags="carreta\r\n\r\n frete ", kpis=f"{page.values['kpis']}\r\n{KPI}")
    after = SectorAdapter.objects.get(sector="transporte")
    assert (after.kpis[:-1], after.flows) == (before.kpis, before.flows)
    assert after.tags == ["carreta", "frete"]
    assert ["no"] in [kpi.columns for kpi in content.adapter("transporte").kpis]


def test_a_mistake_is_shown_beside_what_was_typed(clara):
    page = clara.add(
        SectorAdapter, name="Pet", sector="pet", kpis=KPI + "- name: Ticket", methods="x"
    )
    assert "Entry 2 (“Ticket”) › formula" in page.text
    assert "No playbook has the method “x”" in page.text
    assert "vendas / estoque" in page.values["kpis"]
    page.submit(kpis=KPI, methods="pareto")
    assert content.adapter("pet").kpis[0].name == "Giro"


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (KPI.replace("finance", "caixa"), "Entry 1 (“Giro”) › domain: Choose from: revenue, "),
        (KPI + "  aliase: x", "Entry 1 (“Giro”) › aliase: There is no such field"),
        (KPI + "  name: Outro", "Line 6 (“name: Outro”): “name” appears twice"),
        (KPI + "  method: a: b", "Line 6 (“method: a: b”): Check the indentation"),
        ("- &a x\n- *a", "Line 2"),
        ("name: Giro", "Start each entry with a dash"),
    ],
)
def test_an_error_names_its_entry_or_line(text, error):
    with translation.override("en"), pytest.raises(ValidationError) as raised:
        Entries(catalog.Kpi).clean(text)
    assert raised.value.messages[0].startswith(error)


@settings(max_examples=40)
@given(WORDS, WORDS)
def test_any_wording_survives_the_editor_and_any_text_is_read_or_refused(name, typed):
    field, entries = Entries(catalog.Criterion), [{"name": name, "good": typed, "bad": "no"}]
    assert field.clean(field.prepare_value(entries)) == entries
    assert field.has_changed(entries, f"- {typed}")


def test_a_playbook_takes_its_lists_one_per_line(clara):
    clara.add(Playbook, title="Kano", method="kano", content="Classifica.", columns="item\r\nnota")
    assert [each.columns for each in content.playbooks() if each.method == "kano"] == [
        ["item", "nota"]
    ]


def test_the_firm_has_one_page_and_takes_only_a_real_picture(clara):
    picture = BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    clara.list(Firm).submit(logo=SimpleUploadedFile("a.png", b"<svg/>"))
    assert not content.firm().logo
    page = clara.list(Firm).submit(
        name="Norte", logo=SimpleUploadedFile("a.png", picture.getvalue())
    )
    assert "data:image/png" in page.text
    assert page.submit(name="Sul").submit(remove_logo="on").values["name"] == ["Sul"]
    assert not content.firm().logo


def test_the_firms_colour_is_six_hexadecimal_digits(clara):
    clara.list(Firm).submit(colour="#ffcc00").submit(colour="amarelo")
    assert content.firm().colour == "#ffcc00"
