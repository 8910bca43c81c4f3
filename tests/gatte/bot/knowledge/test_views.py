import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from balcao.core.jobs.services import jobs
from gatte.bot.knowledge import services as knowledge
from gatte.bot.knowledge.models import Article, Source
from tests.core.console.browsing import Page, Visitor


@pytest.fixture
def sonia(supervisor):
    return Visitor(supervisor)


def post(visitor, route, *args, **data):
    return Page(visitor.client, visitor.client.post(reverse(route, args=args), data, follow=True))


def test_a_supervisor_uploads_watches_edits_and_deletes(sonia):
    file = SimpleUploadedFile("<a>.txt", b"# Aros <b>\nDe 26.\n# Selins\nDe gel.")
    page = post(sonia, "gatte:source-add", file=file)
    assert "<progress" in page.text
    source = Source.objects.get()
    jobs.run(source)
    rims, _ = sonia.list(Article, source=source.pk).rows
    assert "Imported from &lt;a&gt;.txt" in sonia.open(rims).text
    sonia.open(rims).submit(body="De 29.")
    text = sonia.get(page.path).text
    assert all(shown in text for shown in ("2 articles", "Aros &lt;b&gt;", "Edited here"))
    assert "<progress" in post(sonia, "gatte:source-again", source.pk).text
    assert (
        "&lt;a&gt;.txt was deleted"
        in post(sonia, "gatte:source-delete", source.pk, confirm="").text
    )
    assert list(Article.objects.all()) == [rims]


def test_an_oversized_file_and_a_bad_address_are_told_why(sonia, settings):
    settings.MAX_UPLOAD_BYTES = 10
    file = SimpleUploadedFile("a.txt", b"a" * 11)
    assert "at most 10" in post(sonia, "gatte:source-add", file=file).text
    assert "Give a web address" in post(sonia, "gatte:source-add", url="meu site").text
    assert not Source.objects.exists()


def test_the_admin_moves_a_menu_option_and_says_when_one_is_empty(sonia):
    knowledge.load_samples()
    assert "no published article" not in sonia.list(Article).text
    hours = Article.objects.get(title="Horário de atendimento")
    sonia.open(hours).submit(menu_option=1)
    assert knowledge.on_menu(1).id == hours.pk
    assert "to send: 1 – The company." in sonia.list(Article).act("withdraw", hours).text
    assert hours.pk not in [hit.key for hit in knowledge.search(hours.title).hits]
