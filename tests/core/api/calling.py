"""An outside program with a key, and the fixtures that the API's tests share."""

import json

import pytest
from django.test import Client
from knox.models import AuthToken

from balcao.core.accounts.services.roles import Role
from gatte.bot.knowledge import services as knowledge

PHONE = "5541987991234"
WAIT = {"Prefer": "wait=5"}


class Caller:
    def __init__(self, user, app=""):
        """With an app, routes start from that app's own."""
        self.user, self.root = user, f"/api/v1/{app}/" if app else "/api/v1/"
        self.token, self.key = AuthToken.objects.create(user)
        self.client = Client(
            enforce_csrf_checks=True,
            headers={"Authorization": f"Bearer {self.key}", "Accept-Language": "en"},
        )

    def get(self, route, **query):
        return self.client.get(self.root + route, query)

    def send(self, method, route, body, content_type="application/json", headers=None):
        raw = body if isinstance(body, bytes) else json.dumps(body).encode()
        # Given apart, the type reaches the server without the test client re-encoding the body.
        return self.client.generic(
            method, self.root + route, raw, headers=headers, CONTENT_TYPE=content_type
        )

    def post(self, route, **body):
        return self.send("POST", route, body)

    def patch(self, route, **body):
        return self.send("PATCH", route, body)

    def upload(self, route, **form):
        return self.client.post(self.root + route, form)

    def results(self, route, **query):
        response = self.get(route, **query)
        assert response.status_code == 200, response.content
        return response.json()["results"]

    def say(self, text, contact=PHONE, **more):
        body = {"contact": contact, "text": text, **more}
        return self.send("POST", "gatte/messages/", body, headers=WAIT)

    def move(self, route, name, **more):
        return self.post(f"{route}transitions/", name=name, **more)


def problem(response):
    """The status of a problem, then the fields that it names."""
    assert response["Content-Type"] == "application/problem+json", response.content
    body = response.json()
    assert body["status"] == response.status_code
    assert body["title"]
    assert body["detail"]
    return (body["status"], *(fault["field"] for fault in body["errors"] if fault["field"]))


@pytest.fixture
def gateway(make_user):
    knowledge.load_samples()
    return Caller(make_user("gateway", Role.GATEWAY))


@pytest.fixture
def desk(agent):
    return Caller(agent)
