import pytest

from tests.browser import accessibility
from tests.browser.logins import cookies_of
from tests.fake_evolution import FakeEvolution
from tests.running import Product

pytestmark = pytest.mark.slow

SHEET = "Tutor;Celular;Pet\nMARINA SOUZA;(41) 98799-1234;Rex\nRui;9999;Mel\nAna;41988880001;Lua\n"


def test_a_supervisor_sends_a_sheet_and_opens_its_counts(browser):
    from playwright.sync_api import expect

    with Product() as product, FakeEvolution() as fake:
        product.post("gatte/channels/", {"kind": "evolution", **fake.settings()})
        login = cookies_of(browser, product, "admin", product.password)
        with browser.new_context(base_url=product.url, locale="en", storage_state=login) as context:
            page = context.new_page()
            page.goto("/console/gatte/campaigns/")
            page.get_by_role("link", name="New campaign").click()
            page.wait_for_url("**/new/")
            page.get_by_label("Name", exact=True).fill("Vacina")
            page.get_by_label("A sheet").check()
            file = {"name": "pets.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
            page.set_input_files("#file", file)
            page.fill("[name=text]", "Oi, {primeiro_nome}! Hora da vacina de {bicho}.")
            page.get_by_label("Only in opening hours").uncheck()
            assert accessibility.faults(page) == []
            page.get_by_role("button", name="Save and preview").click()
            expect(page.locator("#toast")).to_contain_text("Nothing fills {bicho}")

            page.fill("[name=text]", "Oi, {primeiro_nome}! Hora da vacina de {pet}.")
            page.get_by_role("button", name="Save and preview").click()
            expect(page.locator("#preview")).to_contain_text("2 people will get it")
            page.wait_for_load_state()
            page.get_by_label("your own phone").fill("11 97777-0000")
            page.get_by_role("button", name="Send a test").click()
            expect(page.locator("#tests")).to_contain_text("Sent")

            page.get_by_text("Start…").click()
            page.get_by_role("button", name="Start").click()
            expect(page.locator("#progress header")).to_contain_text("Done")
            # The counts are redrawn now and then, which could swallow a click.
            page.route(page.url, lambda route: route.fulfill(status=204))
            page.wait_for_load_state()
            expect(page.locator("#count-sent")).to_contain_text("2")
            assert accessibility.faults(page) == []
            page.click("#count-left_out")
            expect(page.get_by_text("This is not a phone number")).to_be_visible()
    assert fake.texts[:2] == ["Oi, Marina! Hora da vacina de Rex."] * 2
