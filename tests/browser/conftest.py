import shutil

import pytest

from tests.running import Product

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]
PATIENCE_MS = 30_000


@pytest.fixture(scope="session")
def chromium():
    pytest.importorskip("playwright", reason="Playwright is not installed")
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("Chromium is not installed: put `chromium` on the PATH to run this")
    return path


@pytest.fixture(scope="package")
def product(chromium):
    with Product() as product:
        yield product


@pytest.fixture(scope="package")
def password(product):
    return product.new_login("ana", "agent")


@pytest.fixture
def page(chromium, product, password):
    """An agent's browser, logged in. The test fails on a script error or an outside request.

    Playwright runs an event loop, in which Django refuses queries, so it ends with each test.
    """
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(
            base_url=product.url, locale="en", viewport={"width": 1440, "height": 900}
        )
        errors, requested = [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requested.append(request.url))
        page.goto("/")
        page.fill("[name=username]", "ana")
        page.fill("[name=password]", password)
        page.keyboard.press("Enter")
        page.wait_for_selector(".panels")
        yield page
        browser.close()
    assert not errors
    assert not [url for url in requested if not url.startswith((product.url, "data:"))]
