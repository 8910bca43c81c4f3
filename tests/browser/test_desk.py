"""Two agents work one queue in Chromium, and axe-core reads our own pages."""

import re

import pytest

from tests.browser.accessibility import faults
from tests.browser.logins import log_in

pytestmark = pytest.mark.slow

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

INBOX = "/console/gatte/inbox/"
CUSTOMER = "5541987990077"
NAME = "{agent} {{ x }} <script>"
HOSTILE = "<script>window.ran = 1</script> =cmd() {{ x }}"
NOTE = "cliente antigo, tratar com cuidado"


@pytest.fixture(scope="module")
def colleague(browser, product):
    """The tab of a second agent, who has the other roles too."""
    password = product.new_login("bruno", "supervisor", "consultant", "product")
    size = {"width": 1440, "height": 900}
    with browser.new_context(base_url=product.url, locale="en", viewport=size) as context:
        page = context.new_page()
        page.goto(INBOX)
        log_in(page, "bruno", password)
        page.wait_for_selector(".queue")
        yield page


def tab_to(page, target):
    for _ in range(150):
        if target.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {target}")


def poll(page):
    page.dispatch_event("#poller", "refresh")


def test_two_agents_work_one_queue_by_keyboard(page, colleague, product):
    ana, bruno = page, colleague
    ana.goto(f"{INBOX}?q={CUSTOMER}")
    ana.keyboard.press("Alt+h")
    expect(ana.get_by_role("dialog")).to_contain_text("Next in the queue")
    ana.keyboard.press("Escape")

    # The page's own poll brings the customer.
    product.send(CUSTOMER, "quero falar com um atendente", name=NAME, wait=30)
    row = bruno.locator("#queue-rows a", has_text=NAME)
    expect(row.get_by_role("img", name="Unread")).to_be_visible()
    expect(bruno).to_have_title(re.compile(r"^\(\d+\) "))
    expect(ana.locator("#queue-rows")).to_contain_text(NAME)
    ana.keyboard.press("Alt+j")
    box = ana.get_by_role("textbox", name="Message")
    expect(box).to_be_focused()
    tab_to(bruno, row)
    bruno.keyboard.press("Enter")
    expect(bruno.get_by_role("textbox", name="Message")).to_be_focused()

    # Bruno's screen is behind when both claim.
    polls = re.compile("digest-")
    bruno.route(polls, lambda route: route.fulfill(status=204))
    ana.keyboard.press("Alt+a")
    expect(ana.locator(".chat-heading")).to_contain_text("Claimed · ana")
    bruno.keyboard.press("Alt+a")
    expect(bruno.get_by_role("alert")).to_contain_text("ana has claimed")
    bruno.unroute(polls)

    ana.keyboard.type("/protoc\n\n")
    expect(box).to_have_value(re.compile(r"\{protocol\}"))
    box.clear()
    ana.keyboard.type("/ola\n Já vi")
    product.say(CUSTOMER, HOSTILE)
    poll(ana)
    expect(ana.get_by_role("log")).to_contain_text(HOSTILE)
    ana.keyboard.press("Alt+m")
    expect(ana.locator("#advice")).to_contain_text(HOSTILE)
    ana.keyboard.type(" o seu caso.\n")
    expect(box).to_have_value("")
    ana.keyboard.press("Alt+p")
    ana.keyboard.type(f"{NOTE}\n")
    expect(ana.locator(".from-note")).to_contain_text(NOTE)
    ana.keyboard.press("Alt+t")
    ana.keyboard.type("bruno")
    ana.keyboard.press("Tab")
    ana.keyboard.press("Enter")
    expect(ana.locator(".chat-heading")).to_contain_text("Claimed · bruno")

    poll(bruno)
    expect(bruno.locator(".from-note")).to_contain_text(NOTE)
    expect(bruno.locator("#queue-rows a", has_text=NAME).locator(".dot")).to_have_count(0)
    expect(bruno.locator(".chat-heading")).to_contain_text("Claimed · bruno")
    bruno.wait_for_timeout(1100)  # A message counts as read after a second on screen.
    bruno.keyboard.press("Alt+x")
    expect(bruno.locator(".chat-heading")).to_contain_text("Closed")
    product.say(CUSTOMER, "4")

    key = product.new_key("whatsapp", "gateway")
    gateway = product.get("gatte/messages/", key=key, contact=CUSTOMER).json["results"]
    [answer] = [said["text"] for said in gateway if said["author"] == "agent"]
    assert answer.startswith("Olá, {agent}! Aqui é ana")
    assert answer.endswith("Já vi o seu caso.")
    assert NOTE not in str(gateway)
    assert [tab.evaluate("window.ran") for tab in (ana, bruno)] == [None, None]
    bruno.goto("/console/gatte/reports/")
    fours = bruno.locator("#ratings tbody tr", has=bruno.locator("th", has_text="4"))
    expect(fours.locator("td").first).to_have_text("1")


