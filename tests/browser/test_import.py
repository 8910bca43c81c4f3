import pytest

from tests.gatte.contacts.views.test_imports import LIST

pytestmark = pytest.mark.slow


def test_an_agent_imports_a_list_and_finds_nothing_new_the_second_time(page):
    from playwright.sync_api import expect

    def upload():
        page.set_input_files("#file", {"name": "lista.csv", "mimeType": "text/csv", "buffer": LIST})
        page.get_by_role("button", name="See the preview").click()

    page.goto("/console/gatte/import/")
    upload()
    expect(page.get_by_role("row").filter(has_text="notação científica")).to_contain_text("8")
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_role("link", name="See the customers").click()
    expect(page.locator("#result_list")).to_contain_text("04.252.011/0001-10")

    page.locator("a[href$='/import/']").click()
    upload()
    expect(page.get_by_text("nothing new to import")).to_be_visible()
