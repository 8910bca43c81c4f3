"""A spoken request goes from the Meta stand-in, through Whisper, to the inbox in Chromium."""

import pytest
from django.conf import settings

from tests import sounds
from tests.browser.accessibility import faults
from tests.browser.logins import cookies_of
from tests.running import Product, eventually

pytestmark = pytest.mark.slow

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

CUSTOMER = "5541987990077"


@pytest.fixture
def product(real_models, meta):
    models = {"BALCAO_MODELS": "on", "BALCAO_MODELS_DIR": settings.MODELS_DIR}
    with Product(BALCAO_META_URL=meta.url, **models) as product:
        yield product


@pytest.fixture
def login(browser, product):
    return cookies_of(browser, product, "ana", product.new_login("ana", "agent"))


def test_a_voice_note_is_answered_and_shown_with_its_text(page, product, meta):
    path = meta.connect(product, pause_seconds=0).removeprefix(product.url)

    def send(data):
        hook = meta.voice(data=data, sender=CUSTOMER)
        assert product.request("POST", path, hook.body, headers=hook.headers).status == 200

    send(sounds.spoken("Quero falar com uma pessoa."))
    eventually(lambda: [each for each in meta.sent if each.to == CUSTOMER])
    assert "falar com uma pessoa" in product.transcript(CUSTOMER)[0]["transcript"]
    (escalation,) = product.get("gatte/escalations/", contact=CUSTOMER).json["results"]
    page.goto(f"/console/gatte/inbox/{escalation['id']}/")
    notes = page.locator("#transcript audio + .heard")
    expect(notes.first).to_contain_text("falar com uma pessoa")

    send(sounds.noise(3))
    expect(notes.nth(1)).to_contain_text("No speech was understood", timeout=120_000)
    send(sounds.spoken("O sistema não está funcionando."))
    expect(notes.nth(2)).to_contain_text("sistema", timeout=120_000)
    expect(page.locator(".preview")).to_contain_text("sistema")
    expect(page.locator("[data-listening]")).to_have_count(0)
    assert faults(page) == []
