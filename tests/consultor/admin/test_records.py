import pytest

from balcao.core.accounts.services.roles import Role
from consultor.models import Card, Deliverable, Session
from consultor.services import sessions
from tests.consultor.samples import furnish
from tests.core.console.browsing import Visitor, url


@pytest.fixture
def job(clara, consultant):
    return furnish(consultant)


@pytest.fixture
def davi(make_user):
    return make_user("davi", Role.CONSULTANT)


def records(job):
    return (job.session, job.deliverable, job.card, job.fact, job.checkin)


def test_every_page_leads_to_the_workspace(clara, job):
    workspace = f"/console/consultor/sessions/{job.session.pk}/"
    for record in records(job):
        assert workspace in clara.open(record).text
        assert workspace in clara.list(type(record), q="Rota").text


def test_another_consultant_sees_no_trace_of_a_session(job, davi):
    visitor = Visitor(davi)
    furnish(davi, "Padaria")
    for record in records(job):
        assert "Rota Sul" not in visitor.list(type(record)).text
        for page in ("change", "history"):
            assert visitor.client.get(url(record, page, record.pk)).status_code == 404
    assert visitor.list(Card, **{"in": job.session.pk}).rows == []
    field = {"app_label": "consultor", "model_name": "card", "field_name": "session"}
    found = visitor.client.get("/admin/autocomplete/", field).json()["results"]
    assert [each["text"] for each in found] == ["Padaria"]
    assert "Rota Sul" not in visitor.add(Card, session=job.session.pk, title="Intruso").text
    assert not Card.objects.filter(title="Intruso").exists()


def test_a_session_is_added_shared_and_held_to_its_phases(clara, consultant, davi):
    clara.add(Session, company="Rota Sul", sector="transporte", members=[davi.pk])
    session = Session.objects.get()
    assert set(session.members.all()) == {consultant, davi}
    assert "uma hipótese" in clara.open(session).press("plano").text
    clara.open(session).submit(members=[], company="Rota Norte")
    session = Session.objects.get()
    assert (session.state, session.company) == ("anamnese", "Rota Norte")
    assert list(session.members.all()) == [consultant]


def test_changes_have_the_same_effects_as_in_the_workspace(clara, job):
    clara.open(job.fact).submit(text="15 caminhões")
    assert Session.objects.get().context == {"frota": "15 caminhões"}
    assert "15 caminhões" in Deliverable.objects.get().current.markdown
    clara.open(job.card).submit(owner="Rui")
    assert job.card.edits.get().after == "Rui"
    assert "already has" in clara.add(Card, session=job.session.pk, title=job.card.title).text
    assert clara.list(Card).act("remove", job.card).rows == []
    clara.list(Deliverable).act("regenerate", job.deliverable)
    assert Deliverable.objects.get().is_being_written


def test_a_session_names_what_it_lacks_and_its_sector(clara, consultant):
    session = sessions.create(consultant, company="Pão Bom", sector="alimentacao")
    assert "A hypothesis" in clara.open(session).text
    assert ">Alimentação</td>" in clara.list(Session).text
