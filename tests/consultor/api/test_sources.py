import pytest
from django.urls import reverse

from balcao.core.accounts.services import roles
from balcao.core.accounts.services.roles import Role
from consultor.models import Session
from tests.core.api.calling import Caller
from tests.gatte.chatting import TICKET, Chat


@pytest.fixture
def route(settings, tmp_path, job):
    settings.MEDIA_ROOT = tmp_path
    Chat().say(*TICKET)
    return f"consultor/sessions/{Session.objects.get().pk}/datasets/"


def test_a_consultant_attaches_tickets_only_with_a_role_at_the_desk(clara, route):
    api, body = Caller(clara.user), {"source": "gatte.tickets"}
    assert api.send("post", route, body).status_code == 400
    roles.assign(clara.user, [Role.CONSULTANT, Role.AGENT])
    assert api.send("post", route, body).status_code == 201
    assert api.send("post", route, {"source": "gatte.leads"}).status_code == 400
    assert Session.objects.get().datasets.filter(created_by=clara.user, name__endswith=".xlsx")


def test_the_data_tab_offers_only_the_records_that_the_user_may_see(client, consultant, route):
    session = Session.objects.get()
    tab = reverse("consultor:workspace", args=[session.pk]) + "?tab=data"
    client.force_login(consultant)
    assert "gatte.tickets" not in client.get(tab).text
    roles.assign(consultant, [Role.CONSULTANT, Role.AGENT])
    assert "gatte.tickets" in client.get(tab).text
    before = session.datasets.count()
    client.post(reverse("consultor:dataset-upload", args=[session.pk]), {"source": "gatte.tickets"})
    assert session.datasets.count() == before + 1
