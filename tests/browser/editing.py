"""A supervisor at the bot's editor, in Portuguese."""

from contextlib import contextmanager

from tests.browser.logins import cookies_of

ADDRESS = "/console/gatte/editor/"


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
