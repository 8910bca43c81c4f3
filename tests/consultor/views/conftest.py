import pytest
from django.test import Client
from django.urls import reverse


class Console:
    """A signed-in user's requests, by route name."""

    def __init__(self, user):
        self.client = Client(headers={"Accept-Language": "en"})
        self.client.force_login(user)

    def get(self, route, record=None, /, **query):
        return self.client.get(self._url(route, record), query)

    def post(self, route, record=None, /, **values):
        return self.client.post(self._url(route, record), values)

    def _url(self, route, record):
        return reverse(f"consultor:{route}", args=[record.pk] if record else [])


@pytest.fixture
def console_of(clock):
    return Console


@pytest.fixture
def console(consultant, console_of):
    return console_of(consultant)


@pytest.fixture
def session(work):
    """With a fact, a hypothesis, a diagnosis and a card."""
    return work.act(
        [
            {"type": "coletar_info", "facts": {"frota": "12 caminhões"}},
            {"type": "diagnose", "hypotheses": ["Ninguém prospecta clientes"]},
            {"type": "update_kanban", "cards": [{"title": "Ligar para clientes", "owner": "João"}]},
            {"type": "create_doc", "docType": "diagnostico_exec"},
        ]
    ).session


@pytest.fixture
def diagnosis(session):
    return session.deliverables.get(type="diagnostico_exec")
