"""What holds for all of consultor's routes: members only, flat lists, and never a 500."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.consultor.api.conftest import Consultant
from tests.consultor.samples import furnish

LISTS = ("sessions/", "deliverables/", "cards/", "evidence/", "checkins/")
ODD_VALUES = [None, "\x00", "²", 10**30, [None], {"a": [{}]}]
ODD_QUERIES = ["\x00", "9" * 30]


def routes(job):
    """Each route that names a record, with the fields that it takes."""
    session, deliverable = f"sessions/{job.session.pk}/", f"deliverables/{job.deliverable.pk}/"
    card, fact = f"cards/{job.card.pk}/", f"evidence/{job.fact.pk}/"
    checkin = f"checkins/{job.checkin.pk}/"
    records = (session, deliverable, card, fact, checkin, session + checkin)
    return [
        *(("GET", route, ()) for route in records),
        *(("GET", session + route, ()) for route in LISTS[1:]),
        *(("GET", deliverable + route, ()) for route in ("versions/", "export/md/")),
        *(("POST", f"{route}transitions/", ("name",)) for route in records),
        ("PATCH", session, ("company", "sector", "members", "is_active", "context")),
        ("PATCH", deliverable, ("markdown", "base")),
        ("PATCH", card, ("title", "due")),
        ("PATCH", fact, ("text", "kind", "quote", "quantity", "owner", "due", "position")),
        ("PATCH", checkin, ("at", "topic")),
        ("POST", f"{session}checkins/", ("at",)),
        ("POST", f"{session}evidence/", ("text",)),
        ("POST", f"{fact}settle/", ()),
        ("POST", f"{session}actions/", ("actions",)),
        ("POST", f"{session}cards/", ("title",)),
        ("POST", f"{deliverable}restore/", ("version",)),
        ("POST", f"{deliverable}regenerate/", ()),
        ("POST", f"{deliverable}revise/", ("instruction",)),
        *(("DELETE", route, ()) for route in (*records[1:], f"datasets/{job.dataset.pk}/")),
    ]


def test_another_consultant_finds_nothing_and_another_role_is_refused(job, davi, supervisor):
    sonia = Consultant(supervisor)
    for method, route, _ in routes(job):
        statuses = [who.send(method, route, {}).status_code for who in (davi, sonia)]
        assert statuses == [404, 403], (method, route)
    assert [davi.results(route) for route in LISTS] == [[]] * len(LISTS)


def test_no_value_ends_in_a_server_error(clara, job):
    for method, route, fields in [*routes(job), ("POST", "sessions/", ("conversation_id",))]:
        for body in ({field: value} for field in fields for value in ODD_VALUES):
            assert clara.send(method, route, body).status_code < 500, (route, body)
    for value in ODD_VALUES:
        assert clara.post("messages/", text="oi", session=value).status_code in (400, 404)
    for route in LISTS:
        for value in ODD_QUERIES:
            assert clara.get(f"{route}{value}/").status_code == 404
            assert clara.get(route, cursor=value, company=value, due_by=value).status_code < 500


def test_a_longer_list_takes_no_more_queries(clara, job):
    def count(route):
        with CaptureQueriesContext(connection) as queries:
            assert clara.results(route)
        return len(queries)

    count(LISTS[0])  # The first request also reads the keys.
    before = [count(route) for route in LISTS]
    furnish(clara.user, "Outra")
    assert [count(route) for route in LISTS] == before
