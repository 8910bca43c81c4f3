import pytest

from tests.browser.logins import cookies_of
from tests.core.documents import samples as documents

pytestmark = pytest.mark.slow


def test_a_supervisor_imports_a_manual_and_is_told_why_a_scan_fails(page, browser, product):
    from playwright.sync_api import expect

    def upload(content):
        page.goto("/console/gatte/sources/")
        file = {"name": "manual.pdf", "mimeType": "application/pdf", "buffer": content}
        page.set_input_files("#file", file)
        page.get_by_role("button", name="Import the file").click()

    login = cookies_of(browser, product, "selma", product.new_login("selma", "supervisor"))
    page.context.add_cookies(login["cookies"])

    upload(documents.pdf(scanned=["Garantia"]))
    expect(page.get_by_text("não foram lidas: 2.")).to_be_visible()
    page.get_by_role("link", name="Entrega em casa").click()
    page.get_by_role("link", name="See the source").click()
    page.get_by_role("button", name="Import again").click()
    expect(page.get_by_role("heading", name="4 articles")).to_be_visible()

    upload(documents.scan())
    expect(page.locator(".cause")).to_contain_text("digitalizado")
    page.get_by_text("Delete it…").click()
    page.get_by_role("button", name="Delete the source").click()
    expect(page.get_by_text("manual.pdf was deleted")).to_be_visible()


def test_a_supervisor_sees_what_each_question_would_get(page, browser, product):
    from playwright.sync_api import expect

    login = cookies_of(browser, product, "saulo", product.new_login("saulo", "supervisor"))
    page.context.add_cookies(login["cookies"])
    questions = ["como funciona o TEF?", "", "quero falar com um atendente", "<b>zureta</b>"]

    page.goto("/")
    page.locator("a[href$='/trials/']").first.click()
    page.get_by_label("Questions, one a line").fill("\n".join(questions))
    page.get_by_role("button", name="See what each would get").click()

    expect(page.locator("#totals")).to_contain_text("3 questions")
    rows = page.locator("#trial article")
    expect(rows.locator(".asked")).to_have_text([each for each in questions if each])
    expect(rows.nth(0)).to_contain_text("Article sent")
    expect(rows.nth(1)).to_contain_text("Handed to a person")
