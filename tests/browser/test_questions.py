"""A question on a sales sheet, from the chat to the deck and to a card that next month moves."""

import pytest
from pptx import Presentation

from tests.browser import accessibility
from tests.browser.test_consultor import become, button, expect

pytestmark = pytest.mark.slow

MARCH = """03/02/2025;Ana;PR;9.000,00
27/02/2025;Beto;SC;5.000,00
03/03/2025;Ana;PR;7.000,00
11/03/2025;Ana;SC;3.500,50
12/03/2025;<b>Caio</b>;SC;2.000,00
20/03/2025;Ana;SC;500,00
31/03/2025;Beto;PR;7.500,00"""
APRIL = """01/04/2025;Ana;SC;5.200,00
15/04/2025;Ana;PR;800,00
30/04/2025;Beto;SC;900,00"""


def upload(page, workspace, name, rows):
    content = f"Data;Vendedor;UF;Valor\n{rows}".encode("cp1252")
    page.goto(f"{workspace}?tab=data")
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    page.locator(".upload input").set_input_files(file)
    expect(page.locator(".reading .sheet")).to_be_visible()


def say(page, text):
    page.get_by_role("textbox", name="Mensagem").fill(text)
    page.keyboard.press("Enter")


def is_accessible(page):
    assert accessibility.faults(page) == []


def test_an_answer_is_mended_pinned_and_measures_a_card_when_next_month_arrives(page, product):
    become(page, product, "marina")
    page.get_by_label("Company", exact=True).fill("Atacado Sul")
    button(page, "Start a session").click()
    page.wait_for_selector(".engagement")
    workspace = page.url
    page.context.add_cookies([{"name": "django_language", "value": "pt-br", "url": product.url}])
    upload(page, workspace, "vendas-março.csv", MARCH)

    page.goto(f"{workspace}?tab=data")
    answer = page.locator(".answer").last
    for question, figure in [
        ("Quanto cada vendedor vendeu?", "R$ 20.000,50"),
        ("e só em março?", "R$ 11.000,50"),
        ("e só no PR?", "R$ 7.000,00"),
    ]:
        say(page, question)
        expect(answer.locator("tr", has_text="Ana")).to_contain_text(figure)
    expect(page.locator(".answer").first).to_contain_text("<b>Caio</b>")
    is_accessible(page)

    answer.get_by_role("link", name="Ajustar").click()
    page.get_by_label("Valor", exact=True).fill("SC")
    button(page, "Outra medida").click()
    page.get_by_label("Medida 2").select_option("count")
    is_accessible(page)
    button(page, "Ver a resposta").click()
    expect(page.locator(".workings .formula")).to_contain_text("março de 2025")
    expect(page.locator(".sheet tbody tr").first.locator("td")).to_have_text(
        ["Ana", "R$ 4.000,50", "2"]
    )

    page.locator(".reading .graph").get_by_role("link", name="Ana: R$ 4.000,50").click()
    expect(page.locator(".sheet tbody tr")).to_contain_text(["11/03/2025", "20/03/2025"])
    expect(page.locator(".sheet tbody tr")).to_have_count(2)
    page.go_back()
    button(page, "Fixar").click()
    expect(button(page, "Desafixar")).to_be_visible()
    is_accessible(page)

    page.goto(workspace)
    say(page, "Faça a apresentação.")
    page.locator(".pane").get_by_role("link", name="Apresentação").click()
    page.click("#export")
    with page.expect_download() as export:
        page.get_by_role("link", name="PPTX", exact=True).click()
    shapes = [shape for slide in Presentation(export.value.path()).slides for shape in slide.shapes]
    assert [2000, 4000.5] in [sorted(s.chart.series[0].values) for s in shapes if s.has_chart]

    page.goto(f"{workspace}?tab=board")
    page.get_by_label("Novo cartão").fill("Abrir clientes em SC")
    page.keyboard.press("Enter")
    card = page.locator(".card", has_text="Abrir clientes em SC")
    card.locator(".face").click()
    page.get_by_label("Medida e linha de base").select_option(
        label="Ana · Soma de Valor: R$ 4.000,50"
    )
    page.get_by_label("Meta").fill("R$ 6 mil")
    is_accessible(page)
    button(page, "Salvar").click()
    expect(card).to_contain_text("À espera de um arquivo")

    upload(page, workspace, "vendas-abril.csv", APRIL)
    page.goto(f"{workspace}?tab=board")
    moved = ["R$ 4.000,50", "vendas-março.csv", "R$ 5.200,00", "vendas-abril.csv", "R$ 6.000,00"]
    expect(card.locator("dd")).to_contain_text(moved)
    expect(card).to_contain_text("No rumo da meta")
    is_accessible(page)
    card.get_by_role("link", name="R$ 5.200,00").click()
    expect(page.locator(".sheet tbody tr")).to_contain_text(["01/04/2025"])

    page.goto(f"{workspace}?tab=settings")
    page.click("#share")
    link = page.input_value("#client-url")
    page.context.clear_cookies(name="sessionid")
    page.goto(link)
    expect(card.locator("dd")).to_contain_text(moved)
    expect(card).to_contain_text("No rumo da meta")
    expect(card.get_by_role("link")).to_have_count(0)
