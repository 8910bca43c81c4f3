"""Slips of the hand and of the page, none of which may reach the customer or lose work."""

import re

import pytest

from tests.browser.logins import cookies_of

pytestmark = pytest.mark.slow

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

INBOX = "/console/gatte/inbox/"
PERSON = "quero falar com um atendente"
COUNTS_SOUNDS = """
window.sounds = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function () { window.sounds += 1; start.call(this); };
"""


def file(name):
    return {"name": name, "mimeType": "text/plain", "buffer": b"1"}


def asks(product, contact):
    product.say(contact, PERSON)
    return product.get("gatte/escalations/", contact=contact).json["results"][0]["id"]


def said(product, contact, author):
    return [each for each in product.transcript(contact) if each["author"] == author]


def test_a_note_and_its_file_survive_a_ticket_a_reload_and_a_redirect(page, product):
    contact, box = "slips-note", page.get_by_role("textbox", name="Message")
    product.say(contact, "oi", "4", "Rita Alves", "rita@example.com")
    page.goto(f"{INBOX}?kind=contacts")
    page.locator("#queue-rows a", has_text="rita@example.com").click()
    page.get_by_role("radio", name="Private note").check()
    page.set_input_files("[name=file]", file("ficha.txt"))
    page.get_by_role("button", name="Take over").click()
    expect(page.locator(".chat-heading")).to_contain_text("Claimed · ana")
    expect(page.locator(".chosen")).to_contain_text("ficha.txt")
    box.fill("primeira nota")
    box.press("Enter")
    expect(page.locator(".from-note")).to_contain_text("ficha.txt")

    page.keyboard.press("Alt+o")
    page.keyboard.type("Trocar a lente")
    page.get_by_role("button", name="Open the ticket").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    box.press_sequentially("/protoc\n")
    expect(box).to_have_value(re.compile("BR-"))
    box.press("Enter")
    expect(box).to_have_value("")
    page.reload()
    box.fill("terceira nota")
    box.press("Enter")
    expect(page.locator(".from-note")).to_have_count(3)

    assert [len(each["attachments"]) for each in said(product, contact, "note")] == [1, 0, 0]
    assert said(product, contact, "agent") == []
    [ticket] = product.get("gatte/tickets/", contact=contact).json["results"]
    assert (ticket["name"], ticket["email"]) == ("Rita Alves", "rita@example.com")


def test_a_second_tap_closes_nothing_and_a_close_is_undone(page, product):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{INBOX}{asks(product, 'slips-tap')}/")
    heading = page.locator(".chat-heading")
    place = page.get_by_role("button", name="Claim").bounding_box()
    middle = (place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)
    page.mouse.click(*middle)
    expect(heading).to_contain_text("Claimed · ana")
    expect(page.get_by_role("textbox", name="Message")).to_be_focused()
    assert not page.evaluate("([x, y]) => document.elementFromPoint(x, y).closest('form')", middle)

    page.get_by_role("button", name="Close", exact=True).click()
    expect(heading).to_contain_text("Closed")
    page.get_by_role("button", name="Reopen").click()
    expect(heading).to_contain_text("Claimed · ana")

    page.get_by_role("link", name="Back to the queue").click()
    size = "(count) => parseFloat(getComputedStyle(count).fontSize)"
    assert page.locator("#kinds small").first.evaluate(size) >= 12


def test_only_what_was_meant_is_sent(page, product):
    contact, box = "slips-canned", page.get_by_role("textbox", name="Message")
    page.goto(f"{INBOX}{asks(product, contact)}/")
    box.press_sequentially("R$ 120 /hora")
    expect(page.get_by_role("option").first).to_be_visible()
    box.press("Enter")
    expect(box).to_have_value("")
    box.press_sequentially("/protoc\n")
    page.reload()
    box.press("Enter")
    expect(page.locator("#toast")).to_contain_text("Fill in {protocol}")
    assert [each["text"] for each in said(product, contact, "agent")] == ["R$ 120 /hora"]


