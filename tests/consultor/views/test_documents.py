from io import BytesIO

from django.core.files.base import ContentFile
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from consultor.models import Firm
from consultor.views.comparison import compare
from tests.consultor import decks


@given(st.text("ab é\n|_"), st.text("ab é\n|_"))
def test_a_comparison_holds_both_texts_whole(old, new):
    pieces = compare(old, new)
    assert "".join(piece.text for piece in pieces if piece.kind != "added") == old
    assert "".join(piece.text for piece in pieces if piece.kind != "removed") == new


def test_an_edit_can_be_compared_and_undone(console, diagnosis):
    first = diagnosis.current.markdown
    console.post("deliverable-save", diagnosis, markdown=f"{first}\n\n<script>x</script>", base=1)
    assert "<script>x" not in console.get("deliverable", diagnosis).text
    assert "&lt;script&gt;x" in console.get("deliverable", diagnosis, version=1, against=2).text
    console.post("deliverable-restore", diagnosis, version=1)
    diagnosis.refresh_from_db()
    assert diagnosis.current.markdown == first
    assert console.get("deliverable", diagnosis, version="x").status_code == 404


def test_a_chart_stands_in_its_place_and_opens_evidence_only_in_the_console(
    console, client, session, diagnosis
):
    point = {"label": "<b>Plantão", "value": "18000", "key": "evidence:987"}
    diagnosis.versions.update(charts=[decks.STAKES | {"points": [point]}, decks.FISH])
    text = "[Em <jogo>](#chart-0)\n\nO meio\n\n[Causas](#chart-1)\n\n[Outra vez](#chart-0)"
    preview = console.post("deliverable-preview", diagnosis, markdown=text).text
    console.post("deliverable-save", diagnosis, markdown=text, base=1)
    page = console.get("deliverable", diagnosis).text
    console.post("deliverable-move", diagnosis, name="approve")
    shared = client.get(f"/client/{session.links.create().token}/{diagnosis.pk}/").text

    for html in (preview, page, shared):
        assert html.index("Em &lt;jogo&gt;") < html.index("O meio") < html.index("Causas</figc")
        assert html.count("<figure") == 2
        assert "<b>Plantão" not in html
        assert ('href="/console/consultor/evidence/987/"' in html) is (html is not shared)


def test_nobody_saves_over_or_approves_a_version_they_have_not_seen(console, diagnosis):
    console.post("deliverable-save", diagnosis, markdown="Segunda", base=1)
    assert console.post("deliverable-save", diagnosis, markdown="Outra", base=1).status_code == 409
    assert console.post("deliverable-move", diagnosis, name="approve", seen=1).status_code == 409


def test_the_link_shows_what_is_approved_until_it_is_revoked(console, client, session, diagnosis):
    console.post("session-link", session, on="yes")
    link = f"/client/{session.links.get().token}/"
    pages = [link, f"{link}{diagnosis.pk}/", f"{link}{diagnosis.pk}/export/?format=md"]
    assert [client.get(page).status_code for page in pages] == [200, 404, 404]
    assert diagnosis.title not in client.get(link).text

    console.post("deliverable-move", diagnosis, name="approve")
    for answer in map(client.get, pages):
        assert diagnosis.title in answer.text
        assert answer["Referrer-Policy"] == "no-referrer"
        assert "noindex" in answer["X-Robots-Tag"]

    console.post("session-link", session, on="no")
    assert [client.get(page).status_code for page in pages] == [404, 404, 404]


def test_the_link_carries_the_firms_name_and_logo(client, work, settings, tmp_path):
    settings.MEDIA_ROOT, logo = tmp_path, BytesIO()
    Image.new("RGB", (40, 20)).save(logo, "PNG")
    Firm(pk=1, name="Norte Consultoria").logo.save("logo.png", ContentFile(logo.getvalue()))
    page = client.get(f"/client/{work.session.links.create().token}/").text
    assert "Norte Consultoria" in page
    assert "data:image/png;base64," in page
