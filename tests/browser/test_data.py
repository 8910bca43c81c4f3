"""A receivables sheet, from its upload to the exported diagnosis."""

from datetime import datetime, timedelta

import docx
import pytest

from tests.browser.test_consultor import become, button, expect

pytestmark = pytest.mark.slow

# Each title's customer, days overdue and amount.
TITLES = [("Mercado Sol", 200, "4.000,00"), ("Padaria Lua", 120, "1.250,50"), ("Bar Céu", 10, "90")]


def receivables():
    rows = (
        f"{name};{datetime.now().astimezone() - timedelta(days):%d/%m/%Y};{amount}"
        for name, days, amount in TITLES
    )
    content = "\r\n".join(["Cliente;Vencimento;Valor", *rows]).encode("cp1252")
    return {"name": "receber.csv", "mimeType": "text/csv", "buffer": content}


def test_a_consultant_follows_one_bar_to_its_rows_and_into_the_diagnosis(page, product):
    become(page, product, "elisa")
    page.get_by_label("Company", exact=True).fill("Atacado Norte")
    button(page, "Start a session").click()
    page.click("#tab-data")
    page.get_by_label("Upload a spreadsheet").set_input_files(receivables())
    page.locator(".proposal", has_text="Aging").get_by_role("button").click()

    page.locator(".graph").get_by_role("link", name="Mais de 90 dias: R$ 5.250,50").click()
    expect(page.locator(".sheet tbody tr")).to_contain_text(["Mercado Sol", "Padaria Lua"])
    expect(page.locator(".sheet tbody tr")).to_have_count(2)

    page.go_back()
    page.get_by_role("link", name="Atacado Norte").click()
    page.get_by_role("textbox", name="Message").fill("Os clientes atrasam. Faça o diagnóstico.")
    page.keyboard.press("Enter")
    expect(page.locator("#transcript")).to_contain_text("Faça o diagnóstico")
    page.click("#tab-deliverables")
    page.get_by_role("link", name="Diagnóstico executivo").click()
    page.click("#export")
    with page.expect_download() as export:
        page.get_by_role("link", name="DOCX", exact=True).click()
    word = docx.Document(str(export.value.path()))
    lines = [[cell.text for cell in row.cells] for table in word.tables for row in table.rows]
    assert ["Mais de 90 dias", "R$ 5.250,50"] in lines
    assert len(word.inline_shapes) == 1
