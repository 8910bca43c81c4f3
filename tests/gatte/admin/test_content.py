from gatte.models import Article, BotText, Company
from gatte.rules.intents import Intent
from gatte.rules.texts import Text
from gatte.services import company
from tests.core.admin.browsing import url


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


def test_a_bot_text_is_found_by_its_original_reworded_and_restored(sonia):
    (row,) = sonia.list(BotText, q="ola! sou o assistente").rows
    page = sonia.open(row)
    assert Text.WELCOME.value in page.text
    assert "has no {nome} to fill in" in page.submit(text="Oi, {nome}").text
    page.submit(text="Oi! Aqui é a {company}.")
    assert company.wording()(Text.WELCOME) == "Oi! Aqui é a GATTE Tecnologia."
    sonia.list(BotText).act("restore", row)
    assert company.wording()(Text.WELCOME).startswith("Olá!")


def test_the_company_is_one_page_with_its_hours(sonia):
    page = sonia.list(Company)
    assert page.path == url(Company, "change", 1)
    assert "must come after" in page.submit(**{"hours-0-closes": "07:00"}).text
    page.submit(name="Acme", **{"hours-0-closes": "12:00"})
    assert (company.current().name, company.current().hours.first().closes.hour) == ("Acme", 12)


def test_an_agent_reads_articles_and_changes_no_content(chat, ana):
    article = Article.objects.first()
    assert article.title in ana.open(article).text
    pages = [url(article, "change", article.pk), url(Company, "changelist")]
    assert {ana.client.post(page).status_code for page in pages} == {403}
