"""Searching, the firm's own fields and merging, as a vet's staff use them."""

import pytest

from tests.browser.logins import cookies_of

pytestmark = pytest.mark.slow

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

INBOX = "/console/gatte/inbox/"
PERSON = "quero falar com um atendente"


def test_a_search_finds_what_was_said_once_and_opens_at_it(page, product):
    def search(text):
        page.get_by_role("searchbox").fill(text)
        page.get_by_role("searchbox").press("Enter")
        page.wait_for_url(f"**q={text.replace(' ', '+')}")
        return page.locator("#queue-rows li")

    product.say("find-bot", "a etiquetadora não imprime pulseira")
    product.say("find-old", PERSON, "o papagaio parou de comer")
    for _ in range(2):
        queued = product.get("gatte/escalations/", contact="find-old").json["results"][0]["id"]
        for number in range(55):
            note = {"text": f"ronda {number}", "private": True}
            product.post(f"gatte/escalations/{queued}/messages/", note)
        for name in ("claim", "hand_back"):
            product.post(f"gatte/escalations/{queued}/transitions/", {"name": name})
        product.say("find-old", PERSON)
    ticket = product.post("gatte/tickets/", {"description": "Retorno"}).json["id"]
    for text in ("Receitar vermífugo", *map(str, range(15))):
        product.post(f"gatte/tickets/{ticket}/comments/", {"text": text})
    page.goto(INBOX)

    for typed, said in (
        ("pulseira etiquetadora", "não imprime"),
        ("vermifugo", "Receitar"),
        ("papagaio", "parou de comer"),
    ):
        rows = search(typed)
        expect(rows).to_have_count(1)
        rows.get_by_role("link").click()
        expect(page.locator(".is-hit")).to_contain_text(said)
        expect(page.locator(".is-hit")).to_be_in_viewport()
        expect(page.locator("#queue-rows [aria-current]")).to_contain_text(said)
    # The rest of the conversation follows, and the hit stays in sight.
    expect(page.locator(".from-note")).to_have_count(110)
    expect(page.locator(".is-hit")).to_be_in_viewport()


def test_an_agent_fills_in_a_field_and_a_supervisor_merges(page, browser, product):
    field = {"record": "contact", "name": "Peso do pet", "kind": "number"}
    product.post("gatte/custom-fields/", field)
    for contact in ("41987990001", "41987990002"):
        product.say(contact, "oi")
    page.goto(f"{INBOX}?q=987990002")
    page.locator("#queue-rows a").click()
    page.get_by_role("button", name="Edit the fields").click()
    for typed in ("doze", "12,5"):
        page.get_by_label("Peso do pet").fill(typed)
        page.get_by_role("button", name="Save").click()
        shown = "#toast" if typed == "doze" else ".dossier"
        expect(page.locator(shown)).to_contain_text("Write a number" if typed == "doze" else typed)

    login = cookies_of(browser, product, "vera", product.new_login("vera", "supervisor"))
    with browser.new_context(base_url=product.url, locale="en", storage_state=login) as context:
        vera = context.new_page()
        vera.set_viewport_size(page.viewport_size)
        vera.goto(page.url)
        vera.get_by_role("link", name="Merge with another contact").click()
        vera.get_by_role("searchbox").fill("98799-0001")
        vera.get_by_role("searchbox").press("Enter")
        vera.get_by_role("link", name="(41) 98799-0001").click()
        vera.get_by_role("radio", name="0001").check()
        vera.get_by_role("button", name="Merge for good").click()
        expect(vera.get_by_label("Peso do pet")).to_have_value("12,5")
    # The agent's open page follows the contact.
    expect(page.locator(".from-contact")).to_have_count(2)
