import html
import re

import pytest
import yaml
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from balcao.core.accounts.services.roles import Role
from gatte.bot.editor.services import drafts
from gatte.flows.services import versions
from tests.core.console.browsing import Page, Visitor

FLOW = "flows.retorno"
STEPS = f"{FLOW}.steps"


def bot(*steps, **flows):
    own = {"title": "Retorno", "examples": ["quero um retorno"], "steps": list(steps)}
    return {
        "menu": [{"label": "Retorno", "flow": "retorno"}],
        "flows": {"retorno": own, **flows},
    }


def words(markup):
    """What a reader sees, without the icons' names."""
    without_icons = re.sub(r'<span class="material-symbols-outlined".*?</span>', "", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", without_icons)).split())


class Tab:
    """An open editor, which sends what the page's script sends."""

    def __init__(self, user):
        self.user, self.client = user, Visitor(user).client
        self.reload()

    def reload(self, **query):
        self._take(self.client.get(reverse("gatte:editor"), query))

    def post(self, route, **values):
        sent = {"seen": self.seen, "flow": self.flow, **values}
        response = self.client.post(reverse(f"gatte:editor-{route}"), sent)
        if response.status_code == 200 and response.content:
            self._take(response)
        return response

    def do(self, route, **values):
        response = self.post(route, **values)
        assert response.status_code in (200, 204), response.text

    def open(self, place):
        flow = place.split(".")[1] if place.startswith("flows.") else ""
        response = self.client.get(reverse("gatte:editor-cards"), {"flow": flow, "open": place})
        self._take(response)
        return Page(self.client, response).values

    def type(self, place, **changes):
        self.do("save", **self.open(place) | changes)

    def add(self, place, kind, **typed):
        self.do("add", place=place, kind=kind)
        if typed:
            self.type(place, **typed)

    def upload(self, content):
        data = content if isinstance(content, bytes) else content.encode()
        return self.post("import", file=SimpleUploadedFile("bot.yaml", data))

    def begin(self, document):
        response = self.upload(yaml.safe_dump(document, sort_keys=False))
        assert response.status_code == 200, response.text

    def card(self, place):
        """Its words, as a fresh page shows them."""
        self.reload(flow=place.split(".")[1] if ".steps." in place else "")
        start = self.text.index(f'<article id="card-{place.replace(".", "-")}"')
        return words(self.text[start : self.text.index("</article>", start)])

    @property
    def document(self):
        return drafts.of(self.user).document

    @property
    def steps(self):
        return self.document["flows"]["retorno"]["steps"]

    def _take(self, response):
        assert response.status_code == 200
        self.text = response.text
        self.seen, self.flow = re.search(r'data-seen="(.*?)" data-flow="(.*?)"', self.text).groups()


@pytest.fixture
def tab(supervisor):
    """With a flow of one step published."""
    versions.publish(bot({"say": "Olá!"}), None)
    return Tab(supervisor)


@pytest.fixture
def colleague(tab, make_user):
    return Tab(make_user("sergio", Role.SUPERVISOR))
