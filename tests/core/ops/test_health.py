from django.db import OperationalError, connection

from tests.core.api.calling import problem


def test_health_needs_no_key(db, client):
    assert client.get("/healthz").json() == {"status": "ok"}


def test_health_fails_with_the_database(db, client):
    def fail(*query):
        raise OperationalError

    with connection.execute_wrapper(fail):
        assert problem(client.get("/healthz")) == (503,)
