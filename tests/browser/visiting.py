"""A visitor of a firm's site, who uses its web chat.

with visiting(browser, product) as visitor:
    visitor.open()
    visitor.say("oi")
    visitor.tap("Falar com um atendente")
    visitor.sees("fila")
"""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler

from tests.loopback import LoopbackServer

PHONE = {"width": 375, "height": 720}
# Its styles would ruin a widget that they reached.
PAGE = """<!DOCTYPE html><html lang="pt-BR"><meta charset="utf-8"><title>Clínica</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>html {{ font-size: 10px }} body {{ font: 2rem serif }} button, p {{ color: #a00 }}</style>
<main><h1>Clínica Sorriso</h1><p>Cuidamos do seu sorriso.</p></main>{snippet}</html>"""


class Site(LoopbackServer):
    """Every path is a page with the snippet. By this name, it is another site than the product."""

    def __init__(self, snippet):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.send_header("Content-Type", "text/html; charset=utf-8")
                self.end_headers()
                self.wfile.write(PAGE.format(snippet=snippet).encode())

            def log_message(self, *arguments):
                pass

        super().__init__(Handler)
        self.url = f"http://localhost:{self.server_port}"


class Visitor:
    def __init__(self, page, channel):
        self.page, self.channel = page, channel
        self.chat = page.locator("balcao-chat")
        self.box = self.chat.get_by_role("textbox", name="Mensagem")
        self.launcher = self.chat.locator(".launcher")
        self.replies = self.chat.locator(".from-bot, .from-agent")
        self.own = self.chat.locator(".from-visitor")

    def open(self):
        self.launcher.click()
        self.box.wait_for()

    def say(self, text, *, answered=True):
        """Returns the reply's text, with its buttons' labels, unless none is expected."""
        self.box.fill(text)
        return self._sending(lambda: self.box.press("Enter"), answered)

    def tap(self, label, *, answered=True):
        option = self.chat.locator(".option:enabled:visible", has_text=label).first
        return self._sending(option.click, answered)

    def attach(self, name, kind, data, *, answered=True):
        file = {"name": name, "mimeType": kind, "buffer": data}
        picker = self.chat.locator("input[type=file]")
        return self._sending(lambda: picker.set_input_files(file), answered)

    def sees(self, text):
        """Waits for a reply with this text, and returns it."""
        found = self.replies.filter(has_text=text).last
        found.wait_for()
        return found

    @property
    def options(self):
        return self.chat.locator(".line .option:enabled > :last-child").all_inner_texts()

    def _sending(self, act, answered):
        stored = self.chat.locator(".from-visitor:not(.unsent)")
        count = stored.count()
        act()
        stored.nth(count).wait_for()
        if not answered:
            return None
        self.chat.locator(".from-visitor ~ :is(.from-bot, .from-agent):last-child").wait_for()
        return self.replies.last.inner_text()


@contextmanager
def visiting(browser, product, channel=None, *, viewport=PHONE):
    """`channel` is as the API gives it. With none, one is added, with no pause."""
    channel = channel or product.post("gatte/channels/", {"kind": "web", "pause_seconds": 0}).json
    errors = []
    with (
        Site(channel["snippet"]) as site,
        browser.new_context(base_url=site.url, viewport=viewport, locale="pt-BR") as context,
    ):
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto("/")
        yield Visitor(page, channel)
    assert errors == []
