from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from knox.models import AuthToken

from tests.core.api.calling import Caller, problem

URL = "/api/v1/gatte/messages/"


@pytest.mark.parametrize(
    "header", ["", "Bearer", "Bearer a b", "Basic YTpi", "Bearer \x00", "Bearer é", "Bearer \ud800"]
)
def test_a_bad_key_is_a_401_with_a_challenge(db, client, header):
    response = client.get(URL, headers={"Authorization": header})
    assert problem(response) == (401,)
    assert response["WWW-Authenticate"] == "Bearer"


def test_a_key_never_expires_and_using_it_writes_nothing(gateway):
    with CaptureQueriesContext(connection) as queries:
        assert gateway.client.get(URL).status_code == 200
    assert gateway.token.expiry is None
    assert not [query for query in queries if query["sql"].startswith(("UPDATE", "INSERT"))]


def test_a_revoked_key_stops_at_once(gateway):
    assert gateway.client.get(URL).status_code == 200
    gateway.token.delete()
    assert problem(gateway.client.get(URL)) == (401,)


def test_a_deactivated_users_key_stops(gateway):
    gateway.user.is_active = False
    gateway.user.save()
    assert problem(gateway.client.get(URL)) == (401,)


def test_a_key_that_was_given_an_expiry_stops_after_it(gateway):
    _, key = AuthToken.objects.create(gateway.user, timedelta(seconds=-1))
    assert problem(gateway.client.get(URL, headers={"Authorization": f"Bearer {key}"})) == (401,)


def test_a_console_login_is_no_key(client, supervisor):
    client.force_login(supervisor)
    assert problem(client.get(URL)) == (401,)


def test_each_key_has_its_own_limit(gateway, settings):
    settings.KEY_REQUESTS_PER_MINUTE = 2
    *allowed, refused = [gateway.client.get(URL) for _ in range(3)]
    assert [response.status_code for response in allowed] == [200, 200]
    assert problem(refused) == (429,)
    assert 1 <= int(refused["Retry-After"]) <= 60
    assert Caller(gateway.user).client.get(URL).status_code == 200
