"""A visitor's browser, with the workers' part done by direct calls."""

import uuid

from django.test import Client

from balcao.core.delivery.services import outbox
from balcao.core.models import OutboxEntry, Turn
from balcao.core.turns.services import turns
from gatte.models import Visitor


def work():
    while waiting := Turn.objects.filter(status="pending").first():
        turns.take(waiting.thread_id)
        waiting.refresh_from_db()
        assert waiting.status == "done"
    entries = OutboxEntry.objects.filter(status="pending", destination__startswith="channel:")
    for entry in entries.order_by("pk"):
        outbox.deliver(entry.pk)


class Browser:
    def __init__(self, channel, **headers):
        self.base, self.headers = f"/chat/{channel.path}/", headers
        self.token = ""
        self.token = self.post("visitors/").json()["token"]
        self.visitor_id = Visitor.objects.latest("pk").pk

    @property
    def client(self):
        headers = {"Authorization": f"Bearer {self.token}", **self.headers}
        return Client(headers=headers, enforce_csrf_checks=True)

    @property
    def contact(self):
        return Visitor.objects.get(pk=self.visitor_id).contact

    @property
    def lines(self):
        return self.get("messages/").json()["results"]

    def get(self, route, **query):
        return self.client.get(self.base + route, query)

    def post(self, route, **body):
        return self.client.post(self.base + route, body, "application/json")

    def send(self, text, **more):
        return self.post("messages/", **{"id": uuid.uuid4().hex, "text": text, **more})

    def upload(self, file, **more):
        body = {"id": uuid.uuid4().hex, "file": file, **more}
        return self.client.post(self.base + "messages/", body)

    def say(self, *texts, **more):
        """Returns the last line."""
        for text in texts:
            assert self.send(text, **more).status_code == 201
            work()
        return self.lines[-1]
