"""The second factor and the Content Security Policy, in Chromium."""

import pytest

from tests.browser.accessibility import faults
from tests.browser.logins import log_in
from tests.browser.policy import Watched
from tests.core.accounts.phones import Phone

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect


def test_the_policy_blocks_inline_scripts_and_other_origins_and_the_tests_notice(page, meta):
    page.goto("/admin/")
    with page.expect_console_message(lambda said: "script-src-elem blocked inline" in said.text):
        page.evaluate(
            "document.body.append(Object.assign(document.createElement('script'),"
            " {text: 'window.ran = true'}))"
        )
    with page.expect_console_message(lambda said: "connect-src blocked" in said.text):
        page.evaluate("(url) => fetch(url).catch(() => null)", meta.url)

    assert not page.evaluate("window.ran")
    noted = "\n".join(Watched.take_violations())
    assert "blocked inline" in noted
    assert f"blocked {meta.url}" in noted


def test_the_api_docs_and_the_error_page_work_under_the_policy(page):
    page.goto("/api/v1/docs/")
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.get_by_role("button", name="Close").click()
    page.locator(".opblock-summary-control").first.click()
    expect(page.get_by_role("button", name="Try it out")).to_be_visible()
    page.goto("/nowhere/")
    expect(page.get_by_role("link", name="Go to the home page")).to_be_visible()


@pytest.mark.slow
def test_an_agent_turns_on_the_second_factor_and_logs_in_with_it_on_a_phone(browser, product):
    password = product.new_login("teresa", "agent")
    with browser.new_context(
        base_url=product.url, locale="pt-BR", permissions=["clipboard-read", "clipboard-write"]
    ) as context:
        page = context.new_page()

        def looks_right():
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
            assert faults(page) == []

        page.goto("/")
        log_in(page, "teresa", password)
        page.locator("#nav-sidebar").get_by_text("teresa").click()
        page.get_by_role("link", name="Verificação em duas etapas").click()
        page.set_viewport_size({"width": 375, "height": 720})
        phone = Phone(page.inner_text("#key"))
        assert page.get_by_role("img", name="QR code").evaluate("(image) => image.naturalWidth")
        looks_right()
        page.get_by_label("Os seis dígitos").fill(phone.code())
        page.get_by_label("Sua senha").fill(password)
        page.get_by_role("button", name="Ativar").click()
        page.get_by_role("button", name="Copiar").click()
        expect(page.get_by_text("Copiado")).to_be_visible()
        codes = page.evaluate("navigator.clipboard.readText()").split()
        looks_right()
        page.get_by_role("link", name="Já guardei").click()
        expect(page.get_by_text("10 códigos de recuperação")).to_be_visible()
        looks_right()

        for code in (phone.code(30), codes[0]):
            context.clear_cookies()
            page.goto("/console/gatte/inbox/")
            log_in(page, "teresa", password)
            expect(page.get_by_label("Código")).to_be_focused()
            looks_right()
            page.keyboard.type(code)
            page.keyboard.press("Enter")
            expect(page.locator(".queue")).to_be_visible()
