import pytest

from balcao.core.retrieval import index
from gatte.bot.knowledge import services as knowledge
from gatte.bot.knowledge.models import COLLECTION, Article
from gatte.conversations.rules.intents import Intent

pytestmark = pytest.mark.django_db


def found(question):
    return [hit.key for hit in knowledge.search(question).offered]


def test_an_article_is_found_as_it_is_however_it_was_written():
    article = Article.objects.create(title="Aluguel de bicicletas", body="Por dia.")
    assert found("aluguel de bicicletas") == [article.pk]
    article.title = "Capacetes"
    article.save()
    assert (found("aluguel de bicicletas"), found("capacetes")) == ([], [article.pk])
    Article.objects.update(is_published=False)
    assert (found("capacetes"), knowledge.entry(article.pk)) == ([], None)
    Article.objects.filter(is_published=False).update(is_published=True)
    assert found("capacetes") == [article.pk]
    (other,) = Article.objects.bulk_create([Article(title="Luvas", body="Temos.")])
    assert found("luvas") == [other.pk]
    article.delete()
    assert index.keys(COLLECTION) == {other.pk}
    Article.objects.all().delete()
    assert index.keys(COLLECTION) == set()


def test_articles_from_before_the_index_are_indexed_after_a_migration():
    (article,) = Article._base_manager.bulk_create([Article(title="Luvas", body="Temos.")])
    assert found("luvas") == []
    knowledge.index_all()
    assert found("luvas") == [article.pk]


def test_an_entry_holds_the_passage_that_fits():
    filler = "A oficina recebe bicicletas de todas as marcas, sem hora marcada.\n\n" * 80
    article = Article.objects.create(
        title="Oficina", body=f"{filler}O amortecedor é revisado fora."
    )
    text = knowledge.entry(article.pk, "revisam amortecedor?").text
    assert "amortecedor" in text
    assert len(text) < len(filler)
    assert knowledge.entry(article.pk).text.startswith("A oficina")


def test_each_title_and_question_of_the_samples_finds_its_own_article():
    knowledge.load_samples()
    for article in Article.objects.all():
        for question in (article.title, *article.asked):
            assert found(question)[0] == article.pk, question


def test_the_menu_changes_only_when_an_article_is_assigned_to_it():
    knowledge.load_samples()
    topics = [knowledge.on_menu(digit).topic for digit in (1, 2, 3)]
    assert topics == [Intent.INFO_COMPANY, Intent.INFO_PRODUCT, Intent.INFO_PLAN]
    own = Article.objects.create(title="História", body="1999.", topic=Intent.INFO_COMPANY.value)
    assert knowledge.on_menu(1).title == "Quem somos"
    own.menu_option = 1
    own.save()
    assert knowledge.on_menu(1).text == "1999."
    own.delete()
    assert knowledge.on_menu(1) is None


def test_the_firms_own_frequent_questions_come_before_the_samples():
    knowledge.load_samples()
    Article.objects.create(title="Entrega", body="Em três dias.", position=500)
    Article.objects.create(title="Rascunho", body="…", is_published=False)
    assert [each.title for each in knowledge.frequent(2)] == ["Entrega", "Segunda via do boleto"]
