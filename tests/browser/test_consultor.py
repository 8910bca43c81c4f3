"""The real `up` process, with a consultant in Chromium."""

import re

import pytest

from tests.browser.logins import log_in

pytestmark = pytest.mark.slow

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

STORY = "Tenho uma transportadora com 12 caminhões e as vendas caíram. Faça o diagnóstico."


def become(page, product, name):
    password = product.new_login(name, "consultant")
    page.context.clear_cookies()
    page.goto("/console/consultor/")
    log_in(page, name, password)
    page.wait_for_selector(".portfolio")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def poll(page):
    with page.expect_response(lambda response: "digest-" in response.url):
        page.dispatch_event("#poller", "refresh")


def drag(page, card, column):
    card.hover()
    page.mouse.down()
    box = column.bounding_box()
    page.mouse.move(box["x"] + 60, box["y"] + 60, steps=8)
    poll(page)
    expect(column.locator(".card")).to_have_count(1)
    with page.expect_response(re.compile("/drop/")):
        page.mouse.up()


def test_a_consultant_goes_from_a_chat_to_an_edited_export_and_a_moved_card(page, product):
    become(page, product, "clara")
    page.get_by_label("Company", exact=True).fill("Rota Sul")
    button(page, "Start a session").click()
    page.get_by_role("textbox", name="Message").fill(STORY)
    page.keyboard.press("Enter")
    workspace = page.url
    page.get_by_role("link", name="Diagnóstico executivo").click()

    page.get_by_role("link", name="Edit", exact=True).click()
    page.get_by_label("Markdown").fill("# Diagnóstico\n\nRevisto com o cliente.")
    page.reload()
    expect(page.locator(".document")).to_contain_text("Revisto com o cliente.")
    button(page, "Save").click()
    page.click("#export")
    document = page.url
    with page.expect_download() as export:
        page.get_by_role("link", name="MD", exact=True).click()
    assert "Revisto com o cliente." in export.value.path().read_text()

    page.goto(f"{workspace}?tab=board")
    page.get_by_label("New card").fill("Visitar a filial")
    page.keyboard.press("Enter")
    card = page.locator(".board .face", has_text="Visitar a filial")
    drag(page, card, page.locator("#column-in_progress"))
    card.focus()
    with page.expect_response(re.compile("/drop/")):
        page.keyboard.press("Shift+ArrowRight")
    expect(page.locator(".is-blocked h3")).to_contain_text("1")
    page.keyboard.press("Enter")
    page.get_by_label("Owner", exact=True).fill("Marta")
    # Another card arrives while this one is being edited.
    token = page.locator("#toast").get_attribute("data-csrf-token")
    page.request.post(f"{workspace}cards/", form={"title": "Outra", "csrfmiddlewaretoken": token})
    poll(page)
    expect(page.get_by_label("Owner", exact=True)).to_be_focused()
    page.keyboard.press("Enter")
    expect(card).to_contain_text("Marta")
    expect(page.locator("#column-todo")).to_contain_text("Outra")

    page.reload()
    expect(page.locator("#column-blocked")).to_contain_text("Marta")
    expect(page.locator("#transcript")).to_contain_text(STORY)
    page.goto(document)
    expect(page.locator(".document")).to_contain_text("Revisto com o cliente.")

    with page.expect_response(lambda response: response.request.method == "POST"):
        button(page, "Approve").click()
    page.goto(f"{workspace}?tab=settings")
    page.click("#share")
    page.goto(page.input_value("#client-url"))
    page.get_by_role("link", name="Diagnóstico").first.click()
    expect(page.get_by_role("main")).to_contain_text("Revisto com o cliente.")

    become(page, product, "davi")
    for address in (workspace, f"{workspace}?tab=board", document, export.value.url):
        assert page.request.get(address).status == 404


MINUTES = """Presentes: Marta (dona) e Rui.
Tenho uma clínica veterinária. Faturamos R$ 210 mil por mês.
O plantão noturno dá prejuízo de R$ 9 mil por mês.
A Cida vai cotar três fornecedores até sexta."""


def test_a_figure_of_the_diagnosis_opens_onto_its_message_and_is_corrected_there(page, product):
    become(page, product, "helena")
    button(page, "Start a session").click()
    box = page.get_by_role("textbox", name="Message")
    box.fill(MINUTES)
    page.keyboard.press("Enter")
    expect(page.locator("#transcript .from-bot")).to_have_count(1)
    box.fill("Faça o diagnóstico.")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Diagnóstico executivo").click()

    page.locator(".document a", has_text="9 mil").first.click()
    expect(page.locator(".passage")).to_contain_text("Presentes: Marta")
    expect(page.locator(".passage mark")).to_contain_text("prejuízo de R$ 9 mil")
    page.locator(".amend summary").click()
    page.get_by_label("Corrected text").fill("O plantão noturno dá prejuízo de R$ 14 mil por mês")
    button(page, "Save").click()
    expect(page.locator(".parts")).to_contain_text("R$ 14.000 a month")

    page.get_by_role("link", name="Diagnóstico executivo").click()
    expect(page.locator(".document")).to_contain_text("14 mil")
    expect(page.locator(".document")).not_to_contain_text(re.compile(r"\b9(?: mil|\.000)"))
