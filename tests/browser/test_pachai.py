"""The real `up` process, with a product person in Chromium."""

import pytest

from tests.browser.logins import cookies_of

pytestmark = pytest.mark.slow

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

PAIN = "A fila da manhã espanta clientes"


@pytest.fixture(scope="module")
def login(browser, product):
    """Gives `page` the Product role."""
    return cookies_of(browser, product, "paula", product.new_login("paula", "product"))


def say(page, text, state):
    """Returns the reply."""
    replies = page.locator(".from-bot .bubble")
    before = replies.count()
    page.get_by_role("textbox", name="Message").fill(text)
    page.keyboard.press("Enter")
    expect(replies).to_have_count(before + 1)
    expect(page.locator(".chat-heading .badge")).to_have_text(state)
    return replies.last


def start_conversation(page):
    page.get_by_role("button", name="New conversation").click()
    page.wait_for_url("**/conversations/*/")


def test_a_vague_idea_becomes_a_verdict_that_a_new_conversation_recalls(page):
    page.goto("/console/pachai/")
    page.get_by_label("Name").fill("Caixa Fácil")
    page.get_by_role("button", name="Create the product").click()
    start_conversation(page)
    why = page.locator("#why")

    say(page, "Tenho uma ideia meio vaga sobre o caixa", "Exploration")
    expect(why).to_contain_text("until it has two messages")
    say(page, "O problema é a fila de manhã", "Exploration")
    say(page, "Isso afeta as vendas", "Clarification")
    expect(why.locator("mark.in-clarification", has_text="afeta")).to_be_visible()
    say(page, "Vamos pausar, depois a gente continua", "Paused")
    expect(why).to_contain_text("asks for a pause")

    page.reload()
    expect(say(page, "Voltei", "Clarification")).to_contain_text("mudou")
    say(page, "E se a gente abrisse um caixa rápido? Outra opção é vender antes.", "Convergence")
    expect(why.locator("mark.in-convergence", has_text="E se")).to_be_visible()
    say(page, "Pra mim tá decidido", "Verdict check")
    expect(why).to_contain_text("sounds like a conclusion")

    page.get_by_role("button", name="Write the verdict").click()
    pain = page.locator("[name=pain]")
    expect(pain).to_be_focused()
    expect(pain).to_be_empty()
    pain.fill(PAIN)
    page.reload()
    page.locator("#show-verdict").click()
    expect(pain).to_have_value(PAIN)
    page.get_by_label("Value").fill("Vender mais no pico")
    page.get_by_label("This is what I decided").check()
    with page.expect_event("load"):
        page.get_by_role("button", name="Record the verdict").click()
    expect(page.locator(".from-bot .bubble").last).to_contain_text(PAIN)
    expect(pain).to_have_value("")
    page.get_by_role("button", name="Path").click()
    expect(page.locator("#path")).to_contain_text("Verdict recorded")

    page.get_by_role("link", name="Back to the product").click()
    expect(page.locator("#log")).to_contain_text(PAIN)
    start_conversation(page)
    expect(say(page, "Quero pensar em outra coisa", "Exploration")).to_contain_text(PAIN)
