from io import BytesIO

from django.core.files.base import ContentFile
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from consultor.models import Firm
from consultor.views.comparison import compare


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
    assert console.get("deliverable-export", diagnosis, format="md").text == first
    assert console.get("deliverable", diagnosis, version="x").status_code == 404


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