def test_an_agent_writes_first_uses_a_suggestion_and_opens_a_ticket(page, product):
    page.goto(INBOX)
    page.keyboard.press("Alt+v")
    page.keyboard.type("98799\n")
    expect(page.get_by_role("alert")).to_contain_text("area code")
    page.get_by_label("Phone", exact=True).fill("(41) 98799-0088")
    page.keyboard.press("Enter")
    box = page.get_by_role("textbox", name="Message")
    box.fill("Bom dia!")
    box.press("Enter")
    expect(page.locator(".chat-heading")).to_contain_text("Claimed · ana")
    expect(box).to_have_value("")

    product.say("5541987990088", "qual a diferença entre o certificado A1 e o A3?")
    page.keyboard.press("Alt+s")
    page.get_by_role("button", name="Use it").click()
    expect(box).to_have_value(re.compile("A3"))
    page.keyboard.press("Alt+o")
    page.keyboard.type("Renovar o certificado")
    page.get_by_role("button", name="Open the ticket").click()
    expect(page.get_by_role("log")).to_contain_text("O protocolo é BR-")
    expect(box).to_have_value(re.compile("A3"))


def test_axe_finds_nothing_serious_on_our_pages(colleague, product):
    page, found = colleague, []

    def read(address=None):
        if address:
            assert page.goto(address).ok
        found.extend(faults(page))

    product.say("axe", "asdf qwer zxcv", "quero registrar uma reclamação formal")
    for name in ("playground", "reports", "teach"):
        read(f"/console/gatte/{name}/")
    read("/")
    page.goto(f"{INBOX}?q=axe")
    page.click("#queue-rows a")
    page.get_by_role("button", name="Summarise").click()
    page.wait_for_selector("#advice header")
    read()
    page.locator(".dossier").get_by_role("link", name="BR-").first.click()
    page.get_by_role("textbox", name="Message").press_sequentially("/")
    read()

    read("/console/consultor/")
    page.get_by_label("Company", exact=True).fill("Rota Norte")
    page.keyboard.press("Enter")
    page.get_by_role("textbox", name="Message").fill("As vendas caíram 20%. Faça o diagnóstico.")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Diagnóstico executivo").wait_for()
    workspace = page.url
    read()
    page.get_by_role("link", name="Diagnóstico executivo").click()
    page.wait_for_selector(".document")
    read()
    for tab in ("evidence", "board", "settings"):
        read(f"{workspace}?tab={tab}")

    read("/console/pachai/")
    page.get_by_label("Name").fill("Caixa Rápido")
    page.get_by_role("button", name="Create the product").click()
    page.get_by_role("button", name="New conversation").wait_for()
    read()
    page.get_by_role("button", name="New conversation").click()
    page.get_by_role("textbox", name="Message").fill("O problema é a fila de manhã")
    page.keyboard.press("Enter")
    page.wait_for_selector(".from-bot")
    read()
    assert not found, "\n".join(found)
