"""Retakes the pictures in docs/images from `up --demo`: `python -m docs.screenshots`."""

import os
import shutil
import tomllib
from pathlib import Path

import pypdfium2
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.conftest import QUIET
from tests.browser.editing import CPF, build_a_cleaning, editing, open_a_clinic
from tests.browser.logins import cookies_of
from tests.browser.test_whatsapp import voice_note
from tests.fake_erp import FakeErp
from tests.fake_meta import FakeMeta
from tests.fake_whatsapp import Hook
from tests.loopback import HOST
from tests.running import ROOT, Product, eventually

IMAGES = Path(__file__).parent / "images"
CUSTOMER = "5541955500199"


def photograph(page: Page, name: str, part: str = ".inbox") -> None:
    page.evaluate("document.fonts.ready")
    page.locator(part).screenshot(path=IMAGES / f"{name}.png", animations="disabled")


def inbox(page: Page) -> None:
    page.goto("/console/gatte/inbox/?tab=all")
    page.locator("#queue-rows a", has_text="Wagner").first.click()
    page.wait_for_selector("#queue-rows [aria-current]:not(:has(.dot))")
    page.locator(".composer textarea").press_sequentially("/")
    photograph(page, "inbox")


def ticket(page: Page) -> None:
    page.goto("/console/gatte/inbox/?kind=tickets&tab=mine")
    page.locator("#queue-rows a").first.click()
    page.locator("[aria-keyshortcuts='Alt+M']").click()
    page.wait_for_selector("#advice header")
    photograph(page, "ticket")


def reports(page: Page) -> None:
    page.set_viewport_size({"width": 1440, "height": 940})
    page.goto("/console/gatte/reports/")
    page.evaluate("document.fonts.ready")
    # The charts are drawn on canvases, whose animation Playwright cannot skip.
    page.wait_for_timeout(1500)
    page.screenshot(path=IMAGES / "reports.png")


def whatsapp(page: Page, product: Product, meta: FakeMeta) -> None:
    path = meta.connect(product, pause_seconds=0).removeprefix(product.url)

    def post(hook: Hook) -> None:
        product.request("POST", path, hook.body, headers=hook.headers)

    def wait_for(selector: str) -> None:
        found = page.locator(selector)
        eventually(lambda: page.dispatch_event("#poller", "refresh") or found.count())

    def reply(text: str, tick: str) -> None:
        page.fill(".composer textarea", text)
        page.keyboard.press("Enter")
        eventually(lambda: meta.texts[-1] == text)
        post(meta.status(meta.sent[-1].id, tick, to=CUSTOMER))
        wait_for(f".message:last-of-type .tick.is-{tick}")

    post(meta.text("quero falar com um atendente", sender=CUSTOMER))
    eventually(lambda: meta.sent)
    post(meta.status(meta.sent[-1].id, "read", to=CUSTOMER))
    post(meta.voice(data=voice_note(), sender=CUSTOMER))
    escalation = product.get("gatte/escalations/", contact=CUSTOMER).json["results"][0]
    page.set_viewport_size({"width": 1440, "height": 860})
    page.goto(f"/console/gatte/inbox/{escalation['id']}/")
    wait_for("#transcript audio")
    reply("Olá, Marina! Já ouvi o seu áudio.", "delivered")
    reply("Pode reiniciar o caixa?", "failed")
    page.locator(".undelivered").scroll_into_view_if_needed()
    photograph(page, "whatsapp", ".chat")


def case(page: Page) -> None:
    minutes = tomllib.loads((ROOT / "benchmarks/data/minutes/pizzeria.toml").read_text())
    page.goto("/console/consultor/")
    page.fill("[name=company]", minutes["company"])
    page.keyboard.press("Enter")
    for number, text in enumerate((minutes["text"], "Faça o diagnóstico."), 1):
        page.fill(".composer textarea", text)
        page.keyboard.press("Enter")
        page.locator("#transcript .from-bot").nth(number - 1).wait_for()
    page.click("#tab-evidence")
    page.locator("#transcript .from-bot").first.evaluate("(reply) => reply.scrollIntoView()")
    photograph(page, "case", ".engagement")
    page.click("#tab-deliverables")
    page.get_by_role("link", name="Diagnóstico executivo").click()
    page.locator(".document a", has_text="R$").first.click()
    page.wait_for_selector(".passage mark")
    photograph(page, "citation", ".cited")


def deck(page: Page) -> None:
    minutes = tomllib.loads((ROOT / "benchmarks/data/minutes/guest_house.toml").read_text())
    page.goto("/console/consultor/")
    page.fill("[name=company]", minutes["company"])
    page.keyboard.press("Enter")
    for number, text in enumerate((minutes["text"], "Faça a apresentação.")):
        page.fill(".composer textarea", text)
        page.keyboard.press("Enter")
        page.locator("#transcript .from-bot").nth(number).wait_for()
    page.click("#tab-deliverables")
    page.get_by_role("link", name="Apresentação").first.click()
    address = page.locator("a[href$='format=pdf']").get_attribute("href")
    slides = pypdfium2.PdfDocument(page.request.get(address).body())
    plan = next(
        n for n, s in enumerate(slides) if "Responsável" in s.get_textpage().get_text_range()
    )
    sheet = Image.new("RGB", (1464, 834), "#d1d5db")
    for place, number in enumerate((0, 2, 4, plan)):
        corner = (8 + place % 2 * 728, 8 + place // 2 * 413)
        sheet.paste(slides[number].render(0.75).to_pil(), corner)
    sheet.save(IMAGES / "deck.png", optimize=True)


def editor(browser: Browser) -> None:
    with (
        FakeErp() as erp,
        Product(BALCAO_WEBHOOK_ALLOWED_HOSTS=HOST) as product,
        editing(browser, product) as tab,
    ):
        open_a_clinic(tab, product, erp)
        build_a_cleaning(tab)
        tab.press("Publicar")
        patients = [(CPF, "1", "1", "domingo às 10h", "1", "sim")] * 3
        patients += [("cancelar",), (CPF, "cancelar"), ("111.444.777-35", "2")]
        for number, answers in enumerate(patients):
            product.say(f"paciente-{number}", "quero fazer uma limpeza", *answers)
        tab.page.reload()
        tab.open("Chamar um atendente")
        tab.say("quero fazer uma limpeza")
        tab.say(CPF)
        tab.page.set_viewport_size({"width": 1520, "height": 960})
        tab.card("Perguntar: Pagamento").evaluate("(card) => card.scrollIntoView()")
        photograph(tab.page, "editor", ".editor")


def main() -> None:
    with (
        FakeMeta() as meta,
        Product("--demo", BALCAO_META_URL=meta.url) as product,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=QUIET,
            # Chromium's own controls, such as date fields, follow this and not the page's locale.
            # On Debian it needs chromium-l10n.
            env={**os.environ, "LANGUAGE": "pt_BR"},
        )

        def tab(user: str) -> Page:
            return browser.new_page(
                base_url=product.url,
                locale="pt-BR",
                viewport={"width": 1440, "height": 780},
                storage_state=cookies_of(browser, product, user, product.new_login(user)),
            )

        agent = tab("demo-agent")
        inbox(agent)
        ticket(agent)
        reports(tab("demo-supervisor"))
        whatsapp(agent, product, meta)
        case(tab("demo-consultant"))
        deck(tab("demo-consultant"))
        editor(browser)


if __name__ == "__main__":
    main()
