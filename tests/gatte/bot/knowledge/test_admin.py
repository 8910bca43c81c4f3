from gatte.conversations.rules.intents import Intent
from gatte.models import Article, Company
from tests.core.console.browsing import url


def test_rewriting_a_sample_clears_its_mark_and_the_bot_uses_it_at_once(chat, sonia, clock):
    chat.say("oi", "1")
    article = Article.objects.filter(topic=Intent.INFO_COMPANY.value).first()
    clock.shift(5)
    sonia.open(article).submit(body="Somos de Curitiba.\r\nDesde 1999.")
    assert not Article.objects.get(pk=article.pk).is_sample
    assert "Somos de Curitiba.\nDesde 1999." in chat.say("menu", "1")


def test_moving_or_hiding_a_sample_leaves_it_a_sample(chat, sonia):
    article = Article.objects.first()
    sonia.open(article).submit(position=3)
    sonia.list(Article).act("withdraw", article)
    article.refresh_from_db()
    assert (article.position, article.is_published, article.is_sample) == (3, False, True)


def test_an_agent_reads_articles_and_changes_no_content(chat, ana):
    article = Article.objects.first()
    assert article.title in ana.open(article).text
    pages = [url(article, "change", article.pk), url(Company, "changelist")]
    assert {ana.client.post(page).status_code for page in pages} == {403}
