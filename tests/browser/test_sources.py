import pytest

from tests.browser.logins import cookies_of
from tests.gatte.bot.knowledge import documents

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
