"""An agent writes first, with two channels to choose from, and a supervisor mends one."""

import pytest

from tests.browser.accessibility import faults
from tests.browser.logins import cookies_of
from tests.fake_evolution import FakeEvolution
from tests.fake_meta import FakeMeta
from tests.fake_whatsapp import CUSTOMER
from tests.gatte.channels.test_templates import BILL, ORDER
from tests.running import Product, eventually

pytestmark = pytest.mark.slow

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect


@pytest.fixture(scope="module")
def meta():
    with FakeMeta() as meta:
        meta.templates += [ORDER, BILL]
        yield meta


@pytest.fixture(scope="module")
def evolution():
    with FakeEvolution() as evolution:
        yield evolution


@pytest.fixture(scope="module")
def product(chromium, meta):
    with Product(BALCAO_META_URL=meta.url) as product:
        yield product


@pytest.fixture(scope="module")
def login(browser, product):
    return cookies_of(browser, product, "sonia", product.new_login("sonia", "supervisor"))


def post(product, url, hook):
    path = url.removeprefix(product.url)
    return product.request("POST", path, hook.body, headers=hook.headers).status


def write_to(page, number):
    page.goto("/console/gatte/inbox/")
    page.get_by_role("button", name="Write to a contact").click()
    page.get_by_label("Phone", exact=True).fill(number)
    page.get_by_role("button", name="Open the conversation").click()
    return page.locator(".composer textarea")


def test_a_channel_is_mended_and_an_agent_writes_first_by_each(page, product, meta, evolution):
    page.goto("/admin/gatte/channel/add/?kind=evolution")
    for name, value in {"name": "Oficina", **evolution.settings(token="wrong")}.items():
        page.fill(f"#id_{name}", value)
    page.locator("[name=_save]").click()
    expect(page.locator("#latest-error")).to_contain_text("token is wrong")
    expect(page.locator("body")).not_to_contain_text("administrator")
    page.fill("#id_api_key", evolution.token)
    page.locator("[name=_continue]").click()
    expect(page.locator("#latest-error")).to_have_count(0)
    hook_url = page.locator("#webhook-url").inner_text()
    stranger = evolution.text("oi")
    stranger.headers["X-Webhook-Secret"] = "wrong"
    assert post(product, hook_url, stranger) == 403
    page.reload()
    expect(page.locator("#refusal")).to_contain_text("refused for its secret")

    assert post(product, hook_url, evolution.connection("close")) == 200
    eventually(lambda: "not connected" in page.goto("/admin/").text())
    evolution.state = "open"
    page.get_by_role("button", name="Try now").click()
    expect(page.locator("body")).to_contain_text("Connected to loja")

    meta_url = meta.connect(product, name="Pet Feliz", pause_seconds=0)
    box = write_to(page, "(11) 98888-7777")
    box.fill("Seu carro está pronto")
    box.press("Enter")
    expect(page.locator("#toast")).to_contain_text("Choose the channel")
    page.get_by_label("Write by").select_option(label="Oficina")
    expect(page.locator(".composer .primary")).to_be_visible()
    box.press("Enter")
    expect(page.locator(".from-agent .tick.is-sent")).to_be_visible()
    assert [(each.to, each.text) for each in evolution.sent] == [
        ("5511988887777", "Seu carro está pronto")
    ]

    box = write_to(page, CUSTOMER)
    page.get_by_label("Write by").select_option(label="Pet Feliz")
    page.get_by_role("button", name="Choose a template").click()
    page.get_by_label("Approved for").select_option("boleto pt_BR")
    pdf = {"name": "a.pdf", "mimeType": "application/pdf", "buffer": b"%PDF"}
    page.get_by_label("needs a document").set_input_files(pdf)
    page.get_by_label("Approved for").select_option("pedido pt_BR")
    typed = {
        "Header": "Batel",
        "Variable 1": "77",
        "Variable 2": "<b>Rui",
        "link": "a7",
        "Code": "P",
    }
    for label, value in typed.items():
        page.locator("#sheet").get_by_label(label).last.fill(value)
    body = "Olá <b>Rui, o pedido 77 saiu. Obrigado, <b>Rui!"
    expect(page.locator("#template-preview")).to_contain_text(body)
    assert faults(page) == []
    page.locator("#sheet").get_by_role("button", name="Send").click()
    expect(page.locator(".from-agent:has(.tick.is-sent)")).to_contain_text(body)
    assert meta.texts == [body]

    answer = meta.text("Chega hoje?", quoting=meta.sent[0].id, ad="Banho e tosa")
    post(product, meta_url, answer)
    theirs = page.locator(".from-contact")
    expect(theirs.locator(".quote")).to_contain_text(["Loja Batel", "Banho e tosa"])
    theirs.get_by_role("button", name="Quote this message").click()
    box.fill("Chega sim")
    page.reload()
    expect(page.locator(".quoting")).to_contain_text("Chega hoje?")
    assert faults(page) == []
    archive = {"name": "notas.zip", "mimeType": "application/zip", "buffer": b"PK"}
    page.locator(".composer [type=file]").set_input_files(archive)
    box.press("Enter")
    expect(page.locator("#toast")).to_contain_text("notas.zip: This channel takes only")
    page.get_by_title("Remove the file").click()
    box.press("Enter")
    expect(page.locator(".from-agent:has(.tick.is-sent) .quote")).to_contain_text("Chega hoje?")
    expect(page.locator(".quoting")).to_be_hidden()
    assert (meta.sent[-1].text, meta.sent[-1].quoted) == ("Chega sim", answer.id)
