"""The real `up` process, with customers on the API and an agent in Chromium."""

import json
import re
import shlex
import shutil
import subprocess

import pytest

from tests.browser.logins import log_in
from tests.gatte.chatting import TICKET

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

PERSON = "quero falar com um atendente"


def reply_of(turn):
    return turn["replies"][0]["text"]


def open_conversation(page, product, contact):
    product.say(contact, PERSON)
    escalation = product.get("gatte/escalations/", contact=contact).json["results"][0]
    page.goto(f"/console/gatte/inbox/{escalation['id']}/")
    return page.get_by_role("textbox", name="Message")


def written(product, contact, author):
    return [said["text"] for said in product.transcript(contact) if said["author"] == author]


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_printed_curl_line_gets_the_menu(product):
    command = [*shlex.split(product.curl), "--noproxy", "*"]
    turn = json.loads(subprocess.run(command, capture_output=True, check=True, timeout=60).stdout)
    assert turn["state"] == "STATE_MENU"
    assert "*1*" in reply_of(turn)


def test_a_customer_goes_from_the_bot_to_an_agent_and_the_post_sale_message(page, product):
    marina = "5541987991234"
    page.goto("/")
    page.get_by_role("link", name="Open the inbox").first.click()

    protocol = product.say(marina, "oi", *TICKET)["ticket"]["protocol"]
    status = product.say(marina, f"como está o chamado {protocol}?")
    assert status["intent"] == "INTENT_CHECK_TICKET"
    assert protocol in reply_of(status)
    # No desk is open at that hour, so the bot offers free slots on whatever day this runs.
    booked = product.say(marina, "quero agendar uma demonstração", "amanhã às 23h", "1", "sim")
    assert booked["demo"]
    assert product.say(marina, PERSON)["state"] == "STATE_HUMAN"

    page.locator(".queue").get_by_role("link", name="Marina Souza").click()
    expect(page.locator(".dossier")).to_contain_text(protocol)
    page.get_by_role("button", name="Claim").click()
    expect(page.locator(".chat-heading")).to_contain_text("Claimed · ana")
    page.get_by_role("textbox", name="Message").fill("Oi, Marina! Já corrigi o seu PDV.")
    page.keyboard.press("Enter")
    expect(page.locator(".from-agent")).to_contain_text("Já corrigi")
    page.get_by_role("button", name="Close", exact=True).click()
    expect(page.locator(".chat-heading")).to_contain_text("Closed")

    answer, post_sale = product.transcript(marina)[-2:]
    assert (answer["author"], answer["text"]) == ("agent", "Oi, Marina! Já corrigi o seu PDV.")
    assert post_sale["author"] == "bot"
    assert "que nota você dá" in post_sale["text"]


def test_a_note_survives_a_poll_a_reload_and_an_expired_login(page, product, password):
    box = open_conversation(page, product, "drafts")
    page.get_by_role("radio", name="Private note").check()
    box.fill("ver o contrato")
    product.say("drafts", "alguém aí?")
    expect(page.get_by_role("log")).to_contain_text("alguém aí?")
    expect(box).to_be_focused()
    page.reload()
    expect(box).to_have_value("ver o contrato")

    page.context.clear_cookies(name="sessionid")
    box.press("Enter")
    page.get_by_role("link", name="Log in again").click()
    log_in(page, "ana", password)
    expect(box).to_be_focused()
    box.press("Enter")
    expect(page.locator(".from-note")).to_contain_text("ver o contrato")
    expect(box).to_have_value("")
    assert written(product, "drafts", "agent") == []


def test_a_reply_whose_answer_is_lost_is_reported_and_then_sent_once(page, product):
    box = open_conversation(page, product, "retries")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/messages/", lose_the_answer, times=1)
    box.fill("Um momento")
    box.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    expect(box).to_have_value("Um momento")
    box.press("Enter")
    expect(box).to_have_value("")
    assert written(product, "retries", "agent") == ["Um momento"]


def test_closing_over_a_message_that_is_not_on_screen_warns(page, product):
    open_conversation(page, product, "unseen")
    page.get_by_role("button", name="Claim").click()
    close = page.get_by_role("button", name="Close", exact=True)
    expect(close).to_be_visible()
    polls = re.compile(r"digest-")
    page.route(polls, lambda route: route.fulfill(status=204))
    product.say("unseen", "espera, tem mais uma coisa")
    close.click()
    expect(page.get_by_role("alert")).to_contain_text("written again")
    page.unroute(polls)
    expect(page.get_by_role("log")).to_contain_text("espera, tem mais uma coisa")
    page.wait_for_timeout(1100)  # A message counts as read after a second on screen.
    close.click()
    expect(page.locator(".chat-heading")).to_contain_text("Closed")


def test_the_second_half_of_a_double_click_on_claim_does_not_close(page, product):
    box = open_conversation(page, product, "double")
    page.get_by_role("button", name="Claim").click()
    page.get_by_role("button", name="Close", exact=True).hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    box.fill("Ainda aqui")
    box.press("Enter")
    expect(page.locator(".from-agent")).to_contain_text("Ainda aqui")


def test_the_playground_works_at_phone_width(page):
    page.set_viewport_size({"width": 375, "height": 720})
    page.goto("/console/gatte/playground/")
    for navigation in ("visible", "hidden"):
        page.get_by_role("button", name="Show or hide the navigation").press("Enter")
        page.locator("#nav-sidebar").wait_for(state=navigation)
    page.get_by_role("button", name="Oi", exact=True).click()
    page.get_by_text("Why this answer?").click()
    expect(page.locator(".why")).to_contain_text("Local engine")
    file = {"name": "erro.txt", "mimeType": "text/plain", "buffer": b"erro 539"}
    page.set_input_files("[name=file]", file)
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_role("link", name="erro.txt")).to_be_visible()
    expect(page.locator(".from-bot")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("button", name="Start again").click()
    expect(page.locator(".welcome")).to_be_visible()
