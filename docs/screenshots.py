"""Retakes the pictures in docs/images from `up --demo`: `python -m docs.screenshots`."""

import shutil
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tests.browser.conftest import QUIET
from tests.running import Product

IMAGES = Path(__file__).parent / "images"
AGENT = "demo-agent"


def photograph(page: Page, name: str) -> None:
    page.evaluate("document.fonts.ready")
    page.locator(".inbox").screenshot(path=IMAGES / f"{name}.png", animations="disabled")


def main() -> None:
    with Product("--demo") as product, sync_playwright() as playwright:
        password = product.new_login(AGENT)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(
            base_url=product.url, locale="pt-BR", viewport={"width": 1440, "height": 780}
        )
        page.goto("/console/gatte/inbox/?tab=all")
        page.fill("[name=username]", AGENT)
        page.fill("[name=password]", password)
        page.keyboard.press("Enter")

        page.locator("#queue-rows a", has_text="Wagner").first.click()
        page.wait_for_selector("#queue-rows [aria-current]:not(:has(.dot))")
        page.locator(".composer textarea").press_sequentially("/")
        photograph(page, "inbox")

        page.goto("/console/gatte/inbox/?kind=tickets&tab=mine")
        page.locator("#queue-rows a").first.click()
        page.locator("[aria-keyshortcuts='Alt+M']").click()
        page.wait_for_selector("#advice header")
        photograph(page, "ticket")


if __name__ == "__main__":
    main()
