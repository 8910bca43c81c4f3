"""A visitor on another site's page, at a phone's width, and the agent who answers them."""

import io
import socket
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from PIL import Image

from balcao.core.ops.embedded.web import CROWDED_CONNECTIONS
from tests.browser.accessibility import faults
from tests.browser.visiting import visiting
from tests.running import eventually

pytestmark = pytest.mark.slow

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

HOSTILE = "<img src=x onerror=alert(1)> *forte* https://exemplo.com.br/a_b_c?d=1&e=2."


def picture():
    drawn = io.BytesIO()
    Image.new("RGB", (320, 200), "orange").save(drawn, "PNG")
    return drawn.getvalue()


@pytest.fixture
def visitor(browser, product):
    with visiting(browser, product) as visitor:
        yield visitor
    product.request("PATCH", f"gatte/channels/{visitor.channel['id']}/", {"is_active": False})


def test_a_visitor_taps_buttons_asks_for_a_person_and_is_answered(visitor, page, product):
    def shown(selector):
        found = page.locator(selector)
        eventually(lambda: page.dispatch_event("#poller", "refresh") or found.count())
        return found

    visitor.launcher.press("Enter")
    expect(visitor.box).to_be_focused()
    assert "assistente virtual" in visitor.tap("Começar a conversa")
    assert "Falar com um atendente" in visitor.options
    assert faults(visitor.page) == []
    visitor.tap("Falar com um atendente")
    expect(visitor.own.last).to_contain_text("Falar com um atendente")
    assert visitor.options == []
    visitor.attach("raio-x.png", "image/png", picture(), answered=False)
    expect(visitor.own.last.get_by_role("img")).to_have_js_property("naturalWidth", 320)
    visitor.page.keyboard.press("Escape")
    expect(visitor.launcher).to_be_focused()

    escalation = max(product.get("gatte/escalations/").json["results"], key=lambda each: each["id"])
    page.goto(f"/console/gatte/inbox/{escalation['id']}/")
    expect(page.locator(".chat-heading")).to_contain_text("Visitante do site")
    expect(page.locator(".window")).to_contain_text("Web chat")
    manual = {"name": "preparo.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.4 preparo"}
    page.locator(".composer input[type=file]").set_input_files(manual)
    page.locator(".composer textarea").fill(HOSTILE)
    page.locator(".composer textarea").press("Enter")

    expect(visitor.launcher).to_have_accessible_name("Abrir o chat, 1 mensagem nova")
    shown(".from-agent .tick.is-delivered")
    visitor.page.goto("/outra-pagina")
    expect(visitor.launcher).to_have_text("1")
    visitor.open()
    reply = visitor.sees("<img src=x onerror=alert(1)> forte")
    expect(reply.locator("strong")).to_have_text("forte")
    expect(reply.get_by_role("link")).to_have_attribute("href", HOSTILE.split()[-1][:-1])
    with visitor.page.expect_download() as download:
        reply.get_by_role("button", name="preparo.pdf").click()
    assert Path(download.value.path()).read_bytes() == manual["buffer"]
    shown(".from-agent .tick.is-read")
    assert faults(visitor.page) == []
    assert visitor.chat.get_by_role("log").evaluate("(log) => log.scrollWidth <= log.clientWidth")
    assert visitor.page.context.cookies() == []
    product.post(f"gatte/escalations/{escalation['id']}/transitions/", {"name": "close"})


def test_on_the_hosted_page_a_failed_send_is_shown_and_its_retry_is_stored_once(visitor):
    page = visitor.page
    page.goto(visitor.channel["page_url"])
    visitor.say("oi")

    def lose_the_answer(route):
        if route.request.method == "POST":
            route.fetch()
        route.abort()

    page.route("**/messages/**", lose_the_answer)
    visitor.box.fill("quais são os planos?")
    visitor.box.press("Enter")
    retry = visitor.chat.get_by_role("button", name="Tentar de novo")
    retry.click()
    expect(visitor.own.last).to_contain_text("Não enviada. Sem conexão.")
    assert faults(page) == []
    page.unroute_all(behavior="wait")
    page.reload()
    expect(visitor.replies).to_have_count(3)
    expect(visitor.own).to_have_count(2)
    expect(retry).to_have_count(0)

    visitor.attach("foto.png", "image/png", picture())
    expect(visitor.own.last.get_by_role("img")).to_have_js_property("naturalWidth", 320)
    visitor.chat.get_by_role("button", name="Encerrar a conversa").click()
    visitor.chat.get_by_role("button", name="Encerrar", exact=True).click()
    expect(visitor.own).to_have_count(0)
    assert page.evaluate("localStorage.length") == 0


def test_a_crowd_of_idle_connections_is_sent_away(product):
    server = urlsplit(product.url)
    with ExitStack() as stack:
        first, *_others = (
            # waitress by itself would keep them for two minutes.
            stack.enter_context(socket.create_connection((server.hostname, server.port), 100))
            for _browser in range(2 * CROWDED_CONNECTIONS)
        )
        assert first.recv(1) == b""
    assert product.get("/healthz").status == 200