def test_a_transfer_is_signalled_and_shown(page, browser, product):
    login = cookies_of(browser, product, "davi", product.new_login("davi", "agent"))
    chat = asks(product, "slips-transfer")
    with browser.new_context(base_url=product.url, locale="en", storage_state=login) as context:
        context.add_init_script(COUNTS_SOUNDS)
        davi = context.new_page()
        davi.goto(f"{INBOX}{chat}/")
        expect(davi.locator(f"#queue-{chat} .dot")).to_have_count(0)
        page.goto(f"{INBOX}{chat}/")
        page.get_by_role("button", name="Claim").click()
        expect(page.locator(".chat-heading")).to_contain_text("Claimed · ana")
        davi.goto(f"{INBOX}?tab=mine")
        davi.get_by_label("Sound for new messages").click()

        page.get_by_label("More actions").click()
        page.get_by_label("Agent", exact=True).select_option(label="davi")
        page.get_by_role("button", name="Transfer").click()
        expect(page.get_by_role("log")).to_contain_text("ana transferred it to davi")
        expect(page.get_by_role("textbox", name="Message")).to_be_focused()
        expect(davi.locator(f"#queue-{chat} .dot")).to_be_visible()
        expect(davi.locator("#bell .count")).to_have_text("1")
        assert davi.evaluate("window.sounds") == 2  # The first came with turning it on.


def test_a_ticket_asks_from_one_box_signals_the_answer_and_says_whose_files(page, product):
    contact, box = "slips-ticket", page.get_by_role("textbox", name="Message")
    product.say(contact, "oi", "4", "Rui Melo", "rui@example.com", "a armação veio torta", "2")
    [ticket] = product.get("gatte/tickets/", contact=contact).json["results"]
    page.add_init_script(COUNTS_SOUNDS)
    page.goto(f"{INBOX}tickets/{ticket['id']}/")
    for mode, name in (("Private note", "custo.txt"), ("Reply", "garantia.txt")):
        page.get_by_role("radio", name=mode).check()
        page.set_input_files("[name=file]", file(name))
        box.fill("Segue")
        box.press("Enter")
        expect(page.get_by_role("log")).to_contain_text(name)
    private, public = (page.locator("article", has_text=name) for name in ("custo.", "garantia."))
    expect(private).to_contain_text(re.compile(r"Private note\s+·\s+ana"))
    expect(public).to_contain_text(re.compile(r"Visible to the customer\s+·\s+ana"))

    page.get_by_label("Wait for the answer").check()
    box.fill("Qual é o número do pedido?")
    page.reload()
    box.press("Enter")
    expect(page.locator(".chat-heading")).to_contain_text("Waiting for the customer · ana")
    expect(page.get_by_label("Wait for the answer")).not_to_be_checked()

    # The screen is behind when the answer comes.
    polls = re.compile("digest-")
    page.get_by_label("Sound for new messages").click()
    page.route(polls, lambda route: route.fulfill(status=204))
    product.say(contact, "o pedido é o 4471")
    page.get_by_role("button", name="Resolve").click()
    expect(page.locator("#toast")).to_contain_text("written again")
    page.unroute(polls)
    expect(page.get_by_role("log")).to_contain_text("4471")
    page.wait_for_function("() => window.sounds > 1")
    page.wait_for_timeout(1100)  # A message counts as read after a second on screen.
    page.get_by_role("button", name="Resolve").click()
    expect(page.locator(".chat-heading")).to_contain_text("Resolved")


def test_closing_from_the_list_is_held_by_an_unseen_message(page, product):
    page.goto(f"{INBOX}{asks(product, 'slips-list')}/")
    page.get_by_role("button", name="Claim").click()
    expect(page.locator(".chat-heading")).to_contain_text("Claimed · ana")
    page.goto("/admin/gatte/escalation/?q=slips-list")
    product.say("slips-list", "espera, tem mais uma coisa")
    page.check("[name=_selected_action]")
    page.select_option("[name=action]", "close")
    page.click("[name=index]")
    expect(page.locator("body")).to_contain_text("The customer has written again")
