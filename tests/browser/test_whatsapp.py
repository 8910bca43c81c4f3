"""An agent answers a WhatsApp customer in Chromium, with a stand-in for Meta."""

import struct
import time

import pytest

from tests.browser.accessibility import faults
from tests.running import eventually

pytestmark = pytest.mark.slow

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

CUSTOMER = "5541987990099"
DRAFT = "Desculpe a demora!"


def ogg_page(number, flags, samples, packets):
    head = struct.pack("<4sBBqII", b"OggS", 0, flags, samples, 1, number)
    rest = bytes([len(packets), *map(len, packets)]) + b"".join(packets)
    checksum = 0
    for byte in head + bytes(4) + rest:
        checksum ^= byte << 24
        for _ in range(8):
            checksum = checksum << 1 ^ (0x104C11DB7 if checksum >> 31 else 0)
    return head + struct.pack("<I", checksum) + rest


def voice_note():
    """A second of silence in Ogg Opus, which is what WhatsApp records."""
    return (
        ogg_page(0, 2, 0, [b"OpusHead" + struct.pack("<BBHIhB", 1, 1, 0, 48_000, 0, 0)])
        + ogg_page(1, 0, 0, [b"OpusTags" + bytes(8)])
        + ogg_page(2, 4, 48_000, [b"\xf8\xff\xfe"] * 50)
    )


def test_an_agent_reopens_a_chat_hears_a_voice_note_and_retries_a_reply(page, product, meta):
    url = meta.connect(product, reopen_template="retomar", pause_seconds=0)
    path = url.removeprefix(product.url)

    def post(hook):
        assert product.request("POST", path, hook.body, headers=hook.headers).status == 200

    def shown(selector):
        found = page.locator(selector)
        eventually(lambda: page.dispatch_event("#poller", "refresh") or found.count())
        return found

    post(meta.text("quero falar com um atendente", sender=CUSTOMER, at=time.time() - 90_000))
    eventually(lambda: len(product.get("gatte/messages/", contact=CUSTOMER).json["results"]) == 2)
    escalation = product.get("gatte/escalations/", contact=CUSTOMER).json["results"][0]
    page.goto(f"/console/gatte/inbox/{escalation['id']}/")
    box = page.locator(".composer textarea")
    box.fill(DRAFT)
    expect(page.locator(".composer .primary")).to_be_hidden()
    box.press("Enter")
    expect(page.locator("#toast")).to_contain_text("only a template")
    page.get_by_role("button", name="Send the template").click()
    eventually(lambda: meta.sent and meta.sent[-1].kind == "template")

    post(meta.voice(data=voice_note(), sender=CUSTOMER))
    shown(".window")
    audio = shown("#transcript audio")
    assert audio.evaluate("(audio) => audio.play().then(() => audio.duration)") > 0

    expect(box).to_have_value(DRAFT)
    meta.refuses(times=1)
    box.press("Enter")
    expect(shown(".from-agent .undelivered.is-failed")).to_contain_text("not on WhatsApp")
    assert faults(page) == []
    page.locator(".from-agent").get_by_role("button", name="Retry").click()
    eventually(lambda: meta.texts[-1] == DRAFT)
    post(meta.status(meta.sent[-1].id, "read", to=CUSTOMER))
    shown(".message:last-of-type .tick.is-read")
    expect(page.locator(".from-agent .undelivered")).to_have_count(0)
