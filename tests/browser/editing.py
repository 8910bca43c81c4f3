"""A supervisor at the bot's editor, in Portuguese."""

from contextlib import contextmanager

from tests.browser.logins import cookies_of

ADDRESS = "/console/gatte/editor/"
CPF, DENTISTS = "529.982.247-25", ("Dra. Ana", "Dr. Bruno")


class Editor:
    def __init__(self, page):
        self.page = page
        self.cards = page.locator("#cards")
        self.form = page.locator("form[data-saves]")
        self.replies = page.locator("#transcript .from-bot .bubble")

    def settled(self):
        self.page.wait_for_selector("#editor[data-state=saved]:not([aria-busy=true])")

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name).last.click()
        self.settled()

    def card(self, text):
        return self.cards.locator(".card", has=self.page.locator(".head", has_text=text)).first

    def open(self, text):
        self.card(text).locator(".head").click()
        self.settled()

    def fill(self, typed):
        """The open card's fields, by their labels."""
        for label, value in typed.items():
            field = self.form.get_by_label(label, exact=True)
            if value is True:
                field.check()
            elif field.evaluate("(field) => field.matches('select')"):
                field.select_option(label=value)
            else:
                field.fill(value)

    def add(self, kind, typed=None, *, under=None):
        """At the end of the flow, or of the last branch with that name."""
        way = self.cards.locator(f".branch:has(> h3:text-is('{under}'))").last
        self.press("Adicionar um passo", (way if under else self.cards).locator("> .end"))
        self.press(kind, self.page.locator("#new-step"))
        self.fill(typed or {})

    def say(self, text):
        """In the playground. Returns the reply."""
        count = self.replies.count()
        self.page.locator(".composer textarea").fill(text)
        self.page.keyboard.press("Enter")
        return self.replies.nth(count).inner_text()


def open_a_clinic(editor, product, erp):
    """From the clinic's preset, with two dentists and a patient in its ERP."""
    erp.answers["/pacientes/52998224725"] = {"nome": "Marina", "em_dia": True}
    product.post("gatte/connections/", {"name": "ERP", "base_url": erp.url})
    for name in DENTISTS:
        product.post("gatte/calendars/", {"name": name})
    page = editor.page
    page.goto("/console/gatte/kind/")
    page.get_by_label("Nome da sua empresa").fill("Clínica Sorriso")
    page.locator("[name=kind][value=clinic]").check()
    page.get_by_role("button", name="Configurar o bot").click()
    page.wait_for_url("**/admin/")
    page.get_by_role("link", name="Menu e fluxos").first.click()
    page.wait_for_url(f"**{ADDRESS}")


def build_a_cleaning(editor):
    """Two questions, a look-up, a condition, and a booking with either dentist."""
    editor.press("Novo fluxo")
    editor.page.get_by_label("Título").fill("Marcar uma limpeza")
    editor.press("Começar em branco")
    editor.fill({"Como os clientes pedem": "quero fazer uma limpeza\npreciso tirar o tártaro"})
    ask, name, kind = "Fazer uma pergunta", "Nome da resposta", "Tipo de resposta"
    editor.add(ask, {"Pergunta": "Qual é o seu CPF?", name: "CPF", kind: "Um CPF ou CNPJ"})
    editor.add(ask, {"Pergunta": "Como você vai pagar?", name: "Pagamento"})
    editor.fill({kind: "Uma opção de uma lista", "Opções": "Particular\nConvênio"})

    editor.add("Consultar um sistema", {"Sistema": "ERP", "Caminho da consulta": "/pacientes/"})
    editor.press("CPF", editor.form)
    editor.fill({"Nome do resultado": "Paciente", "Continuar quando nada for encontrado": True})
    editor.settled()
    editor.page.get_by_label("Exemplo de").fill(CPF)
    editor.press("Testar a consulta")

    found = {"Valor a conferir": "Resultado da consulta “paciente”"}
    editor.add("Condição", {**found, "Comparação": "foi informado ou encontrado"})
    editor.add("Enviar uma mensagem", {"Mensagem": "Achei a sua ficha, "}, under="Se sim")
    editor.press("paciente › nome", editor.form)
    editor.add("Agendar um horário", dict.fromkeys(DENTISTS, True), under="Se sim")
    editor.add("Chamar um atendente", under="Se não")


@contextmanager
def editing(browser, product, name="sonia"):
    login, errors = cookies_of(browser, product, name, product.new_login(name, "supervisor")), []
    viewport = {"width": 1440, "height": 900}
    options = {"locale": "pt-BR", "viewport": viewport, "storage_state": login}
    with browser.new_context(base_url=product.url, **options) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        yield Editor(page)
    assert errors == []
