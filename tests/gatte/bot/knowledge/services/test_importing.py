from pathlib import Path

from balcao.core import confined
from balcao.core.jobs.services import jobs
from gatte.bot.knowledge import services as knowledge
from gatte.bot.knowledge.models import Article, Source
from gatte.bot.knowledge.services import importing, sources
from tests.core.documents import samples as documents
from tests.core.documents.samples import ARTICLES


def manual(**sections):
    return "\n".join(f"# {title}\n{body}" for title, body in sections.items())


def stored():
    return dict(Article.objects.values_list("title", "body"))


def test_a_manual_becomes_articles_that_are_found_at_once(imported):
    source = imported("manual.pdf", documents.pdf())
    assert (source.state, source.progress, source.notes, stored()) == ("done", 100, [], ARTICLES)
    assert knowledge.search("qual a garantia do quadro?").hits[0].title == "Garantia"


def test_importing_again_follows_the_source_but_keeps_what_a_supervisor_did(imported):
    names = ("Aros", "Selins", "Freios", "Luvas", "Pedais", "Cestos", "Faróis")
    imported("a.txt", manual(**{name: f"{name} de ontem." for name in names}))
    ids = dict(Article.objects.values_list("title", "pk"))
    Article.objects.filter(title__in=["Selins", "Cestos"]).update(body="Meu texto.")
    Article.objects.filter(title="Freios").update(is_published=False, questions="tem freio a disco")
    Article.objects.filter(title="Luvas").delete()

    new = {name: f"{name} de hoje." for name in (*names[:4], "Bombas")}
    source = imported("a.txt", manual(**new, Lanternas="Faróis de ontem."))

    assert stored() == {
        "Aros": "Aros de hoje.",
        "Selins": "Meu texto.",
        "Freios": "Freios de hoje.",
        "Cestos": "Meu texto.",
        "Bombas": "Bombas de hoje.",
        "Lanternas": "Faróis de ontem.",
    }
    brakes = Article.objects.get(pk=ids["Freios"])
    assert (brakes.is_published, brakes.questions) == (False, "tem freio a disco")
    assert Article.objects.get(title="Lanternas").pk == ids["Faróis"]
    assert [note.split()[0] for note in source.notes] == ["“Selins”", "“Cestos”"]
    assert knowledge.search("pedais").offered == ()
    assert knowledge.search("aros").hits[0].passage == "Aros de hoje."
    assert Source.objects.count() == 1


def test_a_damaged_file_fails_and_leaves_the_articles_of_the_good_one(imported):
    imported("manual.pdf", documents.pdf())
    source = imported("manual.pdf", documents.pdf()[:900])
    assert (source.state, stored()) == ("failed", ARTICLES)
    assert "danificado" in source.error


def test_a_file_that_takes_too_long_is_given_up(imported, monkeypatch):
    monkeypatch.setattr(confined.FILES, "seconds", 0.001)
    assert "pesado demais" in imported("manual.pdf", documents.pdf()).error


def test_an_import_that_breaks_half_way_duplicates_nothing(imported, monkeypatch):
    reindex, calls = importing.reindex, []

    def break_once(ids):
        calls.append(ids)
        if len(calls) == 2:
            raise RuntimeError
        reindex(ids)

    monkeypatch.setattr(importing, "BATCH", 1)
    monkeypatch.setattr(importing, "reindex", break_once)
    source = imported("a.txt", manual(Aros="De 26.", Selins="De gel.", Luvas="De couro."))
    assert (source.state, Article.objects.count()) == ("done", 3)
    assert knowledge.search("selins").hits[0].passage == "De gel."


def test_removing_a_source_takes_its_file_and_unedited_articles(
    imported, django_capture_on_commit_callbacks
):
    source = imported("a.txt", manual(Aros="De 26.", Selins="De gel."))
    Article.objects.filter(title="Aros").update(body="De 29.")
    with django_capture_on_commit_callbacks(execute=True):
        sources.remove(source)
    jobs.run(source)
    assert stored() == {"Aros": "De 29."}
    assert not Path(source.file.path).exists()
