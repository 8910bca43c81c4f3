import shutil

import pytest

from tests.browser.logins import cookies_of
from tests.browser.policy import Watched
from tests.fake_meta import FakeMeta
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
def meta():
    with FakeMeta() as meta:
        yield meta


@pytest.fixture(scope="package")
def product(chromium, meta):
    with Product(BALCAO_META_URL=meta.url) as product:
        yield product


@pytest.fixture(scope="package")
def password(product):
    return product.new_login("ana", "agent")


@pytest.fixture(scope="package")
def browser(chromium):
    """Django refuses queries while Playwright's event loop runs, so this ends with the package."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield Watched(playwright.chromium.launch(executable_path=chromium, args=QUIET))


@pytest.fixture(autouse=True)
def _keeps_to_the_policy():
    """Any test fails when one of its tabs breaks the Content Security Policy."""
    yield
    assert Watched.take_violations() == []


@pytest.fixture(scope="package")
def login(browser, product, password):
    """The cookies of an agent who has gone through the login page."""
    return cookies_of(browser, product, "ana", password)


@pytest.fixture
def page(browser, product, login):
    """An agent's tab. The test fails on a script error or on a request to another host."""
    errors, requested = [], []
    with browser.new_context(
        base_url=product.url,
        locale="en",
        viewport={"width": 1440, "height": 900},
        storage_state=login,
    ) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requested.append(request.url))
        yield page
    assert not errors
    assert not [url for url in requested if not url.startswith((product.url, "data:"))]
