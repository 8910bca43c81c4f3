"""A dental clinic's supervisor builds her own bot, and a patient uses it."""

from pathlib import Path

import pytest

from tests.browser.accessibility import faults
from tests.browser.editing import ADDRESS, CPF, build_a_cleaning, editing, open_a_clinic
from tests.browser.visiting import visiting
from tests.fake_erp import FakeErp
from tests.loopback import HOST
from tests.running import Product

pytestmark = pytest.mark.slow

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect


@pytest.fixture
def clinic(chromium):
    """Its own installation, since it publishes."""
    with Product(BALCAO_WEBHOOK_ALLOWED_HOSTS=HOST) as product:
        yield product


def test_a_clinic_builds_a_flow_that_a_patient_completes_on_its_site(browser, clinic):
    with FakeErp() as erp, editing(browser, clinic) as editor:
        page = editor.page
        open_a_clinic(editor, clinic, erp)
        editor.press("Remover", editor.card("Tratamentos"))
        editor.open("Convênios")
        editor.fill({"Texto no menu": "Planos aceitos"})
        build_a_cleaning(editor)
        expect(editor.card("Consultar um sistema")).to_contain_text("de outra pessoa")
        expect(page.locator("#drawing .box")).to_have_count(8)

        editor.press("Ampliar o diagrama")
        expect(page.locator(".chat")).to_be_hidden()
        editor.press("Testar")

        assert "Qual é o seu CPF?" in editor.say("quero fazer uma limpeza")
        editor.say(CPF)
        expect(page.locator(".card.is-current")).to_contain_text("Como você vai pagar?")
        assert "Achei a sua ficha, Marina" in editor.say("particular")
        expect(page.locator(".box.is-current")).to_contain_text("Agendar um horário")
        assert faults(page) == []
        assert "marcar_uma_limpeza" not in clinic.get("gatte/bot/").json["flows"]
        editor.press("Publicar")
        expect(page.locator("#news")).to_contain_text("foi publicada")

        with visiting(browser, clinic) as visitor:
            visitor.open()
            assert "Clínica Sorriso" in visitor.say("oi")
            assert {"Tratamentos", "Planos aceitos"} & {*visitor.options} == {"Planos aceitos"}
            visitor.tap("Marcar uma limpeza")
            visitor.say(CPF)
            assert "Achei a sua ficha, Marina" in visitor.tap("Convênio")
            visitor.tap("Dr. Bruno")
            # The clinic is closed then, whatever today is, so free times are offered.
            visitor.say("domingo às 10h")
            visitor.tap(visitor.options[0])
            visitor.tap("Sim")
            (booking,) = clinic.get("gatte/demos/", calendar="Dr. Bruno").json["results"]
            assert booking["state"] == "scheduled"
            assert [each.path for each in erp.requests] == ["/pacientes/52998224725"] * 3

            page.reload()
            expect(editor.card("Agendar um horário")).to_contain_text("1 chegou")
            expect(editor.card("Chamar um atendente")).to_contain_text("0 chegaram")

            visitor.say("quero falar com um atendente")
            (escalation,) = clinic.get("gatte/escalations/").json["results"]
            page.goto(f"/console/gatte/inbox/{escalation['id']}/")
            page.locator(".composer textarea").fill("Olá, Marina! Aqui é a Sônia.")
            page.keyboard.press("Enter")
            visitor.sees("Aqui é a Sônia.")


def test_no_slip_loses_a_supervisors_work(browser, clinic):
    with editing(browser, clinic, "sara") as editor:
        page, said = editor.page, editor.cards.locator(".is-say .summary")
        page.goto(ADDRESS)
        editor.press("Novo fluxo")
        page.get_by_label("Título").fill("Preparo")
        editor.press("Começar em branco")
        for text in ("Jejum", "Exames", "Documento"):
            editor.add("Enviar uma mensagem", {"Mensagem": text})
        editor.settled()
        page.reload()
        expect(editor.form.get_by_label("Mensagem")).to_have_value("Documento")

        editor.card("Documento").locator(".head").focus()
        for _ in range(2):
            page.keyboard.press("Alt+ArrowUp")
            editor.settled()
        expect(said).to_have_text(["Documento", "Jejum", "Exames"])
        editor.card("Documento").locator("header").drag_to(editor.cards.locator("> .end"))
        expect(said).to_have_text(["Jejum", "Exames", "Documento"])
        editor.settled()
        editor.card("Jejum").get_by_role("button", name="Remover").click()
        expect(said).to_have_count(2)
        editor.settled()
        editor.press("Desfazer")
        expect(said).to_have_count(3)

        editor.open("Exames")
        page.route("**/editor/save/", lambda route: route.abort())
        editor.fill({"Mensagem": "Exames recentes"})
        expect(page.get_by_text("Não foi salvo")).to_be_visible()
        page.unroute_all(behavior="wait")
        editor.settled()
        editor.add("Chamar um atendente")
        expect(said).to_have_text(["Jejum", "Exames recentes", "Documento"])

        with page.expect_popup() as popup:
            page.get_by_role("link", name="Nova equipe").click()
        popup.value.fill("[name=name]", "Recepção")
        popup.value.click("[name=_save]")
        popup.value.wait_for_url("**/team/")
        popup.value.close()
        page.evaluate("dispatchEvent(new Event('focus'))")
        editor.fill({"Equipe": "Recepção"})
        expect(editor.card("Chamar um atendente").locator(".summary")).to_have_text("Recepção")

        editor.add("Fazer uma pergunta")
        editor.press("Publicar")
        expect(page.locator("#toast")).to_contain_text("Nada foi publicado")
        expect(editor.card("Fazer uma pergunta")).to_contain_text("Pergunta: Isto é obrigatório.")
        assert faults(page) == []
        page.keyboard.press("Escape")
        editor.press("Remover", editor.card("Fazer uma pergunta"))

        page.get_by_label("Mais ações").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Exportar como arquivo").click()
        exported, dialog = Path(download.value.path()).read_bytes(), page.locator("#import")
        editor.press("Importar um arquivo")
        for data, shown in ((b"menu: []\nmenu: []", "Linha 2. A chave"), (exported, "agora é o")):
            file = {"name": "bot.yaml", "mimeType": "text/yaml", "buffer": data}
            dialog.locator("[name=file]").set_input_files(file)
            editor.press("Importar", dialog)
            expect(page.locator("#editor").get_by_text(shown)).to_be_visible()

        theirs = clinic.get("gatte/bot/").json
        theirs["menu"][0]["label"] = "Pela API"
        clinic.request("PUT", "gatte/bot/", theirs)
        page.get_by_label("Ficar com o publicado").check()
        editor.press("Trazer as mudanças")
        page.set_viewport_size({"width": 375, "height": 720})
        editor.press("Publicar")
        published = clinic.get("gatte/bot/").json
        assert published["menu"] == theirs["menu"]
        assert published["flows"]["preparo"]["steps"][-1] == {"do": "hand_over", "team": "Recepção"}
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
