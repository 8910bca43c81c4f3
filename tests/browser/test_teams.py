"""Two teams and three agents of a building-supplies shop, in Chromium."""

import re
from contextlib import ExitStack

import pytest

from tests.browser.accessibility import faults
from tests.browser.logins import log_in
from tests.running import Product, eventually

pytestmark = pytest.mark.slow

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

INBOX = "/console/gatte/inbox/"
# Headless Chromium shows none, so this notes what the page asks it to show.
NOTIFICATIONS = """
window.shown = [];
window.Notification = class {
  static permission = "granted";
  static requestPermission = async () => "granted";
  constructor(title, { body }) { window.shown.push(`${title}: ${body}`); }
};
"""


@pytest.fixture(scope="module")
def shop(chromium):
    """An installation of its own, since teams change where every chat goes."""
    with Product() as product:
        yield product


@pytest.fixture
def tabs(browser, shop):
    errors, opened = [], []
    with ExitStack() as stack:
        for name, width in (("ana", 1440), ("bruno", 1440), ("carla", 390)):
            size = {"width": width, "height": 800}
            context = browser.new_context(base_url=shop.url, locale="en", viewport=size)
            stack.enter_context(context).add_init_script(NOTIFICATIONS)
            page = context.new_page()
            page.on("pageerror", lambda error: errors.append(error))
            password = shop.new_login(name, "agent")
            page.goto(f"{INBOX}?tab=mine")
            log_in(page, name, password)
            page.wait_for_selector(".queue")
            opened.append(page)
        yield opened
    assert not errors


def row(page, name):
    return page.locator("#queue-rows a", has_text=name)


def choose(page, action):
    page.get_by_label("More actions").click()
    page.locator(".menu").get_by_role("button", name=action).click()


def test_two_teams_and_three_agents(shop, tabs):
    ana, bruno, carla = tabs
    sales = {"name": "Vendas", "members": ["ana", "bruno"], "routing": "round_robin"}
    billing = {"name": "Financeiro", "members": ["carla"], "routing": "least_busy"}
    shop.post("gatte/teams/", sales | {"takes": ["chat"]})
    shop.post("gatte/teams/", billing | {"keywords": ["boleto"]})

    def asks(name, more=""):
        shop.send(name, f"quero falar com um atendente{more}", name=name, wait=30)
        [chat] = shop.get("gatte/escalations/", contact=name).json["results"]
        return chat["team"], chat["agent"]

    # Chats are routed.
    assert [asks("Dalva"), asks("Edson"), asks("Fábio", " sobre o boleto")] == [
        ("Vendas", "ana"),
        ("Vendas", "bruno"),
        ("Financeiro", "carla"),
    ]
    for page, name in ((ana, "Dalva"), (bruno, "Edson"), (carla, "Fábio")):
        expect(page.locator("#queue-rows a")).to_have_text([re.compile(name)])
        expect(page).to_have_title(re.compile(r"^\(1\) "))

    # Who goes away gets no more, and a queue waits for whoever comes back.
    for page in (bruno, carla):
        page.get_by_role("button", name="Available").click()
        expect(page.get_by_role("button", name="Away")).to_be_visible()
    assert [asks("Gilda")[1], asks("Hugo")[1]] == ["ana", "ana"]
    assert asks("Iara", ", o boleto venceu") == ("Financeiro", None)
    carla.get_by_role("button", name="Away").click()
    expect(row(carla, "Iara")).to_be_visible()
    expect(bruno.locator("#queue-rows a")).to_have_count(1)

    # An agent labels a chat, keeps a filter for the label, and sends another chat to a team.
    row(ana, "Hugo").click()
    choose(ana, "Labels")
    ana.get_by_label("New label").fill("Obra <b>grande</b>")
    ana.keyboard.press("Enter")
    expect(ana.locator(".tags")).to_contain_text("Obra <b>grande</b>")
    ana.get_by_role("button", name="Filter").click()
    ana.get_by_role("checkbox", name="Obra").check()
    found = faults(ana)
    ana.get_by_label("Keep this filter").fill("Obras")
    ana.keyboard.press("Enter")
    ana.get_by_role("link", name="Obras").click()
    expect(ana.locator("#queue-rows a")).to_have_text([re.compile("Hugo")])
    ana.get_by_role("link", name="Clear the filter").click()
    row(ana, "Gilda").click()
    ana.get_by_label("More actions").click()
    ana.get_by_label("Team", exact=True).select_option(label="Financeiro")
    ana.get_by_role("button", name="Forward").click()
    expect(ana.get_by_role("log")).to_contain_text("ana sent it to the team Financeiro")
    expect(ana.get_by_role("log")).to_contain_text("Routed to carla")
    expect(row(carla, "Gilda")).to_be_visible()

    # A snoozed chat wakes on a message.
    row(ana, "Dalva").click()
    choose(ana, "Snooze")
    ana.get_by_role("button", name="Until the customer writes").click()
    expect(ana.locator("#tab-snoozed")).to_contain_text("1")
    expect(row(ana, "Dalva")).to_have_count(0)
    shop.say("Dalva", "voltei, são 40 sacos de cimento")
    expect(row(ana, "Dalva")).to_contain_text("40 sacos")
    expect(ana.locator("#tab-snoozed")).to_have_count(0)

    # A mention is announced, listed and seen.
    row(bruno, "Edson").click()
    expect(bruno.locator("#bell .count")).to_have_count(0)
    bruno.get_by_role("link", name="What needs you").click()
    bruno.get_by_label("Browser notifications").check()
    ana.get_by_role("radio", name="Private note").check()
    ana.keyboard.type("@bru\ntem cimento no depósito?\n")
    expect(ana.locator(".from-note")).to_contain_text("@bruno tem cimento")
    expect(row(bruno, "Dalva")).to_contain_text("Mentioned you · ana")
    [shown] = eventually(lambda: bruno.evaluate("window.shown"))
    assert shown == "Dalva: Mentioned you · ana\n@bruno tem cimento no depósito?"
    found += faults(bruno) + faults(carla)
    row(bruno, "Dalva").click()
    expect(bruno.locator(".from-note")).to_contain_text("tem cimento")
    expect(bruno.locator("#bell .count")).to_have_count(0)

    assert carla.evaluate("document.documentElement.scrollWidth") <= 390
    assert not found, "\n".join(found)
