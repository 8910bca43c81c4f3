import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from gatte.bot.knowledge import services as knowledge
from tests.core.api.calling import WAIT, Caller, problem
from tests.core.documents.samples import DELIVERY, SHEET, page


@pytest.fixture
def boss(supervisor):
    return Caller(supervisor, "gatte")


def upload(boss, name, content, **headers):
    file = SimpleUploadedFile(name, content.encode())
    return boss.client.post(f"{boss.root}sources/", {"file": file}, headers=headers)


def test_an_article_is_written_found_edited_and_deleted(boss):
    title = "Como faço " + "e refaço " * 40 + "a troca?"
    made = boss.post("articles/", title=title, body="Na loja.", questions=["posso trocar?", " "])
    article = made.json()
    assert (made.status_code, article["is_published"], article["source"]) == (201, True, None)
    assert article["questions"] == ["posso trocar?"]
    assert knowledge.search("posso trocar?").hits[0].key == article["id"]

    route = f"articles/{article['id']}/"
    assert boss.send("PUT", route, {**article, "body": "Pelo site."}).json()["body"] == "Pelo site."
    assert boss.patch(route, questions="a?\r\n\r\nb?").json()["questions"] == ["a?", "b?"]
    assert boss.patch(route, title="Trocas").json()["questions"] == ["a?", "b?"]
    assert boss.patch(route, questions=None).json()["questions"] == []
    assert boss.send("DELETE", route, {}).status_code == 204
    assert knowledge.search("trocas").hits == ()


def test_an_article_sent_as_a_form_is_published_too(boss):
    assert boss.upload("articles/", title="Trocas", body="Na loja.").json()["is_published"]


def test_an_article_takes_a_menu_option_from_the_one_that_had_it(boss):
    knowledge.load_samples()
    article = boss.post("articles/", title="Loja", body="Desde 1999.", menu_option=1).json()
    assert knowledge.on_menu(1).id == article["id"]
    assert problem(boss.post("articles/", title="", menu_option=4)) == (
        *(400, "title", "body", "menu_option"),
    )


def test_a_source_is_pending_until_a_worker_takes_it(boss):
    source = upload(boss, "faq.csv", SHEET).json()
    assert (source["state"], source["article_count"], source["error"]) == ("pending", 0, "")
    assert problem(boss.post("sources/")) == (400, "file")
    assert problem(boss.post("sources/", url="meu site")) == (400, "url")


@pytest.mark.django_db(transaction=True)
def test_a_caller_who_waits_gets_the_articles_or_the_cause(boss, eager_tasks, site):
    source = upload(boss, "faq.csv", SHEET, **WAIT).json()
    assert (source["state"], source["article_count"], source["progress"]) == ("done", 2, 100)
    assert len(boss.results("articles/", source=source["id"])) == 2

    site.pages["/"] = page(f"<h1>Entrega</h1><p>{DELIVERY}</p>")
    route = (
        f"sources/{boss.send('POST', 'sources/', {'url': site.url}, headers=WAIT).json()['id']}/"
    )
    site.pages["/"] += "<h1>Retirada</h1><p>Na loja, sem custo.</p>"
    assert boss.post(f"{route}reimport/").json()["article_count"] == 2
    assert boss.send("DELETE", route, {}).status_code == 204
    assert len(boss.results("articles/")) == 2

    refused = upload(boss, "nada.txt", "", **WAIT)
    assert problem(refused) == (400, "file")
    assert "vazio" in refused.json()["detail"]
