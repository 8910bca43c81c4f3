import gzip

import pytest

from balcao.core.errors import Invalid
from gatte.bot.knowledge.models import Article
from gatte.bot.knowledge.services import sources
from tests.core.documents import samples as documents
from tests.core.documents.samples import ARTICLES, DELIVERY, WARRANTY, page, sitemap


def titles():
    return set(Article.objects.values_list("title", flat=True))


def test_an_address_may_redirect_to_a_pdf(imported, site):
    site.moved["/manual"], site.pages["/m"] = "/m", documents.pdf()
    assert imported(f"{site.url}/manual").state == "done"
    assert titles() == set(ARTICLES)


def test_a_sitemaps_pages_are_read_and_one_that_fails_is_named_and_keeps_its_articles(
    imported, site
):
    site.pages = {
        "/sitemap.xml": sitemap(
            [f"{site.url}/a.xml.gz", f"{site.url}/sitemap.xml"], "sitemapindex"
        ),
        "/a.xml.gz": gzip.compress(sitemap([f"{site.url}/1", f"{site.url}/2"]).encode()),
        "/1": page(f"<h1>Garantia</h1><p>{WARRANTY}</p>"),
        "/2": page(f"<h2>Como funciona</h2><p>{DELIVERY}</p>", "Entrega"),
    }
    assert imported(f"{site.url}/sitemap.xml").notes == []
    assert titles() == {"Garantia", "Entrega: Como funciona"}
    del site.pages["/2"]
    (note,) = imported(f"{site.url}/sitemap.xml").notes
    assert note == f"{site.url}/2: O site respondeu com o erro HTTP 404."
    assert len(titles()) == 2
    site.pages["/a.xml.gz"] = sitemap([f"{site.url}/1"])
    imported(f"{site.url}/sitemap.xml")
    assert titles() == {"Garantia"}


def test_a_sitemap_past_the_limit_is_refused_before_any_page_is_fetched(imported, site, settings):
    settings.MAX_SITE_PAGES = 2
    site.pages["/s"] = sitemap(f"{site.url}/{number}" for number in range(3))
    assert "limite de 2 páginas" in imported(f"{site.url}/s").error
    assert site.visited == ["/s"]


def test_a_private_address_is_refused_also_behind_a_redirect(imported, site, settings):
    site.moved["/a"] = f"http://localhost:{site.server_port}/b"
    assert "rede privada" in imported(f"{site.url}/a").error
    settings.WEBHOOK_ALLOWED_HOSTS = []
    assert "rede privada" in imported(f"{site.url}/c").error
    assert site.visited == ["/a"]


def test_an_address_that_cannot_be_read_gets_its_cause(imported, site, settings):
    settings.MAX_UPLOAD_BYTES = 1000
    site.moved["/loop"], site.pages["/big"] = "/loop", "a" * 1001
    site.pages["/cut"] = sitemap([site.url])[:-5]
    causes = {"loop": "redireciona", "big": "limite", "none": "404", "cut": "danificado"}
    for path, cause in causes.items():
        assert cause in imported(f"{site.url}/{path}").error


@pytest.mark.parametrize(
    "typed", ["", "meu site", "ftp://a.example", "http://", "http://a:b@c.example"]
)
def test_what_is_no_web_address_is_refused_at_once(db, typed):
    with pytest.raises(Invalid):
        sources.add_address(typed)


def test_two_spellings_of_an_address_are_one_source(db):
    first = sources.add_address(" Pedal.example#topo")
    assert (first.url, first) == ("https://pedal.example/", sources.add_address(first.url))
