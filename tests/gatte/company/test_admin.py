from gatte.company import services as company
from gatte.company.rules.texts import Text
from gatte.models import BotText, Company
from tests.core.console.browsing import url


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
    assert "at the same time" in page.submit(**{"hours-0-closes": "08:00"}).text
    page.submit(**{"hours-0-opens": "18:00", "hours-0-closes": "02:00"})
    assert company.hours().describe().startswith("às segundas, das 18h às 2h; ")
    page.submit(**{"hours-0-opens": "00:00", "hours-0-closes": "00:00"})
    assert company.hours().describe().startswith("às segundas, 24 horas; ")
    page.submit(name="Acme", **{"hours-0-closes": "12:00"})
    assert (company.current().name, company.current().hours.first().closes.hour) == ("Acme", 12)
